package latexml

import (
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"github.com/papersift/papersift/internal/document"
)

// maxSpan bounds the columns that one cell can claim.
const maxSpan = 50

type tables struct {
	open, begun int
	column      int
	covered     map[int]int // rows that a cell still spans, by its column
}

// tablePart flattens a table within a cell, and pads for cells that span others. Tabs end the cells.
func (r *reader) tablePart(n *html.Node) {
	t := &r.tables
	switch {
	case hasClass(n, "ltx_tabular"):
		if t.open++; t.open == 1 {
			t.covered = map[int]int{}
			t.begun++
		}
		r.children(n)
		t.open--
	case t.open != 1 || r.inFootnote:
		r.spaced(n)
	case hasClass(n, "ltx_tr"):
		t.column = 0
		r.asBlock(n, document.Block{Kind: document.Row, Label: strconv.Itoa(t.begun)})
		for column := range t.covered {
			t.covered[column]--
		}
	default:
		for ; t.covered[t.column] > 0; t.column++ {
			r.text.EndCell()
		}
		r.children(n)
		for range span(n, "col") {
			t.covered[t.column] = span(n, "row")
			t.column++
			r.text.EndCell()
		}
	}
}

// span reads colspan or rowspan, which a cell that is no <td> has as a class.
func span(n *html.Node, direction string) int {
	value := attribute(n, direction+"span")
	if _, class, found := strings.Cut(attribute(n, "class"), "ltx_"+direction+"span_"); found {
		value, _, _ = strings.Cut(class, " ")
	}
	count, _ := strconv.Atoi(value)
	return min(max(count, 1), maxSpan)
}
