package library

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

// HarvestOverlap is how far back a harvest reaches before its start, since an OAI-PMH answer can be days old.
const HarvestOverlap = 3 * 24 * time.Hour

const syncPrefix = "sync "

// syncPosition is where a category's harvest stands. It is stored as JSON.
type syncPosition struct {
	From    time.Time `json:"from"`
	Token   string    `json:"token"`
	Started time.Time `json:"started"` // of the harvest that Token belongs to
}

// Sync harvests what changed in some categories or archives since their last
// sync, or since from. With none it takes those synced before.
func (l *Library) Sync(ctx context.Context, categories []string, from string, report func(Intake)) (Intake, error) {
	in := Intake{Problems: []string{}}
	since, err := l.syncStart(from)
	if err != nil {
		return in, err
	}
	categories, err = l.syncCategories(ctx, categories)
	if err != nil {
		return in, err
	}
	if l.config.Offline {
		return in, ErrOffline
	}
	ctx = pace.Patiently(pace.InBackground(ctx))
	for _, category := range categories {
		if err := l.syncCategory(ctx, category, since, &in, report); err != nil {
			return in, err
		}
	}
	return in, nil
}

func (l *Library) syncStart(from string) (time.Time, error) {
	if from == "" {
		return time.Time{}, nil
	}
	since, _, err := arxiv.ParseDate(from, l.now())
	if since.After(l.now()) {
		err = fault.Inputf("from (%s) is in the future: give a day that has come", since.Format(time.DateOnly))
	}
	return since, err
}

func (l *Library) syncCategories(ctx context.Context, given []string) (names []string, err error) {
	if len(given) == 0 {
		given, err = l.store.Bookmarks(ctx, syncPrefix)
		if err != nil {
			return nil, err
		}
	}
	if len(given) == 0 {
		return nil, fault.Inputf("nothing has been synced yet: name a category or archive, as in papersift library sync cs.CL --from 2025")
	}
	for _, text := range given {
		// A set such as cs:cs:CL or physics:hep-th names a category after its group.
		if _, category, isSet := strings.Cut(text, ":"); isSet {
			text = strings.ReplaceAll(category, ":", ".")
		}
		name, err := arxiv.ParseCategory(text)
		if err != nil {
			return nil, err
		}
		names = append(names, name)
	}
	return names, nil
}

func (l *Library) syncCategory(ctx context.Context, category string, since time.Time, in *Intake, report func(Intake)) error {
	var at syncPosition
	if err := l.store.Bookmark(ctx, syncPrefix+category, &at); err != nil {
		return err
	}
	if !since.IsZero() && !since.Equal(at.From) {
		at = syncPosition{From: since}
	}
	if at.From.After(l.now()) {
		return fault.Setupf("the last sync of %s is dated in the future, so the clock was or is wrong; say with --from where to go on", category)
	}
	in.Resumed = in.Resumed || at.Token != ""
	seen, restarted := 0, false
	for {
		page, err := l.client.Harvest(ctx, category, at.From, at.Token)
		if errors.Is(err, arxiv.ErrTokenExpired) && !restarted {
			at.Token = ""
			seen = 0
			restarted = true
			continue
		}
		if err != nil {
			return fmt.Errorf("syncing %s: %w; what was fetched is stored, and a rerun goes on from there", category, err)
		}
		at = at.after(page, l.now())
		added, err := l.store.AddBatch(ctx, page.Papers, syncPrefix+category, at)
		if err != nil {
			return err
		}
		in.count(len(page.Papers), added, page.Skipped)
		seen += len(page.Papers)
		in.Fraction = 0
		if page.Total > 0 && !in.Resumed {
			in.Fraction = min(float64(seen)/float64(page.Total), 1)
		}
		report(*in)
		if at.Token == "" {
			return nil
		}
	}
}

// after is the position once a page is stored. After the last page it is where the next sync starts.
func (at syncPosition) after(page arxiv.HarvestPage, now time.Time) syncPosition {
	if page.Empty() {
		return at
	}
	if at.Token == "" {
		at.Started = cmp.Or(page.Date, now) // arXiv's clock, since ours may be wrong
	}
	at.Token = page.Token
	if at.Token == "" {
		at.From = at.Started.Add(-HarvestOverlap)
	}
	return at
}
