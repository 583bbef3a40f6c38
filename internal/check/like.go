package check

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/inbox/suggest"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/store"
	"github.com/papersift/papersift/internal/text/words"
)

// Like is Search for the papers related to some, with the query as a question. Filters
// choose among the closest papers, and an option that needs a search by words is refused.
func (t Trail) Like(ctx context.Context, s *suggest.Suggester, ids []string, args library.SearchArgs) (library.SearchResult, error) {
	args.Query = words.Clean(args.Query)
	request, filters, err := t.planLike(ids, args)
	if err != nil {
		return library.SearchResult{}, err
	}
	like := suggest.LikeArgs{IDs: ids, Question: args.Query, Limit: request.Limit, Offset: request.Offset, WholeRound: true}
	if len(filters) > 0 {
		like.Limit, like.Offset = library.MaxLimit, 0
	}
	result, err := s.Like(ctx, like)
	if arxiv.HasCode(err, arxiv.CodeNotFound, arxiv.CodeBadID) {
		got, _ := t.get(ctx, library.GetArgs{IDs: ids}) // to learn which are missing
		t.record(ctx, nil, missingIDs(got.Missing))
	}
	if err != nil {
		return result, err
	}
	result.Total = len(result.Why) // every paper of the list has an entry
	if len(filters) > 0 {
		if err := t.keepPassing(ctx, &result, filters, request); err != nil {
			return result, err
		}
	}
	if args.Query != "" {
		result.Query += ": " + args.Query
	}
	result.AbstractChars = *cmp.Or(args.AbstractChars, &result.AbstractChars)

	search := trailSearch(args, result)
	search.Identity += fmt.Sprint(" like ", slices.Compact(slices.Sorted(slices.Values(t.basesOf(ctx, ids)))))
	// No filter was sent, and synonyms that only narrow a list are no search for them.
	search.ByCategory, search.Synonyms = len(args.Categories) > 0 || args.MLOnly, false
	result.Notes = append(result.Notes, t.record(ctx, search, shownBy(result))...)
	return result, nil
}

func (t Trail) planLike(ids []string, args library.SearchArgs) (page arxiv.Query, filters []arxiv.Expr, err error) {
	var unfit []string
	for _, option := range [][3]string{
		{"field", args.Field, "all"}, {"match", args.Match, "auto"}, {"sort", args.Sort, "relevance"}, {"order", args.Order, "descending"},
	} {
		if option[1] != "" && option[1] != option[2] {
			unfit = append(unfit, option[0])
		}
	}
	switch {
	case len(unfit) > 0:
		err = fault.Inputf("%s cannot go with like, which lists the closest papers first: leave one or the other out", strings.Join(unfit, " and "))
	case len(ids) > library.MaxLimit:
		err = fault.Inputf("like has %d items and the limit is %d: name the most typical papers", len(ids), library.MaxLimit)
	case len(library.IDsIn(args.Query)) > 0:
		err = fault.Inputf("with like, query is a question or some terms: put every id in like")
	case args.Offset < 0 || args.AbstractChars != nil && *args.AbstractChars < 0:
		err = fault.Inputf("offset and abstract_chars cannot be negative")
	default:
		page, err = t.checks.library.Query(args)
	}
	if err != nil || args.Query == "" && len(args.Filters()) == 0 {
		return page, nil, err
	}
	plan, err := page.Plan()
	if len(plan.Steps) > 0 && plan.Steps[0].Strategy == arxiv.StrategyRaw {
		err = fault.Inputf("with like, query cannot be in arXiv's syntax: use plain words, and authors, categories, from or to")
	}
	return page, plan.Filters, err
}

// keepPassing leaves a result with one page of those of its papers that pass the filters.
func (t Trail) keepPassing(ctx context.Context, r *library.SearchResult, filters []arxiv.Expr, page arxiv.Query) error {
	closest := store.BaseIDs(paper.Records(r.Papers))
	passing, err := t.checks.store.Passing(ctx, closest, filters)
	papers := slices.DeleteFunc(r.Papers, func(p paper.Paper) bool { return !slices.Contains(passing, p.ID.Base) })
	r.Total, r.Offset = len(papers), page.Offset
	papers = papers[min(page.Offset, len(papers)):]
	r.Papers = papers[:min(page.Limit, len(papers))]
	r.Notes = append(r.Notes, fmt.Sprintf("The filters were applied only to the %s, and left %d. A search without like applies them to all of arXiv.",
		words.Count(len(closest), "closest paper"), r.Total))
	return err
}

func (t Trail) basesOf(ctx context.Context, ids []string) (bases []string) {
	for _, text := range ids {
		id, _ := t.checks.library.IDOf(ctx, text) // each has been found
		bases = append(bases, id.Base)
	}
	return bases
}
