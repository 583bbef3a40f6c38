package library

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/library/match"
	"github.com/papersift/papersift/internal/store"
	"github.com/papersift/papersift/internal/text/words"
)

// similarTerms is how many of a paper's most distinctive words stand for it.
const similarTerms = 14

// maxWeighedTerms bounds the look-ups of rarity for a very long abstract.
const maxWeighedTerms = 200

// Similar finds the papers in the library that are most like one paper.
func (l *Library) Similar(ctx context.Context, id string, limit int) (SearchResult, error) {
	p, err := l.storedOrFetched(ctx, id)
	if err != nil {
		return SearchResult{}, err
	}
	counts := map[string]float64{}
	spelling := map[string]string{}
	for _, word := range words.Split(p.Title + " " + p.Title + " " + p.Abstract) {
		if stem := words.Stem(word); words.IsTopical(word) {
			spelling[stem] = cmp.Or(spelling[stem], word)
			counts[spelling[stem]]++
		}
	}
	terms := slices.Sorted(maps.Keys(counts))
	rarity, err := l.store.Rarity(ctx, terms[:min(len(terms), maxWeighedTerms)])
	if err != nil {
		return SearchResult{}, err
	}
	terms = slices.DeleteFunc(terms, func(term string) bool { return rarity[term] == 0 })
	slices.SortStableFunc(terms, func(a, b string) int { return cmp.Compare(counts[b]*rarity[b], counts[a]*rarity[a]) })
	terms = terms[:min(len(terms), similarTerms)]
	papers, err := l.store.Candidates(ctx, store.Ranking{Terms: terms, Field: "all"})
	if err != nil {
		return SearchResult{}, err
	}
	papers = slices.DeleteFunc(papers, func(other arxiv.Paper) bool { return other.ID.Base == p.ID.Base })
	papers = papersOf(match.Terms(terms).Rank(papers))
	papers = papers[:min(len(papers), max(limit, 1), MaxLimit)]
	marked, err := l.store.WithMarks(ctx, papers)
	return SearchResult{
		Query:         "similar to " + p.ID.Base,
		SearchQuery:   strings.Join(terms, " "),
		Strategy:      StrategyRanked,
		Source:        FromLibrary,
		Total:         len(marked),
		Papers:        marked,
		AbstractChars: l.config.AbstractChars,
	}, err
}

func (l *Library) storedOrFetched(ctx context.Context, text string) (arxiv.Paper, error) {
	id, _ := arxiv.ParseID(text)
	if stored, err := l.store.Records(ctx, []string{id.Base}); err != nil || len(stored) > 0 {
		return stored[id.Base].Paper, err
	}
	got, err := l.Get(ctx, GetArgs{IDs: []string{text}})
	if err != nil {
		return arxiv.Paper{}, err
	}
	return got.Papers[0].Paper, nil
}
