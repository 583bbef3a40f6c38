package core

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/papersift/papersift/arxiv"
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
	ctx = arxiv.InBackground(ctx)
	follows, err := s.Follows(ctx)
	if err != nil {
		return err
	}
	var failures []error
	for i, f := range follows {
		progress(ctx, "refreshing", i, len(follows))
		refresh := s.refreshSearch
		if f.Search.categoriesOnly() {
			refresh = s.refreshCategory
		}
		if err := refresh(ctx, f); ctx.Err() != nil {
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

// refreshCategory takes today from the daily feed, and any days before it from OAI-PMH.
func (s *Service) refreshCategory(ctx context.Context, f Follow) error {
	today, began, through := arxiv.Today(s.now()), arxiv.Today(f.stored.Created), f.stored.Through
	if !through.Before(today) {
		return nil // the feed changes once a day
	}
	category := f.Search.Categories[0]
	daily, feedErr := s.client.Daily(ctx, category)
	if feedErr != nil && !arxiv.Unavailable(feedErr) {
		return feedErr
	}
	if err := s.store.Deliver(ctx, f.ID, "new in "+category, daily.New); err != nil {
		return err
	}
	if err := s.store.Add(ctx, daily.Replaced); err != nil {
		return err
	}
	whole := feedErr == nil && daily.Complete
	from := later(through.Add(-harvestOverlap), began)
	if through.IsZero() {
		if through = began.Add(-day); whole && daily.Day.IsZero() {
			from, through = began.Add(-harvestOverlap), through.Add(-day) // begun on a weekend: show the last announcement
		}
	}
	if !whole || today.Sub(through) > day {
		if err := s.catchUp(ctx, f, from); err != nil {
			return cmp.Or(feedErr, err)
		}
		through = today.Add(-day)
	}
	if whole {
		through = later(through, daily.Day)
	}
	return cmp.Or(s.store.CoveredThrough(ctx, f.ID, through), feedErr)
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

func (s *Service) catchUp(ctx context.Context, f Follow, from time.Time) error {
	category := f.Search.Categories[0]
	for token, restarted := "", false; ; {
		page, err := s.client.Harvest(ctx, category, from, token)
		if errors.Is(err, arxiv.ErrTokenExpired) && !restarted {
			token, restarted = "", true
			continue
		}
		if err != nil {
			return err
		}
		known, err := s.store.Records(ctx, idsOf(page.Papers))
		if err != nil {
			return err
		}
		// The harvest lists every record that changed. An old paper is news only if it
		// may have been cross-listed just now: it has no new version, and was not known to be here.
		var fresh, crossed []arxiv.Paper
		for _, p := range page.Papers {
			switch recent := from.Add(-searchOverlap); {
			case p.Submitted().After(recent) || p.ID.Month().AddDate(0, 1, 0).After(from):
				if p.ID.Version < 2 || p.Submitted().After(from.Add(-firstLookBack)) || p.ID.Month().After(from) || !p.Updated.After(from.Add(-firstLookBack)) {
					fresh = append(fresh, p)
				}
			case (p.ID.Version < 2 || p.Updated.Before(recent)) && !slices.Contains(known[p.ID.Base].Categories, category):
				crossed = append(crossed, p)
			}
		}
		err = cmp.Or(s.store.Deliver(ctx, f.ID, "new in "+category, fresh),
			s.store.Deliver(ctx, f.ID, "an older paper, added to or changed in "+category, crossed), s.store.Add(ctx, page.Papers))
		if token = page.Token; err != nil || token == "" {
			return err
		}
	}
}

func idsOf(papers []arxiv.Paper) []string {
	ids := make([]string, len(papers))
	for i, p := range papers {
		ids[i] = p.ID.Base
	}
	return ids
}

// refreshSearch asks again for weeks that it has seen, since the date filter goes by first submission.
func (s *Service) refreshSearch(ctx context.Context, f Follow) error {
	q, err := s.query(f.Search)
	if err != nil {
		return err
	}
	today := arxiv.Today(s.now())
	from := arxiv.Today(f.stored.Created).Add(-firstLookBack)
	if !f.stored.Through.IsZero() {
		from = f.stored.Through.Add(-searchOverlap)
	}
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
		return cmp.Or(s.searchWindow(ctx, f, late), s.searchWindow(ctx, f, early))
	}
	why := "matches " + f.Label
	if found.Strategy.Relaxed() {
		why += " (approximate)"
	}
	for page, request := found.Page, found.Request; ; {
		if err := s.store.Deliver(ctx, f.ID, why, page.Papers); err != nil {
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
