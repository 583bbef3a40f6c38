// Package verify checks the citations in documents against arXiv's records.
//
// Package cite finds each citation and what it claims. The ids are looked up in
// batches, and package judge compares each citation with its record. One that
// looks wrong is judged again with a current record and the earlier versions,
// and its title is searched for, to find the paper that was meant. On request, other
// catalogs are asked about venues and about references with no id. Package claim then holds
// each citing sentence against its paper. Other links are rated by package sources,
// and the user's own decisions are attached.
package verify

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/catalog"
	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/finding"
	"github.com/papersift/papersift/internal/fulltext"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/store"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify/cite"
	"github.com/papersift/papersift/internal/verify/judge"
	"github.com/papersift/papersift/internal/work"
)

const (
	// itemsAtOnce bounds the copies of records that are in memory together.
	itemsAtOnce = 10_000
	// Of a paper with more versions than twice this, the first and last ones are checked.
	versionsEachEnd = 8
)

// Verifier is safe for concurrent use.
type Verifier struct {
	config   config.Config
	library  *library.Library
	catalogs *catalog.Catalogs
	bodies   *fulltext.Reader
	store    *store.Store
	now      func() time.Time
}

// New makes no request.
func New(cfg config.Config, l *library.Library, c *catalog.Catalogs, b *fulltext.Reader, s *store.Store, now func() time.Time) *Verifier {
	return &Verifier{config: cfg, library: l, catalogs: c, bodies: b, store: s, now: now}
}

// Files reads documents as the configuration allows.
func Files(cfg config.Config) cite.Files { return cite.Files{Cache: cfg.PDFCache()} }

// item is one citation on its way to a verdict.
type item struct {
	document *cite.Document
	ref      *cite.Reference
	facts    judge.Facts
	forms    *judge.Forms
	source   library.Source
	verdict  judge.Verdict
	brief    bool
}

// run is one verification. It gathers facts in rounds, each batched over all the citations that need it.
type run struct {
	*Verifier
	documents []cite.Document
	items     []*item
	titled    map[string][]work.Work
	outage    error // once set, arXiv is not asked again
	notes     []string
	unread    map[string][]string // the ids whose bodies could not be read, by cause
	all       bool                // references with no arXiv id are items too
	fullText  bool
	brief     bool // nothing will read the abstract of a sound citation

	catalogOutage, bodyOutage error
}

func newRun(v *Verifier, documents []cite.Document) *run {
	return &run{Verifier: v, documents: documents, titled: map[string][]work.Work{}, unread: map[string][]string{}}
}

// Options widen a verification.
type Options struct {
	// All also checks, against other catalogs, venues and the references that have no arXiv id.
	All bool
	// SoFar is then given the result each time that one answers, from any goroutine.
	SoFar func(Result)
	// FullText fetches the body of each paper whose abstract lacks a quotation, a figure or a name.
	FullText bool
	// Brief lets a very long bibliography keep only the opening of a sound citation's abstract. Its Record says so.
	Brief bool
}

// Verify judges every arXiv citation in the documents. When arXiv cannot
// answer, the citations concerned are unchecked; that is no error.
func (v *Verifier) Verify(ctx context.Context, documents []cite.Document) (Result, error) {
	return v.VerifyWith(ctx, documents, Options{})
}

// VerifyWith is Verify with options. A catalog that cannot answer is no error either.
func (v *Verifier) VerifyWith(ctx context.Context, documents []cite.Document, o Options) (Result, error) {
	r := newRun(v, documents)
	r.all, r.fullText = o.All, o.FullText
	cite.Attach(documents)
	for i := range documents {
		d := &documents[i]
		facts, forms := judge.Facts{Titled: r.titled}, judge.NewForms()
		for j := range d.References {
			r.items = append(r.items, &item{document: d, ref: &d.References[j], facts: facts, forms: forms})
		}
	}
	if len(r.items) > document.MaxIDs {
		return Result{}, fault.Inputf("%s are over the limit of %s: verify them in parts",
			words.Count(len(r.items), "citation"), words.Number(document.MaxIDs))
	}
	r.brief = o.Brief && !slices.ContainsFunc(r.items, func(it *item) bool { return len(it.ref.Claims) > 0 })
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
	if o.All {
		if err := r.askCatalogs(ctx, o.SoFar); err != nil {
			return Result{}, err
		}
	}
	return r.result(ctx, r.items, r.weighClaims)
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
	for items := range slices.Chunk(r.items, itemsAtOnce) {
		var ids []arxiv.ID
		for _, it := range items {
			if it.ref.Fault == "" && !paper.InFuture(it.ref.ID, r.now()) {
				ids = append(ids, it.ref.ID.Latest())
			}
		}
		known, err := r.resolve(ctx, "looking up ids", ids, false)
		if err != nil {
			return err
		}
		judges := newWorkers(runtime.GOMAXPROCS(0))
		for _, it := range items {
			if ctx.Err() == nil {
				it.takeLatest(known)
				judges.start(func() { r.judge(it) })
			}
		}
		judges.wait()
		if ctx.Err() != nil {
			return ctx.Err()
		}
		for _, it := range items {
			if it.facts.Latest != nil {
				it.forms.Learn(it.ref, it.verdict)
			}
			if len(r.items) > itemsAtOnce && !r.all && it.verdict.Status == finding.Verified && len(it.verdict.Findings) == 0 {
				isStored := len(known.Notes) == 0
				it.lighten(r.brief && isStored)
			}
		}
	}
	return nil
}

// lighten frees what a sound citation no longer needs.
func (it *item) lighten(brief bool) {
	it.ref.DropClues()
	it.brief = brief
	if brief {
		record := it.facts.Latest.Arxiv
		record.Abstract = paper.Opening(record.Abstract)
		*it.facts.Latest = work.OfArxiv(record)
	}
}

func (it *item) takeLatest(known library.Resolution) {
	id := it.ref.ID.Latest()
	it.facts.Absent = known.Absent[id]
	record, found := known.Found[id]
	if found {
		it.facts.Latest = new(work.OfArxiv(&record.Paper))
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

// learnTitleForms judges again the citations that have other words where their document puts its titles.
func (r *run) learnTitleForms() {
	for _, it := range r.items {
		it.facts.Forms = it.forms
		inPlace := func(t cite.Title) bool { return it.forms.HoldsTitles(t.Form) }
		if it.verdict.Status != finding.Verified && slices.ContainsFunc(it.ref.Titles, inPlace) {
			r.judge(it)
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
		if ctx.Err() != nil {
			return ctx.Err()
		}
		it.takeVersions(versions)
		r.judge(it)
	}
	return nil
}

func (it *item) takeVersions(known library.Resolution) {
	it.facts.Earlier = []work.Work{}
	for _, id := range it.otherVersions() {
		record, found := known.Found[id]
		switch {
		case found && id.Version > it.facts.Latest.Arxiv.ID.Version:
			it.facts.Latest = new(work.OfArxiv(&record.Paper))
		case found:
			it.facts.Earlier = append(it.facts.Earlier, work.OfArxiv(&record.Paper))
		case !known.Absent[id] && it.facts.Doubt == "":
			it.facts.Doubt = fmt.Sprintf("its other versions could not be fetched (%v)", known.Outage)
		}
	}
}

func (it *item) otherVersions() []arxiv.ID {
	var ids []arxiv.ID
	latest := it.facts.Latest.Arxiv.ID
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
