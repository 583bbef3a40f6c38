package library

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

// SearchArgs is a search as a person or an agent states it. A follow is stored
// as its JSON, and told from the others by it, so the tags and their order must stay.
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
	// FillLater returns a short page at once, for a screen that asks for the looser matches itself.
	FillLater bool `json:"-"`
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
func (l *Library) Plan(args SearchArgs) (arxiv.Plan, error) {
	_, plan, err := l.plan(args)
	return plan, err
}

func (l *Library) plan(args SearchArgs) (q arxiv.Query, plan arxiv.Plan, err error) {
	q, err = l.Query(args)
	if err == nil {
		plan, err = q.Plan()
	}
	return q, plan, err
}

// Query fills in the configured defaults, and reads the dates.
func (l *Library) Query(args SearchArgs) (q arxiv.Query, err error) {
	limit := *cmp.Or(args.Limit, &l.config.Limit)
	q = arxiv.Query{
		Text:    args.Query,
		AnyOf:   args.AnyOf,
		Authors: args.Authors,
		Field:   args.Field,
		Match:   args.Match,
		Sort:    args.Sort,
		Order:   args.Order,
		Offset:  args.Offset,
		Limit:   min(max(limit, 1), MaxLimit),
	}
	if !slices.Contains([]string{"", "auto", "phrase", "terms", "keywords", MatchRanked}, args.Match) {
		return q, arxiv.Errorf(arxiv.CodeBadQuery, "match cannot be %q: use one of auto, phrase, terms, keywords, ranked", words.Shorten(args.Match, 40))
	}
	if args.Match == MatchRanked {
		q.Match = "auto" // that step is ours, and not the protocol's
	}
	for _, list := range args.Categories {
		names := CategoryList(list)
		if names == nil {
			names = strings.Split(list, ",")
		}
		q.Categories = append(q.Categories, names...)
	}
	if args.MLOnly {
		q.Within = l.config.Categories
	}
	if strings.TrimSpace(args.From) != "" {
		q.From, _, err = arxiv.ParseDate(args.From, l.now())
		if err != nil {
			return q, fmt.Errorf("from: %w", err)
		}
	}
	if strings.TrimSpace(args.To) != "" {
		_, q.To, err = arxiv.ParseDate(args.To, l.now())
		if err != nil {
			return q, fmt.Errorf("to: %w", err)
		}
	}
	return q, nil
}

var listBreak = lazyregexp.New(`(?i)(?:\s(?:and|or)\s|\.(?:\s|$)|[\s,;+&|/"'，；、])+`)

// CategoryList returns the items of text if it lists categories, and else nil.
// "math" alone is a word; beside "cs.CL" it is an archive, and "cs.LGG" a slip to be reported.
func CategoryList(text string) []string {
	items := strings.Fields(listBreak.ReplaceAllString(text, " "))
	certain := false
	for _, item := range items {
		_, err := arxiv.ParseCategory(item)
		archive, _, _ := strings.Cut(item, ".")
		if _, unknown := arxiv.ParseCategory(archive); err != nil && unknown != nil {
			return nil
		}
		certain = certain || err == nil && strings.ContainsAny(item, ".-")
	}
	if !certain {
		return nil
	}
	return items
}
