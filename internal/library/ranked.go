package library

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/store"
	"github.com/papersift/papersift/internal/text/words"
)

// StrategyRanked is the library's last step: the best matches for any of the telling words.
const StrategyRanked arxiv.Strategy = "ranked"

// asking is the words with which people ask for papers, beyond those that arXiv's ladder drops.
var asking = words.Set(`could name names mention mentioned information example examples early earlier first previous prior various different several
	specifically particularly especially considered consider considers conducted developed develop presented present presents attempt attempts attempted
	tried try aim aims aimed address addressed addresses done made involve involves involved involving include includes included including
	leverage leveraged leverages leveraging adopt adopted adopts implemented implement field area context topic topics concept idea based like well know
	talk talks about give point refer cited achieve achieved contributed efforts researched documented described describe dealt deal`)

// rankingOf keeps the telling words of a question.
func rankingOf(text string) store.Ranking {
	var r store.Ranking
	seen := map[string]bool{}
	for _, word := range words.Split(text) {
		if stem := words.Stem(word); words.IsTopical(word) && !asking[word] && !seen[stem] {
			r.Terms, seen[stem] = append(r.Terms, word), true
		}
	}
	return r
}

// searchLibrary runs a plan on the library. Where that leaves the page short,
// the ranked matches follow the stricter ones.
func (l *Library) searchLibrary(ctx context.Context, plan arxiv.Plan, args SearchArgs) (arxiv.Result, error) {
	ranking := rankingOf(args.Query)
	found, err := plan.Run(ctx, l.strictSearch(ctx, plan, ranking))
	request := found.Request
	enough := len(found.Papers) == request.Limit || found.Total >= store.MaxRanked
	mayLoosen := found.Strategy != arxiv.StrategyRaw && cmp.Or(args.Match, "auto") == "auto" && len(ranking.Terms) > 1
	if err != nil || enough || !mayLoosen {
		return found, err
	}
	ranking.Filters = plan.Filters
	ranking.Field = cmp.Or(map[string]string{"title": "ti", "abstract": "abs"}[args.Field], "all")
	ranked, err := l.store.Ranked(ctx, ranking)
	if err != nil {
		return found, err
	}
	strict := found.Page
	if request.Offset > 0 && found.Total > 0 {
		whole := request
		whole.Offset, whole.Limit = 0, found.Total
		strict, err = l.store.Search(ctx, whole)
		if err != nil {
			return found, err
		}
	}
	have := store.BaseIDs(strict.Papers)
	ranked = slices.DeleteFunc(ranked, func(p arxiv.Paper) bool { return slices.Contains(have, p.ID.Base) })
	if len(ranked) == 0 {
		return found, nil
	}
	sortPapers(ranked, request)
	if found.Total > 0 {
		found.Notes = append(found.Notes, fmt.Sprintf("Only the first %s matched by %s; the rest are approximate, and have only some of the words.",
			words.Count(found.Total, "result"), found.Strategy))
	}
	var terms []arxiv.Expr
	for _, term := range ranking.Terms {
		terms = append(terms, arxiv.Phrase(ranking.Field, term))
	}
	all := slices.Concat(strict.Papers, ranked)
	page := all[min(request.Offset, len(all)):]
	found.Page = arxiv.Page{Total: len(all), Papers: page[:min(request.Limit, len(page))]}
	found.Strategy = StrategyRanked
	found.Request.Expr = arxiv.All(append([]arxiv.Expr{arxiv.Any(terms...)}, plan.Filters...)...)
	return found, nil
}

// strictSearch skips the strict steps of a long text whose telling words no paper
// has together: a phrase with words such as "of" is slow to find absent.
func (l *Library) strictSearch(ctx context.Context, plan arxiv.Plan, r store.Ranking) func(context.Context, arxiv.Request) (arxiv.Page, error) {
	step := plan.Steps[0]
	if len(r.Terms) > 3 && step.Strategy != arxiv.StrategyRaw && !strings.Contains(step.Expr.String(), "*") {
		if some, err := l.store.AnyHasAll(ctx, r.Terms); err == nil && !some {
			return func(context.Context, arxiv.Request) (arxiv.Page, error) { return arxiv.Page{}, nil }
		}
	}
	return l.store.Search
}

func sortPapers(papers []arxiv.Paper, r arxiv.Request) {
	switch r.Sort {
	case "submitted":
		slices.SortStableFunc(papers, func(a, b arxiv.Paper) int { return b.Submitted().Compare(a.Submitted()) })
	case "updated":
		slices.SortStableFunc(papers, func(a, b arxiv.Paper) int { return cmp.Compare(lastRevised(b), lastRevised(a)) })
	}
	if r.Order == "ascending" {
		slices.Reverse(papers)
	}
}

func lastRevised(p arxiv.Paper) int64 { return max(p.Updated.Unix(), p.Submitted().Unix()) }
