package core

import (
	"cmp"
	"context"
	"fmt"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/cite"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/judge"
	"github.com/papersift/papersift/internal/words"
)

const (
	maxCitations = 100_000
	// Of a paper with more versions than twice this, the first and last ones are checked.
	versionsEachEnd = 8
)

// inquiry is one citation on its way to a verdict.
type inquiry struct {
	document *cite.Document
	ref      *cite.Reference
	evidence judge.Evidence
	source   Source
	verdict  judge.Verdict
}

// verifier gathers evidence in rounds, each batched over all the citations that need it.
type verifier struct {
	*Service
	inquiries []*inquiry
	titled    map[string][]arxiv.Paper
	outage    error // once set, arXiv is not asked again
	notes     []string
}

// Verify judges every arXiv citation in the documents. When arXiv cannot
// answer, the citations concerned are unchecked; that is no error.
func (s *Service) Verify(ctx context.Context, documents []cite.Document) (Verification, error) {
	v := verifier{Service: s, titled: map[string][]arxiv.Paper{}}
	for i := range documents {
		d := &documents[i]
		forms := map[string]bool{}
		for j := range d.References {
			v.inquiries = append(v.inquiries, &inquiry{document: d, ref: &d.References[j], evidence: judge.Evidence{Titled: v.titled, TitleForms: forms}})
		}
	}
	if len(v.inquiries) > maxCitations {
		return Verification{}, fault.Inputf("%s are over the limit of %s: verify them in parts", words.Count(len(v.inquiries), "citation"), words.Number(maxCitations))
	}
	if err := v.lookUp(ctx); err != nil {
		return Verification{}, err
	}
	v.learnTitleForms()
	// A title search can turn a doubtful label into an accusation, which then wants earlier versions too.
	for _, round := range []func(context.Context) error{v.reconsider, v.searchTitles(documents), v.reconsider} {
		if err := round(ctx); err != nil {
			return Verification{}, err
		}
	}
	return v.result(ctx, documents)
}

func (v *verifier) judge(q *inquiry) { q.verdict = judge.Judge(*q.ref, q.evidence, v.now()) }

func (v *verifier) ask(ctx context.Context, stage string, ids []arxiv.ID, current bool) (resolution, error) {
	known, err := v.resolve(ctx, stage, ids, resolveOptions{current: current, outage: v.outage})
	v.outage = cmp.Or(v.outage, known.outage)
	if len(v.notes) == 0 {
		v.notes = known.notes
	}
	return known, err
}

// lookUp gets the latest version of every cited paper, which is all that a sound citation needs.
func (v *verifier) lookUp(ctx context.Context) error {
	var ids []arxiv.ID
	for _, q := range v.inquiries {
		if q.ref.Fault == "" && !judge.InFuture(q.ref.ID, v.now()) {
			ids = append(ids, q.ref.ID.Latest())
		}
	}
	known, err := v.ask(ctx, "looking up ids", ids, false)
	if err != nil {
		return err
	}
	for _, q := range v.inquiries {
		q.takeLatest(known)
		v.judge(q)
	}
	return ctx.Err()
}

func (q *inquiry) takeLatest(known resolution) {
	id := q.ref.ID.Latest()
	q.evidence.Absent, q.evidence.Doubt = known.absent[id], ""
	record, found := known.found[id]
	if found {
		q.evidence.Latest, q.source = &record.Paper, record.source
	}
	if record.source == FromLibrary || !found && !known.absent[id] {
		q.evidence.Doubt = "arXiv's index does not list it now"
		if known.outage != nil {
			q.evidence.Doubt = known.outage.Error()
		}
	}
}

// learnTitleForms notices where a document puts its titles, from the citations
// that were confirmed, so that other text in that place is held to be a title too.
func (v *verifier) learnTitleForms() {
	type slot struct {
		document *cite.Document
		form     string
	}
	confirmed, offered := map[slot]int{}, map[slot]int{}
	for _, q := range v.inquiries {
		confirmed[slot{q.document, q.verdict.TitleForm}]++
		seen := map[string]bool{}
		for _, title := range q.ref.Titles {
			if !seen[title.Form] && q.evidence.Latest != nil && len(words.Split(title.Text)) > 2 {
				offered[slot{q.document, title.Form}]++
				seen[title.Form] = true
			}
		}
	}
	for _, q := range v.inquiries {
		for _, title := range q.ref.Titles {
			at := slot{q.document, title.Form}
			if confirmed[at] >= 3 && 3*confirmed[at] >= offered[at] && q.verdict.Status != judge.Verified {
				q.evidence.TitleForms[title.Form] = true
				v.judge(q)
				break
			}
		}
	}
}

// reconsider gives each accused citation its defence: the record as of arXiv's
// last announcement, and the paper's earlier versions.
func (v *verifier) reconsider(ctx context.Context) error {
	var accused []*inquiry
	var ids []arxiv.ID
	for _, q := range v.inquiries {
		if (q.verdict.WantsEarlier || q.verdict.Status == judge.Mismatch) && q.evidence.Earlier == nil {
			accused, ids = append(accused, q), append(ids, q.ref.ID.Latest())
		}
	}
	if len(accused) == 0 {
		return nil
	}
	latest, err := v.ask(ctx, "refreshing records", ids, true)
	if err != nil {
		return err
	}
	ids = nil
	for _, q := range accused {
		if fresh := q.source == FromArxiv; !fresh {
			q.takeLatest(latest)
		}
		ids = append(ids, q.otherVersions()...)
	}
	known, err := v.ask(ctx, "checking earlier versions", ids, false)
	if err != nil {
		return err
	}
	for _, q := range accused {
		q.evidence.Earlier = []arxiv.Paper{}
		for _, id := range q.otherVersions() {
			if record, found := known.found[id]; found && id.Version > q.evidence.Latest.ID.Version {
				q.evidence.Latest = &record.Paper
			} else if found {
				q.evidence.Earlier = append(q.evidence.Earlier, record.Paper)
			} else if !known.absent[id] && q.evidence.Doubt == "" {
				q.evidence.Doubt = fmt.Sprintf("its other versions could not be fetched (%v)", known.outage)
			}
		}
		v.judge(q)
	}
	return nil
}

func (q *inquiry) otherVersions() []arxiv.ID {
	var ids []arxiv.ID
	latest := q.evidence.Latest.ID
	if q.ref.ID.Version > latest.Version { // it may be newer than the record
		ids = append(ids, q.ref.ID)
	}
	for version := latest.Version - 1; version > 0 && q.verdict.WantsEarlier; version-- {
		if version <= versionsEachEnd || version >= latest.Version-versionsEachEnd || version == q.ref.ID.Version {
			ids = append(ids, arxiv.ID{Base: latest.Base, Version: version})
		}
	}
	return ids
}
