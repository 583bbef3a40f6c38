package figures

import (
	"image"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/document/pdf"
	"github.com/papersift/papersift/internal/text/lazyregexp"
)

// proseChars is the length from which a line at a margin is taken for prose.
const proseChars = 30

// layout is what the whole document shows of how its pages are set. Lengths are in points, as in pdf.Line.
type layout struct {
	size          float64   // of the body's type
	lefts, rights []float64 // the margins of its columns
	heads         map[head]int
}

// head is a line as it may recur at the top of many pages.
type head struct {
	letters string
	base    int
}

func headOf(l pdf.Line) head { return head{letters(l.Text), int(math.Round(l.Base))} }

func layoutOf(pages []pdf.Page) layout {
	y := layout{heads: map[head]int{}}
	all := slices.Concat(pages...)
	sizes := map[float64]int{}
	for _, l := range all {
		if len(l.Text) >= proseChars {
			sizes[math.Round(l.Size*4)/4] += len(l.Text)
		}
	}
	// The references or the appendix, in smaller type, may be longer than the body.
	y.size = slices.Max(append(common(sizes, 0.25), 0))
	lefts, rights := map[float64]int{}, map[float64]int{}
	for _, l := range all {
		if y.inBodyType(l) && len(l.Text) >= proseChars {
			lefts[math.Round(l.Left)]++
			rights[math.Round(l.Right/4)*4]++
		}
	}
	y.lefts, y.rights = common(lefts, 0.1), common(rights, 0.1)
	for _, page := range pages {
		top := 0.0
		for _, l := range page {
			top = max(top, l.Base)
		}
		for _, l := range page {
			if l.Base > top-1 {
				y.heads[headOf(l)]++
			}
		}
	}
	maps.DeleteFunc(y.heads, func(_ head, count int) bool { return count < max(len(pages)/4, 2) })
	return y
}

// common returns, in order, the values that have at least a share of the counts.
func common(counts map[float64]int, share float64) []float64 {
	total := 0
	for _, count := range counts {
		total += count
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(counts)), func(v float64) bool { return float64(counts[v]) < share*float64(total) })
}

func near(values []float64, x, within float64) bool {
	return slices.ContainsFunc(values, func(v float64) bool { return math.Abs(v-x) <= within })
}

func (y layout) inBodyType(l pdf.Line) bool { return !l.Turned && math.Abs(l.Size-y.size) < 0.4 }

// gutter returns the middle of the space between two columns, or 0 if there is one column.
func (y layout) gutter(sheet pdf.Sheet) int {
	const halfGap = 7
	for _, left := range y.lefts {
		if x := int(left - sheet.Left); x > sheet.Size.X*45/100 {
			return x - halfGap
		}
	}
	return 0
}

type role int

const (
	prose role = iota
	runningHead
	figureCaption
	tableCaption
)

// block is text that is no part of any figure.
type block struct {
	role   role
	box    image.Rectangle // in points from the top left
	text   string          // of a caption
	number string          // of a figure's
	turned bool
}

var (
	afterLabel    = lazyregexp.New(`^\s*(?:[:.|—–]|$|\p{Lu}|\(Color)`)
	tableLabel    = lazyregexp.New(`^(?:Table|TABLE)\s*(?:[A-Z]\.?)?[\dIVX.]+\s*(?:[:.|—–]|$|\p{Lu})`)
	panelLabel    = lazyregexp.New(`^\(?[a-z]\)`)
	formulaNumber = lazyregexp.New(`\((?:[A-Z]\.?)?\d{1,3}(?:\.\d+)?[a-z]?\)$`)
)

// blocks returns a page's captions, and each line of its prose.
func (y layout) blocks(page pdf.Page, sheet pdf.Sheet) (blocks []block) {
	lastKept := false
	for i, l := range page {
		b := block{box: boxOf(l, sheet), text: l.Text, turned: l.Turned}
		follows := i > 0 && continues(page[i-1], l)
		runsOn := follows && lastKept
		lastKept = true
		found := label.FindStringSubmatch(l.Text)
		switch last := len(blocks) - 1; {
		case runsOn && blocks[last].role >= figureCaption:
			blocks[last].box = blocks[last].box.Union(b.box)
			blocks[last].text = joined(blocks[last].text, l.Text)
			continue
		case !runsOn && found != nil && afterLabel.MatchString(l.Text[len(found[0]):]):
			b.role, b.number = figureCaption, found[1]
		case !runsOn && tableLabel.MatchString(l.Text):
			b.role = tableCaption
		case y.heads[headOf(l)] > 0:
			b.role = runningHead
		case !runsOn && !y.isProse(l):
			lastKept = false
			continue
		}
		blocks = append(blocks, b)
	}
	return blocks
}

// isProse goes by the margins, which the labels in a figure seldom meet in the body's type.
func (y layout) isProse(l pdf.Line) bool {
	switch {
	case l.Turned:
		return strings.HasPrefix(l.Text, "arXiv:")
	case formulaNumber.MatchString(l.Text) && near(y.rights, l.Right, 6) && l.Size > 0.65*y.size:
		return true
	case l.Size < y.size-0.4 || panelLabel.MatchString(l.Text):
		return false
	case near(y.lefts, l.Left, 1):
		return y.inBodyType(l) || l.Size < 1.6*y.size && len(letters(l.Text)) > 3
	}
	return y.inBodyType(l) && near(y.rights, l.Right, 3) && len(l.Text) >= proseChars
}

// continues reports whether l is the line after last in a paragraph, or a piece of the same line.
func continues(last, l pdf.Line) bool {
	drop := last.Base - l.Base
	size := max(last.Size, l.Size)
	if l.Turned || last.Turned {
		return false
	}
	if math.Abs(drop) < 0.6*size { // as after a subscript
		return l.Left > last.Right-size && l.Left < last.Right+1.5*size
	}
	return drop > 0 && drop < 1.45*size && l.Size > 0.65*last.Size && l.Size < 1.55*last.Size && l.Left <= last.Right+size
}

func joined(text, line string) string {
	if start, broken := strings.CutSuffix(text, "-"); broken {
		return start + line
	}
	return text + " " + line
}

func boxOf(l pdf.Line, sheet pdf.Sheet) image.Rectangle {
	const ascent, descent, lastLetter = 0.8, 0.3, 0.5
	if l.Turned {
		return image.Rect(int(l.Left-sheet.Left-l.Size), 0, int(l.Left-sheet.Left+descent*l.Size)+1, sheet.Size.Y)
	}
	return image.Rect(int(l.Left-sheet.Left), int(sheet.Top-l.Base-ascent*l.Size),
		int(math.Ceil(l.Right-sheet.Left+lastLetter*l.Size)), int(math.Ceil(sheet.Top-l.Base+descent*l.Size)))
}
