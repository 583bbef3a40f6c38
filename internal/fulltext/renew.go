package fulltext

import (
	"cmp"
	"context"
	"fmt"
	"time"
)

// settledRetry is how long arXiv's own word that a version has no sound HTML is believed. It converts papers anew.
const settledRetry = 7 * 24 * time.Hour

// edition rises when texts that were converted earlier can mislead. Before 1, formulas lacked brackets that they need.
const edition = 1

func (t *Text) isOutdated() bool { return t.Source == HTML && t.Edition < edition }

// isBest reports whether fetching again could give nothing better.
func (t *Text) isBest() bool { return t.Source == HTML && !t.isOutdated() }

// isFinal reports whether a stored text, which may be nil, is to be used as it is.
func (r *Reader) isFinal(stored *Text) bool {
	if stored == nil || r.config.Refresh {
		return false
	}
	wait := stored.RetryAt.Sub(r.now())
	return stored.isBest() || r.config.Offline || 0 < wait && wait <= settledRetry
}

// nextTry comes as soon as the pace allows after a passing failure, and ever later if that recurs.
func (r *Reader) nextTry(passing bool, retries int) time.Time {
	wait := settledRetry
	switch {
	case passing && retries == 0:
		wait = r.config.IntervalAt(r.config.PaperURL, crawlDelay)
	case passing:
		wait = min(time.Hour<<min(retries-1, 8), settledRetry)
	}
	return r.now().Add(wait)
}

// renew returns a newly fetched text if one can be had that is no worse, and else the stored one.
func (r *Reader) renew(ctx context.Context, stored *Text) (*Text, error) {
	p := stored.Paper
	text, html, err := r.fetchHTML(ctx, p)
	if text == nil && err == nil && (r.config.Refresh && stored.Source == PDF || html.partial != nil && stored.isOutdated()) {
		text, err = r.insteadOfHTML(ctx, p, html)
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if text != nil {
		r.movePlace(ctx, stored, text)
		return r.save(ctx, text), nil
	}
	if !stored.isBest() {
		stored.Retries++
		stored.RetryAt = r.nextTry(cmp.Or(err, html.doubt) != nil, stored.Retries)
		r.save(ctx, stored)
	}
	if r.config.Refresh {
		why := html.why
		if err != nil {
			why = err.Error()
		}
		stored.Notes = append(stored.Notes, fmt.Sprintf("This is the text that was fetched earlier: %s.", why))
	}
	return stored, nil
}

// movePlace keeps the user as far into a new text as they were into the old one.
func (r *Reader) movePlace(ctx context.Context, from, to *Text) {
	if place, _ := r.Place(ctx, from.Paper.ID); place > 0 {
		_ = r.SetPlace(ctx, from.Paper.ID, place*len(to.Passages)/max(len(from.Passages), 1)) // the old place is near enough
	}
}
