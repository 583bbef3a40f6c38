package ui

import (
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/papersift/papersift/internal/fulltext"
	"github.com/papersift/papersift/internal/text/lazyregexp"
)

// row is one line of a part. It holds offsets and is styled only when drawn, so that a long paper is laid out at once.
type row struct {
	part   int
	lead   string // styled; a bullet, a rule, or all of a row that has no cells
	cells  []cell
	strong bool // in a table's head
}

// cell is bytes start to end of a part's text, set at a column.
type cell struct{ column, start, end int }

const (
	// measure is the longest line of prose. Tables and listings may take all the room.
	measure = 80
	// runInLevel is that of a heading which names one paragraph.
	runInLevel = 4
)

// typeset breaks one part into rows of at most room cells.
func (t *theme) typeset(p part, room int) []row {
	width := min(room, measure)
	switch p.kind {
	case fulltext.Table:
		return t.typesetTable(p.text, room)
	case fulltext.Listing:
		bar := t.rule.Render("│")
		return flow(p.text, room, 2, bar, bar)
	case fulltext.Formula:
		return flow(p.text, room, 4, "", "")
	case fulltext.Item:
		return flow(p.text, width, 2, t.accent.Render("•"), "")
	case fulltext.Footnote:
		return flow(p.text, width, 4, t.dim.Render("  †"), "")
	case referencePart:
		rows := flow(p.text, width, 2, "", "")
		for i := range rows[:min(len(rows), 1)] {
			rows[i].cells[0].column = 0
		}
		return rows
	}
	return flow(p.text, width, 0, "", "")
}

// flow wraps text beside a margin, which holds first on the first row and rest on the others.
func flow(text string, width, margin int, first, rest string) (rows []row) {
	lead := first
	for _, r := range lineRanges(text, max(width-margin, 2)) {
		rows = append(rows, row{lead: lead, cells: []cell{{margin, r[0], r[1]}}})
		lead = rest
	}
	return rows
}

// runsOn reports whether next follows p with no blank row.
func runsOn(p, next part) bool {
	switch p.kind {
	case headingPart:
		return p.level >= runInLevel
	case referencePart, fulltext.Footnote:
		return next.kind == p.kind
	}
	return false
}

func (t *theme) styleOf(p part) lipgloss.Style {
	switch {
	case p.kind == headingPart && p.level == 1:
		return t.title
	case p.kind == headingPart:
		return t.strong
	case p.kind == fulltext.Caption:
		return t.plain.Italic(true)
	case p.kind == fulltext.Footnote:
		return t.dim
	}
	return t.plain
}

var captionLabel = lazyregexp.New(`^\pL+\.? (?:[A-Z]?[\d.]*\d|[IVX]+)\b[:.]?`)

// labelSpans points out a caption's "Table 2:".
func (t *theme) labelSpans(p part) []span {
	if p.kind != fulltext.Caption {
		return nil
	}
	return []span{{0, len(captionLabel.FindString(p.text)), t.accent}}
}

func (t *theme) drawRow(p part, r row, spans []span) string {
	style := t.styleOf(p)
	if r.strong {
		style = t.strong
	}
	line := r.lead
	for _, c := range r.cells {
		line += strings.Repeat(" ", max(c.column-ansi.StringWidth(line), 0))
		line += paint(p.text, c.start, c.end, style, spans)
	}
	return line
}

func isTable(passage string) bool { return strings.HasPrefix(passage, "|") }

// drawPassage sets a passage that was stored without its kind.
func (t *theme) drawPassage(text string, width int, spans []span) (lines []string) {
	p := part{kind: fulltext.Paragraph, text: text}
	if isTable(text) {
		p.kind = fulltext.Table
	}
	for _, r := range t.typeset(p, width) {
		lines = append(lines, t.drawRow(p, r, spans))
	}
	return lines
}

// cover lays a span over others, which are in order and stay so.
func cover(under []span, top span) (spans []span) {
	for _, s := range under {
		if s.start < top.start {
			spans = append(spans, span{s.start, min(s.end, top.start), s.style})
		}
	}
	spans = append(spans, top)
	for _, s := range under {
		if s.end > top.end {
			spans = append(spans, span{max(s.start, top.end), s.end, s.style})
		}
	}
	return spans
}
