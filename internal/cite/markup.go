package cite

import (
	"cmp"
	"regexp"
	"strings"

	"golang.org/x/net/html"

	"github.com/papersift/papersift/internal/tex"
)

// HTML and TeX are rewritten as Markdown, line for line, so that one reader serves all three.

// blockBreak ends a block without ending the line.
const blockBreak = "\u2029"

func fromHTML(source string) string {
	var out strings.Builder
	tokens := html.NewTokenizer(strings.NewReader(source))
	href, hidden, preformatted, inItem := "", false, false, false
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		lines := linesOf(string(tokens.Raw()))
		token := tokens.Token()
		opens := kind != html.EndTagToken
		if kind == html.TextToken && !hidden {
			text := plainPunctuation(token.Data)
			if strings.Count(text, "\n") != len(lines) { // an entity stood for a line feed
				text = strings.ReplaceAll(text, "\n", " ") + lines
			}
			if !preformatted {
				text = strings.ReplaceAll(text, "\n", softBreak)
			}
			out.WriteString(text)
			continue
		}
		if kind == html.StartTagToken || kind == html.EndTagToken || kind == html.SelfClosingTagToken {
			switch tag := token.Data; tag {
			case "script", "style":
				hidden = kind == html.StartTagToken
			case "a":
				out.WriteString(linkMarkup(token, opens, &href))
			case "b", "strong":
				out.WriteString("**")
			case "i", "em", "cite":
				out.WriteString("*")
			case "q":
				out.WriteString(`"`)
			case "td", "th":
				out.WriteString(map[bool]string{false: " | "}[opens])
			case "br":
				out.WriteString(" | ")
			case "li", "tr", "dt", "h1", "h2", "h3", "h4", "h5", "h6":
				out.WriteString(blockBreak)
				if inItem = opens; opens {
					out.WriteString(cmp.Or(map[string]string{"li": "- ", "dt": "- ", "tr": "| "}[tag], "# "))
				}
			case "pre", "p", "div", "ul", "ol", "table", "blockquote", "section", "article", "title", "dd", "hr":
				preformatted = tag == "pre" && opens
				out.WriteString(map[bool]string{true: " ", false: blockBreak}[inItem && !preformatted])
			}
		}
		out.WriteString(strings.ReplaceAll(lines, "\n", softBreak))
	}
	return out.String()
}

// softBreak is a line feed that never ends a block.
const softBreak = "\n\u2028"

func linkMarkup(token html.Token, opens bool, href *string) string {
	if !opens && *href != "" {
		target := *href
		*href = ""
		return "](" + target + ")"
	}
	for _, attribute := range token.Attr {
		if attribute.Key == "href" && opens {
			*href = strings.NewReplacer(" ", "", "\n", "", "(", "%28", ")", "%29").Replace(attribute.Val)
			return "["
		}
	}
	return ""
}

var (
	texComment = regexp.MustCompile(`(?m)(^|[^\\\w/])%.*$`)
	texLink    = regexp.MustCompile(`\\href\s*\{([^{}]*)\}(\s*)\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}`)
	texEprint  = regexp.MustCompile(`\\(?:showeprint|eprint|Eprint|arxiv|arXiv|doarXiv)(?:\[[^\]]*\])?\s*\{([^{}]*)\}`)
	texURL     = regexp.MustCompile(`\\(?:url|path|doi|nolinkurl)\s*\{([^{}]*)\}`)
	texItem    = regexp.MustCompile(`\\bibitem\s*(?:\[(?:[^\[\]{}]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\})*\])?\s*\{[^{}]*\}`)
	texEmph    = regexp.MustCompile(`(?:\\(?:emph|textit|textbf)\s*\{|\{\\(?:em|it|bf)\b)((?:[^{}]|\{[^{}]*\})*)\}`)
	texCite    = regexp.MustCompile(`\\(?:[a-z]*cite[a-z]*)\*?(?:\[[^\]]*\])*\{[^{}]*\}`)
	texHeading = regexp.MustCompile(`\\(?:(?:sub)*section|chapter|paragraph)\*?\{((?:[^{}]|\{[^{}]*\})*)\}`)
	texSetup   = regexp.MustCompile(`\\(?:begin|end|label|usepackage|documentclass|bibliography\w*|natexlab)(?:\[[^\]]*\])?\{[^{}]*\}|\\bib(?:info|field)\s*\{\w*\}|\\Bibitem\w+\s*(?:\{\w*\})?|\\urlprefix`)
)

func withoutTeXComments(source string) string { return texComment.ReplaceAllString(source, "$1") }

func fromTeX(source string) string {
	keepingLines := func(pattern *regexp.Regexp, replacement string) {
		source = pattern.ReplaceAllStringFunc(source, func(match string) string {
			return replacement + strings.ReplaceAll(linesOf(match), "\n", softBreak)
		})
	}
	source = withoutTeXComments(source)
	keepingLines(texItem, blockBreak+entryMark+" ")
	keepingLines(texCite, "[@cited]")
	keepingLines(texSetup, "")
	source = texEmph.ReplaceAllString(source, "*$1*")
	source = texLink.ReplaceAllString(source, "[$3]($1)$2")
	source = texEprint.ReplaceAllString(source, " arXiv:$1")
	source = texURL.ReplaceAllString(source, " $1")
	source = texHeading.ReplaceAllString(source, blockBreak+"# $1"+blockBreak)
	source = strings.NewReplacer(`\item`, blockBreak+"- ", `\footnote{`, " {", "~", " ", `\~`, `\~`).Replace(source)

	var out strings.Builder
	inEntry := false
	for line := range strings.Lines(source) {
		for i, part := range strings.Split(strings.TrimSuffix(line, "\n"), blockBreak) {
			if i > 0 {
				out.WriteString(blockBreak)
				inEntry = strings.HasPrefix(part, entryMark)
			}
			plain := tex.Plain(strings.ReplaceAll(part, "\u2028", ""))
			if inEntry && i == 0 && strings.TrimSpace(part) != "" {
				out.WriteString("\u2028")
			}
			out.WriteString(strings.NewReplacer("{", "", "}", "").Replace(plain))
		}
		out.WriteString(linesOf(line))
	}
	return out.String()
}

// entryMark opens a block that is known to be a bibliography entry.
const entryMark = "[ref]"

var (
	bblEntry = regexp.MustCompile(`(?s)\\entry\{([^{}]*)\}.*?\\endentry`)
	bblField = regexp.MustCompile(`(?m)\\field\{(\w+)\}\{(.*)\}\s*$|\\verb\{(\w+)\}\s*\\verb (.*)$`)
	bblName  = regexp.MustCompile(`(?m)\bfamily=\{(.*)\},\s*$(?:\s*familyi=.*\s*given=\{(.*)\},\s*$)?`)
	bblNames = regexp.MustCompile(`(?s)\\name\{author\}.*?\n\s*\}\s*\n`)
)

// readBiblatexBBL adds the entries of a .bbl that Biber wrote, and returns the text without them.
func (r *reader) readBiblatexBBL(text string) string {
	lines := indexLines(text)
	var ranges [][2]int
	for _, at := range bblEntry.FindAllStringSubmatchIndex(text, -1) {
		body, fields := text[at[0]:at[1]], map[string]string{}
		for _, m := range bblField.FindAllStringSubmatch(body, -1) {
			fields[m[1]+m[3]] = tex.Plain(m[2]) + m[4]
		}
		e := entry{
			line: lines.at(at[0]), key: text[at[2]:at[3]], title: fields["title"], date: fields["year"],
			venue: cmp.Or(fields["booktitle"], fields["journaltitle"]), remarks: []string{fields["note"]},
			locators: []string{fields["url"], fields["doi"], fields["volume"], fields["howpublished"], fields["eprint"], fields["eprinttype"]},
		}
		delimiters := strings.NewReplacer(`\bibnamedelima`, " ", `\bibnamedelimb`, " ", `\bibnamedelimi`, " ", `\bibinitperiod`, ".")
		for _, m := range bblName.FindAllStringSubmatch(bblNames.FindString(body), -1) {
			e.authors.Add(tex.Plain(delimiters.Replace(m[1] + ", " + m[2])))
		}
		e.authors.EtAl = e.authors.EtAl || strings.Contains(body, `\true{moreauthor}`)
		r.addEntry(e)
		ranges = append(ranges, [2]int{at[0], at[1]})
	}
	return blankOut(text, ranges)
}
