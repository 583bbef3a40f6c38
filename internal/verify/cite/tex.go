package cite

import (
	"strings"

	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/tex"
)

var (
	texComment = lazyregexp.New(`(?m)(^|[^\\\w/])%.*$`)
	texLink    = lazyregexp.New(`\\href\s*\{([^{}]*)\}(\s*)\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}`)
	texEprint  = lazyregexp.New(`\\(?:showeprint|eprint|Eprint|arxiv|arXiv|doarXiv)(?:\[[^\]]*\])?\s*\{([^{}]*)\}`)
	texURL     = lazyregexp.New(`\\(?:url|path|doi|nolinkurl)\s*\{([^{}]*)\}`)
	texItem    = lazyregexp.New(`\\bibitem\s*(?:\[(?:[^\[\]{}]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\})*\])?\s*\{[^{}]*\}`)
	texEmph    = lazyregexp.New(`(?:\\(?:emph|textit|textbf)\s*\{|\{\\(?:em|it|bf)\b)((?:[^{}]|\{[^{}]*\})*)\}`)
	texQuote   = lazyregexp.New("``([^`]*?)''")
	texCite    = lazyregexp.New(`\\(?:[a-z]*cite[a-z]*)\*?(?:\[[^\]]*\])*\{[^{}]*\}`)
	texHeading = lazyregexp.New(`\\(?:(?:sub)*section|chapter|paragraph)\*?\{((?:[^{}]|\{[^{}]*\})*)\}`)
	texSetup   = lazyregexp.New(`\\(?:begin|end|label|usepackage|documentclass|bibliography\w*|natexlab)(?:\[[^\]]*\])?\{[^{}]*\}|\\bib(?:info|field)\s*\{\w*\}|\\Bibitem\w+\s*(?:\{\w*\})?|\\urlprefix`)
)

func withoutTeXComments(source string) string { return texComment.ReplaceAllString(source, "$1") }

// fromTeX rewrites TeX as Markdown, line for line.
func fromTeX(source string) string {
	keepingLines := func(pattern lazyregexp.Regexp, replacement string) {
		source = pattern.ReplaceAllStringFunc(source, func(match string) string {
			return replacement + strings.ReplaceAll(linesOf(match), "\n", softBreak)
		})
	}
	source = withoutTeXComments(source)
	keepingLines(texItem, blockBreak+entryMark+" ")
	keepingLines(texCite, "[@cited]")
	keepingLines(texSetup, "")
	source = texQuote.ReplaceAllString(source, "“${1}”")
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
