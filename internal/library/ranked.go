package library

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"slices"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/library/match"
	"github.com/papersift/papersift/internal/text/words"
)

// StrategyRanked is the last step: the best matches for any of the telling words.
const StrategyRanked arxiv.Strategy = "ranked"

const (
	// candidates is how many of arXiv's best matches are ranked.
	candidates = 200
	// maxQueryBytes leaves room for the rest of a request line, which arXiv cuts off at 4,094.
	maxQueryBytes = 3700
)

var strategies = map[match.Kind]arxiv.Strategy{
	match.Phrase:   arxiv.StrategyPhrase,
	match.AllWords: arxiv.StrategyTerms,
	match.Keywords: arxiv.StrategyKeywords,
}

// candidateQuery is the fullest request for candidates that is short enough to send.
// Scores add up under OR, so the strict steps put their matches on top.
func (s textSearch) candidateQuery() arxiv.Expr {
	build := func(clauses ...arxiv.Expr) (arxiv.Expr, bool) {
		expr := s.filtered(append(s.quotedRuns(), arxiv.Any(clauses...))...)
		return expr, len(url.QueryEscape(expr.String())) <= maxQueryBytes
	}
	telling := s.text.Telling
	expr, fits := build(s.step(arxiv.StrategyPhrase), s.step(arxiv.StrategyKeywords), s.anyWord(telling))
	for ; !fits && len(telling) > 0; telling = telling[:len(telling)-1] {
		expr, fits = build(s.anyWord(telling))
	}
	return expr
}

// anyWord avoids the field all, which would bring in authors' names. A title is
// short and would outweigh its abstract, which is therefore named twice.
func (s textSearch) anyWord(telling []string) arxiv.Expr {
	if s.text.Field != "all" {
		return anyIn(s.text.Field, telling)
	}
	return arxiv.Any(anyIn("ti", telling), anyIn("abs", telling), anyIn("abs", telling))
}

func anyIn(field string, telling []string) arxiv.Expr {
	var terms []arxiv.Expr
	for _, word := range telling {
		terms = append(terms, arxiv.Phrase(field, word))
	}
	return arxiv.Any(terms...)
}

// ranked asks arXiv for candidates. If some have the exact phrase, or stricter
// matches fill a page, those alone are the result.
func (s textSearch) ranked(ctx context.Context, fetch fetcher) (arxiv.Result, error) {
	expr := s.candidateQuery()
	page, err := fetch(ctx, arxiv.Request{Expr: expr, Sort: "relevance", Order: "descending", Limit: candidates})
	if err != nil {
		return arxiv.Result{}, err
	}
	ranked := s.text.Rank(page.Papers)
	found := arxiv.Result{Request: s.request(expr), Strategy: StrategyRanked, Notes: slices.Clone(s.plan.Notes)}
	if kind, count := s.sufficient(ranked); count > 0 {
		mayHaveMore := page.Total > len(ranked) && countUpTo(ranked, match.Keywords) > len(ranked)/2
		if mayHaveMore {
			strict, err := s.run(ctx, fetch, strategies[kind], s.step(strategies[kind]))
			if err != nil || strict.Total > 0 {
				return strict, err
			}
		}
		found.Strategy = strategies[kind]
		ranked = ranked[:count]
	}
	if found.Strategy == StrategyRanked {
		found.Notes = append(found.Notes, rankedNotes(ranked, found.Request)...)
	}
	found.Page = pageOfRanked(ranked, found.Request)
	return found, nil
}

// sufficient finds the strictest kind of match that answers the search by itself.
func (s textSearch) sufficient(ranked []match.Ranked) (kind match.Kind, count int) {
	if s.match == MatchRanked {
		return match.Some, 0
	}
	for kind := match.Phrase; kind < match.Some; kind++ {
		count := countUpTo(ranked, kind)
		if count >= s.query.Limit || count > 0 && kind == match.Phrase {
			return kind, count
		}
	}
	return match.Some, 0
}

func countUpTo(ranked []match.Ranked, loosest match.Kind) (count int) {
	for count < len(ranked) && ranked[count].Match.Kind <= loosest {
		count++
	}
	return count
}

func rankedNotes(ranked []match.Ranked, r arxiv.Request) []string {
	if r.Sort == "relevance" || len(ranked) == 0 {
		return nil
	}
	return []string{fmt.Sprintf("Only the best %s are in date order here, closer matches first; newer or older ones may exist.",
		words.Count(len(ranked), "match"))}
}

// pageOfRanked applies the order that was asked for within each kind of match.
func pageOfRanked(ranked []match.Ranked, r arxiv.Request) arxiv.Page {
	ranked = slices.Clone(ranked)
	slices.SortStableFunc(ranked, func(a, b match.Ranked) int {
		return cmp.Compare(dateOf(b.Paper, r.Sort), dateOf(a.Paper, r.Sort))
	})
	if r.Order == "ascending" {
		slices.Reverse(ranked)
	}
	slices.SortStableFunc(ranked, func(a, b match.Ranked) int { return a.Match.Compare(b.Match) })
	return arxiv.Page{Total: len(ranked), Papers: papersOf(pageOf(ranked, r.Offset, r.Limit))}
}

func papersOf(ranked []match.Ranked) []arxiv.Paper {
	papers := make([]arxiv.Paper, len(ranked))
	for i, r := range ranked {
		papers[i] = r.Paper
	}
	return papers
}

// dateOf is the same for all papers when the sort is not by date.
func dateOf(p arxiv.Paper, sort string) int64 {
	switch sort {
	case "submitted":
		return p.Submitted().Unix()
	case "updated":
		return max(p.Updated.Unix(), p.Submitted().Unix())
	}
	return 0
}
