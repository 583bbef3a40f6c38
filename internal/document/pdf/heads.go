package pdf

import (
	"math"
	"slices"

	"github.com/papersift/papersift/internal/document/mention"
	"github.com/papersift/papersift/internal/text/words"
)

// edgeRows is how many at a page's top and bottom may be its running head, foot or number.
const edgeRows = 3

// head is a line's text and height, which a running head has on many pages.
type head struct {
	text string
	base float64
}

// headOf ignores the page's number where it stands alone, or in a line with enough letters.
func headOf(l Line) head {
	const leastLetters = 6
	text := words.Letters(l.Text)
	if IsPageNumber(l.Text) {
		text = ""
	} else if len(text) < leastLetters {
		text = l.Text
	}
	return head{text, math.Round(l.Base)}
}

// withoutRunningHeads drops the lines at a page's top and bottom that stand apart from its text,
// and recur at that height or are a number in the outermost row.
func withoutRunningHeads(pages []Page) (bodies []Page) {
	uses := map[head]int{}
	for _, page := range pages {
		onPage := map[head]bool{}
		for _, i := range edgeLines(page, edgeRows) {
			onPage[headOf(page[i])] = true
		}
		for h := range onPage {
			for _, shift := range []float64{-1, 0, 1} {
				uses[head{h.text, h.base + shift}]++
			}
		}
	}
	for _, page := range pages {
		outermost, recurs := edgeLines(page, 1), map[int]bool{}
		for _, i := range edgeLines(page, edgeRows) {
			l := page[i]
			recurs[i] = uses[headOf(l)] > max(1, len(pages)/4) && len(l.Links) == 0 && !mention.Has(l.Text)
		}
		var body Page
		for i, l := range page {
			isHead := recurs[i] || IsPageNumber(l.Text) && slices.Contains(outermost, i)
			if !isHead || !standsApart(page, i, recurs) {
				body = append(body, l)
			}
		}
		bodies = append(bodies, body)
	}
	return bodies
}

// edgeLines finds the highest and lowest lines, wherever they come in the page's order.
func edgeLines(page Page, depth int) (edges []int) {
	var rows []float64
	for _, l := range page {
		rows = append(rows, math.Round(l.Base))
	}
	slices.Sort(rows)
	rows = slices.Compact(rows)
	for i, l := range page {
		if row, _ := slices.BinarySearch(rows, math.Round(l.Base)); row < depth || row >= len(rows)-depth {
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
