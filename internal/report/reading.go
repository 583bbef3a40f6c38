package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/export"
	"github.com/papersift/papersift/internal/fulltext"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
)

// Reading is the selected passages as Markdown, under the paper's title.
func Reading(s fulltext.Selection) string {
	var out strings.Builder
	p := s.Paper
	fmt.Fprintf(&out, "# %s\n\n%s\n\n<%s>\n",
		export.MarkdownLabel(tex.ToUnicode(p.Title)), export.MarkdownLabel(tex.ToUnicode(paper.Byline(p.Authors, 20))), p.ID.AbsURL())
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

func passageMarkdown(p fulltext.Passage) string {
	switch p.Kind {
	case fulltext.Table:
		var rows []string
		columns := 0
		for line := range strings.Lines(p.Text) {
			cells := strings.Split(strings.TrimSuffix(strings.TrimSpace(line)[1:], "|"), "|")
			for i, cell := range cells {
				cells[i] = export.MarkdownLabel(strings.TrimSpace(cell))
			}
			rows, columns = append(rows, "| "+strings.Join(cells, " | ")+" |"), max(columns, len(cells))
		}
		rows[0] += strings.Repeat(" |", columns+1-strings.Count(rows[0], "|"))
		return strings.Join(slices.Insert(rows, 1, "|"+strings.Repeat("---|", columns)), "\n")
	case fulltext.Formula, fulltext.Listing:
		return "    " + strings.ReplaceAll(p.Text, "\n", "\n    ")
	}
	prefix := map[fulltext.Kind]string{fulltext.Item: "- ", fulltext.Footnote: "> Footnote: "}[p.Kind]
	return prefix + export.MarkdownLabel(p.Text)
}

// Outline lists the sections, with their lengths.
func Outline(t *fulltext.Text) string {
	var out strings.Builder
	var levels []int
	for _, s := range t.Sections {
		levels = slices.DeleteFunc(levels, func(level int) bool { return level >= s.Level })
		fmt.Fprintf(&out, "%s- %s (%s)\n", strings.Repeat("  ", len(levels)), export.MarkdownLabel(s.Name()), words.Count(t.Chars(s), "character"))
		levels = append(levels, s.Level)
	}
	return out.String()
}

// References lists them in a form that verify reads.
func References(t *fulltext.Text) string {
	var out strings.Builder
	for _, r := range t.References {
		if strings.Trim(r.Label, "0123456789") != "" {
			r.Label = "" // authors and a year, which the text repeats
		}
		fmt.Fprintf(&out, "- %s\n", export.MarkdownLabel(r.String()))
	}
	return out.String()
}
