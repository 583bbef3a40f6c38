package verify

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/finding"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/names"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify/cite"
	"github.com/papersift/papersift/internal/verify/judge"
	"github.com/papersift/papersift/internal/work"
)

// result empties items as it goes, to free them. Each of the last steps may add findings.
func (r *run) result(ctx context.Context, items []*item, last ...func(context.Context, *Result) error) (Result, error) {
	v := Result{Documents: r.documents, All: r.all, CatalogOutage: r.catalogOutage}
	fromLibrary := 0
	v.Citations = slices.Grow(v.Citations, len(items))
	for i, it := range items {
		items[i] = nil
		v.Citations = append(v.Citations, it.citation())
		if it.source == library.FromLibrary {
			fromLibrary++
		}
	}
	for _, step := range last {
		if err := step(ctx, &v); err != nil {
			return v, err
		}
	}
	for citations := range slices.Chunk(v.Citations, itemsAtOnce) {
		if err := r.addMarks(ctx, citations); err != nil {
			return v, err
		}
	}
	for _, d := range r.documents {
		r.addUnchecked(&v, d)
	}
	v.Recount()
	if r.outage != nil {
		v.Notes = append(v.Notes, fmt.Sprintf("Not everything could be asked of arXiv: %v. A rerun asks only for what is missing.", r.outage))
	}
	if fromLibrary > 0 {
		v.Notes = append(v.Notes, words.Count(fromLibrary, "citation")+" had only the local library's record to go by, which may be out of date.")
	}
	v.Notes = slices.Concat(v.Notes, r.notes, r.unreadNotes())
	r.rateLinks(&v)
	if err := r.adoptOlderKeys(ctx, v.Citations); err != nil {
		return v, err
	}
	return v, r.LoadDecisions(ctx, v.Citations)
}

func (it *item) citation() Citation {
	c := Citation{
		Place:     placeIn(it.document, it.ref.Place),
		ID:        cmp.Or(it.ref.ID.String(), it.ref.Written),
		Status:    it.verdict.Status,
		Reason:    it.verdict.Reason,
		Source:    it.source,
		Cited:     it.verdict.Cited,
		Findings:  it.verdict.Findings,
		Record:    unmarked(it.facts.Latest),
		Suggested: unmarked(it.verdict.Suggestion),
		Work:      it.verdict.Work,
		DOI:       it.ref.DOI,
		Confirmed: it.verdict.Confirmed,
		Reference: it.ref,
		Fixes:     it.verdict.Fixes,
	}
	if c.ID == "" {
		c.Record = unmarked(it.verdict.Preprint)
	}
	if it.brief {
		c.Record.Brief = true
	}
	c.Key, c.Claims = c.key(), claimsOf(c)
	return c
}

func unmarked(record *work.Work) *paper.Paper {
	if record == nil || record.Arxiv == nil {
		return nil
	}
	return &paper.Paper{Paper: *record.Arxiv}
}

// addMarks reads the marks of every citation's papers in one query.
func (r *run) addMarks(ctx context.Context, citations []Citation) error {
	var papers []*paper.Paper
	var records []arxiv.Paper
	for _, c := range citations {
		for _, p := range []*paper.Paper{c.Record, c.Suggested} {
			if p != nil {
				papers = append(papers, p)
				records = append(records, p.Paper)
			}
		}
	}
	marked, err := r.store.WithMarks(ctx, records)
	for i, p := range marked {
		p.Brief = papers[i].Brief
		*papers[i] = p
	}
	return err
}

// addUnchecked records what a document holds besides arXiv citations.
func (r *run) addUnchecked(v *Result, d cite.Document) {
	for _, ref := range d.WithoutID {
		entry := UncheckedEntry{Place: placeIn(&d, ref.Place), Reason: leftAlone(ref), Text: ref.Passage}
		if entry.Reason == "" && r.all {
			continue
		}
		if v.Summary.NotChecked++; entry.Reason == "" {
			v.Summary.Checkable++
			entry.Reason, entry.Checkable = "it has no arXiv id", true
		}
		if len(ref.Titles) > 0 {
			entry.Title = ref.Titles[0].Text
		}
		if found := r.titled[judge.TitleKey(entry.Title)]; len(found) > 0 && !names.Compare(ref.Authors, found[0].Authors).MostlyWrong() {
			entry.Suggested = unmarked(&found[0])
		}
		v.NotChecked = append(v.NotChecked, entry)
	}
	for _, key := range d.Dangling {
		v.Dangling = append(v.Dangling, danglingProblem(&d, key))
	}
	for _, link := range d.Links {
		v.URLs = append(v.URLs, CitedURL{Place: placeIn(&d, link.Place), URL: link.URL})
	}
	for _, line := range d.Unsourced {
		v.Unsourced = append(v.Unsourced, Place{File: d.Name, Line: line})
	}
	if d.Unread {
		v.Summary.Unread++
	}
	v.Notes = append(v.Notes, d.Problems...)
	if len(d.Skipped) > 0 {
		v.Skipped = append(v.Skipped, d.Skipped...)
		v.Notes = append(v.Notes, "Not read, being of other kinds or a PDF beside its source: "+cite.NameSome(d.Skipped)+".")
	}
}

func danglingProblem(d *cite.Document, key cite.Dangling) Problem {
	message := key.Key + " is cited, and has no entry."
	if key.Nearest != "" {
		message += " The nearest key is " + key.Nearest + "."
	}
	return Problem{
		Finding: finding.Finding{
			Code:    "key",
			Level:   finding.Warning,
			Message: message,
			Cited:   key.Sentence,
			File:    d.Name,
			Line:    key.Line,
		},
		Places: []Place{placeIn(d, key.Place)},
	}
}
