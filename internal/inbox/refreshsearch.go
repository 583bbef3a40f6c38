package inbox

import (
	"cmp"
	"context"
	"time"

	"github.com/papersift/papersift/arxiv"
)

// refreshSearch asks again for weeks that it has seen, since the date filter goes by first submission.
func (in *Inbox) refreshSearch(ctx context.Context, f Follow) error {
	q, err := in.library.Query(f.Search)
	if err != nil {
		return err
	}
	today := arxiv.Today(in.now())
	from := cmp.Or(f.Through, arxiv.Today(f.Created)).Add(-searchOverlap)
	q.From = later(q.From, from)
	q.Sort = "submitted"
	q.Limit = windowPageSize
	if end := today.Add(2*day - time.Minute); q.To.IsZero() || q.To.After(end) {
		q.To = end
	}
	if q.From.Before(q.To) {
		if err := in.searchWindow(ctx, f, q); err != nil {
			return err
		}
	}
	return in.store.CoveredThrough(ctx, f.ID, today)
}

// searchWindow halves a window that holds more than arXiv will page through.
func (in *Inbox) searchWindow(ctx context.Context, f Follow, q arxiv.Query) error {
	plan, err := q.Plan()
	if err != nil {
		return err
	}
	found, err := plan.Run(ctx, in.library.Fetch)
	if err != nil {
		return err
	}
	if span := q.To.Sub(q.From); found.Total > arxiv.Window && span > time.Hour {
		early, late := q, q
		late.From = q.From.Add(span / 2).Truncate(time.Minute)
		early.To = late.From // both ends are inclusive, so the halves overlap
		if err := in.searchWindow(ctx, f, late); err != nil {
			return err
		}
		return in.searchWindow(ctx, f, early)
	}
	why := "matches " + f.Label
	if found.Strategy.Relaxed() {
		why += " (approximate)"
	}
	page, request := found.Page, found.Request
	for {
		if err := in.deliverMatches(ctx, f, why, page.Papers); err != nil {
			return err
		}
		request.Offset += len(page.Papers)
		if len(page.Papers) == 0 || request.Offset >= min(page.Total, arxiv.Window) {
			return nil
		}
		page, err = in.library.Fetch(ctx, request)
		if err != nil {
			return err
		}
	}
}

// deliverMatches shows only the last week at a follow's first refresh. It passes
// over the rest of the window, or the next refresh would take that for new.
func (in *Inbox) deliverMatches(ctx context.Context, f Follow, why string, papers []arxiv.Paper) error {
	var fresh, old []arxiv.Paper
	for _, p := range papers {
		if f.Through.IsZero() && p.Submitted().Before(arxiv.Today(f.Created).Add(-firstLookBack)) {
			old = append(old, p)
		} else {
			fresh = append(fresh, p)
		}
	}
	if err := in.store.PassOver(ctx, f.ID, old); err != nil {
		return err
	}
	return in.store.Deliver(ctx, f.ID, why, fresh)
}
