package core

import (
	"cmp"
	"context"
	"fmt"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/cite"
	"github.com/papersift/papersift/internal/judge"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/words"
)

func (v *verifier) result(ctx context.Context, documents []cite.Document) (Verification, error) {
	r := Verification{Citations: []Citation{}, NotChecked: []UncheckedEntry{}, URLs: []CitedURL{}, Unsourced: []Place{}, Notes: []string{}, Documents: documents}
	var records []arxiv.Paper
	ids := map[string]bool{}
	for _, q := range v.inquiries {
		c := Citation{
			Place: Place{q.document.Name, q.ref.Line}, ID: cmp.Or(q.ref.ID.String(), q.ref.Written), Status: q.verdict.Status,
			Reason: q.verdict.Reason, Source: q.source, Cited: q.verdict.Cited, Findings: q.verdict.Findings, Reference: q.ref, Fixes: q.verdict.Fixes,
		}
		for _, record := range []*arxiv.Paper{q.evidence.Latest, q.verdict.Suggestion} {
			if record != nil {
				records = append(records, *record)
			}
		}
		c.Key = c.key()
		r.Citations = append(r.Citations, c)
		r.Summary.count(c)
		ids[cmp.Or(q.ref.ID.Base, c.ID)] = true
	}
	r.Summary.IDs = len(ids)
	papers, err := v.store.WithMarks(ctx, records)
	if err != nil {
		return r, err
	}
	next := func() (*paper.Paper, *paper.View) {
		p := &papers[0]
		papers = papers[1:]
		return p, new(p.View())
	}
	fromLibrary := 0
	for i, q := range v.inquiries {
		c := &r.Citations[i]
		if q.evidence.Latest != nil {
			c.Record, c.Paper = next()
		}
		if q.verdict.Suggestion != nil {
			c.Suggested, c.Suggestion = next()
		}
		if c.Source == FromLibrary {
			fromLibrary++
		}
	}
	for _, d := range documents {
		v.addUnchecked(&r, d)
	}
	if v.outage != nil {
		r.Notes = append(r.Notes, fmt.Sprintf("Not everything could be asked of arXiv: %v. A rerun asks only for what is missing.", v.outage))
	}
	if fromLibrary > 0 {
		r.Notes = append(r.Notes, words.Count(fromLibrary, "citation")+" had only the local library's record to go by, which may be out of date.")
	}
	r.Notes = append(r.Notes, v.notes...)
	v.weighSources(&r)
	return r, v.LoadDecisions(ctx, r.Citations)
}

// addUnchecked records what a document holds besides arXiv citations.
func (v *verifier) addUnchecked(r *Verification, d cite.Document) {
	for _, ref := range d.WithoutID {
		entry := UncheckedEntry{Place: Place{d.Name, ref.Line}}
		if len(ref.Titles) > 0 {
			entry.Title = ref.Titles[0].Text
		}
		if found := v.titled[judge.TitleKey(entry.Title)]; len(found) > 0 {
			entry.Suggestion = new(paper.Paper{Paper: found[0]}.View())
		}
		r.NotChecked = append(r.NotChecked, entry)
	}
	for _, link := range d.Links {
		r.URLs = append(r.URLs, CitedURL{Place: Place{d.Name, link.Line}, URL: link.URL})
	}
	if d.Unread {
		r.Summary.Unread++
	}
	r.Summary.NotChecked += len(d.WithoutID)
	for _, line := range d.Unsourced {
		r.Unsourced = append(r.Unsourced, Place{d.Name, line})
	}
	r.UnsourcedParagraphs = len(r.Unsourced)
	r.Notes = append(r.Notes, d.Problems...)
}
