package document

import (
	"slices"
	"strings"
	"unicode"

	"github.com/papersift/papersift/internal/document/mention"
	"github.com/papersift/papersift/internal/document/pdf"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

func (b *builder) readPDF(pages []pdf.Page) {
	b.readStamp(pages)
	lines := pdf.PlaceLines(pages)
	layout, ligatures := layout{pdf.LayoutOf(lines)}, pdf.Ligatures(pages)
	b.doc.Pages = pages
	first := 0
	for i, l := range lines {
		if i == 0 || layout.startsBlock(lines[i-1], l, i-1 == first) {
			b.start(layout.blockOf(l))
			first = i
		}
		b.at = Place{Line: l.Number, Page: l.Page}
		b.writeLinked(l.Line, ligatures)
		b.out.LineBreak()
	}
}

// readStamp takes out the id that arXiv prints up the margin of the first page, wherever the text has it.
func (b *builder) readStamp(pages []pdf.Page) {
	if len(pages) == 0 {
		return
	}
	at := slices.IndexFunc(pages[0], pdf.Line.IsStamp)
	if at >= 0 {
		b.at = Place{Line: 1, Page: 1}
		b.write(pages[0][at].Text)
		pages[0] = slices.Delete(pages[0], at, at+1)
	}
}

func (b *builder) writeLinked(l pdf.Line, ligatures map[rune]string) {
	repaired := func(from, to int) string { return pdf.RepairLine(l.Text[from:to], ligatures) }
	from := 0
	for _, link := range l.Links {
		start, end := max(link.Start, from), max(link.End, from)
		b.write(repaired(from, start))
		b.span(Span{Kind: Link, Target: link.URL}, repaired(start, end))
		from = end
	}
	b.write(repaired(from, len(l.Text)))
}

type layout struct{ pdf.Layout }

// startsBlock reports whether l starts a new block after the line before it.
func (u layout) startsBlock(before, l pdf.PlacedLine, beforeIsFirst bool) bool {
	if u.isHeading(l) || u.isHeading(before) {
		return u.isHeading(l) != u.isHeading(before) || l.Drop > 1.5*l.Size || l.Drop == 0
	}
	return u.StartsParagraph(before, l, beforeIsFirst)
}

var (
	sectionNumber = lazyregexp.New(`^(?:\d{1,2}|[A-Z]|[IVX]{1,4})((?:\.\d{1,2})*)\.? +\p{Lu}`)
	captionStart  = lazyregexp.New(`^(?:Figure|Fig\.|FIG\.|Table|TABLE) [A-Z]?[\dIVX]+[.:|]`)
	usualSections = words.Set("abstract introduction references bibliography conclusion conclusions acknowledgments acknowledgements appendix")
)

func (u layout) isHeading(l pdf.PlacedLine) bool {
	const longest = 100
	larger := l.Size > u.BodySize*(1+pdf.SameSize)
	numbered := sectionNumber.MatchString(l.Text)
	capitals := l.Text == strings.ToUpper(l.Text) && len(words.Split(l.Text)) > 1 && !strings.ContainsAny(l.Text, ",=()")
	isText := len(l.Text) < longest && strings.ContainsFunc(l.Text, unicode.IsLetter) && !strings.ContainsAny(l.Text[len(l.Text)-1:], ".,") && !mention.Has(l.Text)
	return isText && (larger && (l.Bold || numbered && l.Size > u.BodySize*(1+2*pdf.SameSize)) || numbered && (l.Bold || capitals && l.Room > l.Size) || usualSections[strings.ToLower(l.Text)])
}

func (u layout) blockOf(l pdf.PlacedLine) Block {
	switch {
	case u.isHeading(l):
		level := 1
		if number := sectionNumber.FindStringSubmatch(l.Text); number != nil {
			level += strings.Count(number[1], ".")
		}
		return Block{Kind: Heading, Level: level}
	case captionStart.MatchString(l.Text):
		return Block{Kind: Caption}
	}
	return Block{}
}
