package check

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/store"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/internal/verify/cite"
	"github.com/papersift/papersift/internal/verify/judge"
)

// Verify judges the references in an agent's text, and also points out ids that the trail was never shown.
// With all it asks the other catalogs too. It ends in about the given time, with the rest unchecked.
func (t Trail) Verify(ctx context.Context, text string, all bool, within time.Duration) (verify.Result, error) {
	deadline := time.Now().Add(within)
	d, err := readText(ctx, text)
	if err != nil {
		return verify.Result{}, err
	}
	v, _, err := t.verify(ctx, d, all, deadline)
	return v, err
}

// Told records that some judged citations were shown.
func (t Trail) Told(ctx context.Context, citations []verify.Citation) {
	var shown []store.Shown
	for _, c := range citations {
		if c.Suggested != nil {
			shown = append(shown, store.Shown{ID: c.Suggested.ID.String()})
		}
		if c.Status.Fails() {
			shown = append(shown, missingIDs([]string{nameOf(c)})...)
		}
	}
	t.record(ctx, nil, shown)
}

// nameOf is what a trail remembers a wrong citation by.
func nameOf(c verify.Citation) string { return cmp.Or(c.ID, words.Shorten(words.Clean(c.Label()), 80)) }

func readText(ctx context.Context, text string) (cite.Document, error) {
	return cite.ReadText(ctx, "text", text)
}

func unversioned(text string) string {
	id, _ := arxiv.ParseID(text)
	return strings.ToLower(cmp.Or(id.Base, text))
}

// verify also returns the ids, unversioned, that a tool has called missing or wrong.
// The user's notes on the citations are left out.
func (t Trail) verify(ctx context.Context, d cite.Document, all bool, deadline time.Time) (v verify.Result, refuted map[string]bool, err error) {
	o := verify.Options{All: all, OwnText: true, Within: max(time.Until(deadline), time.Nanosecond)}
	v, err = t.checks.verifier.VerifyWith(ctx, []cite.Document{d}, o)
	v.Detached = nil
	for i := range v.Citations {
		v.Citations[i].Note = ""
	}
	if err != nil || t.name == "" {
		return v, nil, err
	}
	earlier, err := t.checks.store.TrailIDs(ctx, t.name)
	shown, refuted := map[string]bool{}, map[string]bool{}
	for _, seen := range earlier {
		id, _ := arxiv.ParseID(seen.ID)
		if seen.Missing {
			refuted[unversioned(seen.ID)] = true
		} else {
			shown[id.Base] = true
		}
	}
	for i := range v.Citations {
		if c := &v.Citations[i]; c.ID != "" && c.Record != nil && !shown[c.Record.ID.Base] {
			c.Findings = append(c.Findings, judge.Finding{
				Code:    "unfetched",
				Level:   judge.Warning,
				Cited:   c.ID,
				Actual:  c.Record.Title,
				Message: "No search or fetch returned this id in this conversation; read it with arxiv_get before citing it.",
			})
		}
	}
	v.Recount()
	return v, refuted, err
}
