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
	Ranked   bool // by likeness to the user's marks; else the newest first
	RankedBy rank.By
	Items    []Item
	Follows  []Follow
	Notes    []string
	// Pool is the best items by their words. It is nil unless meaning can reorder them.
	Pool *library.Pool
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
	// The encoder reads fewer, since it must read them all before it can order anything.
	keptEncoded      = 20
	dismissedEncoded = 10
)

// List reads the inbox without asking arXiv, and waits a while for the encoder. News of kept papers comes first.
func (in *Inbox) List(ctx context.Context, newestFirst bool) (Listing, error) {
	listing, err := in.byWords(ctx, newestFirst)
	if listing.Pool != nil {
		listing.follow(listing.Pool.Wait(ctx))
	}
	return listing, err
}

// ListAtOnce is List for a screen, which settles the pool by itself.
func (in *Inbox) ListAtOnce(ctx context.Context, newestFirst bool) (Listing, error) {
	listing, err := in.byWords(ctx, newestFirst)
	if listing.Pool != nil {
		listing.follow(listing.Pool.Settle(ctx, 0))
	}
	return listing, err
}

// follow puts the pool's items in a settled order. Each place keeps its score, so that scores still fall down the list.
func (l *Listing) follow(s library.Settled) {
	l.RankedBy, l.Notes = s.By(), s.Notes
	pooled := l.Items[l.countNews():]
	byWords := slices.Clone(pooled[:len(s.Order)])
	for place, i := range s.Order {
		pooled[place] = byWords[i]
		pooled[place].Value = byWords[place].Value
	}
}

func (l *Listing) countNews() (count int) {
	for count < len(l.Items) && l.Items[count].News {
		count++
	}
	return count
}

func (in *Inbox) byWords(ctx context.Context, newestFirst bool) (Listing, error) {
	follows, err := in.Follows(ctx)
	if err != nil {
		return Listing{}, err
	}
	arrivals, err := in.store.Inbox(ctx)
	if err != nil {
		return Listing{}, err
	}
	listing := Listing{RankedBy: rank.ByWords, Follows: follows, Items: make([]Item, len(arrivals))}
	for i, a := range arrivals {
		listing.Items[i] = Item{Arrival: a, News: a.Mark == paper.Kept}
	}
	slices.SortFunc(listing.Items, compareItems)
	if !newestFirst && len(arrivals) > 0 {
		err = in.rank(ctx, &listing)
	}
	return listing, err
}

// rank leaves the listing as it is unless enough has been kept to go by.
func (in *Inbox) rank(ctx context.Context, l *Listing) error {
	kept, err := in.store.LatestMarked(ctx, paper.Kept, keptLearnt)
	if err != nil || len(kept) < LeastKept {
		return err
	}
	dismissed, err := in.store.LatestMarked(ctx, paper.Dismissed, dismissedLearnt)
	if err != nil {
		return err
	}
	query := rank.Query{For: library.TextsOf(kept), Against: library.TextsOf(dismissed)}
	for i, score := range query.Scores(library.TextsOf(papersOf(l.Items))) {
		l.Items[i].Score = score
	}
	slices.SortFunc(l.Items, compareItems)
	l.Ranked = true
	best := first(l.Items[l.countNews():], store.MaxCandidates)
	l.Pool = in.library.PoolLike(papersOf(best), first(kept, keptEncoded), first(dismissed, dismissedEncoded))
	return nil
}

func first[T any](all []T, count int) []T { return all[:min(len(all), count)] }

func papersOf(items []Item) []arxiv.Paper {
	papers := make([]arxiv.Paper, len(items))
	for i, item := range items {
		papers[i] = item.Paper.Paper
	}
	return papers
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
