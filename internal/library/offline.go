package library

import (
	"context"
	"slices"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/rank"
	"github.com/papersift/papersift/internal/store"
	"github.com/papersift/papersift/internal/text/words"
)

// searchLibrary runs a search on the library. Where the strict steps leave the
// page short, the ranked matches follow theirs, since that costs no request.
func (l *Library) searchLibrary(ctx context.Context, s textSearch) (hits, error) {
	found := s.noHits(StrategyRanked, s.plan.Steps[0].Expr)
	if !s.ranksAlone() {
		var err error
		found, err = s.strict(ctx, l.strictFetcher(ctx, s))
		if err != nil || !s.isShort(found) {
			return found, err
		}
	}
	lookup := store.Lookup{
		Keywords: rank.Query{Text: strings.Join(s.text.Significant, " ")}.Keywords(),
		Field:    s.text.Field,
		Filters:  slices.Concat(s.quotedRuns(), s.plan.Filters),
	}
	if s.ranksAlone() { // or else a strict step has found the title
		lookup.Title = s.query.Text
	}
	candidates, err := l.store.Candidates(ctx, lookup)
	if err != nil {
		return found, err
	}
	expr := s.filtered(append(s.quotedRuns(), anyIn(s.text.Field, s.text.Significant))...)
	return s.fill(ctx, l.store.Search, found, expr, candidates)
}

// strictFetcher skips the strict steps of a long text whose key words no paper
// has together: a phrase with words such as "of" is slow to find absent.
func (l *Library) strictFetcher(ctx context.Context, s textSearch) fetcher {
	keywords := slices.DeleteFunc(slices.Clone(s.text.Significant), words.IsGeneric)
	if len(keywords) > 3 && !strings.Contains(s.query.Text, "*") {
		if some, err := l.store.AnyHasAll(ctx, keywords); err == nil && !some {
			return func(context.Context, arxiv.Request) (arxiv.Page, error) { return arxiv.Page{}, nil }
		}
	}
	return l.store.Search
}
