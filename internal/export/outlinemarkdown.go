package export

import (
	"strings"

	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/plainjson"
)

// markdownOutline is in Pandoc's Markdown.
type markdownOutline struct{ blocks []string }

func (m *markdownOutline) heading(level int, text string) {
	m.blocks = append(m.blocks, strings.Repeat("#", level)+" "+pandocText(text))
}

var (
	bareKey   = lazyregexp.New(`^[\pL\pN_]+(?:[:.+/-][\pL\pN_]+)*$`)
	bracedKey = lazyregexp.New(`^[^\s{}]+$`)
)

func (m *markdownOutline) citation(byline, key string) {
	cited := pandocText("[" + key + "]")
	if bareKey.MatchString(key) {
		cited = "[@" + key + "]"
	} else if bracedKey.MatchString(key) {
		cited = "[@{" + key + "}]"
	}
	m.blocks = append(m.blocks, strings.TrimSpace(pandocText(byline)+" "+cited))
}

func (m *markdownOutline) paragraph(text string) { m.blocks = append(m.blocks, pandocText(text)) }

func (m *markdownOutline) quotation(lines []quotedLine) {
	var quoted []string
	for i, line := range lines {
		if i > 0 && !(line.isCode && lines[i-1].isCode) {
			quoted = append(quoted, ">")
		}
		if line.isCode {
			quoted = append(quoted, ">     "+line.text)
		} else {
			quoted = append(quoted, "> "+pandocText(line.text))
		}
	}
	m.blocks = append(m.blocks, strings.Join(quoted, "\n"))
}

func (m *markdownOutline) document(o OutlineOptions) []byte {
	front := ""
	if o.Bibliography != "" { // Pandoc reads the value as Markdown
		path := pathMarkup.ReplaceAllStringFunc(o.Bibliography, escapeASCII)
		front = "---\nbibliography: " + string(plainjson.Compact(path)) + "\n---\n\n"
	}
	return []byte(front + strings.Join(m.blocks, "\n\n") + "\n")
}

var (
	pathMarkup = lazyregexp.New(`[^\pL\pN ./_-]|--+|\.\.\.+|\b_+|_+\b`)
	// The first three alternatives are what MarkdownText has made safe already.
	pandocInline = lazyregexp.New("\\\\.|<[^>]*>|`[^`]*`|[{}^]|--+|\\.\\.\\.+")
	pandocList   = lazyregexp.New(`^\(?(?:\d+|[A-Za-z]|[ivxlcdm]+|[IVXLCDM]+)[.)](?: |$)`)
	punctuation  = lazyregexp.New(`[[:punct:]]`)
)

func escapeASCII(s string) string { return punctuation.ReplaceAllString(s, `\$0`) }

// pandocText is MarkdownText that also escapes what only Pandoc acts on: attributes, superscripts, dashes and lettered lists.
func pandocText(s string) string {
	s = pandocInline.ReplaceAllStringFunc(MarkdownText(s), func(match string) string {
		if strings.ContainsAny(match[:1], "\\<`") {
			return match
		}
		return escapeASCII(match)
	})
	marker := pandocList.FindString(s)
	return escapeASCII(marker) + s[len(marker):]
}
