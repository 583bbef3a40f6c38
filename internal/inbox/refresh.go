package inbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/pace"
	"github.com/papersift/papersift/internal/progress"
)

const (
	day  = 24 * time.Hour
	week = 7 * day
	// Moderation can hold a paper for weeks, and now and then for months. Those are looked for once a week.
	searchOverlap  = 21 * day
	heldLookBack   = 365 * day
	firstLookBack  = 7 * day
	windowPageSize = 500 // divides arxiv.Window
	// keptPerLookUp is about one request, and keeps a long shortlist from being all in memory.
	keptPerLookUp = 350
)

// Refresh fetches what is new for every follow, and looks the kept papers
// up again. Its requests let any other go first. A follow that fails is not
// marked as covered, so the next refresh catches up on it.
func (in *Inbox) Refresh(ctx context.Context) error {
	if in.offline {
		return library.ErrOffline
	}
	ctx = pace.InBackground(ctx)
	follows, err := in.Follows(ctx)
	if err != nil {
		return err
	}
	// Those that keep failing fall behind, and so go last.
	slices.SortStableFunc(follows, func(a, b Follow) int { return b.Through.Compare(a.Through) })
	var failures []error
	for i, f := range follows {
		progress.Reached(ctx, "refreshing", i, len(follows))
		err := in.refresh(ctx, f)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			failures = append(failures, fmt.Errorf("%s is not up to date: %w", f.Label, err))
		}
		// One failure may be that query's own. A second is an outage, which the rest do not wait for again.
		if err != nil && len(failures) == 1 {
			ctx = pace.Together(ctx)
		}
	}
	if err := in.refreshKept(ctx); err != nil {
		failures = append(failures, fmt.Errorf("kept papers were not looked up again: %w", err))
	}
	if len(failures) > 1 {
		return fmt.Errorf("%w (and %d more failed)", failures[0], len(failures)-1)
	}
	return errors.Join(failures...)
}

func (in *Inbox) refresh(ctx context.Context, f Follow) (err error) {
	today := arxiv.Today(in.now())
	if f.Through.After(today) || arxiv.Today(f.Created).After(today) {
		// The clock has been wrong, so nothing is known to be covered after the last paper that came.
		f.Follow, err = in.store.Rewind(ctx, f.Follow, in.now().Add(-firstLookBack))
		if err != nil {
			return err
		}
	}
	if byCategoryAlone(f.Search) {
		return in.refreshCategory(ctx, f)
	}
	return in.refreshSearch(ctx, f)
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

func (in *Inbox) refreshKept(ctx context.Context) error {
	kept, err := in.store.KeptIDs(ctx)
	if err != nil || len(kept) == 0 {
		return err
	}
	var outage error
	for part := range slices.Chunk(kept, keptPerLookUp) {
		var ids []arxiv.ID
		for _, id := range part {
			ids = append(ids, arxiv.ID{Base: id})
		}
		known, err := in.library.Resolve(ctx, "looking up kept papers", ids, library.ResolveOptions{Current: true, Outage: outage})
		outage = known.Outage
		if err != nil {
			return err
		}
	}
	return cmp.Or(in.store.DeliverNews(ctx, newsOf), outage)
}

func newsOf(p arxiv.Paper) string {
	if p.Standing() == arxiv.Withdrawn {
		return "you kept it, and it now appears withdrawn"
	}
	return fmt.Sprintf("you kept it, and it has a new version, v%d", p.ID.Version)
}
