package library

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/store"
	"github.com/papersift/papersift/internal/text/words"
)

// searchLibrary runs a search on the library. Where the strict steps leave the
// page short, the ranked matches follow theirs, since that costs no request.
func (l *Library) searchLibrary(ctx context.Context, s textSearch) (arxiv.Result, error) {
	found := arxiv.Result{Request: s.request(s.plan.Steps[0].Expr), Strategy: StrategyRanked, Notes: slices.Clone(s.plan.Notes)}
	if !s.ranksAlone() {
		var err error
		found, err = s.strict(ctx, l.strictFetcher(ctx, s))
		enough := len(found.Papers) == s.query.Limit || found.Total >= store.MaxCandidates
		if err != nil || enough || !s.mayLoosen() || s.isQuoted() {
			return found, err
		}
	}
	strict, err := l.allOf(ctx, found)
	if err != nil {
		return found, err
	}
	have := store.BaseIDs(strict)
	others, err := l.store.Candidates(ctx, store.Ranking{
		Terms:   s.text.Telling,
		Field:   s.text.Field,
		Filters: slices.Concat(s.quotedRuns(), s.plan.Filters),
	})
	if err != nil {
		return found, err
	}
	others = slices.DeleteFunc(others, func(p arxiv.Paper) bool { return slices.Contains(have, p.ID.Base) })
	if len(others) == 0 {
		return found, nil
	}
	if found.Total > 0 {
		found.Notes = append(found.Notes, fmt.Sprintf("Only the first %s matched by %s; the rest are approximate.",
			words.Count(found.Total, "result"), found.Strategy))
	}
	whole := found.Request
	whole.Offset, whole.Limit = 0, len(others)
	all := slices.Concat(strict, pageOfRanked(s.text.Rank(others), whole).Papers)
	found.Page = arxiv.Page{Total: len(all), Papers: pageOf(all, s.query.Offset, s.query.Limit)}
	found.Strategy = StrategyRanked
	found.Request.Expr = s.filtered(append(s.quotedRuns(), anyIn(s.text.Field, s.text.Telling))...)
	return found, nil
}

// allOf returns every match of a search whose page was the last.
func (l *Library) allOf(ctx context.Context, found arxiv.Result) ([]arxiv.Paper, error) {
	if found.Total == len(found.Papers) {
		return found.Papers, nil
	}
	whole := found.Request
	whole.Offset, whole.Limit = 0, found.Total
	page, err := l.store.Search(ctx, whole)
	return page.Papers, err
}

// strictFetcher skips the strict steps of a long text whose telling words no paper
// has together: a phrase with words such as "of" is slow to find absent.
func (l *Library) strictFetcher(ctx context.Context, s textSearch) fetcher {
	if len(s.text.Telling) > 3 && !strings.Contains(s.query.Text, "*") {
		if some, err := l.store.AnyHasAll(ctx, s.text.Telling); err == nil && !some {
			return func(context.Context, arxiv.Request) (arxiv.Page, error) { return arxiv.Page{}, nil }
		}
	}
	return l.store.Search
}
