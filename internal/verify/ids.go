package verify

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/verify/judge"
)

// Of a paper with more versions than twice this, the first and last ones are checked.
const versionsEachEnd = 8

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
		var answered []*item
		for _, it := range items {
			if _, found := known.Found[it.ref.ID.Latest()]; err == nil || found || known.Absent[it.ref.ID.Latest()] {
				it.takeLatest(known)
				answered = append(answered, it)
			}
		}
		if err := cmp.Or(r.judgeEach(answered), err); err != nil {
			return err
		}
		for _, it := range items {
			if it.facts.Latest != nil {
				it.habits.Learn(it.ref, it.verdict)
			}
			if len(r.items) > itemsAtOnce && !r.All && it.verdict.Status == judge.Verified && len(it.verdict.Findings) == 0 {
				isStored := len(known.Notes) == 0
				it.trim(r.Brief && isStored)
			}
		}
	}
	r.applyHabits()
	return nil
}

// trim frees what a sound citation no longer needs.
func (it *item) trim(brief bool) {
	it.ref.DropTitlesAndAuthors()
	it.brief = brief
	if brief {
		record := it.facts.Latest.Arxiv
		record.Abstract = paper.Opening(record.Abstract)
		*it.facts.Latest = paper.WorkOf(record)
	}
}

func (it *item) takeLatest(known library.Resolution) {
	id := it.ref.ID.Latest()
	it.facts.Absent = known.Absent[id]
	record, found := known.Found[id]
	if found {
		it.facts.Latest = new(paper.WorkOf(&record.Paper))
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

// applyHabits judges again the citations that have other words where their document puts its titles.
func (r *run) applyHabits() {
	for _, it := range r.items {
		it.facts.Habits = it.habits
		if it.verdict.Status != judge.Verified && it.habits.Settles(it.ref.Title()) {
			r.judge(it)
		}
	}
}

func (it *item) awaitsRecheck() bool {
	looksWrong := it.verdict.WantsEarlier || it.verdict.Status == judge.Mismatch
	return looksWrong && it.facts.Earlier == nil && it.ref.Written != ""
}

// recheck judges each citation that looks wrong again, with the record as of
// arXiv's last announcement and the paper's earlier versions.
func (r *run) recheck(ctx context.Context) error {
	var suspect []*item
	var latestIDs, versionIDs []arxiv.ID
	for _, it := range r.items {
		if it.awaitsRecheck() {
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
	}
	return r.judgeEach(suspect)
}

func (it *item) takeVersions(known library.Resolution) {
	it.facts.Earlier = []paper.Work{}
	for _, id := range it.otherVersions() {
		record, found := known.Found[id]
		switch {
		case found && id.Version > it.facts.Latest.Arxiv.ID.Version:
			it.facts.Latest = new(paper.WorkOf(&record.Paper))
		case found:
			it.facts.Earlier = append(it.facts.Earlier, paper.WorkOf(&record.Paper))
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
