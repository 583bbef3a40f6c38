package cite

import (
	"cmp"
	"strings"

	"golang.org/x/net/html"
)

// fromHTML rewrites HTML as Markdown, line for line.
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
				if !opens {
					out.WriteString(" | ")
				}
			case "br":
				out.WriteString(" | ")
			case "li", "tr", "dt", "h1", "h2", "h3", "h4", "h5", "h6":
				out.WriteString(blockBreak)
				if inItem = opens; opens {
					out.WriteString(cmp.Or(map[string]string{"li": "- ", "dt": "- ", "tr": "| "}[tag], "# "))
				}
			case "pre", "p", "div", "ul", "ol", "table", "blockquote", "section", "article", "title", "dd", "hr":
				preformatted = tag == "pre" && opens
				if inItem && !preformatted {
					out.WriteString(" ")
				} else {
					out.WriteString(blockBreak)
				}
			}
		}
		out.WriteString(strings.ReplaceAll(lines, "\n", softBreak))
	}
	return out.String()
}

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
