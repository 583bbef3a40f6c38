package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/export"
	"github.com/papersift/papersift/internal/fulltext"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
)

// Reading is the selected passages as Markdown, under the paper's title.
func Reading(s fulltext.Selection) string {
	var out strings.Builder
	p := s.Paper
	fmt.Fprintf(&out, "# %s\n\n%s\n",
		export.MarkdownLabel(tex.ToUnicode(p.Title)), export.MarkdownLabel(tex.ToUnicode(paper.Byline(p.Authors, 20))))
	if url := p.ID.AbsURL(); url != "" {
		fmt.Fprintf(&out, "\n<%s>\n", url)
	}
	section := ""
	for i, passage := range s.Selected {
		if s.Asked.Whole && len(s.Selected) == len(s.Passages) && s.Asked.Find == "" {
			writeHeadings(&out, s.Sections, i)
		} else if passage.Section != section {
			fmt.Fprintf(&out, "\n## %s\n", export.MarkdownLabel(passage.Section))
		}
		section = passage.Section
		fmt.Fprintf(&out, "\n%s\n", passageMarkdown(passage))
	}
	return out.String()
}

func writeHeadings(out *strings.Builder, sections []fulltext.Section, passage int) {
	for _, s := range sections {
		if s.First == passage {
			fmt.Fprintf(out, "\n%s %s\n", strings.Repeat("#", min(s.Level+1, 6)), export.MarkdownLabel(s.Name()))
		}
	}
}

var numberedItem = lazyregexp.New(`^\d{1,2}\. `)

func passageMarkdown(p fulltext.Passage) string {
	switch p.Kind {
	case fulltext.Table:
		return tableMarkdown(p.Text)
	case fulltext.Formula, fulltext.Listing:
		fence := "```"
		for strings.Contains(p.Text, fence) {
			fence += "`"
		}
		return fence + "\n" + p.Text + "\n" + fence
	case fulltext.Item:
		number := numberedItem.FindString(p.Text)
		return cmp.Or(number, "- ") + export.MarkdownProse(p.Text[len(number):])
	case fulltext.Footnote:
		return "> Footnote: " + export.MarkdownProse(p.Text)
	}
	return export.MarkdownProse(p.Text)
}

// tableMarkdown takes the first row as the header, which sets how many columns are shown.
func tableMarkdown(text string) string {
	var rows [][]string
	columns := 0
	for line := range strings.Lines(text) {
		cells := strings.Split(strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(line), "|"), "|"), "|")
		for i, cell := range cells {
			cells[i] = strings.TrimLeft(export.MarkdownProse("x " + cell)[1:], " ") // within a line, -0.5 opens no list
		}
		rows = append(rows, cells)
		columns = max(columns, len(cells))
	}
	var lines []string
	for _, cells := range rows {
		lines = append(lines, "| "+strings.Join(cells, " | ")+" |"+strings.Repeat("  |", columns-len(cells)))
	}
	return strings.Join(slices.Insert(lines, 1, "|"+strings.Repeat("---|", columns)), "\n")
}

// Outline lists the sections, with their lengths.
func Outline(t *fulltext.Text) string {
	var out strings.Builder
	for _, s := range t.Sections {
		indent := strings.Repeat("  ", s.Level-1)
		fmt.Fprintf(&out, "%s- %s (%s)\n", indent, export.MarkdownProse(s.Name()), words.Count(t.Chars(s), "character"))
	}
	return out.String()
}

// References lists them in a form that verify reads.
func References(t *fulltext.Text) string {
	var out strings.Builder
	for _, r := range t.References {
		if strings.Contains(r.Label, " ") {
			r.Label = "" // authors and a year, which the text repeats
		}
		fmt.Fprintf(&out, "- %s\n", export.MarkdownProse(r.String()))
	}
	return out.String()
}
