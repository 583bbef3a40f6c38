package core

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/words"
)

// SearchArgs is a search as a person or an agent states it.
type SearchArgs struct {
	Query      string   `json:"query,omitempty"`
	AnyOf      []string `json:"any_of,omitempty"`
	Authors    []string `json:"authors,omitempty"`
	Categories []string `json:"categories,omitempty"`
	MLOnly     bool     `json:"ml_only,omitempty"`
	Field      string   `json:"field,omitempty"`
	Match      string   `json:"match,omitempty"`
	From       string   `json:"from,omitempty"`
	To         string   `json:"to,omitempty"`
	Sort       string   `json:"sort,omitempty"`
	Order      string   `json:"order,omitempty"`
	// Limit is clamped to 1-MaxLimit, and AbstractChars of 0 means the whole
	// abstract. Nil takes the configured value.
	Limit         *int `json:"limit,omitempty"`
	Offset        int  `json:"offset,omitempty"`
	AbstractChars *int `json:"abstract_chars,omitempty"`
}

// MaxLimit is the most results that one search returns.
const MaxLimit = 50

// Filters describes, in a few words each, the parts besides the query.
func (a SearchArgs) Filters() []string {
	var parts []string
	add := func(set bool, text string) {
		if set {
			parts = append(parts, words.Clean(text))
		}
	}
	add(len(a.AnyOf) > 0, "any of "+strings.Join(a.AnyOf, " | "))
	add(len(a.Authors) > 0, "by "+strings.Join(a.Authors, " and "))
	add(len(a.Categories) > 0, strings.Join(a.Categories, " "))
	add(a.MLOnly, "ML only")
	add(a.Field != "" && a.Field != "all", "in "+a.Field)
	add(a.Match != "" && a.Match != "auto", "as "+a.Match)
	add(a.From != "", "from "+a.From)
	add(a.To != "", "to "+a.To)
	return parts
}

// Plan checks a search without running it.
func (s *Service) Plan(args SearchArgs) (arxiv.Plan, error) {
	q, err := s.query(args)
	if err != nil {
		return arxiv.Plan{}, err
	}
	return q.Plan()
}

func (s *Service) query(args SearchArgs) (arxiv.Query, error) {
	q := arxiv.Query{
		Text: args.Query, AnyOf: args.AnyOf, Authors: args.Authors,
		Field: args.Field, Match: args.Match, Sort: args.Sort, Order: args.Order,
		Offset: args.Offset, Limit: min(max(*cmp.Or(args.Limit, &s.config.Limit), 1), MaxLimit),
	}
	for _, list := range args.Categories {
		names := categoryList(list)
		if names == nil {
			names = strings.Split(list, ",")
		}
		q.Categories = append(q.Categories, names...)
	}
	if args.MLOnly {
		q.Within = s.config.Categories
	}
	var err error
	if strings.TrimSpace(args.From) != "" {
		if q.From, _, err = arxiv.ParseDate(args.From, s.now()); err != nil {
			return q, fmt.Errorf("from: %w", err)
		}
	}
	if strings.TrimSpace(args.To) != "" {
		if _, q.To, err = arxiv.ParseDate(args.To, s.now()); err != nil {
			return q, fmt.Errorf("to: %w", err)
		}
	}
	return q, nil
}

// Search asks arXiv, unless its answer is cached. The library answers when
// offline, and when arXiv cannot and the library has matches. A query that is
// an id, or a paper's address, returns that paper.
func (s *Service) Search(ctx context.Context, args SearchArgs) (SearchResult, error) {
	abstractChars := *cmp.Or(args.AbstractChars, &s.config.AbstractChars)
	if abstractChars < 0 {
		return SearchResult{}, fault.Inputf("abstract_chars is %d: give a length, or 0 for the whole abstract", abstractChars)
	}
	var result SearchResult
	var err error
	if ids := idsIn(args.Query); len(ids) > 0 {
		result, err = s.searchIDs(ctx, ids, args)
	} else {
		result, err = s.searchText(ctx, args)
	}
	if err != nil {
		return SearchResult{}, err
	}
	result.Query, result.Offset = words.Clean(args.Query), args.Offset
	return result.completed(abstractChars), nil
}

func (s *Service) searchText(ctx context.Context, args SearchArgs) (SearchResult, error) {
	plan, err := s.Plan(args)
	if err != nil {
		return SearchResult{}, err
	}
	var found arxiv.Result
	online := onlineSearch{service: s, source: FromCache}
	if !s.config.Offline {
		if found, err = plan.Run(ctx, online.fetch); err != nil && !arxiv.Unavailable(err) {
			return SearchResult{}, err
		}
	}
	source, notes := online.source, online.notes
	if outage := err; outage != nil || s.config.Offline {
		if outage != nil && args.Offset > 0 && s.beganOnArxiv(ctx, plan) {
			return SearchResult{}, outage
		}
		if found, err = s.searchLibrary(ctx, plan, args); err != nil {
			return SearchResult{}, err
		}
		source, notes = FromLibrary, []string{"Offline: only the local library was searched, not arXiv."}
		if outage != nil && found.Total <= args.Offset {
			return SearchResult{}, outage
		} else if outage != nil {
			notes = []string{fmt.Sprintf("arXiv could not answer, so only the local library was searched: %v.", outage)}
		}
	}
	records, err := s.store.WithMarks(ctx, found.Papers)
	return SearchResult{
		SearchQuery: found.Request.Expr.String(), Strategy: found.Strategy, Source: source,
		Total: found.Total, Notes: append(notes, found.Notes...), Records: records,
	}, err
}

// beganOnArxiv reports whether a search's first page came from arXiv. The
// library ranks differently, so it cannot supply the later ones.
func (s *Service) beganOnArxiv(ctx context.Context, plan arxiv.Plan) bool {
	first, _ := plan.Run(ctx, func(ctx context.Context, r arxiv.Request) (arxiv.Page, error) {
		r.Offset, r.Limit = 0, 1
		page, _, err := s.store.CachedSearch(ctx, r)
		return page, err
	})
	return first.Total > 0
}

// onlineSearch fetches pages through the cache, and remembers whether arXiv was asked.
type onlineSearch struct {
	service *Service
	source  Source
	notes   []string
}

func (o *onlineSearch) fetch(ctx context.Context, r arxiv.Request) (arxiv.Page, error) {
	page, cached, err := o.service.store.CachedSearch(ctx, r)
	if cached || err != nil {
		return page, err
	}
	if page, err = askArxiv(ctx, func(ctx context.Context) (arxiv.Page, error) { return o.service.client.Fetch(ctx, r) }); err != nil {
		return page, err
	}
	o.source = FromArxiv
	if err := o.service.store.SaveSearch(context.WithoutCancel(ctx), r, page); err != nil {
		o.notes = []string{notSaved(err)}
	}
	return page, nil
}

func notSaved(err error) string { return fmt.Sprintf("arXiv's answer was not saved: %v.", err) }
