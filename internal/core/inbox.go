package core

import (
	"cmp"
	"context"
	"slices"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/rank"
	"github.com/papersift/papersift/internal/store"
)

// Inbox is what is new and not yet decided.
type Inbox struct {
	Ranked  bool // by likeness to the user's marks; else the newest first
	Items   []InboxItem
	Follows []Follow
}

// InboxItem is a paper, why it is there, and why it stands where it does.
type InboxItem struct {
	store.Arrival
	rank.Score
	News bool // it is about a paper that the user kept
}

// Only recent marks are learnt from, since interests move.
const (
	keptLearnt      = 200
	dismissedLearnt = 300
)

// Inbox reads the inbox without asking arXiv. News of kept papers comes first.
func (s *Service) Inbox(ctx context.Context, newestFirst bool) (Inbox, error) {
	follows, err := s.Follows(ctx)
	if err != nil {
		return Inbox{}, err
	}
	arrivals, err := s.store.Inbox(ctx)
	inbox := Inbox{Follows: follows, Items: make([]InboxItem, len(arrivals))}
	if err != nil || len(arrivals) == 0 {
		return inbox, err
	}
	candidates := make([]arxiv.Paper, len(arrivals))
	for i, a := range arrivals {
		inbox.Items[i], candidates[i] = InboxItem{Arrival: a, News: a.Mark == paper.Kept}, a.Paper.Paper
	}
	kept, err := s.store.LatestMarked(ctx, paper.Kept, keptLearnt)
	if inbox.Ranked = err == nil && !newestFirst && len(kept) >= rank.LeastKept; inbox.Ranked {
		var dismissed []arxiv.Paper
		dismissed, err = s.store.LatestMarked(ctx, paper.Dismissed, dismissedLearnt)
		for i, score := range rank.Papers(candidates, kept, dismissed) {
			inbox.Items[i].Score = score
		}
	}
	slices.SortFunc(inbox.Items, func(a, b InboxItem) int {
		switch {
		case a.News && !b.News:
			return -1
		case b.News && !a.News:
			return 1
		}
		return cmp.Or(cmp.Compare(b.Value, a.Value), b.ID.Month().Compare(a.ID.Month()), cmp.Compare(b.ID.Base, a.ID.Base))
	})
	return inbox, err
}
