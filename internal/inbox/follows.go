package inbox

import (
	"context"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/store"
	"github.com/papersift/papersift/internal/text/words"
)

// Follow is a category, an author or any search whose new papers come to the inbox.
type Follow struct {
	store.Follow
	Label  string
	Search library.SearchArgs
	// Restore is set on a follow that was just removed, and brings it back with its papers.
	Restore func(context.Context) error
}

const maxFollows = 200

// byCategoryAlone reports whether the daily feeds can answer a search.
func byCategoryAlone(a library.SearchArgs) bool {
	hasText := a.Query != "" || len(a.AnyOf) > 0 || len(a.Authors) > 0
	hasOneScope := (len(a.Categories) > 0) != a.MLOnly
	return !hasText && hasOneScope
}

func label(a library.SearchArgs) string {
	parts := a.Filters()
	if a.Query != "" {
		parts = slices.Insert(parts, 0, "“"+a.Query+"”")
	}
	return strings.Join(parts, ", ")
}

// Follows returns the follows, the oldest first.
func (in *Inbox) Follows(ctx context.Context) ([]Follow, error) {
	rows, err := in.store.Follows(ctx)
	if err != nil {
		return nil, err
	}
	follows := make([]Follow, len(rows))
	for i, row := range rows {
		var search library.SearchArgs
		if err := json.Unmarshal([]byte(row.Search), &search); err != nil {
			return nil, fault.Storef("follow %d cannot be read: %w; run papersift doctor", row.ID, err)
		}
		follows[i] = Follow{Follow: row, Label: label(search), Search: search}
	}
	return follows, nil
}

// AddFollow saves a search, and returns the follows that now stand for it: a
// search by category alone makes one for each category. A query that is just the
// names of categories follows those. Dates are dropped: a follow is of what
// is new, and "the last week" would lose papers over a longer absence.
func (in *Inbox) AddFollow(ctx context.Context, args library.SearchArgs) ([]Follow, error) {
	searches, err := in.searchesFor(args)
	if err != nil {
		return nil, err
	}
	existing, err := in.store.Follows(ctx)
	if err != nil {
		return nil, err
	}
	if len(existing)+len(searches) > maxFollows {
		return nil, fault.Inputf("the limit is %d follows: remove some first", maxFollows)
	}
	var ids []int
	for _, search := range searches {
		text, _ := json.Marshal(search) // plain data
		id, err := in.store.AddFollow(ctx, string(text))
		if err != nil {
			return nil, err
		}
		ids = append(ids, id)
	}
	follows, err := in.Follows(ctx)
	return slices.DeleteFunc(follows, func(f Follow) bool { return !slices.Contains(ids, f.ID) }), err
}

// searchesFor gives each search one spelling, so that following it twice makes one follow.
func (in *Inbox) searchesFor(args library.SearchArgs) ([]library.SearchArgs, error) {
	args.Query = words.Clean(args.Query)
	args.From, args.To = "", ""
	if names := library.CategoryList(args.Query); names != nil && len(args.Categories) == 0 {
		args.Query = ""
		args.Categories = names
	}
	if len(library.IDsIn(args.Query)) > 0 {
		return nil, fault.Inputf("a paper cannot be followed: keep it, and its new versions come to the inbox")
	}
	if args.Match == library.MatchRanked {
		return nil, fault.Inputf("a ranked search cannot be followed, since nearly every new paper has one of its words: leave match out")
	}
	if _, err := in.library.Plan(args); err != nil {
		return nil, err
	}
	args.Sort, args.Order = "", ""
	args.Limit, args.AbstractChars = nil, nil
	args.Offset = 0
	if args.Field == "all" {
		args.Field = ""
	}
	if args.Match == "auto" {
		args.Match = ""
	}
	if !byCategoryAlone(args) {
		return []library.SearchArgs{args}, nil
	}

	q, err := in.library.Query(args)
	var searches []library.SearchArgs
	for _, category := range slices.Concat(q.Categories, q.Within) {
		if name, err := arxiv.ParseCategory(category); err == nil {
			searches = append(searches, library.SearchArgs{Categories: []string{name}})
		}
	}
	return searches, err
}

// RemoveFollow removes the follow with that id, label, query or author.
func (in *Inbox) RemoveFollow(ctx context.Context, name string) (Follow, error) {
	follows, err := in.Follows(ctx)
	if err != nil {
		return Follow{}, err
	}
	follows = slices.DeleteFunc(follows, func(f Follow) bool { return !f.isCalled(name) })
	if len(follows) != 1 {
		return Follow{}, fault.Inputf("%q names %s; give a number from papersift follow list", name, words.Count(len(follows), "follow"))
	}
	removed := follows[0]
	removed.Restore, err = in.store.RemoveFollow(ctx, removed.Follow)
	return removed, err
}

func (f Follow) isCalled(name string) bool {
	names := append([]string{strconv.Itoa(f.ID), f.Label, f.Search.Query}, f.Search.Authors...)
	return name != "" && slices.ContainsFunc(names, func(known string) bool { return strings.EqualFold(known, name) })
}
