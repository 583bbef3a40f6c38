package document

import (
	"context"
	"errors"
	"strconv"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/papersift/papersift/internal/text/textfile"
)

// ErrNoArticle is for a page that is no conversion of a paper, or one that failed.
var ErrNoArticle = errors.New("the page holds no article")

// article is the state of a page that LaTeXML made. Its classes tell its structure, and its tags do not.
type article struct {
	inside, found bool
	notes         int
	tables        int
	equations     int
	column        int
	covered       map[int]int // rows still to come, by a column that a cell above spans
}

var sectionLevels = map[string]int{
	"ltx_title_abstract": 1, "ltx_title_part": 1, "ltx_title_chapter": 1, "ltx_title_section": 1, "ltx_title_appendix": 1,
	"ltx_title_bibliography": 1, "ltx_title_acknowledgements": 1,
	"ltx_title_subsection": 2, "ltx_title_subsubsection": 3, "ltx_title_paragraph": 4, "ltx_title_subparagraph": 5,
}

// maxSpan bounds the columns that one cell can claim.
const maxSpan = 50

// ReadArticle reads the paper in one of arXiv's HTML pages, and nothing around it.
// The title is a heading of level 0, and a heading's or an entry's Label is its number.
func ReadArticle(ctx context.Context, page []byte) (Document, error) {
	b := &builder{ctx: ctx, structured: true, at: Place{Line: 1}}
	h := &htmlReader{builder: b, article: &article{}}
	h.read(textfile.Decode(page))
	if !h.article.found {
		return Document{}, ErrNoArticle
	}
	return b.result(nil)
}

func (h *htmlReader) beginInArticle(t tag) func() {
	a := h.article
	switch {
	case !a.inside && t.DataAtom == atom.Article && t.hasClass("ltx_document"):
		a.inside, a.found = true, true
		return func() { a.inside = false }
	case !a.inside:
		return nil
	case t.DataAtom == atom.Button, t.DataAtom == atom.Nav, t.DataAtom == atom.Annotation, t.hasClass(
		"ltx_authors", "ltx_dates", "ltx_ERROR", "ltx_listing_data", "ltx_bib_cited", "ltx_note_mark", "ltx_note_type", "ltx_tag_note", "ltx_tag_item"):
		return h.hide()
	case t.DataAtom == atom.Img:
		return nil
	case t.hasClass("ltx_note"):
		return h.beginNote()
	case t.hasClass("ltx_tag") && (h.block.Kind == Heading || h.block.Kind == Entry) && h.isEmpty():
		return h.beginLabel()
	case t.hasClass("ltx_equation", "ltx_equationgroup"):
		return h.beginEquation()
	case a.equations > 0 && t.DataAtom != atom.Math:
		return func() { h.write(" ") }
	case t.hasClass("ltx_tabular", "ltx_tr", "ltx_td"):
		return h.beginInTable(t)
	case a.tables > 0 && t.DataAtom != atom.Math && t.DataAtom != atom.A && !t.hasClass("ltx_text"):
		return func() { h.write(" ") }
	case t.hasClass("ltx_title"):
		return h.beginTitle(t)
	case t.hasClass("ltx_caption"):
		return h.hold(Block{Kind: Caption})
	case t.hasClass("ltx_listing"):
		return h.hold(Block{Kind: Code})
	case t.hasClass("ltx_bibblock"):
		return func() { h.write(" ") }
	}
	return h.begin(t)
}

func (h *htmlReader) beginNote() func() {
	h.article.notes++
	h.holders++
	h.suspend(Block{Kind: Footnote, Label: strconv.Itoa(h.article.notes)})
	return func() {
		h.holders--
		h.endNote()
	}
}

// beginLabel moves a heading's number or an entry's label out of its text.
func (h *htmlReader) beginLabel() func() {
	return func() {
		h.block.Label = strings.Trim(string(h.builder.text), " .[]")
		h.builder.text, h.block.Spans, h.block.wraps, h.open = h.builder.text[:0], nil, nil, nil
	}
}

func (h *htmlReader) beginTitle(t tag) func() {
	if t.hasClass("ltx_title_document") {
		return h.hold(Block{Kind: Heading})
	}
	for class := range strings.FieldsSeq(t.attribute("class")) {
		if level := sectionLevels[class]; level > 0 && h.holders == 0 {
			return h.hold(Block{Kind: Heading, Level: level})
		}
	}
	// A theorem's or a proof's title opens its first paragraph.
	h.part()
	return func() {
		h.write(" ")
		h.runIn = true
	}
}

func (h *htmlReader) beginEquation() func() {
	a := h.article
	a.equations++
	standsAlone := a.equations == 1 && h.holders == 0
	if standsAlone {
		h.start(Block{Kind: Formula})
	} else {
		h.lineBreak()
	}
	return func() {
		a.equations--
		if standsAlone {
			h.end()
		} else {
			h.lineBreak()
		}
	}
}

// beginInTable flattens a table within a cell, and pads for cells that span others.
func (h *htmlReader) beginInTable(t tag) func() {
	a := h.article
	switch {
	case t.hasClass("ltx_tabular"):
		a.tables++
		if a.tables == 1 {
			a.covered = map[int]int{}
		}
		return func() { a.tables-- }
	case a.tables != 1 || len(h.suspended) > 0:
		return func() { h.write(" ") }
	case t.hasClass("ltx_tr"):
		a.column = 0
		return h.hold(Block{Kind: Row})
	}
	for ; a.covered[a.column] > 0; a.column++ {
		a.covered[a.column]--
		h.write("\t")
	}
	columns, rows := t.span("col"), t.span("row")
	return func() {
		for range columns {
			a.covered[a.column] = rows - 1
			a.column++
			h.write("\t")
		}
	}
}

// span reads colspan or rowspan, which a cell that is no <td> has as a class.
func (t tag) span(direction string) int {
	value := t.attribute(direction + "span")
	if _, class, found := strings.Cut(t.attribute("class"), "ltx_"+direction+"span_"); found {
		value, _, _ = strings.Cut(class, " ")
	}
	count, _ := strconv.Atoi(value)
	return min(max(count, 1), maxSpan)
}
