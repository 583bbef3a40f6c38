package library

import (
	"context"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/library/match"
	"github.com/papersift/papersift/internal/store"
	"github.com/papersift/papersift/internal/text/words"
)

// StrategyRanked is the last step: the best matches for any of the significant words.
const StrategyRanked arxiv.Strategy = "ranked"

// maxQueryBytes leaves room for the rest of a request line, which arXiv cuts off at 4,094.
const maxQueryBytes = 3700

var strategies = map[match.Kind]arxiv.Strategy{
	match.Phrase:   arxiv.StrategyPhrase,
	match.AllWords: arxiv.StrategyTerms,
	match.Keywords: arxiv.StrategyKeywords,
}

// candidateQuery is the fullest request for candidates that is short enough to send.
// Scores add up under OR, so the strict steps put their matches on top.
func (s textSearch) candidateQuery() arxiv.Expr {
	build := func(clauses ...arxiv.Expr) arxiv.Expr {
		return s.filtered(append(s.quotedRuns(), arxiv.Any(clauses...))...)
	}
	significant := s.text.Significant
	expr := build(s.step(arxiv.StrategyPhrase), s.step(arxiv.StrategyKeywords), anyWord(s.text.Field, significant))
	for ; !fits(expr) && len(significant) > 0; significant = significant[:len(significant)-1] {
		expr = build(anyWord(s.text.Field, significant))
	}
	return expr
}

func fits(expr arxiv.Expr) bool { return len(url.QueryEscape(expr.String())) <= maxQueryBytes }

// anyWord avoids the field all, which would bring in authors' names. A title is
// short and would outweigh its abstract, which is therefore named twice.
func anyWord(field string, significant []string) arxiv.Expr {
	if field != "all" {
		return anyIn(field, significant)
	}
	return arxiv.Any(anyIn("ti", significant), anyIn("abs", significant), anyIn("abs", significant))
}

func anyIn(field string, significant []string) arxiv.Expr {
	var terms []arxiv.Expr
	for _, word := range significant {
		terms = append(terms, arxiv.Phrase(field, word))
	}
	return arxiv.Any(terms...)
}

func candidateRequest(expr arxiv.Expr) arxiv.Request {
	return arxiv.Request{Expr: expr, Sort: "relevance", Order: "descending", Limit: store.MaxCandidates}
}

// distinctExcept returns each paper once, without those that are excluded.
func distinctExcept(papers, excluded []arxiv.Paper) (rest []arxiv.Paper) {
	seen := store.BaseIDs(excluded)
	for _, p := range papers {
		if !slices.Contains(seen, p.ID.Base) {
			seen, rest = append(seen, p.ID.Base), append(rest, p)
		}
	}
	return rest
}

// ranked orders arXiv's candidates. If stricter matches fill the page, those alone
// are the result. With needsStrict, nothing is found unless some paper matches strictly.
func (s textSearch) ranked(ctx context.Context, fetch fetcher, needsStrict bool) (hits, error) {
	expr := s.candidateQuery()
	page, err := fetch(ctx, candidateRequest(expr))
	if err != nil {
		return hits{}, err
	}
	ranked := s.text.Rank(page.Papers)
	strictCount := countUpTo(ranked, match.Keywords)
	if needsStrict && strictCount == 0 {
		last := s.plan.Steps[len(s.plan.Steps)-1]
		return s.noHits(last.Strategy, last.Expr), nil
	}
	found := s.noHits(StrategyRanked, expr)
	if kind, count := s.sufficient(ranked, needsStrict); count > 0 {
		mayHaveMore := page.Total > len(ranked) && strictCount > len(ranked)/2
		if mayHaveMore {
			strict, err := s.run(ctx, fetch, strategies[kind], s.step(strategies[kind]))
			if err != nil || strict.Total > 0 {
				return strict, err
			}
		}
		if count >= s.query.Offset+s.query.Limit || count == len(ranked) || s.fillLater {
			found.Strategy = strategies[kind]
			ranked = ranked[:count]
			if needsStrict { // the part of the request that these matched says more than the whole
				found.Request.Expr = s.filtered(s.step(found.Strategy))
			}
		}
	}
	if found.Strategy == StrategyRanked {
		found.Notes = append(found.Notes, rankedNotes(ranked, found.Request)...)
	}
	return s.withPageOf(found, inOrder(ranked, found.Request)), nil
}

func (s textSearch) noHits(strategy arxiv.Strategy, expr arxiv.Expr) hits {
	return hits{Result: arxiv.Result{Request: s.request(expr), Strategy: strategy, Notes: slices.Clone(s.plan.Notes)}}
}

func (s textSearch) withPageOf(found hits, all []arxiv.Paper) hits {
	found.all = all
	found.Page = arxiv.Page{Total: len(all), Papers: pageOf(all, s.query.Offset, s.query.Limit)}
	return found
}

// sufficient finds the strictest kind of match that fills a page, or that every candidate has.
// If the page is filled later, one exact match is enough, or with needsStrict one of any strict kind.
func (s textSearch) sufficient(ranked []match.Ranked, needsStrict bool) (kind match.Kind, count int) {
	if s.match == MatchRanked {
		return match.Some, 0
	}
	for kind := match.Phrase; kind < match.Some; kind++ {
		enough := min(s.query.Limit, len(ranked))
		if s.fillLater && (needsStrict || kind == match.Phrase) {
			enough = 1
		}
		if count := countUpTo(ranked, kind); count >= enough {
			return kind, count
		}
	}
	return match.Some, 0
}

// isShort reports strict matches that end before the page does, and that looser ones can follow.
func (s textSearch) isShort(found hits) bool {
	return s.mayLoosen() && found.Strategy != StrategyRanked && found.Total < min(s.query.Offset+s.query.Limit, store.MaxCandidates)
}

// fill puts the ranked candidates of expr after all the strict matches, which fetch gives.
func (s textSearch) fill(ctx context.Context, fetch fetcher, found hits, expr arxiv.Expr, candidates []arxiv.Paper) (hits, error) {
	whole := found.Request
	whole.Offset, whole.Limit = 0, found.Total
	strict := found.Page
	if len(strict.Papers) < found.Total {
		var err error
		if strict, err = fetch(ctx, whole); err != nil {
			return found, err
		}
	}
	candidates = distinctExcept(candidates, strict.Papers)
	if len(candidates) == 0 {
		return found, nil
	}
	if found.Total > 0 {
		first := strings.TrimPrefix(words.Count(found.Total, "result"), "1 ")
		found.strictFirst = fmt.Sprintf("Only the first %s matched by %s; the rest are approximate.", first, found.Strategy)
	}
	found.Strategy = StrategyRanked
	found.Request.Expr = expr
	return s.withPageOf(found, slices.Concat(strict.Papers, inOrder(s.text.Rank(candidates), whole))), nil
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

// inOrder applies the order that was asked for within each kind of match.
func inOrder(ranked []match.Ranked, r arxiv.Request) []arxiv.Paper {
	slices.SortStableFunc(ranked, func(a, b match.Ranked) int {
		return r.SortDate(b.Paper).Compare(r.SortDate(a.Paper))
	})
	if r.Order == "ascending" {
		slices.Reverse(ranked)
	}
	slices.SortStableFunc(ranked, func(a, b match.Ranked) int { return a.Match.Compare(b.Match) })
	papers := make([]arxiv.Paper, len(ranked))
	for i, r := range ranked {
		papers[i] = r.Paper
	}
	return papers
}
