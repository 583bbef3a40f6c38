package export

import (
	"strings"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/words"
)

const (
	highlightsHeading = "\n## Highlights\n"
	remarkLabel       = "**Remark:** "
)

func markdownHighlights(highlights []paper.Highlight) string {
	if len(highlights) == 0 {
		return ""
	}
	var b strings.Builder
	b.WriteString(highlightsHeading)
	for _, h := range highlights {
		b.WriteString(MarkdownHighlight(h))
	}
	return b.String()
}

// MarkdownHighlight is a quotation with its section, and then its remark. Each follows a blank line.
func MarkdownHighlight(h paper.Highlight) string {
	return paragraph("> ", h.Text+sectionSuffix(h)) + paragraphs(remarkLabel, h.Note)
}

func sectionSuffix(h paper.Highlight) string {
	if h.Section == "" {
		return ""
	}
	return " (" + h.Section + ")"
}

// WrittenLines returns the lines, still escaped, of the note and the remarks in a Page's body.
func WrittenLines(body string) []string {
	body, highlights, _ := strings.Cut(strings.ReplaceAll(body, "\r\n", "\n"), highlightsHeading)
	lines := NoteLines(body)
	for line := range strings.Lines(highlights) {
		if line = strings.TrimSpace(line); line != "" && !strings.HasPrefix(line, "> ") {
			lines = append(lines, strings.TrimPrefix(line, remarkLabel))
		}
	}
	return lines
}

// writeHighlights sets a highlight of several lines, which is a table or a listing, as code.
func writeHighlights(m markup, highlights []paper.Highlight) {
	for _, h := range highlights {
		quoted := []quotedLine{{text: words.Clean(h.Text + sectionSuffix(h))}}
		if strings.Contains(h.Text, "\n") {
			quoted = nil
			for line := range strings.SplitSeq(words.Printable(h.Text), "\n") {
				quoted = append(quoted, quotedLine{line, true})
			}
			if h.Section != "" {
				quoted = append(quoted, quotedLine{text: words.Clean(sectionSuffix(h))})
			}
		}
		m.quotation(quoted)
		writeNote(m, h.Note)
	}
}
