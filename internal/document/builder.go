package document

import (
	"bytes"
	"context"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/papersift/papersift/internal/document/mention"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

// builder makes blocks of what a parser meets, in order.
type builder struct {
	ctx context.Context
	doc Document
	at  Place // of what is being read
	draft
	suspended []draft // blocks that a footnote has interrupted
	notes     []Block // footnotes that wait for their block to end
	table     table
	inherited Macros
}

// draft is the block that is being written.
type draft struct {
	block Block
	out   Buffer
	open  []int // spans that have not ended
}

// Buffer is the text of a block so far.
type Buffer []byte

// Last is the byte that was written last, or a line feed at the start.
func (t Buffer) Last() byte {
	if len(t) == 0 {
		return '\n'
	}
	return t[len(t)-1]
}

// Space adds one, unless it would follow white space.
func (t *Buffer) Space() {
	if !strings.ContainsRune(" \t\n", rune(t.Last())) {
		*t = append(*t, ' ')
	}
}

// EndCell adds the tab that parts a row's cells.
func (t *Buffer) EndCell() { *t = append(bytes.TrimRight(*t, " "), '\t') }

// LineBreak ends a line that may have been wrapped, or may have been meant.
func (t *Buffer) LineBreak() {
	*t = bytes.TrimRight(*t, " ")
	if t.Last() != '\n' {
		*t = append(*t, '\n')
	}
}

// maxOpenSpans keeps tags that are never closed from making each step slow.
const maxOpenSpans = 32

func (b *builder) stopped() bool { return b.ctx.Err() != nil }

func (b *builder) problem(line int, text string) {
	b.doc.Problems = append(b.doc.Problems, Problem{line, text})
}

func (b *builder) omit(text string) {
	if mention.Has(text) {
		b.doc.Omitted = append(b.doc.Omitted, text)
	}
}

// start ends the block before.
func (b *builder) start(block Block) {
	b.end()
	b.block = block
}

// paragraph starts one, unless a block of another kind is still waiting for its text.
func (b *builder) paragraph(kind Kind, level int) {
	if !b.isEmpty() || b.block.Kind == Paragraph {
		b.start(Block{Kind: kind, Level: level})
	}
}

func (b *builder) isEmpty() bool { return len(b.out) == 0 && len(b.block.Spans) == 0 }

// write adds text from the present line. A run of spaces becomes one.
func (b *builder) write(text string) {
	for _, r := range words.Normalise(text) {
		switch {
		case r == '\t':
			b.out.EndCell()
		case unicode.IsSpace(r):
			b.out.Space()
		default:
			b.rejoin(r)
			b.mark()
			b.out = utf8.AppendRune(b.out, r)
		}
	}
}

// flow is write for a source in which a line's end is only a space.
func (b *builder) flow(text string) {
	for line := range strings.Lines(text) {
		b.write(strings.ReplaceAll(line, "\t", " "))
		if strings.HasSuffix(line, "\n") {
			b.at.Line++
		}
	}
}

// mark notes where the text that follows is from.
func (b *builder) mark() {
	switch {
	case b.block.Line == 0:
		b.block.Place = b.at
	case b.block.PlaceAt(len(b.out)) != b.at:
		b.block.wraps = append(b.block.wraps, wrap{len(b.out), b.at})
	}
}

// realHyphen ends a line in an archive's name or in an address.
var realHyphen = lazyregexp.New(`\b(?:hep|astro|cond|gr|quant|nucl|math|q)-$|https?://\S*-$`)

// IsRealHyphen reports whether the hyphen that ends a line is part of an id or an address.
func IsRealHyphen(line string) bool { return realHyphen.MatchString(line) }

// rejoin joins a word that was hyphenated at the end of a line.
func (b *builder) rejoin(next rune) {
	end := len(b.out) - 1
	if end < 2 || b.out[end] != '\n' || b.out[end-1] != '-' || strings.ContainsRune(" -\n", rune(b.out[end-2])) {
		return
	}
	if unicode.IsLower(next) && !IsRealHyphen(string(b.out[max(end-200, 0):end])) {
		end--
	}
	b.out = b.out[:end]
}

// openSpan starts a span, or reopens a like one that has just ended, since word processors and PDFs cut one into several.
func (b *builder) openSpan(s Span) {
	if len(b.open) == maxOpenSpans {
		return
	}
	b.mark()
	spans := b.block.Spans
	for i := len(spans) - 1; i >= max(len(spans)-3, 0); i-- {
		touches := spans[i].End >= len(b.out) || s.Kind != Link && spans[i].End == len(b.out)-1 && b.out.Last() == ' ' ||
			spans[i].End == len(b.out)-1 && b.out.Last() == '\n' && b.at.Page > 0
		if touches && s.Kind < Image && spans[i].Kind == s.Kind && spans[i].Target == s.Target && !slices.Contains(b.open, i) {
			b.open = append(b.open, i)
			return
		}
	}
	s.Start, s.End = len(b.out), len(b.out)
	b.open = append(b.open, len(spans))
	b.block.Spans = append(spans, s)
}

func (b *builder) closeSpan(kind SpanKind) {
	for i, span := range slices.Backward(b.open) {
		if b.block.Spans[span].Kind == kind {
			b.block.Spans[span].End = len(b.out)
			b.open = slices.Delete(b.open, i, i+1)
			return
		}
	}
}

// beginSpan opens one, and returns what closes it.
func (b *builder) beginSpan(s Span) (end func()) {
	b.openSpan(s)
	return func() { b.closeSpan(s.Kind) }
}

// span writes text as one span.
func (b *builder) span(s Span, text string) {
	b.openSpan(s)
	b.write(text)
	b.closeSpan(s.Kind)
}

// startNote sets the present block aside for a footnote that stands within it.
func (b *builder) startNote(label string) {
	b.write("[" + label + "]")
	b.suspended = append(b.suspended, b.draft)
	b.draft = draft{block: Block{Kind: Footnote, Label: label, Bracketed: true}}
}

func (b *builder) endNote() {
	last := len(b.suspended) - 1
	b.end()
	b.draft = b.suspended[last]
	b.suspended = b.suspended[:last]
}

func (b *builder) end() {
	block := b.block
	for _, span := range b.open {
		block.Spans[span].End = len(b.out)
	}
	block.Text = strings.TrimRight(string(b.out), " \n")
	b.draft = draft{out: b.out[:0]}
	if block.Line > 0 {
		b.addLines(block.slice(0, len(block.Text), block.Spans))
	}
	if len(b.suspended) == 0 {
		b.doc.Blocks = append(b.doc.Blocks, b.notes...)
		b.notes = nil
	}
}

func (b *builder) add(block Block) {
	if block.Kind == Row {
		block.Header = b.table.headerOf(block)
	} else {
		b.table = table{}
		block.Text = strings.ReplaceAll(block.Text, "\t", " ")
	}
	if len(b.suspended) > 0 {
		b.notes = append(b.notes, block)
	} else {
		b.doc.Blocks = append(b.doc.Blocks, block)
	}
}

func (b *builder) finish() Document {
	for len(b.suspended) > 0 {
		b.endNote()
	}
	b.end()
	return b.doc
}

// slice is a part of a block, with those of spans that fall in it.
func (b Block) slice(from, to int, spans []Span) Block {
	part := b
	if from > 0 {
		part.Place = b.PlaceAt(from)
	}
	part.Text = b.Text[from:to]
	part.Spans = nil
	for _, s := range spans {
		if s.Start > to && to < len(b.Text) {
			break
		}
		if s.End < from || s.End == from && s.Start < from && s.Kind != Link {
			continue
		}
		s.End = min(max(s.End, from), to) - from
		s.Start = min(max(s.Start-from, 0), s.End)
		for s.Start < s.End && strings.ContainsRune(" \n", rune(part.Text[s.End-1])) {
			s.End--
		}
		part.Spans = append(part.Spans, s)
	}
	part.wraps = nil
	first, _ := slices.BinarySearchFunc(b.wraps, from+1, func(w wrap, offset int) int { return w.offset - offset })
	for _, w := range b.wraps[first:] {
		if w.offset >= to {
			break
		}
		part.wraps = append(part.wraps, wrap{w.offset - from, w.Place})
	}
	return part
}

// table finds the header of a run of rows: the fullest of its first rows, before any with an id.
type table struct {
	header []string
	filled int // cells of the header
	rows   int
}

// maxTitleRows may stand above the header of a spreadsheet.
const maxTitleRows = 6

func (t *table) headerOf(row Block) []string {
	t.rows++
	if t.rows > maxTitleRows {
		return t.header
	}
	hasLink := slices.ContainsFunc(row.Spans, func(s Span) bool { return s.Kind == Link && mention.Has(s.Target) })
	if hasLink || len(mention.FindAll(row.Text)) > 0 {
		t.rows = maxTitleRows
		return t.header
	}
	cells := row.Cells()
	filled := len(slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return cell == "" }))
	if filled > t.filled && !hasColumn(t.header, cells) {
		t.header, t.filled = cells, filled
		return nil
	}
	return t.header
}

// hasColumn reports a header that is as wide as a row and names a column that we know.
func hasColumn(header, cells []string) bool {
	return len(header) >= len(cells) && slices.ContainsFunc(header, func(name string) bool { return RoleOf(name) != Other })
}
