package pdf

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// edgeNumber is a bare number that stands at either end of a line, and so may be the margin's.
type edgeNumber struct {
	page, value int
	from, to    int     // in the page's units
	left, right float64 // of its first and last digit
	base, size  float64
	beside      *extent // nil if its line has only numbers
}

// extent is where a line's text stands, without its edge numbers.
type extent struct {
	page        int
	left, right float64
	size        float64
	goesOn      bool // it starts in lower case
	hasLetters  bool
}

// margins gathers what is needed to tell line numbers from the numbers of a document's text.
type margins struct {
	numbers []edgeNumber
	long    []extent // the lines that show where the margins are
}

const (
	longLine     = 20 // characters
	maxDigits    = 5
	maxLineStep  = 10   // lines from one printed number to the next
	overrunShare = 0.03 // of lines may run into a margin
)

// add takes the lines of the page that r has read.
func (m *margins) add(r *pageReader, page Page, index int) {
	for i, line := range page {
		if line.Turned {
			continue
		}
		from, to := r.ranges[i][0], r.ranges[i][1]
		var found []edgeNumber
		end := r.digitsFrom(from, to, 1)
		if n, ok := r.numberAt(from, end); ok {
			found = append(found, n)
			from, to = r.trimmed(end, to)
		}
		start := r.digitsFrom(to-1, from-1, -1) + 1
		if n, ok := r.numberAt(start, to); ok {
			found = append(found, n)
			from, to = r.trimmed(from, start)
		}
		found = append(found, r.misplacedNumbers(from, to, line.Left)...)
		var text *extent
		if from < to {
			text = &extent{index, line.Left, line.Right, line.Size, unicode.IsLower(rune(r.units[from])), strings.ContainsFunc(line.Text, unicode.IsLetter)}
			if len(found) > 0 {
				text.left, _ = r.originOf(r.charAt(from))
				text.right, _ = r.originOf(r.charAt(to - 1))
			}
			if to-from >= longLine {
				m.long = append(m.long, *text)
			}
		}
		for _, n := range found {
			n.page, n.beside = index, text
			m.numbers = append(m.numbers, n)
		}
	}
}

// misplacedNumbers stand before a line's start. PDFium gives them after its last raised or lowered part.
func (r *pageReader) misplacedNumbers(from, to int, left float64) (found []edgeNumber) {
	for at := from + 1; at < to; at++ {
		if r.units[at-1] > ' ' || !isDigit(r.units[at]) || r.boxOf(at).left >= left {
			continue
		}
		if n, ok := r.numberAt(at, r.digitsFrom(at, to, 1)); ok {
			found = append(found, n)
		}
	}
	return found
}

func isDigit(unit uint16) bool { return unit >= '0' && unit <= '9' }

// digitsFrom goes one way over a number that stands by itself, and returns the unit past it, or start if there is none.
// PDFium may put no space between a line and a number that is printed far from it.
func (r *pageReader) digitsFrom(start, limit, way int) int {
	const nearby = 3 // points
	for at := start; at != limit; at += way {
		next := at + way
		if !isDigit(r.units[at]) {
			break
		}
		if next == limit || r.units[next] <= ' ' || math.Abs(r.boxOf(max(at, next)).left-r.boxOf(min(at, next)).right) > nearby {
			return next
		}
	}
	return start
}

// leaveOut blanks a line number, and closes any gap that it made within a line.
func (r *pageReader) leaveOut(n edgeNumber) {
	const rise = 0.6 // of a superscript, at most
	for at := n.from; at < n.to; at++ {
		r.units[at] = ' '
	}
	if n.beside != nil {
		r.closeUp(n.from, n.beside.size, rise)
	}
}

func (r *pageReader) numberAt(from, to int) (n edgeNumber, ok bool) {
	value, err := strconv.ParseUint(r.textOf(from, to), 10, 32)
	if err != nil || to-from > maxDigits {
		return n, false
	}
	first := r.charAt(from)
	n = edgeNumber{value: int(value), from: from, to: to}
	n.left, n.base = r.originOf(first)
	n.right, _ = r.originOf(r.charAt(to - 1))
	n.size, _ = r.typeOf(first)
	return n, true
}

// lineNumbers returns, by page, the numbers that count up in a column where the document has no text.
func (m *margins) lineNumbers() map[int][]edgeNumber {
	found := map[int][]edgeNumber{}
	gutter := m.gutter()
	for _, edge := range []func(edgeNumber) float64{
		func(n edgeNumber) float64 { return n.left },
		func(n edgeNumber) float64 { return n.right },
	} {
		for _, column := range alignedBy(m.numbers, edge) {
			if step := stepOf(column); step > 0 && !labelsItsLines(column, step) && m.isClear(column, gutter) {
				for _, n := range column {
					found[n.page] = append(found[n.page], n)
				}
			}
		}
	}
	return found
}

// alignedBy groups the numbers of one size that share an edge, each group from the first page's top on.
func alignedBy(numbers []edgeNumber, edge func(edgeNumber) float64) (columns [][]edgeNumber) {
	const tolerance = 0.7 // points
	class := func(n edgeNumber) float64 { return math.Round(n.size * 2) }
	numbers = slices.Clone(numbers)
	slices.SortFunc(numbers, func(a, b edgeNumber) int {
		return cmp.Or(cmp.Compare(class(a), class(b)), cmp.Compare(edge(a), edge(b)))
	})
	for len(numbers) > 0 {
		end := 1
		for end < len(numbers) && class(numbers[end]) == class(numbers[0]) && edge(numbers[end])-edge(numbers[end-1]) < tolerance {
			end++
		}
		slices.SortFunc(numbers[:end], func(a, b edgeNumber) int { return cmp.Or(a.page-b.page, cmp.Compare(b.base, a.base)) })
		columns, numbers = append(columns, numbers[:end]), numbers[end:]
	}
	return columns
}

// stepOf is by how much most of a column's numbers go up, or 0 if they do not count lines.
func stepOf(column []edgeNumber) int {
	var counts [maxLineStep + 1]int
	for i, n := range column[1:] {
		if step := n.value - column[i].value; step > 0 && step <= maxLineStep {
			counts[step]++
		}
	}
	most := slices.Max(counts[:])
	if 2*most < len(column) || most < 2 && counts[1] == 0 {
		return 0
	}
	return slices.Index(counts[:], most)
}

// labelsItsLines spots the numbers of a list, a table or an axis that has no other text around it.
// Those touch their lines, stand beside figures, or are in the same type and seldom in the middle of a sentence.
func labelsItsLines(column []edgeNumber, step int) bool {
	const leastGap = 0.9 // from the start of the last digit, in the number's size
	var attached, alike, midSentence int
	for _, n := range column {
		if n.beside == nil {
			continue
		}
		if gap := n.beside.left - n.right; gap > 0 && gap < leastGap*n.size || !n.beside.hasLetters {
			attached++
		}
		if math.Abs(n.size-n.beside.size) < SameSize*n.size {
			alike++
		}
		if n.beside.goesOn {
			midSentence++
		}
	}
	return 2*attached > len(column) || step == 1 && 2*alike > len(column) && 5*midSentence < len(column)
}

// gutter is the middle of a document in two columns, and 0 in any other.
func (m *margins) gutter() float64 {
	if len(m.long) == 0 {
		return 0
	}
	var lefts, rights []float64
	for _, l := range m.long {
		lefts, rights = append(lefts, l.left), append(rights, l.right)
	}
	slices.Sort(lefts)
	slices.Sort(rights)
	tenth := len(lefts) / 10
	middle := (lefts[tenth] + rights[len(rights)-1-tenth]) / 2
	if lefts[len(lefts)-1-tenth] < middle {
		return 0
	}
	return middle
}

// isClear reports that next to no text stands where a column does. Odd and even pages may have different margins.
func (m *margins) isClear(column []edgeNumber, gutter float64) bool {
	const reach = 25 // points; where columns are close, one's numbers are printed over the edge of the other
	var onSide [2]bool
	var before, after int
	for _, n := range column {
		onSide[n.page%2] = true
		switch {
		case n.beside == nil:
		case n.left < n.beside.left:
			before++
		default:
			after++
		}
	}
	middle := column[len(column)/2]
	left, right := middle.right+1, middle.left-1
	if 2*before > len(column) {
		right += reach
	} else if 2*after > len(column) {
		left -= reach
	}
	var lines, covering float64
	for _, l := range m.long {
		if !onSide[l.page%2] || l.left < gutter-reach && l.right > gutter+reach {
			continue
		}
		lines++
		if l.left < left && l.right > right {
			covering++
		}
	}
	return lines > 0 && covering <= overrunShare*lines
}
