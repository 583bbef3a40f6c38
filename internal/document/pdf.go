package document

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/papersift/papersift/internal/document/pdf"
	"github.com/papersift/papersift/internal/mention"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

// Thresholds of a page's layout, as multiples of the type's size.
const (
	sameSize      = 0.08 // two sizes differ by less
	extraLeading  = 0.18 // more than the usual space between lines parts paragraphs
	leastIndent   = 0.45
	columnJump    = 4 // a line this far below the last, or above it, starts another column
	shortLineRoom = 4 // a line that ends this far from the margin ends its paragraph
)

// placedLine is a line of a PDF, measured against its column.
type placedLine struct {
	pdf.Line
	Place
	indent, room float64 // from the column's edges
	drop         float64 // from the line above; 0 at the top of a column
}

func (b *builder) readPDF(pages []pdf.Page) {
	b.readStamp(pages)
	lines := placeLines(pages)
	layout, ligatures := layoutOf(lines), ligaturesOf(pages)
	b.doc.Entries = referencesOf(pages, lines)
	first := 0
	for i, l := range lines {
		if i == 0 || layout.parts(lines[i-1], l, i-1 == first) {
			b.start(layout.blockOf(l))
			first = i
		}
		b.at = l.Place
		b.writeLinked(l.Line, ligatures)
		b.lineBreak()
	}
}

// readStamp takes out the id that arXiv prints up the margin of the first page, wherever the text has it.
func (b *builder) readStamp(pages []pdf.Page) {
	if len(pages) == 0 {
		return
	}
	at := slices.IndexFunc(pages[0], func(l pdf.Line) bool { return l.Turned && strings.HasPrefix(l.Text, "arXiv:") })
	if at >= 0 {
		b.at = Place{Line: 1, Page: 1}
		b.write(pages[0][at].Text)
		pages[0] = slices.Delete(pages[0], at, at+1)
	}
}

func (b *builder) writeLinked(l pdf.Line, ligatures map[rune]string) {
	mended := func(from, to int) string { return withGlyphsMended(l.Text[from:to], ligatures) }
	from := 0
	for _, link := range l.Links {
		start, end := max(link.Start, from), max(link.End, from)
		b.write(mended(from, start))
		b.span(Span{Kind: Link, Target: link.URL}, mended(start, end))
		from = end
	}
	b.write(mended(from, len(l.Text)))
}

// edgeLines is how many at a page's top and bottom may be its running head, foot or number.
const edgeLines = 2

// placeLines drops page numbers and running heads, and numbers the lines that are left.
func placeLines(pages []pdf.Page) (lines []placedLine) {
	withoutDigits := func(text string) string {
		return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) }), "")
	}
	atEdge := func(page pdf.Page, i int) bool { return i < edgeLines || i >= len(page)-edgeLines }
	uses := map[string]int{}
	for _, page := range pages {
		for i, l := range page {
			if atEdge(page, i) {
				uses[withoutDigits(l.Text)]++
			}
		}
	}
	for number, page := range pages {
		column := len(lines)
		for i, l := range page {
			name := withoutDigits(l.Text)
			repeats := len(name) > 5 && uses[name] > max(1, len(pages)/4) && len(l.Links) == 0 && !mention.Has(l.Text)
			if atEdge(page, i) && (repeats || isPageNumber(l.Text)) && standsApart(page, i) {
				continue
			}
			placed := placedLine{Line: l, Place: Place{Line: len(lines) + 1, Page: number + 1}}
			if len(lines) > column {
				placed.drop = lines[len(lines)-1].Base - l.Base
			}
			if len(lines) > column && math.Abs(placed.drop) > columnJump*l.Size {
				measureColumn(lines[column:])
				column, placed.drop = len(lines), min(max(placed.drop, 0), columnJump*l.Size)
			}
			lines = append(lines, placed)
		}
		measureColumn(lines[column:])
	}
	return lines
}

// standsApart tells furniture from the last line of a reference, which may also be just a number.
func standsApart(page pdf.Page, i int) bool {
	near := func(j int) bool {
		if j < 0 || j >= len(page) {
			return false
		}
		gap := math.Abs(page[j].Base - page[i].Base)
		return gap > 1 && gap < 1.4*page[i].Size
	}
	return !near(i-1) && !near(i+1)
}

func measureColumn(lines []placedLine) {
	left, rights := math.Inf(1), []float64{}
	for _, l := range lines {
		left = min(left, l.Left)
		rights = append(rights, l.Right)
	}
	slices.Sort(rights)
	for i := range lines {
		lines[i].indent = lines[i].Left - left
		lines[i].room = rights[len(rights)*3/4] - lines[i].Right // some lines overrun the margin
	}
}

// layout is what is usual in one PDF.
type layout struct {
	bodySize float64
	leading  map[int]float64 // by the size of the type
}

func layoutOf(lines []placedLine) layout {
	letters := map[int]int{}
	drops := map[int][]float64{}
	for _, l := range lines {
		letters[l.sizeClass()] += len(l.Text)
		if l.drop > l.Size*0.8 {
			drops[l.sizeClass()] = append(drops[l.sizeClass()], l.drop)
		}
	}
	usual := layout{leading: map[int]float64{}}
	most := 0
	for class, count := range letters {
		if count > most {
			most, usual.bodySize = count, float64(class)/2
		}
	}
	for class, all := range drops {
		slices.Sort(all)
		usual.leading[class] = all[len(all)/4]
	}
	return usual
}

func (l placedLine) sizeClass() int { return int(math.Round(l.Size * 2)) }

func endsSentence(text string) bool {
	text = strings.TrimRight(text, `"”’)]`)
	return text == "" || strings.ContainsAny(text[len(text)-1:], ".?!:0123456789/")
}

// parts reports whether l starts a block. The first line of one may be indented, or stand out as an entry's does.
func (u layout) parts(before, l placedLine, beforeIsFirst bool) bool {
	if u.isHeading(l) || u.isHeading(before) {
		return u.isHeading(l) != u.isHeading(before) || l.drop > 1.5*l.Size || l.drop == 0
	}
	return u.partsText(before, l, beforeIsFirst)
}

func (u layout) partsText(before, l placedLine, beforeIsFirst bool) bool {
	shift := (l.indent - before.indent) / l.Size
	finished := endsSentence(before.Text)
	startsLowerCase := unicode.IsLower([]rune(l.Text)[0])
	switch {
	case l.drop != 0 && math.Abs(l.drop) < l.Size/2: // the same line, after a formula
		return false
	case l.drop > u.leading[l.sizeClass()]+extraLeading*l.Size:
		return finished || !startsLowerCase
	case math.Abs(l.Size-before.Size) > sameSize*l.Size && l.drop <= 0:
		return true
	case shift < -leastIndent:
		return !beforeIsFirst && (finished || !startsLowerCase)
	case shift > leastIndent:
		return !beforeIsFirst && finished
	}
	return finished && !startsLowerCase && before.room > shortLineRoom*l.Size && l.indent < leastIndent*l.Size
}

var (
	sectionNumber = lazyregexp.New(`^(?:\d{1,2}|[A-Z]|[IVX]{1,4})((?:\.\d{1,2})*)\.? +\p{Lu}`)
	captionStart  = lazyregexp.New(`^(?:Figure|Fig\.|FIG\.|Table|TABLE) [A-Z]?[\dIVX]+[.:|]`)
	usualSections = words.Set("abstract introduction references bibliography conclusion conclusions acknowledgments acknowledgements appendix")
)

func (u layout) isHeading(l placedLine) bool {
	const longest = 100
	larger := l.Size > u.bodySize*(1+sameSize)
	numbered := sectionNumber.MatchString(l.Text)
	capitals := l.Text == strings.ToUpper(l.Text) && len(words.Split(l.Text)) > 1 && !strings.ContainsAny(l.Text, ",=()")
	isText := len(l.Text) < longest && strings.ContainsFunc(l.Text, unicode.IsLetter) && !strings.ContainsAny(l.Text[len(l.Text)-1:], ".,") && !mention.Has(l.Text)
	return isText && (larger && (l.Bold || numbered && l.Size > u.bodySize*(1+2*sameSize)) || numbered && (l.Bold || capitals && l.room > l.Size) || usualSections[strings.ToLower(l.Text)])
}

func (u layout) blockOf(l placedLine) Block {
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
