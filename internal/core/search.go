package core

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/paper"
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

// SearchResult is one page of a search.
type SearchResult struct {
	Query       string         `json:"query"`
	SearchQuery string         `json:"search_query"`
	Strategy    arxiv.Strategy `json:"strategy"`
	Relaxed     bool           `json:"relaxed"`
	Source      Source         `json:"source"`
	Total       int            `json:"total"`
	Offset      int            `json:"offset"`
	Returned    int            `json:"returned"`
	Notes       []string       `json:"notes"`
	Papers      []paper.View   `json:"papers"`

	// Records is Papers with nothing truncated.
	Records []paper.Paper `json:"-"`
}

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

// Approximation says in a few words how a relaxed strategy matched.
func Approximation(strategy arxiv.Strategy) string {
	return map[arxiv.Strategy]string{
		arxiv.StrategyTerms:    "all words",
		arxiv.StrategyKeywords: "key words only",
		StrategyRanked:         "some of the words",
	}[strategy]
}

// Summary says which results these are, where they came from and how they matched.
func (r SearchResult) Summary() string {
	from := map[Source]string{
		FromArxiv: "arXiv", FromCache: "arXiv (cached within the day)", FromLibrary: "the local library only",
	}[r.Source]
	switch {
	case r.Total == 0:
		return "No hits in " + from + "."
	case r.Returned == 0:
		return fmt.Sprintf("Offset %d is past the end of the %s in %s.", r.Offset, words.Count(r.Total, "hit"), from)
	}
	summary := fmt.Sprintf("Results %d-%d of %s from %s", r.Offset+1, r.Offset+r.Returned, words.Number(r.Total), from)
	if r.Relaxed {
		return summary + "; approximate match (" + Approximation(r.Strategy) + ")."
	}
	return summary + "."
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
		q.Categories = append(q.Categories, strings.Split(list, ",")...)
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
		return SearchResult{}, fmt.Errorf("abstract_chars is %d: give a length, or 0 for the whole abstract", abstractChars)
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

// completed fills in what follows from Records and Strategy.
func (r SearchResult) completed(abstractChars int) SearchResult {
	r.Returned, r.Relaxed, r.Notes, r.Papers = len(r.Records), r.Strategy.Relaxed(), paper.List(r.Notes), paper.Views(r.Records)
	for i := range r.Papers {
		r.Papers[i].Abstract, r.Papers[i].AbstractTruncated = arxiv.Truncate(r.Papers[i].Abstract, abstractChars)
	}
	return r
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

var idLike = regexp.MustCompile(`(?i)^(?:arxiv:\S+|\d{4}\.[\dx]{4,6}(?:v\d+)?)$`)

// idsIn returns the ids of a query that is nothing else, mistyped ones included.
func idsIn(query string) []string {
	if _, err := arxiv.ParseID(query); err == nil {
		return []string{query}
	}
	fields := strings.Fields(strings.ReplaceAll(query, ",", " "))
	for _, field := range fields {
		if _, err := arxiv.ParseID(field); err != nil && !idLike.MatchString(field) || len(fields) > maxGetIDs {
			return nil
		}
	}
	return fields
}

// LooksLikeID reports whether text is one arXiv id, or a mistyped one.
func LooksLikeID(text string) bool { return len(idsIn(text)) == 1 }

// ByID reports whether the query was looked up as ids, and not searched for.
func (r SearchResult) ByID() bool { return len(idsIn(r.Query)) > 0 }

func (s *Service) searchIDs(ctx context.Context, ids []string, args SearchArgs) (SearchResult, error) {
	options := args
	options.Query = "id"
	q, err := s.query(options)
	if err == nil {
		_, err = q.Plan()
	}
	if err != nil {
		return SearchResult{}, err
	}
	got, err := s.get(ctx, ids)
	switch {
	case err != nil:
		return SearchResult{}, err
	case got.malformed == got.Requested:
		return SearchResult{}, arxivErrorf(arxiv.CodeBadID, "%s", strings.Join(got.Notes, " "))
	case len(got.Records) == 0 && len(got.Unchecked) > 0 && !s.config.Offline:
		return SearchResult{}, got.outage
	}
	if len(args.Filters()) > 0 {
		got.Notes = append(got.Notes, "The query is an id, so the filters were not applied.")
	}
	var terms []arxiv.Expr
	for _, text := range ids {
		if id, err := arxiv.ParseID(text); err == nil {
			terms = append(terms, arxiv.Expr{Field: "id", Value: id.String()})
		}
	}
	page := got.Records[min(q.Offset, len(got.Records)):]
	return SearchResult{
		SearchQuery: arxiv.Any(terms[:min(len(terms), MaxLimit)]...).String(), Strategy: arxiv.StrategyRaw, Source: got.Source,
		Total: len(got.Records), Notes: got.Notes, Records: page[:min(q.Limit, len(page))],
	}, nil
}

// Remember adds a typed query to the history.
func (s *Service) Remember(ctx context.Context, query string) error {
	return s.store.Remember(ctx, words.Clean(query))
}

// History returns the typed queries, the latest first.
func (s *Service) History(ctx context.Context) ([]string, error) { return s.store.History(ctx) }
