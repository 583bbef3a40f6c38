package document

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/atom"

	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/textfile"
	"github.com/papersift/papersift/internal/text/words"
)

// Why a page gives no paper.
var (
	ErrNoArticle = errors.New("the page holds no article")
	ErrCutShort  = errors.New("the page ends within its article")
)

// article is the state of a page that LaTeXML made. Its classes tell its structure, and its tags do not.
type article struct {
	inside, found bool
	notes         int
	tables        int // that are open
	tablesBegun   int
	equations     int
	indents       bool // the text is a listing's leading space
	column        int
	covered       map[int]int // rows that a cell still spans, by its column
	entry         string      // the anchor of the entry that is open
	entryYears    []int       // that its label gives
	// citedAs has the numbers by which the text cites entries, by their anchors. An entry's own label may be authors and a year.
	citedAs map[string]string
}

var sectionLevels = map[string]int{
	"ltx_title_abstract": 1, "ltx_title_part": 1, "ltx_title_chapter": 1, "ltx_title_section": 1, "ltx_title_appendix": 1,
	"ltx_title_bibliography": 1, "ltx_title_acknowledgements": 1,
	"ltx_title_subsection": 2, "ltx_title_subsubsection": 3, "ltx_title_paragraph": 4, "ltx_title_subparagraph": 5,
}

var unreadClasses = []string{
	"ltx_authors", "ltx_dates", "ltx_ERROR", "ltx_phantom", "ltx_listing_data", "ltx_bib_cited",
	"ltx_note_mark", "ltx_note_type", "ltx_tag_note",
}

var inlineTags = []atom.Atom{atom.A, atom.Em, atom.Cite, atom.Code}

// maxSpan bounds the columns that one cell can claim.
const maxSpan = 50

// ReadArticle reads the paper in one of arXiv's HTML pages, and nothing around it.
// The title is a heading of level 0, and a heading with no text marks the end of the abstract
// or the bibliography. The Label of a heading or an entry is its number, and of a row its table's.
func ReadArticle(ctx context.Context, page []byte) (Document, error) {
	b := &builder{ctx: ctx, structured: true, at: Place{Line: 1}}
	h := &htmlReader{builder: b, article: &article{citedAs: map[string]string{}}}
	h.read(textfile.Decode(page))
	switch {
	case ctx.Err() != nil:
		return Document{}, ctx.Err()
	case !h.article.found:
		return Document{}, ErrNoArticle
	case h.article.inside:
		return Document{}, ErrCutShort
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
	case t.DataAtom == atom.Button, t.DataAtom == atom.Nav, t.DataAtom == atom.Annotation, t.hasClass(unreadClasses...):
		return h.hide()
	case t.DataAtom == atom.Math && t.attribute("alttext") != "":
		h.runIn = false
		h.write(tex.Maths(t.attribute("alttext")))
		return h.hide()
	case t.DataAtom == atom.Img:
		return nil
	case t.hasClass("ltx_note"):
		return h.beginNote()
	case t.hasClass("ltx_abstract", "ltx_bibliography") && h.holders == 0:
		h.end()
		return h.endSection
	case t.hasClass("ltx_tag_item"):
		return h.beginItemLabel()
	case t.hasClass("ltx_tag") && (h.block.Kind == Heading || h.block.Kind == Entry) && h.isEmpty():
		return h.beginLabel()
	case t.hasClass("ltx_equation", "ltx_equationgroup"):
		return h.beginEquation()
	case a.equations > 0:
		return func() { h.write(" ") }
	case t.DataAtom == atom.Sup, t.DataAtom == atom.Sub:
		return h.beginScript(t.DataAtom == atom.Sup)
	case t.hasClass("ltx_tabular", "ltx_tr", "ltx_td"):
		return h.beginInTable(t)
	case a.tables > 0 && !slices.Contains(inlineTags, t.DataAtom) && !t.hasClass("ltx_text"):
		return func() { h.write(" ") }
	case t.hasClass("ltx_title"):
		return h.beginTitle(t)
	case t.hasClass("ltx_caption"):
		return h.hold(Block{Kind: Caption})
	case t.hasClass("ltx_listing"):
		return h.hold(Block{Kind: Code})
	case t.hasClass("ltx_lst_space") && h.last() == '\n':
		a.indents = true
		return func() { a.indents = false }
	case t.hasClass("ltx_bibitem"):
		return h.beginEntry(t)
	case t.DataAtom == atom.A && strings.Contains(t.attribute("href"), "#bib."):
		return h.beginCitation(t)
	case t.hasClass("ltx_bib_author"):
		return h.endWithStop
	case t.hasClass("ltx_bibblock"), t.Data == "foreignobject", t.Data == "text": // the last two are a drawing's labels
		return func() { h.write(" ") }
	}
	return h.begin(t)
}

func (h *htmlReader) textInArticle(text string) {
	switch {
	case !h.article.inside:
	case h.article.indents:
		h.builder.text = append(h.builder.text, strings.Repeat(" ", utf8.RuneCountInString(text))...)
	case h.pre:
		h.builder.mark()
		h.builder.text = append(h.builder.text, strings.ReplaceAll(normalised(text), "\t", "    ")...)
	default:
		h.runIn = h.runIn && strings.TrimSpace(text) == ""
		h.text(text)
	}
}

func (h *htmlReader) endSection() {
	h.end()
	h.add(Block{Kind: Heading, Level: 1})
}

func (h *htmlReader) endWithStop() {
	if h.last() != '.' {
		h.write(".")
	}
}

// beginScript keeps 10² from becoming 102.
func (h *htmlReader) beginScript(up bool) func() {
	start := len(h.builder.text)
	return func() {
		hasSpan := len(h.block.Spans) > 0 && h.block.Spans[len(h.block.Spans)-1].End > start
		if start < len(h.builder.text) && !hasSpan {
			script := tex.Script(up, string(h.builder.text[start:]))
			h.builder.text = append(h.builder.text[:start], script...)
		}
	}
}

// beginItemLabel drops a bullet, and keeps a number or a term, to which the text may refer.
func (h *htmlReader) beginItemLabel() func() {
	start := len(h.builder.text)
	return func() {
		start = min(start, len(h.builder.text))
		if !bytes.ContainsFunc(h.builder.text[start:], words.InWord) && len(h.block.Spans) == 0 {
			h.builder.text = h.builder.text[:start]
		}
		h.write(" ")
		h.runIn = true
	}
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
			a.tablesBegun++
		}
		return func() { a.tables-- }
	case a.tables != 1 || len(h.suspended) > 0:
		return func() { h.write(" ") }
	case t.hasClass("ltx_tr"):
		return h.beginRow()
	}
	for ; a.covered[a.column] > 0; a.column++ {
		h.write("\t")
	}
	columns, rows := t.span("col"), t.span("row")
	return func() {
		for range columns {
			a.covered[a.column] = rows
			a.column++
			h.write("\t")
		}
	}
}

func (h *htmlReader) beginRow() func() {
	a := h.article
	a.column = 0
	end := h.hold(Block{Kind: Row, Label: strconv.Itoa(a.tablesBegun)})
	return func() {
		end()
		for column, rows := range a.covered {
			if rows > 1 {
				a.covered[column]--
			} else {
				delete(a.covered, column)
			}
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
