package core

import (
	"fmt"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/words"
)

// SearchResult is one page of a search.
type SearchResult struct {
	Query       string         `json:"query"`
	SearchQuery string         `json:"search_query"`
	Strategy    arxiv.Strategy `json:"strategy"`
	Relaxed     bool           `json:"relaxed"`
	Source      Source         `json:"source"`
	Total       int            `json:"total"`
	Offset      int            `json:"offset"`
	Returned    int            `json:"returned"`
	Notes       []string       `json:"notes"`
	Papers      []paper.View   `json:"papers"`

	// Records is Papers with nothing truncated.
	Records []paper.Paper `json:"-"`
}

// Approximation says in a few words how a relaxed strategy matched.
func Approximation(strategy arxiv.Strategy) string {
	return map[arxiv.Strategy]string{
		arxiv.StrategyTerms:    "all words",
		arxiv.StrategyKeywords: "key words only",
		StrategyRanked:         "some of the words",
	}[strategy]
}

// Summary says which results these are, where they came from and how they matched.
func (r SearchResult) Summary() string {
	from := map[Source]string{
		FromArxiv: "arXiv", FromCache: "arXiv (cached within the day)", FromLibrary: "the local library only",
	}[r.Source]
	switch {
	case r.Total == 0:
		return "No hits in " + from + "."
	case r.Returned == 0:
		return fmt.Sprintf("Offset %d is past the end of the %s in %s.", r.Offset, words.Count(r.Total, "hit"), from)
	}
	summary := fmt.Sprintf("Results %d-%d of %s from %s", r.Offset+1, r.Offset+r.Returned, words.Number(r.Total), from)
	if r.Relaxed {
		return summary + "; approximate match (" + Approximation(r.Strategy) + ")."
	}
	return summary + "."
}

// completed fills in what follows from Records and Strategy.
func (r SearchResult) completed(abstractChars int) SearchResult {
	r.Returned, r.Relaxed, r.Notes, r.Papers = len(r.Records), r.Strategy.Relaxed(), paper.List(r.Notes), paper.Views(r.Records)
	for i := range r.Papers {
		r.Papers[i].Abstract, r.Papers[i].AbstractTruncated = arxiv.Truncate(r.Papers[i].Abstract, abstractChars)
	}
	return r
}
