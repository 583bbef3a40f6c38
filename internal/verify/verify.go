// Package verify checks the citations in documents against arXiv and the other catalogs.
//
// Package cite finds each citation and what it claims. The ids are looked up in
// batches, and package judge compares each citation with its record. One that
// looks wrong is judged again with a current record and the earlier versions,
// and its title is searched for, to find the paper that was meant. The other catalogs
// are asked about venues and about references with no id. Package claim then holds
// each citing sentence against its paper, by words and then with the local models.
// Other links are rated by package sources,
// and the user's own decisions are attached.
package verify

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/papersift/papersift/internal/catalog"
	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/fulltext"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/progress"
	"github.com/papersift/papersift/internal/store"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify/cite"
	"github.com/papersift/papersift/internal/verify/claim"
	"github.com/papersift/papersift/internal/verify/judge"
)

// itemsAtOnce bounds the copies of records that are in memory together.
const itemsAtOnce = 10_000

// Verifier is safe for concurrent use.
type Verifier struct {
	config   config.Config
	library  *library.Library
	catalogs *catalog.Catalogs
	bodies   *fulltext.Reader
	models   claim.Models
	store    *store.Store
	now      func() time.Time
}

// New returns a Verifier. It makes no request.
func New(cfg config.Config, l *library.Library, c *catalog.Catalogs, b *fulltext.Reader, m claim.Models, s *store.Store, now func() time.Time) *Verifier {
	return &Verifier{config: cfg, library: l, catalogs: c, bodies: b, models: m, store: s, now: now}
}

// Files reads documents as the configuration allows.
func Files(cfg config.Config) cite.Files { return cite.Files{Cache: cfg.PDFCache()} }

// item is one citation on its way to a verdict.
type item struct {
	document *cite.Document
	ref      *cite.Reference
	facts    judge.Facts
	habits   judge.Habits
	source   library.Source
	verdict  judge.Verdict
	brief    bool
	// retractionUnknown is set if it has a DOI that Crossref could not be asked about.
	retractionUnknown bool
}

// Options adjust a verification.
type Options struct {
	// All also checks, against other catalogs, venues and the references that have no arXiv id.
	All bool
	// SoFar is given the result while it is still growing, on another goroutine.
	SoFar func(Result)
	// Within bounds the time spent on asking. What is still open then is unchecked.
	Within time.Duration
	// FullText fetches the body of each paper whose abstract lacks a quotation, a figure or a name.
	FullText bool
	// OwnText says that the text is not the user's, so that names from its prose may be searched for on arXiv.
	OwnText bool
	// Brief lets a very long bibliography keep only the opening of a sound citation's abstract. Its Record says so.
	Brief bool
}

// sendsProse reports whether more than the references themselves may leave the machine.
func (o Options) sendsProse() bool { return o.FullText || o.OwnText }

// run is one verification. It gathers facts in rounds, each batched over all the citations that need it.
type run struct {
	*Verifier
	Options
	documents     []cite.Document
	items         []*item // those with an arXiv id
	withoutID     []*item // under All
	titled        map[string][]paper.Work
	notes         []string
	unread        map[string][]string // the ids whose bodies could not be read, by cause
	preview       *preview
	askedCatalogs bool // the other catalogs' part has begun

	outage        error // once set, arXiv is not asked again
	catalogOutage error
	bodyOutage    error
	// catalogsMissing is set if a catalog failed or is switched off.
	catalogsMissing bool
}

func newRun(v *Verifier, documents []cite.Document) *run {
	return &run{Verifier: v, documents: documents, titled: map[string][]paper.Work{}, unread: map[string][]string{}}
}

// Verify judges the arXiv citations in the documents, and asks no other catalog.
func (v *Verifier) Verify(ctx context.Context, documents []cite.Document) (Result, error) {
	return v.VerifyWith(ctx, documents, Options{})
}

var errOutOfTime = errors.New("the time ran out before its answer came")

// VerifyWith judges the citations in the documents. A service that cannot answer is no error:
// what depends on it is unchecked. If ctx ends, its error comes with what had been judged by then.
func (v *Verifier) VerifyWith(ctx context.Context, documents []cite.Document, o Options) (Result, error) {
	r := newRun(v, documents)
	r.Options = o
	if err := r.listItems(); err != nil {
		return Result{}, err
	}
	asking, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	if o.Within > 0 {
		defer time.AfterFunc(o.Within, func() { stop(errOutOfTime) }).Stop()
	}
	err := r.ask(asking)
	stopped := asking.Err() != nil && err != nil
	if err != nil && !stopped {
		return Result{}, err
	}
	result := r.draft(stopCause(asking))
	r.items, r.withoutID = nil, nil // to free them
	if err := r.complete(asking, &result); err != nil {
		return Result{}, err
	}
	result.Stopped = result.Stopped || stopped || r.bodyOutage != nil && asking.Err() != nil
	if result.Stopped {
		result.Notes = append(result.Notes, "The check stopped early. Its answers are kept, so a repeat goes on from there.")
	}
	_ = r.remember(context.WithoutCancel(ctx), result) // a full disk must not cost the result
	return result, ctx.Err()
}

// stopCause says why a question has no answer, once ctx has ended.
func stopCause(ctx context.Context) string {
	if errors.Is(context.Cause(ctx), errOutOfTime) {
		return errOutOfTime.Error()
	}
	return "the check was stopped before its answer came"
}

func (r *run) listItems() error {
	cite.Attach(r.documents)
	for i := range r.documents {
		d := &r.documents[i]
		facts, habits := judge.Facts{Titled: r.titled}, judge.Habits{}
		for j := range d.References {
			r.items = append(r.items, &item{document: d, ref: &d.References[j], facts: facts, habits: habits})
		}
		for j := range d.WithoutID {
			if r.All && skipReason(d.WithoutID[j]) == "" {
				r.withoutID = append(r.withoutID, &item{document: d, ref: &d.WithoutID[j]})
			}
		}
	}
	if count := len(r.items) + len(r.withoutID); count > document.MaxIDs {
		return fault.Inputf("%s are over the limit of %s: verify them in parts",
			words.Count(count, "citation"), words.Number(document.MaxIDs))
	}
	r.Brief = r.Brief && !slices.ContainsFunc(r.items, func(it *item) bool { return len(it.ref.Claims) > 0 })
	return nil
}

// ask goes to arXiv, and then to the other catalogs.
func (r *run) ask(ctx context.Context) error {
	r.preview = r.startPreview(ctx)
	defer r.preview.end()
	catalogTime := r.catalogTime()
	// A title search can turn a doubtful label into a mismatch, which then wants earlier versions too.
	for _, round := range []func(context.Context) error{r.lookUp, r.recheck, r.searchTitles, r.recheck} {
		err := round(progress.Revising(ctx, func(step progress.Step) progress.Step {
			step.Left += r.arxivTime(step) + catalogTime
			return step
		}))
		if err != nil {
			return err
		}
		r.preview.offerNow(r)
	}
	if !r.All {
		return nil
	}
	return r.askCatalogs(ctx)
}

func (r *run) judge(it *item) { it.verdict = judge.Judge(*it.ref, it.facts, r.now()) }

func (r *run) judgeEach(items []*item) error {
	judges := fault.OnEveryCore()
	for _, it := range items {
		judges.Go(fault.Recovering(func() error {
			r.judge(it)
			return nil
		}))
	}
	return judges.Wait()
}
