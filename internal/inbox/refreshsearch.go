package inbox

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/text/words"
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
	if !f.Through.IsZero() && f.Through.Before(today.Truncate(week)) {
		if err := in.searchHeld(ctx, f, q); err != nil {
			return err
		}
	}
	return in.store.CoveredThrough(ctx, f.ID, today)
}

// searchHeld looks before q's window, for papers that were announced or cross-listed long after their submission.
func (in *Inbox) searchHeld(ctx context.Context, f Follow, q arxiv.Query) error {
	q.From, q.To = q.From.Add(-heldLookBack), q.From
	plan, err := q.Plan()
	if err != nil {
		return err
	}
	plan.Steps = plan.Steps[:1]
	found, err := plan.Run(ctx, in.library.Fetch)
	if err != nil {
		return err
	}
	firstWindow := arxiv.Today(f.Created).Add(-searchOverlap)
	late := slices.DeleteFunc(found.Papers, func(p arxiv.Paper) bool {
		return p.Submitted().Before(firstWindow) && p.ID.Month().Before(f.Created)
	})
	return in.store.Deliver(ctx, f.ID, reason(f, found), late)
}

func reason(f Follow, found arxiv.Result) string {
	if found.Strategy.Relaxed() {
		return "matches " + f.Label + " (approximate)"
	}
	return "matches " + f.Label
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
	page, request := found.Page, found.Request
	request.Provisional = false
	for {
		if err := in.deliverMatches(ctx, f, reason(f, found), page.Papers); err != nil {
			return err
		}
		request.Offset += len(page.Papers)
		// The first total binds, since a failing arXiv can give a later page a smaller one.
		if request.Offset >= min(max(found.Total, page.Total), arxiv.Window) {
			return nil
		}
		page, err = in.library.Fetch(ctx, request)
		if err != nil {
			return err
		}
		if len(page.Papers) == 0 {
			return arxiv.Errorf(arxiv.CodeParse, "arXiv counted %s but stopped after %s; try again later",
				words.Count(found.Total, "paper"), words.Number(request.Offset))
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
	if err := in.store.Deliver(ctx, f.ID, "", old); err != nil {
		return err
	}
	return in.store.Deliver(ctx, f.ID, why, fresh)
}
