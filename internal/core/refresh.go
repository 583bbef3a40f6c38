package core

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/pace"
	"github.com/papersift/papersift/internal/progress"
)

const (
	day = 24 * time.Hour
	// OAI-PMH answers can be days old, and moderation can hold a paper for weeks.
	harvestOverlap = 3 * day
	searchOverlap  = 21 * day
	firstLookBack  = 7 * day
	windowPageSize = 500 // divides arxiv.Window
)

// RefreshInbox fetches what is new for every follow, and looks the kept papers
// up again. Its requests let any other go first. A follow that fails is not
// marked as covered, so the next refresh catches up on it.
func (s *Service) RefreshInbox(ctx context.Context) error {
	if s.config.Offline {
		return errOffline()
	}
	ctx = pace.Together(pace.InBackground(ctx))
	follows, err := s.Follows(ctx)
	if err != nil {
		return err
	}
	var failures []error
	for i, f := range follows {
		progress.Reached(ctx, "refreshing", i, len(follows))
		if err := s.refresh(ctx, f); ctx.Err() != nil {
			return ctx.Err()
		} else if err != nil {
			failures = append(failures, fmt.Errorf("%s is not up to date: %w", f.Label, err))
		}
	}
	if err := s.refreshKept(ctx); err != nil {
		failures = append(failures, fmt.Errorf("kept papers were not looked up again: %w", err))
	}
	if len(failures) > 1 {
		return fmt.Errorf("%w (and %d more failed)", failures[0], len(failures)-1)
	}
	return errors.Join(failures...)
}

func (s *Service) refresh(ctx context.Context, f Follow) (err error) {
	today := arxiv.Today(s.now())
	if f.stored.Through.After(today) || arxiv.Today(f.stored.Created).After(today) {
		// The clock has been wrong, so nothing is known to be covered after the last paper that came.
		f.stored, err = s.store.Rewind(ctx, f.stored, s.now().Add(-firstLookBack))
		if err != nil {
			return err
		}
	}
	if f.Search.categoriesOnly() {
		return s.refreshCategory(ctx, f)
	}
	return s.refreshSearch(ctx, f)
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

func (s *Service) refreshKept(ctx context.Context) error {
	kept, err := s.store.KeptIDs(ctx)
	if err != nil || len(kept) == 0 {
		return err
	}
	var outage error
	// In parts, so that a long shortlist is never all in memory.
	for part := range slices.Chunk(kept, 350) {
		var ids []arxiv.ID
		for _, id := range part {
			ids = append(ids, arxiv.ID{Base: id})
		}
		known, err := s.resolve(ctx, "looking up kept papers", ids, resolveOptions{current: true, outage: outage})
		if outage = known.outage; err != nil {
			return err
		}
	}
	return cmp.Or(s.store.DeliverNews(ctx, func(p arxiv.Paper) string {
		if p.Standing() == arxiv.Withdrawn {
			return "you kept it, and it now appears withdrawn"
		}
		return fmt.Sprintf("you kept it, and it has a new version, v%d", p.ID.Version)
	}), outage)
}
