package inbox

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/store"
)

// refreshCategory takes today from the daily feed, and any days before it from OAI-PMH.
func (in *Inbox) refreshCategory(ctx context.Context, f Follow) error {
	today := arxiv.Today(in.now())
	if !f.Through.Before(today) {
		return nil // the feed changes once a day
	}
	category := f.Search.Categories[0]
	daily, feedErr := in.client.Daily(ctx, category)
	if feedErr != nil && !arxiv.Unavailable(feedErr) {
		return feedErr
	}
	if err := in.store.Deliver(ctx, f.ID, "new in "+category, daily.New); err != nil {
		return err
	}
	if err := in.store.Add(ctx, daily.Replaced); err != nil {
		return err
	}

	wholeFeed := feedErr == nil && daily.Complete
	quietDay := wholeFeed && daily.Day.IsZero()
	through, from := coverage(f, quietDay)
	if missedDays := today.Sub(through) > day; missedDays || !wholeFeed {
		listed, err := in.catchUp(ctx, f, harvest{category: category, from: from, covered: through})
		if err != nil {
			return cmp.Or(feedErr, err)
		}
		if !listed {
			// Either nothing changed or the server is failing, so these days are asked for again.
			return cmp.Or(in.store.CoveredThrough(ctx, f.ID, through), feedErr)
		}
		through = today.Add(-day)
	}
	if wholeFeed && !quietDay {
		through = daily.Day // arXiv's date, since ours may be wrong
	}
	return cmp.Or(in.store.CoveredThrough(ctx, f.ID, through), feedErr)
}

// coverage is the last day that a follow has whole, and where a harvest of the rest would start.
func coverage(f Follow, quietDay bool) (through, from time.Time) {
	began := arxiv.Today(f.Created)
	switch {
	case !f.Through.IsZero():
		return f.Through, later(f.Through.Add(-library.HarvestOverlap), began)
	case quietDay: // begun on a weekend: show the last announcement
		return began.Add(-2 * day), began.Add(-library.HarvestOverlap)
	}
	return began.Add(-day), began
}

// catchUp picks what is new out of a harvest, which lists every record that changed.
// It reports whether there was any.
func (in *Inbox) catchUp(ctx context.Context, f Follow, h harvest) (listed bool, err error) {
	token, restarted := "", false
	for {
		page, err := in.client.Harvest(ctx, h.category, h.from, token)
		if errors.Is(err, arxiv.ErrTokenExpired) && !restarted {
			token, restarted = "", true
			continue
		}
		if err != nil || page.Empty() {
			return false, err
		}
		if err := in.deliverPage(ctx, f, &h, page); err != nil {
			return false, err
		}
		token = page.Token
		if token == "" {
			return true, nil
		}
	}
}

func (in *Inbox) deliverPage(ctx context.Context, f Follow, h *harvest, page arxiv.HarvestPage) error {
	known, err := in.store.Records(ctx, store.BaseIDs(page.Papers))
	if err != nil {
		return err
	}
	fresh, crossListed := h.sort(page.Papers, known)
	if page.Token == "" {
		fresh = append(fresh, h.heldBack()...)
	}
	// In this order: once stored, a paper no longer looks newly cross-listed.
	if err := in.store.Deliver(ctx, f.ID, "new in "+h.category, fresh); err != nil {
		return err
	}
	if err := in.store.Deliver(ctx, f.ID, "an older paper, added to or changed in "+h.category, crossListed); err != nil {
		return err
	}
	return in.store.Add(ctx, page.Papers)
}

// harvest tells the new papers among the changed ones, page by page.
type harvest struct {
	category string
	from     time.Time
	covered  time.Time     // the last day that the follow has whole
	replaced []arxiv.Paper // with a recent id: perhaps new, perhaps only revised
	firstNew string        // the lowest id of a paper submitted since from
}

func (h *harvest) sort(papers []arxiv.Paper, known map[string]store.Record) (fresh, crossListed []arxiv.Paper) {
	for _, p := range papers {
		if p.Published.After(h.from) && (h.firstNew == "" || p.ID.Base < h.firstNew) {
			h.firstNew = p.ID.Base
		}
		justSubmitted := p.Submitted().After(h.from.Add(-firstLookBack)) || p.ID.Month().After(h.from)
		recentID := p.ID.Month().AddDate(0, 1, 0).After(h.from.Add(-library.HarvestOverlap))
		switch {
		case justSubmitted, recentID && !h.explainedByVersion(p):
			fresh = append(fresh, p)
		case h.mayBeCrossListed(p, known[p.ID.Base]):
			crossListed = append(crossListed, p)
		case recentID:
			h.replaced = append(h.replaced, p)
		}
	}
	return fresh, crossListed
}

// heldBack returns the replaced papers that are new, however long moderation held
// them. Ids are given out in the order of announcement, so theirs are above firstNew.
func (h *harvest) heldBack() []arxiv.Paper {
	if h.firstNew == "" {
		return nil
	}
	return slices.DeleteFunc(h.replaced, func(p arxiv.Paper) bool { return p.ID.Base < h.firstNew })
}

// explainedByVersion reports whether a new version is why the harvest lists p.
func (h *harvest) explainedByVersion(p arxiv.Paper) bool {
	return p.ID.Version > 1 && p.Updated.After(h.from.Add(-firstLookBack))
}

// mayBeCrossListed reports whether an old paper may just have joined the category
// or archive. stored is its record in the library, if it is there.
func (h *harvest) mayBeCrossListed(p arxiv.Paper, stored store.Record) bool {
	within := func(c string) bool { return c == h.category || strings.HasPrefix(c, h.category+".") }
	// A record that a sync or a search stored since then may already have the new category.
	predatesHarvest := !stored.Fetched.IsZero() && stored.Fetched.Before(h.covered.Add(day))
	switch {
	case len(stored.Categories) > 0 && !slices.ContainsFunc(stored.Categories, within):
		return true
	case predatesHarvest:
		return false
	}
	return !within(p.PrimaryCategory) && !h.explainedByVersion(p)
}
