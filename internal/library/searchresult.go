package library

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/library/match"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/rank"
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
	// HasLooser says that the same search with MatchRanked may go on where this one ends.
	HasLooser bool
	// ByExample says that these are similar papers, for which the user gave no words.
	ByExample bool
	// Why has the reasons for each of those, by id.
	Why map[string][]string
	// IsQuestion says that the query is a question or a long text, where meaning helps most.
	IsQuestion bool
	RankedBy   rank.By
	// Pool is nil unless meaning can reorder these results.
	Pool *Pool

	text match.Query
}

// Match says how one of the papers has the query's words.
func (r SearchResult) Match(p paper.Paper) match.Match { return r.matchOf(p.Paper) }

func (r SearchResult) matchOf(p arxiv.Paper) match.Match {
	for kind, strategy := range strategies {
		if strategy == r.Strategy {
			return r.text.Of(p, kind)
		}
	}
	return r.text.Of(p, match.Some)
}

// Approximate reports whether the matches are loose enough to warn of. Both words of two are not.
func (r SearchResult) Approximate() bool {
	bothWords := r.Strategy == arxiv.StrategyTerms && r.text.Words() <= 2
	return r.Relaxed() && !bothWords
}

// LooserNote tells how to get more than the last page of exact matches holds, or is "".
func (r SearchResult) LooserNote(how string) string {
	if !r.HasLooser || r.Offset+len(r.Papers) < r.Total {
		return ""
	}
	return "Other papers may match more loosely; for those, " + how + "."
}

func (r SearchResult) namesNote() []string {
	count := 0
	for _, p := range r.Papers {
		if r.Match(p).OnlyNames() {
			count++
		}
	}
	if count == 0 {
		return nil
	}
	return []string{fmt.Sprintf("In %d of these the words are only an author's name, and not the subject.", count)}
}

// Sentence is the one in a paper's abstract that has most of the query, or "".
func (r SearchResult) Sentence(p paper.Paper) string {
	sentence, _ := r.text.Sentence(p.Abstract)
	return sentence
}

// Gist is a paper's Opening, unless the query's words come after that. Then it
// is a shorter opening and the sentence that has them, in the same room less reserve.
func (r SearchResult) Gist(p paper.Paper, reserve int) string {
	const gap, shortestPart = " ", 40
	opening, truncated := r.Opening(p)
	room := r.AbstractChars - reserve
	if !truncated || room < 3*shortestPart {
		return opening
	}
	opening, _ = arxiv.Truncate(p.Abstract, room)
	sentence, start := r.text.Sentence(p.Abstract)
	if start == 0 || start+len(sentence) <= len(opening) {
		return opening
	}
	excerpt := r.text.Excerpt(sentence, 2*room/3)
	opening, _ = arxiv.Truncate(strings.TrimSpace(p.Abstract[:start]), room-utf8.RuneCountInString(excerpt+gap))
	return opening + gap + strings.TrimSuffix(excerpt, "…") + "…"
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
	if r.RankedBy == rank.ByMeaning {
		from += ", ranked by meaning"
	}
	switch {
	case r.Total == 0:
		return "No hits in " + from + "."
	case r.ByExample:
		return "The " + words.Count(r.Total, "closest paper") + " in " + from + "."
	case len(r.Papers) == 0:
		return fmt.Sprintf("Offset %d is past the end of the %s in %s.", r.Offset, words.Count(r.Total, "hit"), from)
	}
	summary := fmt.Sprintf("Results %d-%d of %s from %s", r.Offset+1, r.Offset+len(r.Papers), words.Number(r.Total), from)
	switch {
	case r.Approximate():
		return summary + "; approximate match (" + Approximation(r.Strategy) + ")."
	case r.Relaxed():
		return summary + ", with all the words."
	}
	return summary + "."
}

func (s Source) description() string {
	switch s {
	case FromCache:
		return "arXiv (cached within the day)"
	case FromLibrary:
		return "the papers seen before"
	}
	return "arXiv"
}
