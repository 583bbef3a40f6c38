package library

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/catalog"
	"github.com/papersift/papersift/internal/paper"
)

// IDOf reads any id, and returns the one under which the library has that paper, if it has.
func (l *Library) IDOf(ctx context.Context, text string) (arxiv.ID, error) {
	id, err := paper.ParseID(text)
	if err != nil {
		return id, err
	}
	return l.store.KnownAs(ctx, id)
}

// DOIs is what the catalogs say of some DOIs, each in lower case.
// One that has no entry and is not absent could not be checked, and Outage says why.
type DOIs struct {
	Entries map[string]paper.Entry
	Absent  map[string]bool
	Notes   []string
	Outage  error
}

// LookUpDOIs asks Crossref, and about those that it lacks doi.org and DataCite. It stores no paper.
func (l *Library) LookUpDOIs(ctx context.Context, dois []string) DOIs {
	r := DOIs{Entries: map[string]paper.Entry{}, Absent: map[string]bool{}}
	open := func() []string {
		return slices.DeleteFunc(slices.Clone(dois), func(doi string) bool {
			_, found := r.Entries[doi]
			return found || r.Absent[doi] || !catalog.Batchable(doi)
		})
	}
	var failed error
	ask := func(lookup catalog.Lookup, dois []string) map[string]catalog.Answer {
		answers, err := lookup.All(ctx, dois...)
		failed = cmp.Or(failed, err)
		for _, doi := range slices.Sorted(maps.Keys(answers)) {
			for _, w := range answers[doi].Works {
				r.Entries[doi] = paper.EntryOf(w)
				if w.Notice != "" {
					r.Notes = append(r.Notes, fmt.Sprintf("The publisher of %s has issued a notice: %s.", doi, w.Notice))
				}
			}
		}
		return answers
	}
	ask(l.catalogs.ByDOI(), open())
	agencies := ask(l.catalogs.Agencies(), open())
	var deposits []string
	for _, doi := range open() {
		switch answer, answered := agencies[doi]; {
		case !answered, answer.Agency == catalog.AtCrossref:
		case answer.Agency == "":
			r.Absent[doi] = true
		case answer.Agency == catalog.AtDataCite:
			deposits = append(deposits, doi)
		default:
			r.Entries[doi] = paper.EntryOf(paper.Work{DOI: doi})
			r.Notes = append(r.Notes, fmt.Sprintf("%s is registered with %s, whose records cannot be fetched: add its BibTeX entry to give it a title and authors.", doi, answer.Agency))
		}
	}
	ask(l.catalogs.Deposits(), deposits)
	r.Outage = cmp.Or(failed, arxiv.Errorf(arxiv.CodeParse, "no catalog gave its record; add its BibTeX entry or its PDF"))
	return r
}

// resolveOthers replaces each id that is not arXiv's by that of its stored paper. A DOI that the library lacks is looked up.
// What cannot be had is accounted for in the result, and left out.
func (l *Library) resolveOthers(ctx context.Context, ids []arxiv.ID, written []string, r *GetResult) (resolved []arxiv.ID, err error) {
	var others, dois []string
	for i, id := range ids {
		if ids[i], err = l.store.KnownAs(ctx, id); err != nil {
			return nil, err
		}
		if !ids[i].IsArxiv() {
			others = append(others, ids[i].Base)
		}
	}
	if len(others) == 0 {
		return ids, nil
	}
	stored, err := l.store.Records(ctx, others)
	if err != nil {
		return nil, err
	}
	for _, base := range others {
		if _, isStored := stored[base]; !isStored {
			dois = append(dois, arxiv.ID{Base: base}.DOI())
		}
	}
	found := l.LookUpDOIs(ctx, dois)
	r.Notes = append(r.Notes, found.Notes...)
	for i, id := range ids {
		_, isStored := stored[id.Base]
		entry, isFound := found.Entries[id.DOI()]
		switch {
		case id.IsArxiv(), isStored:
			resolved = append(resolved, id)
		case isFound:
			if id, err = l.store.AddLookedUp(ctx, entry); err != nil {
				return nil, err
			}
			resolved, r.lookedUp = append(resolved, id), append(r.lookedUp, entry)
		case id.DOI() == "":
			r.Missing = append(r.Missing, id.Base)
			r.Notes = append(r.Notes, fmt.Sprintf("No stored paper has the id %s.", id))
		case !found.Absent[id.DOI()]:
			r.Unchecked, r.outage = append(r.Unchecked, id.Base), found.Outage
		case paper.IsLink(written[i]):
			r.Missing = append(r.Missing, id.Base)
			r.Notes = append(r.Notes, fmt.Sprintf("The link %s cannot be resolved, since doi.org has no DOI %s: give the paper's PDF or its BibTeX entry.", written[i], id.DOI()))
		default:
			r.Missing = append(r.Missing, id.Base)
			r.Notes = append(r.Notes, fmt.Sprintf("doi.org has no DOI %s.", id.DOI()))
		}
	}
	return resolved, ctx.Err()
}
