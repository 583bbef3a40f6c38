// Package pdfpaper guesses a paper's headings, paragraphs and references from the layout of its PDF.
package pdfpaper

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/document/pdf"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

// paper is the lines of one, without what is printed around them.
type paper struct {
	pdf.Layout
	lines []pdf.PlacedLine
	words map[string]bool // as they are spelled within lines, hyphens and all
}

// piece is the lines of one block.
type piece struct {
	document.Block
	lines []pdf.PlacedLine
}

// Blocks is the paper in reading order, with a table as Code.
func Blocks(pages []pdf.Page) (blocks []document.Block) {
	p, pieces := paperOf(pages)
	for _, piece := range pieces {
		blocks = append(blocks, p.blockOf(piece))
	}
	return blocks
}

// References returns the entries under a heading for references, each at its line as package document counts them.
func References(pages []pdf.Page) (entries []document.Block) {
	lines := pdf.PlaceLines(pages)
	p, pieces := paperOf(pages)
	for _, piece := range pieces {
		if piece.Kind != document.Entry || len(piece.lines) == 0 {
			continue
		}
		entry, first := p.blockOf(piece), piece.lines[0]
		if at := slices.IndexFunc(lines, func(l pdf.PlacedLine) bool {
			return l.Page == first.Page && l.Left == first.Left && math.Abs(l.Base-first.Base) < first.Size/2
		}); at >= 0 {
			entry.Place, lines = document.Place{Line: lines[at].Number, Page: first.Page}, lines[at:]
		}
		entries = append(entries, entry)
	}
	return entries
}

func paperOf(pages []pdf.Page) (p *paper, pieces []piece) {
	var whole []pdf.Page
	ligatures := pdf.Ligatures(pages)
	for _, page := range pages {
		whole = append(whole, wholeLines(page, ligatures))
	}
	p = &paper{lines: pdf.PlaceLines(whole)}
	p.Layout = pdf.LayoutOf(p.lines)
	p.words = vocabularyOf(p.lines)
	from, inReferences := 0, false
	section := func(to int) {
		if inReferences {
			pieces = append(pieces, p.entries(p.lines[from:to])...)
		} else {
			pieces = append(pieces, p.prose(p.lines[from:to])...)
		}
	}
	for _, h := range p.headings() {
		section(h.first)
		pieces = append(pieces, piece{Block: document.Block{Kind: document.Heading, Level: h.level, Label: h.number, Text: h.title}})
		from, inReferences = h.end, document.IsReferencesTitle(h.title)
		if h.rest != "" {
			from--
			p.lines[from].Text = h.rest
		}
	}
	section(len(p.lines))
	return p, pieces
}

// wholeLines joins the parts into which a script or a fraction cuts a line, and drops what runs up the page,
// such as arXiv's stamp, unless the whole page is turned.
func wholeLines(page pdf.Page, ligatures map[rune]string) (whole pdf.Page) {
	const rise = 0.8 // of a script or a numerator, at most
	upright := slices.DeleteFunc(slices.Clone(page), func(l pdf.Line) bool { return l.Turned })
	if 2*len(upright) >= len(page) {
		page = upright
	}
	longest := 0 // of the parts of the last line
	for _, l := range page {
		l.Text = words.Clean(pdf.RepairLine(l.Text, ligatures))
		if l.Text == "" {
			continue
		}
		last := len(whole) - 1
		goesOn := last >= 0 && !l.Turned && l.Left > whole[last].Left && l.Left > whole[last].Right-pdf.ColumnJump*l.Size &&
			math.Abs(l.Base-whole[last].Base) < rise*max(l.Size, whole[last].Size)
		if !goesOn {
			whole, longest = append(whole, l), len(l.Text)
			continue
		}
		line := &whole[last]
		if len(l.Text) > longest {
			line.Base, line.Size, longest = l.Base, l.Size, len(l.Text)
		}
		if !strings.ContainsAny(l.Text[:1], ".,;)") {
			line.Text += " "
		}
		line.Text += l.Text
		line.Right = max(line.Right, l.Right)
		line.Links = append(line.Links, l.Links...)
	}
	return whole
}

// prose cuts a section into paragraphs, captions, footnotes and tables.
func (p *paper) prose(lines []pdf.PlacedLine) (pieces []piece) {
	for i, l := range lines {
		last := len(pieces) - 1
		kind := p.kindOpenedBy(lines, i)
		starts := i == 0 || p.startsBlock(pieces[last], l)
		switch {
		case i > 0 && kind == document.Code && pieces[last].Kind == document.Code:
		case i > 0 && kind == document.Code && pieces[last].isHeaderAbove(l):
			pieces[last].Kind = document.Code
		case kind == document.Item:
			l.Text = strings.TrimPrefix(l.Text, bullet)
			pieces = append(pieces, piece{Block: document.Block{Kind: document.Item}})
		case kind == document.Footnote:
			l.Text = strings.TrimLeft(l.Text, "0123456789∗*†‡§⋆ ")
			pieces = append(pieces, piece{Block: document.Block{Kind: document.Footnote}})
		case starts, kind == document.Code, kind == document.Caption && p.isSetApart(l):
			pieces = append(pieces, piece{Block: document.Block{Kind: kind}})
		}
		pieces[len(pieces)-1].lines = append(pieces[len(pieces)-1].lines, l)
	}
	return p.rejoined(pieces)
}

// isHeaderAbove reports a line or two that belong to the table of which row is the next.
func (p piece) isHeaderAbove(row pdf.PlacedLine) bool {
	isNear := row.Drop > 0 && row.Drop < 2*row.Size
	return p.Kind == document.Paragraph && len(p.lines) <= 2 && isNear && !endsInStop(p.lines[len(p.lines)-1].Text)
}

const bullet = "• "

var (
	footnoteStart = lazyregexp.New(`^(?:\d{1,2} ?(?:\p{Lu}|https?:)|[∗*†‡§⋆] ?\pL)`)
	figureStart   = lazyregexp.New(`^(?i:Figure|Fig\.?|Table) ?[A-Z]?\.?[\dIVX]+(?:\.\d+)?(?:[.:|]|$| ?[—–|]| \p{Lu})`)
	figure        = lazyregexp.New(`^[(\[]?[-+−±<>∼]?\d[\d.,]*[%KMBkx×)\]]?$|^[-–—±]$`)
)

func (p *paper) kindOpenedBy(lines []pdf.PlacedLine, i int) document.Kind {
	l := lines[i]
	switch {
	case figureStart.MatchString(l.Text):
		return document.Caption
	case strings.HasPrefix(l.Text, bullet):
		return document.Item
	case isFigures(l) && (i > 0 && isFigures(lines[i-1]) || i+1 < len(lines) && isFigures(lines[i+1])):
		return document.Code
	case p.isSmall(l) && footnoteStart.MatchString(l.Text) && p.isAtFoot(l):
		return document.Footnote
	}
	return document.Paragraph
}

// isFigures spots a table's row, of which at least a third is numbers and which ends in one.
func isFigures(l pdf.PlacedLine) bool {
	fields := strings.Fields(l.Text)
	count := 0
	for _, field := range fields {
		if figure.MatchString(field) {
			count++
		}
	}
	last := fields[len(fields)-1]
	isNumber := figure.MatchString(last) && !strings.HasSuffix(last, ".") && !strings.HasSuffix(last, ",")
	return isNumber && len(fields) > 1 && (3*count >= len(fields) || strings.Contains(last, ".")) && !strings.Contains(l.Text, "=")
}

func (p *paper) isSmall(l pdf.PlacedLine) bool { return l.Size < p.BodySize*(1-pdf.SameSize) }

// isAtFoot reports that only small type is below a line in its column, and that it is low on the page.
func (p *paper) isAtFoot(l pdf.PlacedLine) bool {
	const lowest = 300 // points from the page's bottom
	for _, below := range p.lines[l.Number:] {
		if below.Page != l.Page || below.Drop <= 0 {
			break
		}
		if !p.isSmall(below) {
			return false
		}
	}
	return l.Base < lowest
}

// isSetApart reports more space above a line than its paragraph would have.
func (p *paper) isSetApart(l pdf.PlacedLine) bool {
	return l.Drop <= 0 || l.Drop > p.bodyLeading()+pdf.ExtraLeading*p.BodySize
}

func (p *paper) bodyLeading() float64 { return p.Leading[int(math.Round(p.BodySize*2))] }

func (p *paper) startsBlock(open piece, l pdf.PlacedLine) bool {
	before := open.lines[len(open.lines)-1]
	changesSize := math.Abs(l.Size-before.Size) > pdf.SameSize*l.Size
	switch {
	case open.Kind == document.Code, changesSize && p.isSetApart(l):
		return true
	case open.Kind != document.Paragraph && p.isSetApart(l) && (open.Kind != document.Item || l.Drop > 0):
		return true
	case l.Drop <= 0 && strings.Count(l.Text, " ") < 2 && !endsInStop(l.Text): // a figure's label tops the next column
		return true
	}
	return p.StartsParagraph(before, l, len(open.lines) == 1)
}

// isScrap spots a figure's labels and the bits of a formula.
func (p piece) isScrap() bool {
	const leastWords = 5
	count := 0
	for _, l := range p.lines {
		inLine := 0
		for _, word := range words.Split(l.Text) {
			if utf8.RuneCountInString(word) > 2 && unicode.IsLetter([]rune(word)[0]) {
				inLine++
			}
		}
		count = max(count, inLine)
	}
	return p.Kind == document.Paragraph && count < leastWords
}

// hasGrammar tells prose from the cells under a caption.
func (p piece) hasGrammar() bool {
	return slices.ContainsFunc(p.lines, func(l pdf.PlacedLine) bool {
		return endsInStop(l.Text) || slices.ContainsFunc(strings.Fields(l.Text), func(word string) bool { return len(word) > 1 && words.IsFunction(word) })
	})
}

// isColumnHeads spots a table's header, which no sentence goes on from.
func (p piece) isColumnHeads() bool {
	return len(p.lines) == 1 && !p.hasGrammar() && !strings.ContainsAny(p.lines[0].Text, "=,")
}

// rejoined makes one block of a run of scraps, and joins a paragraph that a float or a footnote has cut in two.
func (p *paper) rejoined(pieces []piece) (whole []piece) {
	unfinished, inFloat := -1, false
	for _, next := range pieces {
		last := len(whole) - 1
		first := next.lines[0]
		inFloat = next.Kind == document.Caption || inFloat && (next.Kind == document.Code || !next.hasGrammar())
		isBody := next.Kind == document.Paragraph && !p.isSmall(first) && !inFloat
		at := last + 1
		switch {
		case isBody && unfinished >= 0 && words.StartsLower(first.Text) && isOnlyFloats(whole[unfinished+1:]):
			at = unfinished
		case last >= 0 && next.isScrap() && whole[last].isScrap():
			at = last
		case last >= 0 && next.Kind == document.Code && whole[last].Kind == document.Code && first.Drop > 0:
			at = last
		default:
			whole = append(whole, piece{Block: next.Block})
		}
		whole[at].lines = append(whole[at].lines, next.lines...)
		if isBody && !whole[at].isScrap() && !whole[at].isColumnHeads() {
			unfinished = -1
			if !endsInStop(next.lines[len(next.lines)-1].Text) {
				unfinished = at
			}
		}
	}
	return whole
}

// isOnlyFloats is false for a formula, which has its place in the sentence.
func isOnlyFloats(between []piece) bool {
	return len(between) == 0 || slices.ContainsFunc(between, func(p piece) bool { return p.Kind != document.Paragraph })
}

func endsInStop(text string) bool {
	text = strings.TrimRight(text, `"”’)`)
	return text != "" && strings.ContainsAny(text[len(text)-1:], ".?!:")
}

func (p *paper) blockOf(from piece) document.Block {
	b := from.Block
	if len(from.lines) == 0 {
		return b
	}
	b.Place = document.Place{Line: from.lines[0].Number, Page: from.lines[0].Page}
	var texts []string
	for _, l := range from.lines {
		texts = append(texts, l.Text)
		for _, link := range l.Links {
			b.Spans = append(b.Spans, document.Span{Kind: document.Link, Target: link.URL})
		}
	}
	if b.Kind == document.Code {
		b.Text = strings.Join(texts, "\n")
	} else {
		b.Text = p.unwrapped(texts)
	}
	return b
}
