package core

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/store"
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

// catchUp picks what is new out of a harvest, which lists every record that changed.
func (s *Service) catchUp(ctx context.Context, f Follow, from time.Time) error {
	category := f.Search.Categories[0]
	// Ids are given out in the order of announcement. So a replaced paper is new,
	// however long it was held, if its id is above that of one submitted since from.
	var replaced []arxiv.Paper
	var firstNew arxiv.ID
	for token, restarted := "", false; ; {
		page, err := s.client.Harvest(ctx, category, from, token)
		if errors.Is(err, arxiv.ErrTokenExpired) && !restarted {
			token, restarted = "", true
			continue
		}
		if err != nil {
			return err
		}
		known, err := s.store.Records(ctx, store.BaseIDs(page.Papers))
		if err != nil {
			return err
		}
		var fresh, crossed []arxiv.Paper
		for _, p := range page.Papers {
			if p.Published.After(from) && (firstNew.Base == "" || p.ID.Base < firstNew.Base) {
				firstNew = p.ID
			}
			recentID := p.ID.Month().AddDate(0, 1, 0).After(from.Add(-harvestOverlap))
			switch {
			case p.Submitted().After(from.Add(-firstLookBack)), p.ID.Month().After(from), recentID && !replacedSince(p, from):
				fresh = append(fresh, p)
			case mayBeCrossListed(p, known[p.ID.Base].Categories, category, from):
				crossed = append(crossed, p)
			case recentID:
				replaced = append(replaced, p)
			}
		}
		if token = page.Token; token == "" && firstNew.Base != "" {
			fresh = append(fresh, slices.DeleteFunc(replaced, func(p arxiv.Paper) bool { return p.ID.Base < firstNew.Base })...)
		}
		// In this order: once stored, a paper no longer looks newly cross-listed.
		if err = s.store.Deliver(ctx, f.ID, "new in "+category, fresh); err == nil {
			err = s.store.Deliver(ctx, f.ID, "an older paper, added to or changed in "+category, crossed)
		}
		if err == nil {
			err = s.store.Add(ctx, page.Papers)
		}
		if err != nil || token == "" {
			return err
		}
	}
}

// replacedSince reports whether a new version explains why a harvest lists p.
func replacedSince(p arxiv.Paper, from time.Time) bool {
	return p.ID.Version > 1 && p.Updated.After(from.Add(-firstLookBack))
}

// mayBeCrossListed reports whether an old paper may just have joined a category
// or archive. before is its categories in the library, if it is there.
func mayBeCrossListed(p arxiv.Paper, before []string, category string, from time.Time) bool {
	within := func(c string) bool { return c == category || strings.HasPrefix(c, category+".") }
	if len(before) > 0 {
		return !slices.ContainsFunc(before, within)
	}
	return !within(p.PrimaryCategory) && !replacedSince(p, from)
}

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
