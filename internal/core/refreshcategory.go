package core

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/store"
)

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
	if whole && !daily.Day.IsZero() {
		through = daily.Day // arXiv's date, since ours may be wrong
	}
	return cmp.Or(s.store.CoveredThrough(ctx, f.ID, through), feedErr)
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
