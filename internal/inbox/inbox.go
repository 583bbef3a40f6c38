// Package inbox brings the user what is new in all that they follow.
//
// A refresh takes a followed category from the daily feed, with OAI-PMH for the
// days missed, and any other follow from a search over a window of dates. It
// then looks the kept papers up again, for new versions. What arrives stays
// listed until it is marked, in an order learnt from the marks (package rank).
package inbox

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/rank"
	"github.com/papersift/papersift/internal/store"
)

// Inbox is safe for concurrent use.
type Inbox struct {
	offline bool
	library *library.Library
	client  *arxiv.Client
	store   *store.Store
	now     func() time.Time
}

// New makes no request.
func New(cfg config.Config, l *library.Library, client *arxiv.Client, s *store.Store, now func() time.Time) *Inbox {
	return &Inbox{offline: cfg.Offline, library: l, client: client, store: s, now: now}
}

// Listing is what is new and not yet decided.
type Listing struct {
	Ranked  bool // by likeness to the user's marks; else the newest first
	Items   []Item
	Follows []Follow
}

// Item is a paper, why it is there, and why it stands where it does.
type Item struct {
	store.Arrival
	rank.Score
	News bool // it is about a paper that the user kept
}

// LeastKept is how many kept papers there must be to learn from.
const LeastKept = 3

// Only recent marks are learnt from, since interests move.
const (
	keptLearnt      = 200
	dismissedLearnt = 300
)

// List reads the inbox without asking arXiv. News of kept papers comes first.
func (in *Inbox) List(ctx context.Context, newestFirst bool) (Listing, error) {
	follows, err := in.Follows(ctx)
	if err != nil {
		return Listing{}, err
	}
	arrivals, err := in.store.Inbox(ctx)
	if err != nil {
		return Listing{}, err
	}
	listing := Listing{Follows: follows, Items: make([]Item, len(arrivals))}
	for i, a := range arrivals {
		listing.Items[i] = Item{Arrival: a, News: a.Mark == paper.Kept}
	}
	if !newestFirst && len(arrivals) > 0 {
		listing.Ranked, err = in.score(ctx, listing.Items)
	}
	slices.SortFunc(listing.Items, compareItems)
	return listing, err
}

// score reports whether enough has been kept to go by.
func (in *Inbox) score(ctx context.Context, items []Item) (scored bool, err error) {
	kept, err := in.store.LatestMarked(ctx, paper.Kept, keptLearnt)
	if err != nil || len(kept) < LeastKept {
		return false, err
	}
	dismissed, err := in.store.LatestMarked(ctx, paper.Dismissed, dismissedLearnt)
	if err != nil {
		return false, err
	}
	candidates := make([]arxiv.Paper, len(items))
	for i, item := range items {
		candidates[i] = item.Paper.Paper
	}
	query := rank.Query{For: library.TextsOf(kept), Against: library.TextsOf(dismissed)}
	for i, score := range query.Scores(library.TextsOf(candidates)) {
		items[i].Score = score
	}
	return true, nil
}

func compareItems(a, b Item) int {
	switch {
	case a.News && !b.News:
		return -1
	case b.News && !a.News:
		return 1
	}
	return cmp.Or(
		cmp.Compare(b.Value, a.Value),
		b.ID.Month().Compare(a.ID.Month()),
		cmp.Compare(b.ID.Base, a.ID.Base),
	)
}
