package core

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/pace"
)

const syncPrefix = "sync "

// syncPosition is where a category's harvest stands.
type syncPosition struct {
	From    time.Time `json:"from"`
	Token   string    `json:"token"`
	Started time.Time `json:"started"` // of the harvest that Token belongs to
}

// Sync harvests what changed in some categories or archives since their last
// sync, or since from. With none it takes those synced before.
func (s *Service) Sync(ctx context.Context, categories []string, from string, report func(Intake)) (Intake, error) {
	in := Intake{Problems: []string{}}
	var since time.Time
	var err error
	if from != "" {
		since, _, err = arxiv.ParseDate(from, s.now())
	}
	if since.After(s.now()) {
		return in, fault.Inputf("from (%s) is in the future: give a day that has come", since.Format(time.DateOnly))
	}
	if err == nil && len(categories) == 0 {
		if categories, err = s.store.Bookmarks(ctx, syncPrefix); err == nil && len(categories) == 0 {
			err = fault.Inputf("nothing has been synced yet: name a category or archive, as in papersift library sync cs.CL --from 2025")
		}
	}
	names := make([]string, len(categories))
	for i := 0; err == nil && i < len(names); i++ {
		// A set such as cs:cs:CL or physics:hep-th names a category too.
		parts := strings.Split(categories[i], ":")
		names[i], err = arxiv.ParseCategory(strings.Join(parts[min(1, len(parts)-1):], "."))
	}
	if err == nil && s.config.Offline {
		err = errOffline()
	}
	for i := 0; err == nil && i < len(names); i++ {
		err = s.syncCategory(pace.Patiently(pace.InBackground(ctx)), names[i], since, &in, report)
	}
	return in, err
}

func (s *Service) syncCategory(ctx context.Context, category string, since time.Time, in *Intake, report func(Intake)) error {
	var at syncPosition
	if err := s.store.Bookmark(ctx, syncPrefix+category, &at); err != nil {
		return err
	}
	if !since.IsZero() && !since.Equal(at.From) {
		at = syncPosition{From: since}
	}
	if at.From.After(s.now()) {
		return fault.Setupf("the last sync of %s is dated in the future, so the clock was or is wrong; say with --from where to go on", category)
	}
	in.Resumed = in.Resumed || at.Token != ""
	for seen, restarted := 0, false; ; {
		page, err := s.client.Harvest(ctx, category, at.From, at.Token)
		if errors.Is(err, arxiv.ErrTokenExpired) && !restarted {
			at.Token, seen, restarted = "", 0, true
			continue
		}
		if err != nil {
			return fmt.Errorf("syncing %s: %w; what was fetched is stored, and a rerun goes on from there", category, err)
		}
		if at.Token == "" {
			at.Started = cmp.Or(page.Date, s.now()) // arXiv's clock, since ours may be wrong
		}
		if at.Token = page.Token; at.Token == "" {
			at.From = at.Started.Add(-harvestOverlap)
		}
		added, err := s.store.AddBatch(ctx, page.Papers, syncPrefix+category, at)
		if err != nil {
			return err
		}
		in.count(len(page.Papers), added, page.Skipped)
		if seen, in.Fraction = seen+len(page.Papers), 0; page.Total > 0 && !in.Resumed {
			in.Fraction = min(float64(seen)/float64(page.Total), 1)
		}
		if report(*in); at.Token == "" {
			return nil
		}
	}
}
