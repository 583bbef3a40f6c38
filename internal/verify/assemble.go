package verify

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/names"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify/cite"
	"github.com/papersift/papersift/internal/verify/judge"
)

// draft builds the result from the items as they are now, without I/O. An item that still waits for an answer is
// unchecked, with pending as the reason.
func (r *run) draft(pending string) Result {
	v := Result{Documents: r.documents, All: r.All, CatalogOutage: r.catalogOutage, CatalogsMissing: r.catalogsMissing}
	fromLibrary, source := 0, sourceOf(r.documents)
	v.Citations = make([]Citation, 0, len(r.items)+len(r.withoutID))
	for _, it := range r.inOrder() {
		c := r.provisional(it, pending).citation(source)
		r.addTitleSearch(&c, it)
		v.Citations = append(v.Citations, c)
		if len(it.ref.Claims) >= cite.MaxClaims {
			v.Notes = append(v.Notes, fmt.Sprintf("Of the sentences that cite the entry at %s, only the first %d were read; verify the text in parts.",
				placeIn(it.document, it.ref.Place).Where(), cite.MaxClaims))
		}
		if it.source == library.FromLibrary {
			fromLibrary++
		}
	}
	for _, d := range r.documents {
		r.addUnchecked(&v, d)
	}
	if fromLibrary > 0 {
		v.Notes = append(v.Notes, words.Count(fromLibrary, "citation")+" had only a cached record to go by, which may be out of date.")
	}
	return v
}

// inOrder returns the items sorted by document and line.
func (r *run) inOrder() []*item {
	if len(r.withoutID) == 0 {
		return r.items
	}
	order := map[*cite.Document]int{}
	for i := range r.documents {
		order[&r.documents[i]] = i
	}
	items := slices.Concat(r.items, r.withoutID)
	slices.SortStableFunc(items, func(a, b *item) int { return cmp.Or(order[a.document]-order[b.document], a.ref.Line-b.ref.Line) })
	return items
}

// provisional returns the item or, if a later round could change its verdict, an unchecked copy.
func (r *run) provisional(it *item, pending string) *item {
	awaitsArxiv := it.ref.Written != "" && it.verdict.Status == "" || it.awaitsRecheck() && !r.askedCatalogs
	awaitsCatalogs := r.All && !r.askedCatalogs && (it.ref.Written == "" || it.ref.Venue != "" || it.ref.DOI != "")
	if !awaitsArxiv && !awaitsCatalogs {
		return it
	}
	open := *it
	if awaitsArxiv {
		open.facts.Doubt = pending
	}
	if awaitsCatalogs {
		open.facts.Listing = &judge.Listing{Gap: pending}
	}
	r.judge(&open)
	return &open
}

// complete is the last step of a run. It asks services only until ctx ends, and then goes on without them.
func (r *run) complete(ctx context.Context, v *Result) error {
	if err := r.addLocal(ctx, v); err != nil {
		return err
	}
	if err := r.weighByModels(ctx, v); err != nil {
		return err
	}
	if err := r.loadReviews(context.WithoutCancel(ctx), v); err != nil {
		return err
	}
	if r.outage != nil {
		v.Notes = append(v.Notes, fmt.Sprintf("Not everything could be asked of arXiv: %v. A rerun asks only for what is missing.", r.outage))
	}
	v.Notes = slices.Concat(v.Notes, r.notes, r.unreadNotes())
	return r.settleDecisions(context.WithoutCancel(ctx), v)
}

// addLocal adds what the library can tell: the claims' evidence, and the marks.
func (r *run) addLocal(ctx context.Context, v *Result) error {
	if err := r.weighClaims(ctx, v); err != nil {
		return err
	}
	ctx = context.WithoutCancel(ctx)
	for citations := range slices.Chunk(v.Citations, itemsAtOnce) {
		if err := r.addMarks(ctx, citations); err != nil {
			return err
		}
	}
	r.rateLinks(v)
	return nil
}

func (it *item) citation(source string) Citation {
	c := Citation{
		Place:     placeIn(it.document, it.ref.Place),
		ID:        cmp.Or(it.ref.ID.String(), it.ref.Written),
		Status:    it.verdict.Status,
		Reason:    it.verdict.Reason,
		Source:    it.source,
		Cited:     it.verdict.Cited,
		Findings:  slices.Clone(it.verdict.Findings),
		Record:    unmarked(it.facts.Latest),
		Suggested: unmarked(it.verdict.Suggestion),
		Work:      it.verdict.Work,
		DOI:       it.ref.DOI,
		Confirmed: it.verdict.Confirmed,
		Reference: it.ref,
		Fixes:     it.verdict.Fixes,
		published: it.verdict.Published,
		path:      it.document.Path,
		source:    source,

		RetractionUnknown: it.retractionUnknown,
	}
	if c.ID == "" {
		c.Record = unmarked(it.verdict.Preprint)
	}
	if it.brief {
		c.Record.Brief = true
	}
	c.Key, c.Claims = c.Fingerprint(), claimsOf(c)
	return c
}

func unmarked(record *paper.Work) *paper.Paper {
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
		p.Files = nil // a report may be shared
		p.Brief = papers[i].Brief
		*papers[i] = p
	}
	return err
}

// addUnchecked records what a document holds besides arXiv citations.
func (r *run) addUnchecked(v *Result, d cite.Document) {
	for _, ref := range d.WithoutID {
		entry := UncheckedEntry{Place: placeIn(&d, ref.Place), Reason: skipReason(ref), Title: judge.TitleToFind(ref), Text: ref.Passage}
		if entry.Reason == "" && r.All {
			continue
		}
		if v.Summary.NotChecked++; entry.Reason == "" {
			v.Summary.Checkable++
			entry.Reason, entry.Checkable = "it has no arXiv id", true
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
		v.Notes = append(v.Notes, "Not read, being of other kinds or a PDF beside its source: "+cite.NameFiles(d.Skipped)+".")
	}
}

func danglingProblem(d *cite.Document, key cite.Dangling) Problem {
	message := key.Key + " is cited, and has no entry."
	if key.Nearest != "" {
		message += " The nearest key is " + key.Nearest + "."
	}
	return Problem{
		Finding: judge.Finding{
			Code:    "key",
			Level:   judge.Warning,
			Message: message,
			Cited:   key.Sentence,
			File:    d.Name,
			Line:    key.Line,
		},
		Places: []Place{placeIn(d, key.Place)},
	}
}
