package library

import (
	"fmt"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/words"
)

// SearchResult is one page of a search.
type SearchResult struct {
	Query         string
	SearchQuery   string // as sent
	Strategy      arxiv.Strategy
	Source        Source
	Total         int
	Offset        int
	Notes         []string
	Papers        []paper.Paper
	AbstractChars int // how much of each abstract was asked for; 0 for all of it
}

// Relaxed reports whether the matches are approximate.
func (r SearchResult) Relaxed() bool { return r.Strategy.Relaxed() }

// ByID reports whether the query was looked up as ids, and not searched for.
func (r SearchResult) ByID() bool { return len(IDsIn(r.Query)) > 0 }

// Opening is as much of a paper's abstract as the search asked for.
func (r SearchResult) Opening(p paper.Paper) (text string, truncated bool) {
	return arxiv.Truncate(p.Abstract, r.AbstractChars)
}

// Approximation says in a few words how a relaxed strategy matched.
func Approximation(strategy arxiv.Strategy) string {
	switch strategy {
	case arxiv.StrategyTerms:
		return "all words"
	case arxiv.StrategyKeywords:
		return "key words only"
	case StrategyRanked:
		return "some of the words"
	}
	return ""
}

// Summary says which results these are, where they came from and how they matched.
func (r SearchResult) Summary() string {
	from := r.Source.description()
	switch {
	case r.Total == 0:
		return "No hits in " + from + "."
	case len(r.Papers) == 0:
		return fmt.Sprintf("Offset %d is past the end of the %s in %s.", r.Offset, words.Count(r.Total, "hit"), from)
	}
	summary := fmt.Sprintf("Results %d-%d of %s from %s", r.Offset+1, r.Offset+len(r.Papers), words.Number(r.Total), from)
	if r.Relaxed() {
		return summary + "; approximate match (" + Approximation(r.Strategy) + ")."
	}
	return summary + "."
}

func (s Source) description() string {
	switch s {
	case FromCache:
		return "arXiv (cached within the day)"
	case FromLibrary:
		return "the local library only"
	}
	return "arXiv"
}
