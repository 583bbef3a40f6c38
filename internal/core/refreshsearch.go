package core

import (
	"cmp"
	"context"
	"time"

	"github.com/papersift/papersift/arxiv"
)

// refreshSearch asks again for weeks that it has seen, since the date filter goes by first submission.
func (s *Service) refreshSearch(ctx context.Context, f Follow) error {
	q, err := s.query(f.Search)
	if err != nil {
		return err
	}
	today := arxiv.Today(s.now())
	from := cmp.Or(f.stored.Through, arxiv.Today(f.stored.Created)).Add(-searchOverlap)
	q.From, q.Sort, q.Limit = later(q.From, from), "submitted", windowPageSize
	if end := today.Add(2*day - time.Minute); q.To.IsZero() || q.To.After(end) {
		q.To = end
	}
	if q.From.Before(q.To) {
		if err := s.searchWindow(ctx, f, q); err != nil {
			return err
		}
	}
	return s.store.CoveredThrough(ctx, f.ID, today)
}

// searchWindow halves a window that holds more than arXiv will page through.
func (s *Service) searchWindow(ctx context.Context, f Follow, q arxiv.Query) error {
	plan, err := q.Plan()
	if err != nil {
		return err
	}
	online := onlineSearch{service: s}
	found, err := plan.Run(ctx, online.fetch)
	if err != nil {
		return err
	}
	if span := q.To.Sub(q.From); found.Total > arxiv.Window && span > time.Hour {
		early, late := q, q
		late.From = q.From.Add(span / 2).Truncate(time.Minute)
		early.To = late.From // both ends are inclusive, so the halves overlap
		if err := s.searchWindow(ctx, f, late); err != nil {
			return err
		}
		return s.searchWindow(ctx, f, early)
	}
	why := "matches " + f.Label
	if found.Strategy.Relaxed() {
		why += " (approximate)"
	}
	for page, request := found.Page, found.Request; ; {
		if err := s.deliverMatches(ctx, f, why, page.Papers); err != nil {
			return err
		}
		if request.Offset += len(page.Papers); len(page.Papers) == 0 || request.Offset >= min(page.Total, arxiv.Window) {
			return nil
		}
		if page, err = online.fetch(ctx, request); err != nil {
			return err
		}
	}
}

// deliverMatches shows only the last week at a follow's first refresh. It passes
// over the rest of the window, or the next refresh would take that for new.
func (s *Service) deliverMatches(ctx context.Context, f Follow, why string, papers []arxiv.Paper) error {
	var fresh, old []arxiv.Paper
	for _, p := range papers {
		if f.stored.Through.IsZero() && p.Submitted().Before(arxiv.Today(f.stored.Created).Add(-firstLookBack)) {
			old = append(old, p)
		} else {
			fresh = append(fresh, p)
		}
	}
	if err := s.store.PassOver(ctx, f.ID, old); err != nil {
		return err
	}
	return s.store.Deliver(ctx, f.ID, why, fresh)
}
