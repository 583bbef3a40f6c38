// Package verify checks the citations in documents against arXiv's records.
//
// Package cite finds each citation and what it claims. The ids are looked up in
// batches, and package judge compares each citation with its record. One that
// looks wrong is judged again with a current record and the earlier versions,
// and its title is searched for, to find the paper that was meant. Other links
// are rated by package sources, and the user's own decisions are attached.
package verify

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/finding"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/store"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify/cite"
	"github.com/papersift/papersift/internal/verify/judge"
)

const (
	maxCitations = 100_000
	// Of a paper with more versions than twice this, the first and last ones are checked.
	versionsEachEnd = 8
)

// Verifier is safe for concurrent use.
type Verifier struct {
	config  config.Config
	library *library.Library
	store   *store.Store
	now     func() time.Time
}

// New makes no request.
func New(cfg config.Config, l *library.Library, s *store.Store, now func() time.Time) *Verifier {
	return &Verifier{config: cfg, library: l, store: s, now: now}
}

// item is one citation on its way to a verdict.
type item struct {
	document *cite.Document
	ref      *cite.Reference
	facts    judge.Facts
	source   library.Source
	verdict  judge.Verdict
}

// run is one verification. It gathers facts in rounds, each batched over all the citations that need it.
type run struct {
	*Verifier
	documents []cite.Document
	items     []*item
	titled    map[string][]arxiv.Paper
	outage    error // once set, arXiv is not asked again
	notes     []string
}

// Verify judges every arXiv citation in the documents. When arXiv cannot
// answer, the citations concerned are unchecked; that is no error.
func (v *Verifier) Verify(ctx context.Context, documents []cite.Document) (Result, error) {
	r := run{Verifier: v, documents: documents, titled: map[string][]arxiv.Paper{}}
	for i := range documents {
		d := &documents[i]
		facts := judge.Facts{Titled: r.titled, TitleForms: map[string]bool{}}
		for j := range d.References {
			r.items = append(r.items, &item{document: d, ref: &d.References[j], facts: facts})
		}
	}
	if len(r.items) > maxCitations {
		return Result{}, fault.Inputf("%s are over the limit of %s: verify them in parts",
			words.Count(len(r.items), "citation"), words.Number(maxCitations))
	}
	if err := r.lookUp(ctx); err != nil {
		return Result{}, err
	}
	r.learnTitleForms()
	// A title search can turn a doubtful label into a mismatch, which then wants earlier versions too.
	for _, round := range []func(context.Context) error{r.recheck, r.searchTitles, r.recheck} {
		if err := round(ctx); err != nil {
			return Result{}, err
		}
	}
	return r.result(ctx)
}

func (r *run) judge(it *item) { it.verdict = judge.Judge(*it.ref, it.facts, r.now()) }

func (r *run) resolve(ctx context.Context, stage string, ids []arxiv.ID, current bool) (library.Resolution, error) {
	known, err := r.library.Resolve(ctx, stage, ids, library.ResolveOptions{Current: current, Outage: r.outage})
	r.outage = cmp.Or(r.outage, known.Outage)
	if len(r.notes) == 0 {
		r.notes = known.Notes
	}
	return known, err
}

// lookUp gets the latest version of every cited paper, which is all that a sound citation needs.
func (r *run) lookUp(ctx context.Context) error {
	var ids []arxiv.ID
	for _, it := range r.items {
		if it.ref.Fault == "" && !paper.InFuture(it.ref.ID, r.now()) {
			ids = append(ids, it.ref.ID.Latest())
		}
	}
	known, err := r.resolve(ctx, "looking up ids", ids, false)
	if err != nil {
		return err
	}
	for _, it := range r.items {
		it.takeLatest(known)
		r.judge(it)
	}
	return ctx.Err()
}

func (it *item) takeLatest(known library.Resolution) {
	id := it.ref.ID.Latest()
	it.facts.Absent = known.Absent[id]
	record, found := known.Found[id]
	if found {
		it.facts.Latest = &record.Paper
		it.source = record.Source
	}
	confirmed := found && record.Source != library.FromLibrary
	switch {
	case confirmed, it.facts.Absent:
		it.facts.Doubt = ""
	case known.Outage != nil:
		it.facts.Doubt = known.Outage.Error()
	default:
		it.facts.Doubt = "arXiv's index does not list it now"
	}
}

// A document gives its titles in a form, such as a link's text, if enough of
// them were confirmed in that form, and they are a fair share of the text in it.
const (
	leastConfirmed      = 3
	offeredPerConfirmed = 3
	leastTitleWords     = 3
)

// learnTitleForms notices where a document puts its titles, from the citations
// that were confirmed, so that other text in that place is held to be a title too.
func (r *run) learnTitleForms() {
	type slot struct {
		document *cite.Document
		form     string
	}
	confirmed, offered := map[slot]int{}, map[slot]int{}
	for _, it := range r.items {
		confirmed[slot{it.document, it.verdict.TitleForm}]++
		seen := map[string]bool{}
		for _, title := range it.ref.Titles {
			if !seen[title.Form] && it.facts.Latest != nil && len(words.Split(title.Text)) >= leastTitleWords {
				offered[slot{it.document, title.Form}]++
				seen[title.Form] = true
			}
		}
	}
	for _, it := range r.items {
		for _, title := range it.ref.Titles {
			at := slot{it.document, title.Form}
			holdsTitles := confirmed[at] >= leastConfirmed && offeredPerConfirmed*confirmed[at] >= offered[at]
			if holdsTitles && it.verdict.Status != finding.Verified {
				it.facts.TitleForms[title.Form] = true
				r.judge(it)
				break
			}
		}
	}
}

// recheck judges each citation that looks wrong again, with the record as of
// arXiv's last announcement and the paper's earlier versions.
func (r *run) recheck(ctx context.Context) error {
	var suspect []*item
	var latestIDs, versionIDs []arxiv.ID
	for _, it := range r.items {
		looksWrong := it.verdict.WantsEarlier || it.verdict.Status == finding.Mismatch
		if looksWrong && it.facts.Earlier == nil {
			suspect = append(suspect, it)
			latestIDs = append(latestIDs, it.ref.ID.Latest())
		}
	}
	if len(suspect) == 0 {
		return nil
	}
	latest, err := r.resolve(ctx, "refreshing records", latestIDs, true)
	if err != nil {
		return err
	}
	for _, it := range suspect {
		if it.source != library.FromArxiv {
			it.takeLatest(latest)
		}
		versionIDs = append(versionIDs, it.otherVersions()...)
	}
	versions, err := r.resolve(ctx, "checking earlier versions", versionIDs, false)
	if err != nil {
		return err
	}
	for _, it := range suspect {
		it.takeVersions(versions)
		r.judge(it)
	}
	return nil
}

func (it *item) takeVersions(known library.Resolution) {
	it.facts.Earlier = []arxiv.Paper{}
	for _, id := range it.otherVersions() {
		record, found := known.Found[id]
		switch {
		case found && id.Version > it.facts.Latest.ID.Version:
			it.facts.Latest = &record.Paper
		case found:
			it.facts.Earlier = append(it.facts.Earlier, record.Paper)
		case !known.Absent[id] && it.facts.Doubt == "":
			it.facts.Doubt = fmt.Sprintf("its other versions could not be fetched (%v)", known.Outage)
		}
	}
}

func (it *item) otherVersions() []arxiv.ID {
	var ids []arxiv.ID
	latest := it.facts.Latest.ID
	if it.ref.ID.Version > latest.Version { // it may be newer than the record
		ids = append(ids, it.ref.ID)
	}
	if !it.verdict.WantsEarlier {
		return ids
	}
	for version := latest.Version - 1; version > 0; version-- {
		nearAnEnd := version <= versionsEachEnd || version >= latest.Version-versionsEachEnd
		if nearAnEnd || version == it.ref.ID.Version {
			ids = append(ids, arxiv.ID{Base: latest.Base, Version: version})
		}
	}
	return ids
}
