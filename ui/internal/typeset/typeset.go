// Package typeset breaks a paper's body into rows of text and tables, and draws them.
package typeset

import (
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/papersift/papersift/internal/fulltext"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/quote"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/ui/internal/kit"
)

// The kinds of part that are no passage.
const (
	Front     fulltext.Kind = "front" // the title and notices; it has no text of its own
	Heading   fulltext.Kind = "heading"
	Reference fulltext.Kind = "reference"
)

// Part is a passage, a heading or a reference, with text that is safe to draw.
type Part struct {
	Kind    fulltext.Kind
	Text    string
	Section string
	Level   int // of a heading, from 1
	// Place is a passage's index, and for a heading that of its first. References count on from the last.
	Place int
}

// Quotable reports whether the part is a passage.
func (p Part) Quotable() bool {
	return p.Kind != Front && p.Kind != Heading && p.Kind != Reference
}

func headingPart(name string, level, place int) Part {
	name = words.Clean(name)
	return Part{Kind: Heading, Text: name, Section: name, Level: level, Place: place}
}

func passagePart(t *fulltext.Text, index int) Part {
	p := t.Passages[index]
	return Part{Kind: p.Kind, Text: words.Printable(p.Text), Section: words.Clean(p.Section), Place: index}
}

// Whole returns a paper's parts, from its title to its last reference.
func Whole(t *fulltext.Text) []Part {
	parts := []Part{{Kind: Front}}
	sections := t.Sections
	for i := range t.Passages {
		for len(sections) > 0 && sections[0].First <= i {
			parts = append(parts, headingPart(sections[0].Name(), sections[0].Level, i))
			sections = sections[1:]
		}
		parts = append(parts, passagePart(t, i))
	}
	const title = "References"
	if len(t.References) > 0 {
		parts = append(parts, headingPart(title, 1, len(t.Passages)))
	}
	for i, r := range t.References {
		parts = append(parts, Part{Kind: Reference, Text: words.Clean(r.String()), Section: title, Place: len(t.Passages) + i})
	}
	return parts
}

// Skim returns the passages to skim, each under the name of its section, or nil.
func Skim(t *fulltext.Text) []Part {
	indices := t.Skim()
	if len(indices) == 0 {
		return nil
	}
	parts := []Part{{Kind: Front}}
	for _, i := range indices {
		p := passagePart(t, i)
		if p.Section != parts[len(parts)-1].Section {
			parts = append(parts, headingPart(p.Section, 1, i))
		}
		parts = append(parts, p)
	}
	return parts
}

// Row is one line of a part. It holds offsets and is styled only when drawn, so that a long paper is laid out at once.
type Row struct {
	Part   int
	Lead   string // styled; a bullet, a rule, or all of a row that has no cells
	Cells  []Cell
	strong bool // in a table's head
}

// Cell is bytes start to end of a part's text, set at a column.
type Cell struct{ column, Start, End int }

const (
	// ProseWidth is the longest line of prose. Tables and listings may take all the room.
	ProseWidth = 80
	// RunInLevel is that of a heading which names one paragraph.
	RunInLevel = 4
)

// Rows breaks one part into rows of at most room cells.
func Rows(t *kit.Theme, p Part, room int) []Row {
	width := min(room, ProseWidth)
	switch p.Kind {
	case fulltext.Table:
		return typesetTable(t, p.Text, room)
	case fulltext.Listing:
		bar := t.Rule.Render("│")
		return flow(p.Text, room, 2, bar, bar)
	case fulltext.Formula:
		const margin = 4
		return beside(kit.FormulaRanges(p.Text, max(room-margin, 2)), margin, "", "")
	case fulltext.Item:
		return flow(p.Text, width, 2, t.Accent.Render("•"), "")
	case fulltext.Footnote:
		return flow(p.Text, width, 4, t.Dim.Render("  †"), "")
	case Reference:
		rows := flow(p.Text, width, 2, "", "")
		for i := range rows[:min(len(rows), 1)] {
			rows[i].Cells[0].column = 0
		}
		return rows
	}
	return flow(p.Text, width, 0, "", "")
}

// flow wraps text beside a margin, which holds first on the first row and rest on the others.
func flow(text string, width, margin int, first, rest string) []Row {
	return beside(kit.LineRanges(text, max(width-margin, 2)), margin, first, rest)
}

func beside(lines [][2]int, margin int, first, rest string) (rows []Row) {
	lead := first
	for _, r := range lines {
		rows = append(rows, Row{Lead: lead, Cells: []Cell{{margin, r[0], r[1]}}})
		lead = rest
	}
	return rows
}

// RunsOn reports whether next follows p with no blank row.
func RunsOn(p, next Part) bool {
	switch p.Kind {
	case Heading:
		return p.Level >= RunInLevel
	case Reference, fulltext.Footnote:
		return next.Kind == p.Kind
	}
	return false
}

func styleOf(t *kit.Theme, p Part) lipgloss.Style {
	switch {
	case p.Kind == Heading && p.Level == 1:
		return t.Title
	case p.Kind == Heading:
		return t.Strong
	case p.Kind == fulltext.Caption:
		return t.Plain.Italic(true)
	case p.Kind == fulltext.Footnote:
		return t.Dim
	}
	return t.Plain
}

var captionLabel = lazyregexp.New(`^\pL+\.? (?:[A-Z]?[\d.]*\d|[IVX]+)\b[:.]?`)

// LabelSpans points out a caption's "Table 2:".
func LabelSpans(t *kit.Theme, p Part) []kit.Span {
	if p.Kind != fulltext.Caption {
		return nil
	}
	return []kit.Span{{Start: 0, End: len(captionLabel.FindString(p.Text)), Style: t.Accent}}
}

// DrawRow styles one of a part's rows.
func DrawRow(t *kit.Theme, p Part, r Row, spans []kit.Span) string {
	style := styleOf(t, p)
	if r.strong {
		style = t.Strong
	}
	line := r.Lead
	for _, c := range r.Cells {
		line += strings.Repeat(" ", max(c.column-ansi.StringWidth(line), 0))
		line += kit.StyleRange(p.Text, c.Start, c.End, style, spans)
	}
	return line
}

// DrawPassage sets a passage that was stored without its kind.
func DrawPassage(t *kit.Theme, text string, width int, spans []kit.Span) (lines []string) {
	p := Part{Kind: fulltext.Paragraph, Text: text}
	if quote.IsTable(text) {
		p.Kind = fulltext.Table
	}
	for _, r := range Rows(t, p, width) {
		lines = append(lines, DrawRow(t, p, r, spans))
	}
	return lines
}

// Overlay lays a span over others, which are in order and stay so.
func Overlay(under []kit.Span, top kit.Span) (spans []kit.Span) {
	for _, s := range under {
		if s.Start < top.Start {
			spans = append(spans, kit.Span{Start: s.Start, End: min(s.End, top.Start), Style: s.Style})
		}
	}
	spans = append(spans, top)
	for _, s := range under {
		if s.End > top.End {
			spans = append(spans, kit.Span{Start: max(s.Start, top.End), End: s.End, Style: s.Style})
		}
	}
	return spans
}
