package core

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/lazyregexp"
	"github.com/papersift/papersift/internal/store"
	"github.com/papersift/papersift/internal/words"
)

// Follow is a category, an author or any search whose new papers come to the inbox.
type Follow struct {
	ID      int        `json:"id"`
	Label   string     `json:"label"`
	Search  SearchArgs `json:"search"`
	Through string     `json:"through"` // the last day that is wholly in the inbox; "" before the first refresh
	// Restore is set on a follow that was just removed, and brings it back with its papers.
	Restore func(context.Context) error `json:"-"`

	stored store.Follow
}

const maxFollows = 200

// categoriesOnly reports whether a search is by category alone, which the daily feeds can answer.
func (a SearchArgs) categoriesOnly() bool {
	return a.Query == "" && len(a.AnyOf)+len(a.Authors) == 0 && (len(a.Categories) > 0) != a.MLOnly
}

func followLabel(a SearchArgs) string {
	parts := a.Filters()
	if a.Query != "" {
		parts = append([]string{"“" + a.Query + "”"}, parts...)
	}
	return strings.Join(parts, ", ")
}

// Follows returns the follows, the oldest first.
func (s *Service) Follows(ctx context.Context) ([]Follow, error) {
	stored, err := s.store.Follows(ctx)
	follows := make([]Follow, len(stored))
	for i, f := range stored {
		follows[i] = Follow{ID: f.ID, stored: f}
		err = errors.Join(err, json.Unmarshal([]byte(f.Search), &follows[i].Search))
		if follows[i].Label = followLabel(follows[i].Search); !f.Through.IsZero() {
			follows[i].Through = f.Through.Format(time.DateOnly)
		}
	}
	return follows, err
}

// AddFollow saves a search, and returns the follows that now stand for it: a
// search by category alone makes one for each category. A query that is just the
// names of categories follows those. Dates are dropped: a follow is of what
// is new, and "the last week" would lose papers over a longer absence.
func (s *Service) AddFollow(ctx context.Context, args SearchArgs) ([]Follow, error) {
	args.Query, args.From, args.To = words.Clean(args.Query), "", ""
	if names := categoryList(args.Query); names != nil {
		args.Query, args.Categories = "", append(names, args.Categories...)
	}
	if len(idsIn(args.Query)) > 0 {
		return nil, fault.Inputf("a paper cannot be followed: keep it, and its new versions come to the inbox")
	}
	if _, err := s.Plan(args); err != nil {
		return nil, err
	}
	args.Sort, args.Order, args.Limit, args.Offset, args.AbstractChars = "", "", nil, 0, nil
	if args.Field == "all" {
		args.Field = ""
	}
	if args.Match == "auto" {
		args.Match = ""
	}
	searches := []SearchArgs{args}
	if q, _ := s.query(args); args.categoriesOnly() {
		searches = nil
		for _, category := range slices.Concat(q.Categories, q.Within) {
			if name, err := arxiv.ParseCategory(category); err == nil {
				searches = append(searches, SearchArgs{Categories: []string{name}})
			}
		}
	}
	if existing, err := s.store.Follows(ctx); err != nil || len(existing)+len(searches) > maxFollows {
		return nil, cmp.Or(err, fault.Inputf("the limit is %d follows: remove some first", maxFollows))
	}
	var ids []int
	for _, search := range searches {
		text, _ := json.Marshal(search)
		id, err := s.store.AddFollow(ctx, string(text))
		if err != nil {
			return nil, err
		}
		ids = append(ids, id)
	}
	follows, err := s.Follows(ctx)
	return slices.DeleteFunc(follows, func(f Follow) bool { return !slices.Contains(ids, f.ID) }), err
}

var (
	listBreak     = lazyregexp.New(`(?i)(?:\s(?:and|or)\s|[\s,;+&|/])+`)
	categoryShape = lazyregexp.New(`^[A-Za-z-]+\.[A-Za-z-]{2,}$`)
)

// categoryList returns the items of text if it lists categories, and else nil.
// "math" alone is a word; beside "cs.CL" it is an archive, and "cs.LGG" a slip to be reported.
func categoryList(text string) []string {
	items := strings.Fields(listBreak.ReplaceAllString(text, " "))
	certain := false
	for _, item := range items {
		_, err := arxiv.ParseCategory(item)
		if err != nil && !categoryShape.MatchString(item) {
			return nil
		}
		certain = certain || err == nil && strings.ContainsAny(item, ".-")
	}
	if !certain {
		return nil
	}
	return items
}

// RemoveFollow removes the follow with that id, label, query or author.
func (s *Service) RemoveFollow(ctx context.Context, name string) (Follow, error) {
	follows, err := s.Follows(ctx)
	if err != nil {
		return Follow{}, err
	}
	follows = slices.DeleteFunc(follows, func(f Follow) bool {
		return !slices.ContainsFunc(append([]string{strconv.Itoa(f.ID), f.Label, f.Search.Query}, f.Search.Authors...),
			func(known string) bool { return known != "" && strings.EqualFold(known, name) })
	})
	if len(follows) != 1 {
		return Follow{}, fault.Inputf("%q names %s; give a number from papersift follow list", name, words.Count(len(follows), "follow"))
	}
	follows[0].Restore, err = s.store.RemoveFollow(ctx, follows[0].stored)
	return follows[0], err
}
