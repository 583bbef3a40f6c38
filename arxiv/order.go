package arxiv

import (
	"slices"
	"time"
)

const unsortedNote = "arXiv did not send these in date order, so this page was sorted here. " +
	"Papers that belong on it may be on other pages; narrow the dates to be sure."

// putInOrder sorts a page that should have come by date, and reports whether it had to.
// arXiv has ignored the requested sort for days on end.
func putInOrder(papers []Paper, r Request) bool {
	var date func(Paper) time.Time
	switch r.Sort {
	case "submitted":
		date = Paper.Submitted
	case "updated":
		date = Paper.lastRevised
	default:
		return false
	}
	compare := func(a, b Paper) int {
		if r.Order == "ascending" {
			return date(a).Compare(date(b))
		}
		return date(b).Compare(date(a))
	}
	if slices.IsSortedFunc(papers, compare) {
		return false
	}
	slices.SortStableFunc(papers, compare)
	return true
}

func (p Paper) lastRevised() time.Time {
	if p.Updated.After(p.Submitted()) {
		return p.Updated
	}
	return p.Submitted()
}
