package core

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/rank"
	"github.com/papersift/papersift/internal/store"
	"github.com/papersift/papersift/internal/words"
)

// similarTerms is how many of a paper's most distinctive words stand for it.
const similarTerms = 14

// Similar finds the papers in the library that are most like one paper.
func (s *Service) Similar(ctx context.Context, id string, limit int) (SearchResult, error) {
	p, err := s.storedOrFetched(ctx, id)
	if err != nil {
		return SearchResult{}, err
	}
	counts, spelling := map[string]float64{}, map[string]string{}
	for _, word := range words.Split(p.Title + " " + p.Title + " " + p.Abstract) {
		if stem := words.Stem(word); rank.Telling(word) {
			spelling[stem] = cmp.Or(spelling[stem], word)
			counts[spelling[stem]]++
		}
	}
	terms := slices.Sorted(maps.Keys(counts))
	rarity, err := s.store.Rarity(ctx, terms[:min(len(terms), 200)])
	if err != nil {
		return SearchResult{}, err
	}
	terms = slices.DeleteFunc(terms, func(term string) bool { return rarity[term] == 0 })
	slices.SortStableFunc(terms, func(a, b string) int { return cmp.Compare(counts[b]*rarity[b], counts[a]*rarity[a]) })
	terms = terms[:min(len(terms), similarTerms)]
	papers, err := s.store.Ranked(ctx, store.Ranking{Terms: terms, Field: "all"})
	if err != nil {
		return SearchResult{}, err
	}
	papers = slices.DeleteFunc(papers, func(other arxiv.Paper) bool { return other.ID.Base == p.ID.Base })
	papers = papers[:min(len(papers), max(limit, 1), MaxLimit)]
	result := SearchResult{Query: "similar to " + p.ID.Base, SearchQuery: strings.Join(terms, " "), Strategy: StrategyRanked, Source: FromLibrary, Total: len(papers)}
	result.Records, err = s.store.WithMarks(ctx, papers)
	return result.completed(s.config.AbstractChars), err
}

func (s *Service) storedOrFetched(ctx context.Context, text string) (arxiv.Paper, error) {
	id, _ := arxiv.ParseID(text)
	if stored, err := s.store.Records(ctx, []string{id.Base}); err != nil || len(stored) > 0 {
		return stored[id.Base].Paper, err
	}
	got, err := s.Get(ctx, GetArgs{IDs: []string{text}})
	if err != nil {
		return arxiv.Paper{}, err
	}
	return got.Records[0].Paper, nil
}
