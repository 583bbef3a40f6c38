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
	compare := func(a, b Paper) int {
		if r.Order == "ascending" {
			return r.SortDate(a).Compare(r.SortDate(b))
		}
		return r.SortDate(b).Compare(r.SortDate(a))
	}
	if slices.IsSortedFunc(papers, compare) {
		return false
	}
	slices.SortStableFunc(papers, compare)
	return true
}

// SortDate is the date by which the request orders a paper; zero for all if the sort is not by date.
func (r Request) SortDate(p Paper) time.Time {
	switch {
	case r.Sort == "updated" && p.Updated.After(p.Submitted()):
		return p.Updated
	case r.Sort == "updated", r.Sort == "submitted":
		return p.Submitted()
	}
	return time.Time{}
}
