package pdf

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/papersift/papersift/internal/document/mention"
)

// edgeRows is how many at a page's top and bottom may be its running head, foot or number.
const edgeRows = 3

// head is a line's text and height, which a running head has on many pages.
type head struct {
	text string
	base float64
}

// headOf ignores the page's number in a line that has enough letters besides.
func headOf(l Line) head {
	const leastLetters = 6
	text := strings.Join(strings.FieldsFunc(l.Text, func(r rune) bool { return !unicode.IsLetter(r) }), "")
	if len(text) < leastLetters {
		text = l.Text
	}
	return head{text, math.Round(l.Base)}
}

// withoutRunningHeads drops the lines at a page's top and bottom that stand apart from its text,
// and are its number or recur at that height.
func withoutRunningHeads(pages []Page) (bodies []Page) {
	uses := map[head]int{}
	for _, page := range pages {
		onPage := map[head]bool{}
		for _, i := range edgeLines(page) {
			onPage[headOf(page[i])] = true
		}
		for h := range onPage {
			for _, shift := range []float64{-1, 0, 1} {
				uses[head{h.text, h.base + shift}]++
			}
		}
	}
	for _, page := range pages {
		edges, recurs := edgeLines(page), map[int]bool{}
		for _, i := range edges {
			l := page[i]
			recurs[i] = uses[headOf(l)] > max(1, len(pages)/4) && len(l.Links) == 0 && !mention.Has(l.Text)
		}
		var body Page
		for i, l := range page {
			repeated, atEdge := recurs[i]
			if !atEdge || !repeated && !IsPageNumber(l.Text) || !standsApart(page, i, recurs) {
				body = append(body, l)
			}
		}
		bodies = append(bodies, body)
	}
	return bodies
}

// edgeLines finds the highest and lowest lines, wherever they come in the page's order.
func edgeLines(page Page) (edges []int) {
	var rows []float64
	for _, l := range page {
		rows = append(rows, math.Round(l.Base))
	}
	slices.Sort(rows)
	rows = slices.Compact(rows)
	for i, l := range page {
		if row, _ := slices.BinarySearch(rows, math.Round(l.Base)); row < edgeRows || row >= len(rows)-edgeRows {
			edges = append(edges, i)
		}
	}
	return edges
}

// standsApart tells a head from the last line of a reference, which may also be just a number.
// A head may have several lines.
func standsApart(page Page, i int, recurs map[int]bool) bool {
	near := func(j int) bool {
		if j < 0 || j >= len(page) || recurs[j] {
			return false
		}
		gap := math.Abs(page[j].Base - page[i].Base)
		return gap > 1 && gap < 1.4*page[i].Size
	}
	return !near(i-1) && !near(i+1)
}
