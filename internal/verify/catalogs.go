package verify

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/catalog"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/progress"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify/judge"
)

// source is one kind of question to one service, with its answers so far.
type source struct {
	catalog.Lookup
	answers map[string]catalog.Answer
}

// catalogRun is the part of a run that asks the other catalogs. Its services are
// asked side by side, so all of it, and of its items, is under mu.
type catalogRun struct {
	*run
	mu      sync.Mutex
	entries []*catalogItem
	outages map[string]error // by service; once set, it is not asked again
	// pending says why a question that is still to be asked has no answer; "" at the end.
	pending    string
	askedArxiv bool

	agencies, records, missed, deposits, openings, wordings, searches source
}

// catalogItem is an item with the questions that are put for it.
type catalogItem struct {
	*item
	title, doi string
	// rivals are the other likely titles of an unsure reading.
	rivals []string
	// fallback is asked of Crossref's search.
	fallback string
	// unasked is the error of a catalog that is switched off, if that left it to arXiv's record alone.
	unasked error
	// idIsWrong is set if its id is wrong whatever the catalogs say. They tell only whether its title is real.
	idIsWrong bool
}

// task is one round's work at one service.
type task struct {
	// plan returns the questions, each with the references that wait for its answer.
	plan func() map[string][]*catalogItem
	ask  func(context.Context, map[string][]*catalogItem) error
	time func(questions int) time.Duration
}

// askCatalogs goes from the cheapest question to the dearest, each time for only what is still open.
func (r *run) askCatalogs(ctx context.Context) error {
	s := r.newCatalogRun()
	records := s.lookupTask(s.records, func(one *catalogItem) []string { return []string{one.doi, one.foundDOI()} })
	rounds := [][]task{
		{s.lookupTask(s.agencies, citedDOI), records, s.titleTask(false)},
		{s.lookupTask(s.deposits, s.depositedDOI), s.lookupTask(s.missed, s.missedDOI), s.lookupTask(s.openings, openingToFind)},
		{s.lookupTask(s.wordings, wordsToFind), s.titleTask(true), records},
		{s.lookupTask(s.searches, textToSearch), records},
	}
	var err error
	for i := 0; i < len(rounds) && err == nil; i++ {
		err = s.runRound(ctx, rounds[i], timeAfter(rounds, i))
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.pending = ""
	if err != nil {
		s.pending = stopCause(ctx)
	}
	s.rejudge(s.entries)
	s.noteOutages()
	return err
}

// timeAfter estimates the rounds after the current one. It assumes that the search by words, and what follows it, is
// needed for only some of the open references.
func timeAfter(rounds [][]task, current int) (total time.Duration) {
	const byWords = 2
	for i := current + 1; i < len(rounds); i++ {
		var longest time.Duration
		for _, t := range rounds[i] {
			questions := len(t.plan())
			if i >= byWords && current < byWords {
				questions /= stillOpen
			}
			longest = max(longest, t.time(questions))
		}
		total += longest
	}
	return total
}

// runRound runs the tasks concurrently. All plan before any asks, so that no result depends on which service is quicker.
func (s *catalogRun) runRound(ctx context.Context, tasks []task, later time.Duration) error {
	plans := make([]map[string][]*catalogItem, len(tasks))
	for i, t := range tasks {
		plans[i] = t.plan()
	}
	clock := &roundClock{steps: make([]progress.Step, len(tasks)), later: later}
	var askers errgroup.Group
	for i, t := range tasks {
		timed := progress.Revising(ctx, func(step progress.Step) progress.Step {
			step.Left = t.time(step.Total - step.Done)
			if step.Stage == searchingTitles {
				step.Left = s.arxivTime(step)
			}
			return clock.slowest(i, step)
		})
		askers.Go(fault.Recovering(func() error {
			defer clock.slowest(i, progress.Step{})
			if len(plans[i]) == 0 {
				return nil
			}
			return t.ask(timed, plans[i])
		}))
	}
	return askers.Wait()
}

// newCatalogRun selects the references that have no id, and the arXiv citations that give a title or a DOI.
func (r *run) newCatalogRun() *catalogRun {
	of := func(lookup catalog.Lookup) source { return source{lookup, map[string]catalog.Answer{}} }
	s := &catalogRun{
		run:      r,
		outages:  map[string]error{},
		pending:  stillWaiting,
		agencies: of(r.catalogs.Agencies()),
		records:  of(r.catalogs.ByDOI()),
		missed:   of(r.catalogs.Registered()),
		deposits: of(r.catalogs.Deposits()),
		openings: of(r.catalogs.ByOpening(judge.Likeness)),
		wordings: of(r.catalogs.ByWords(judge.Likeness)),
		searches: of(r.catalogs.Search()),
	}
	r.askedCatalogs = true
	for _, it := range slices.Concat(r.items, r.withoutID) {
		one := &catalogItem{item: it, title: it.verdict.Cited.Title}
		if it.ref.Written == "" {
			if titles := judge.TitlesToFind(*it.ref); len(titles) > 0 {
				one.title, one.rivals = titles[0], titles[1:]
			}
		} else if it.verdict.Status.Fails() && (it.facts.Latest == nil || it.ref.Venue == "") {
			one.idIsWrong = true
			if !r.arxivLacks(one.title) { // so no title is sent that was kept from arXiv
				continue
			}
		} else if it.facts.Latest == nil || one.title == "" && it.ref.DOI == "" {
			continue
		}
		if !one.idIsWrong {
			one.doi = doiKey(it.ref.DOI)
		}
		one.title = words.Shorten(one.title, 300)
		one.fallback = searchText(one.title, it)
		s.entries = append(s.entries, one)
	}
	s.rejudge(s.entries)
	return s
}

// searchText is the title, the first authors and the year. The rest of a passage may be the writer's own remarks.
func searchText(title string, it *item) string {
	const mostNames = 3
	names := it.ref.Authors.Texts()
	parts := append([]string{title}, names[:min(len(names), mostNames)]...)
	if len(it.ref.Years) > 0 {
		parts = append(parts, fmt.Sprint(it.ref.Years[0]))
	}
	return strings.Join(parts, ", ")
}

func (s *catalogRun) planned(questionsOf func(*catalogItem) []string) map[string][]*catalogItem {
	plan := map[string][]*catalogItem{}
	for _, one := range s.entries {
		for _, question := range questionsOf(one) {
			if question != "" {
				plan[question] = append(plan[question], one)
			}
		}
	}
	return plan
}

// lookupTask puts to a source the questions that it has not answered.
func (s *catalogRun) lookupTask(to source, questionsOf func(*catalogItem) []string) task {
	return task{
		time: to.Time,
		plan: func() map[string][]*catalogItem {
			if s.outages[to.Service] != nil && !to.IsOff() { // the store may still answer for one that is off
				return nil
			}
			plan := s.planned(questionsOf)
			for question := range to.answers {
				delete(plan, question)
			}
			return plan
		},
		ask: func(ctx context.Context, plan map[string][]*catalogItem) error { return s.askSource(ctx, to, plan) },
	}
}

// askSource sends the planned questions. An outage is recorded, and is not an error.
func (s *catalogRun) askSource(ctx context.Context, to source, plan map[string][]*catalogItem) error {
	err := to.Ask(ctx, slices.Collect(maps.Keys(plan)), func(answers map[string]catalog.Answer) {
		s.mu.Lock()
		defer s.mu.Unlock()
		maps.Copy(to.answers, answers)
		for question := range answers {
			s.rejudge(plan[question])
		}
	})
	if ctx.Err() != nil || !arxiv.Unavailable(err) {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.outages[to.Service] = err
	return nil
}

// noteOutages adds a note for each catalog that failed. One that is switched off gets a note only if no citation
// gives that as its reason.
func (s *catalogRun) noteOutages() {
	for _, from := range []source{s.records, s.deposits, s.openings, s.agencies} {
		if outage := s.outages[from.Service]; outage != nil && !from.IsOff() {
			s.catalogOutage = outage
			s.notes = append(s.notes, fmt.Sprintf("Not everything could be checked: %v. A rerun asks only for what is missing.", outage))
		}
	}
	if at := slices.IndexFunc(s.entries, func(one *catalogItem) bool { return one.unasked != nil }); at >= 0 {
		s.notes = append(s.notes, fmt.Sprintf("Venues and DOIs beside an arXiv id were compared only with arXiv's record: %v.", s.entries[at].unasked))
	}
	s.catalogsMissing = len(s.outages) > 0
}
