package check

import (
	"cmp"
	"context"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/finding"
	"github.com/papersift/papersift/internal/store"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/internal/verify/cite"
)

// Verify is Verifier.Verify for one text, and also points out ids that the trail was never shown.
func (t Trail) Verify(ctx context.Context, text string) (verify.Result, error) {
	return t.VerifyWith(ctx, text, verify.Options{})
}

// VerifyWith is Verify with options.
func (t Trail) VerifyWith(ctx context.Context, text string, o verify.Options) (verify.Result, error) {
	d, err := readText(ctx, text)
	if err != nil {
		return verify.Result{}, err
	}
	v, _, err := t.verify(ctx, d, o)
	v.Notes = append(v.Notes, t.record(ctx, nil, toldOf(v.Citations))...)
	return v, err
}

func readText(ctx context.Context, text string) (cite.Document, error) {
	return cite.ReadText(ctx, "text", text)
}

// toldOf is what a model learns from being shown some judged citations.
func toldOf(citations []verify.Citation) (shown []store.Shown) {
	for _, c := range citations {
		if c.Suggested != nil {
			shown = append(shown, store.Shown{ID: c.Suggested.ID.String()})
		}
		if c.Status.Fails() && c.ID != "" {
			shown = append(shown, missingIDs([]string{c.ID})...)
		}
	}
	return shown
}

func unversioned(text string) string {
	id, _ := arxiv.ParseID(text)
	return strings.ToLower(cmp.Or(id.Base, text))
}

// verify also returns the ids, unversioned, that a tool has called missing or wrong.
func (t Trail) verify(ctx context.Context, d cite.Document, o verify.Options) (v verify.Result, refuted map[string]bool, err error) {
	v, err = t.checks.verifier.VerifyWith(ctx, []cite.Document{d}, o)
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
			c.Findings = append(c.Findings, finding.Finding{
				Code:    "unfetched",
				Level:   finding.Warning,
				Cited:   c.ID,
				Actual:  c.Record.Title,
				Message: "No search or fetch returned this id in this conversation; read it with arxiv_get before citing it.",
			})
		}
	}
	v.Recount()
	return v, refuted, err
}
