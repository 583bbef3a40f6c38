package library

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/library/match"
	"github.com/papersift/papersift/internal/text/words"
)

// MatchRanked is the value of SearchArgs.Match that asks for the ranked step alone.
const MatchRanked = string(StrategyRanked)

// fetcher answers one request: arXiv through the cache, or the library's index.
type fetcher = func(context.Context, arxiv.Request) (arxiv.Page, error)

// hits is a page of results.
type hits struct {
	arxiv.Result
	all         []arxiv.Paper // what the page was cut from, if that was ranked here and not by an index
	strictFirst string        // a note that the stricter matches come first, if they were put there
}

// runPlan answers by the first of the plan's steps that has hits.
func (s textSearch) runPlan(ctx context.Context, fetch fetcher) (hits, error) {
	result, err := s.plan.Run(ctx, fetch)
	return hits{Result: result}, err
}

// textSearch is a checked search that is not a look-up by id.
type textSearch struct {
	query     arxiv.Query
	plan      arxiv.Plan
	text      match.Query // zero for arXiv's own syntax
	match     string      // as asked: auto, ranked or one strict step
	fillLater bool
}

func (l *Library) newTextSearch(args SearchArgs) (textSearch, error) {
	query, plan, err := l.plan(args)
	if err != nil {
		return textSearch{}, err
	}
	s := textSearch{query: query, plan: plan, match: cmp.Or(args.Match, "auto"), fillLater: args.FillLater}
	if plan.Steps[0].Strategy != arxiv.StrategyRaw {
		field := map[string]string{"title": "ti", "abstract": "abs"}[args.Field]
		s.text = match.Read(args.Query, cmp.Or(field, "all"))
	}
	return s, nil
}

// request is the page that was asked for, of another expression.
func (s textSearch) request(expr arxiv.Expr) arxiv.Request {
	r := s.plan.Request
	r.Expr = expr
	return r
}

func (s textSearch) filtered(exprs ...arxiv.Expr) arxiv.Expr {
	return arxiv.All(slices.Concat(exprs, s.plan.Filters)...)
}

// step is the text's expression for one strict strategy, without the filters.
func (s textSearch) step(strategy arxiv.Strategy) arxiv.Expr {
	alone := arxiv.Query{Text: s.query.Text, Field: s.query.Field, Match: string(strategy)}
	plan, err := alone.Plan()
	if err != nil || plan.Steps[0].Strategy == arxiv.StrategyRaw {
		return arxiv.Phrase(s.text.Field, s.query.Text)
	}
	return plan.Steps[0].Expr
}

// run asks for one expression, in place of the plan's steps.
func (s textSearch) run(ctx context.Context, fetch fetcher, strategy arxiv.Strategy, text arxiv.Expr) (hits, error) {
	s.plan.Steps = []arxiv.Step{{Strategy: strategy, Expr: s.filtered(text)}}
	return s.runPlan(ctx, fetch)
}

// mayLoosen reports whether a ranked search could add to this one's strict matches.
func (s textSearch) mayLoosen() bool { return s.match == "auto" && s.text.CanRank() && !s.isQuoted() }

func (s textSearch) ranksAlone() bool { return s.match == MatchRanked && len(s.text.Significant) > 0 }

// online answers by the strictest step that has hits. Where the looser steps can be
// told apart locally, one request for candidates serves them all.
func (s textSearch) online(ctx context.Context, fetch fetcher) (hits, error) {
	steps := s.plan.Steps
	switch {
	case s.ranksAlone() || s.mayLoosen() && s.text.IsLong():
		return s.ranked(ctx, fetch, false)
	case s.mayLoosen() && len(steps) > 1 && steps[0].Strategy == arxiv.StrategyPhrase:
		found, err := s.run(ctx, provisionally(fetch), arxiv.StrategyPhrase, s.step(arxiv.StrategyPhrase))
		if err != nil || found.Total > 0 {
			return found, err
		}
		return s.ranked(ctx, fetch, true)
	case len(steps) > 2:
		// The last two steps share a request, in which the stricter scores twice.
		both := arxiv.Any(s.step(arxiv.StrategyTerms), s.step(arxiv.StrategyKeywords))
		s.plan.Steps = []arxiv.Step{steps[0], {Strategy: arxiv.StrategyKeywords, Expr: s.filtered(both)}}
	}
	return s.strict(ctx, fetch)
}

// fillOnline adds looser matches to a short page. Without them the page still stands.
func (s textSearch) fillOnline(ctx context.Context, fetch fetcher, found hits) (hits, error) {
	expr := s.candidateQuery()
	candidates, err := fetch(ctx, candidateRequest(expr))
	if err == nil {
		found, err = s.fill(ctx, fetch, found, expr, candidates.Papers)
	}
	if arxiv.Unavailable(err) && len(found.Papers) > 0 {
		found.Notes = append(found.Notes, fmt.Sprintf("Looser matches could not be added: %v.", err))
		return found, nil
	}
	return found, err
}

func provisionally(fetch fetcher) fetcher {
	return func(ctx context.Context, r arxiv.Request) (arxiv.Page, error) {
		r.Provisional = true
		return fetch(ctx, r)
	}
}

// titleWindow is how many of arXiv's best hits are looked through for the paper whose title is the query.
const titleWindow = 100

// titleFirst puts that paper first. One word is seldom a title, so then only the page itself is looked through.
func (s textSearch) titleFirst(fetch fetcher) fetcher {
	return func(ctx context.Context, r arxiv.Request) (arxiv.Page, error) {
		if r.Sort != "relevance" || r.Order != "descending" || r.Offset >= titleWindow || s.text.Field == "" {
			return fetch(ctx, r)
		}
		wide := r
		if len(words.Split(s.query.Text)) > 1 {
			wide.Offset, wide.Limit = 0, max(titleWindow, r.Offset+r.Limit)
		}
		page, err := fetch(ctx, wide)
		var titled, others []arxiv.Paper
		for i, p := range page.Papers {
			if i < titleWindow && s.text.IsTitleOf(p) {
				titled = append(titled, p)
			} else {
				others = append(others, p)
			}
		}
		page.Papers = pageOf(append(titled, others...), r.Offset-wide.Offset, r.Limit)
		return page, err
	}
}

// strict runs the plan. A single word may be both a subject and a name, as
// "Adam" is; if names crowd the first page, it is asked for as a subject alone.
func (s textSearch) strict(ctx context.Context, fetch fetcher) (hits, error) {
	if len(words.Split(s.query.Text)) != 1 || s.text.Field != "all" || strings.Contains(s.query.Text, "*") {
		return s.runPlan(ctx, fetch)
	}
	first, err := s.runPlan(ctx, func(ctx context.Context, r arxiv.Request) (arxiv.Page, error) {
		r.Offset = 0 // the first page decides, so that all pages come from one expression
		return fetch(ctx, r)
	})
	if err != nil {
		return hits{}, err
	}
	onlyNames := func(p arxiv.Paper) bool { return s.text.Of(p, match.Phrase).OnlyNames() }
	if slices.ContainsFunc(first.Papers, onlyNames) {
		word := words.Split(s.query.Text)[0]
		found, err := s.run(ctx, provisionally(fetch), first.Strategy, arxiv.Any(arxiv.Phrase("ti", word), arxiv.Phrase("abs", word)))
		if err != nil || found.Total > 0 {
			note := fmt.Sprintf("Papers that have %q only as an author's name are left out; for those, search by author.", word)
			found.Notes = append(found.Notes, note)
			return found, err
		}
	}
	if s.query.Offset == 0 {
		return first, nil
	}
	return s.runPlan(ctx, fetch)
}

// quotedRuns is the parts of the text that must stay together, however loose the match.
func (s textSearch) quotedRuns() (runs []arxiv.Expr) {
	parts := strings.Split(strings.NewReplacer(`\"`, "", "“", `"`, "”", `"`).Replace(s.query.Text), `"`)
	for i := 1; i < len(parts)-1; i += 2 {
		if slices.ContainsFunc(words.Split(parts[i]), words.IsTopical) {
			runs = append(runs, arxiv.Phrase(s.text.Field, parts[i]))
		}
	}
	return runs
}

// isQuoted reports a text that is one quotation, and so has nothing to loosen.
func (s textSearch) isQuoted() bool {
	runs := s.quotedRuns()
	return len(runs) == 1 && words.Spaced(runs[0].Value) == words.Spaced(s.query.Text)
}
