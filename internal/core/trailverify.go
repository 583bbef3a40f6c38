package core

import (
	"cmp"
	"context"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/cite"
	"github.com/papersift/papersift/internal/judge"
	"github.com/papersift/papersift/internal/store"
)

// Verify is Service.Verify for one text, and also points out ids that the trail was never shown.
func (t Trail) Verify(ctx context.Context, text string) (Verification, error) {
	d, err := readText(ctx, text)
	if err != nil {
		return Verification{}, err
	}
	v, _, err := t.verify(ctx, d)
	v.Notes = append(v.Notes, t.record(ctx, nil, toldOf(v.Citations))...)
	return v, err
}

func readText(ctx context.Context, text string) (cite.Document, error) {
	return cite.ReadBytes(ctx, "text", []byte(" "+text)) // the space keeps it from being taken for a PDF
}

// toldOf is what a model learns from being shown some judged citations.
func toldOf(citations []Citation) (sightings []store.Sighting) {
	for _, c := range citations {
		if c.Suggested != nil {
			sightings = append(sightings, store.Sighting{ID: c.Suggested.ID.String()})
		}
		if c.Status.Fails() {
			sightings = append(sightings, missingIDs([]string{c.ID})...)
		}
	}
	return sightings
}

func unversioned(text string) string {
	id, _ := arxiv.ParseID(text)
	return strings.ToLower(cmp.Or(id.Base, text))
}

// verify also returns the ids, unversioned, that a tool has called missing or wrong.
func (t Trail) verify(ctx context.Context, d cite.Document) (v Verification, refuted map[string]bool, err error) {
	if v, err = t.service.Verify(ctx, []cite.Document{d}); err != nil || t.name == "" {
		return v, nil, err
	}
	sightings, err := t.service.store.TrailIDs(ctx, t.name)
	shown, refuted := map[string]bool{}, map[string]bool{}
	for _, seen := range sightings {
		id, _ := arxiv.ParseID(seen.ID)
		if seen.Missing {
			refuted[unversioned(seen.ID)] = true
		} else {
			shown[id.Base] = true
		}
	}
	for i := range v.Citations {
		if c := &v.Citations[i]; c.Record != nil && !shown[c.Record.ID.Base] {
			if c.Severity() == Sound {
				v.Summary.Warnings++
			}
			c.Findings = append(c.Findings, judge.Finding{
				Code: "unfetched", Level: judge.Warning, Cited: c.ID, Actual: c.Record.Title,
				Message: "No search or fetch returned this id in this conversation; read it with arxiv_get before citing it.",
			})
		}
	}
	return v, refuted, err
}
