package verify

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/catalog"
	"github.com/papersift/papersift/internal/finding"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify/judge"
)

// source is one kind of question to one service.
type source struct {
	service string
	answers map[string]catalog.Answer
}

// survey is the part of a run that asks the other catalogs. Its services are
// asked side by side, so all of it, and of its items, is under mu.
type survey struct {
	*run
	mu      sync.Mutex
	sought  []*sought
	outages map[string]error // by service; once set, it is not asked again
	show    func(Result)

	agencies, records, openings, wordings, searches source
}

// sought is an item with the questions that are put for it.
type sought struct {
	*item
	title, doi string
	// fallback is asked of Crossref's search.
	fallback string
	answers  int // how many its verdict has weighed
}

// askCatalogs goes from the cheapest question to the dearest, each time for only what is still open.
func (r *run) askCatalogs(ctx context.Context, show func(Result)) error {
	s := &survey{run: r, outages: map[string]error{}, show: show}
	for service, sources := range map[string][]*source{
		catalog.DOIOrg:   {&s.agencies},
		catalog.Crossref: {&s.records, &s.searches},
		catalog.DBLP:     {&s.openings, &s.wordings},
	} {
		for _, each := range sources {
			*each = source{service, map[string]catalog.Answer{}}
		}
	}
	s.gather()
	for _, round := range [][]task{
		{s.askAgencies, s.askRecords, s.askLibrary},
		{s.askOpenings},
		{s.askWordings, s.askArxiv, s.askRecords},
		{s.askSearch, s.askRecords},
	} {
		if err := sideBySide(ctx, round); err != nil {
			return err
		}
	}
	s.judgeAll(true)
	for _, service := range slices.Sorted(maps.Keys(s.outages)) {
		r.catalogOutage = s.outages[service]
		r.notes = append(r.notes, fmt.Sprintf("Not everything could be checked: %v. A rerun asks only for what is missing.", s.outages[service]))
	}
	return nil
}

// task chooses its questions, and returns what asks them.
type task func(context.Context) func() error

// sideBySide lets every task choose before any asks, so that no result depends on which service is quicker.
func sideBySide(ctx context.Context, tasks []task) error {
	asks := make([]func() error, len(tasks))
	for i, choose := range tasks {
		asks[i] = choose(ctx)
	}
	askers := newWorkers(len(asks))
	failures := make([]error, len(tasks))
	for i, ask := range asks {
		askers.start(func() { failures[i] = ask() })
	}
	askers.wait()
	return cmp.Or(ctx.Err(), cmp.Or(failures...))
}

// gather adds the references that have no id, and takes the arXiv citations that give a title or a DOI.
func (s *survey) gather() {
	cited := s.items
	s.items = nil
	for i := range s.documents {
		d := &s.documents[i]
		first := len(s.items)
		for ; len(cited) > 0 && cited[0].document == d; cited = cited[1:] {
			s.items = append(s.items, cited[0])
		}
		for j := range d.WithoutID {
			if leftAlone(d.WithoutID[j]) == "" {
				s.items = append(s.items, &item{document: d, ref: &d.WithoutID[j]})
			}
		}
		slices.SortStableFunc(s.items[first:], func(a, b *item) int { return a.ref.Line - b.ref.Line })
	}
	for _, it := range s.items {
		one := &sought{item: it, title: it.verdict.Cited.Title}
		if it.ref.Written == "" {
			one.title = judge.TitleToFind(*it.ref)
		} else if it.facts.Latest == nil || it.verdict.Status.Fails() && it.ref.Venue == "" || one.title == "" && it.ref.DOI == "" {
			continue
		}
		one.doi = doiKey(it.ref.DOI)
		one.title = words.Shorten(one.title, 300)
		one.fallback = searchText(one.title, it)
		s.sought = append(s.sought, one)
	}
	s.judgeAll(false)
}

// searchText is the whole of a reference in free text, whose title may have been misread.
func searchText(title string, it *item) string {
	const mostNames, longest = 3, 400
	if it.ref.Written == "" && it.ref.Context != "" && len(it.ref.Passage) < longest {
		return it.ref.Passage
	}
	names := it.ref.Authors.Texts()
	parts := append([]string{title}, names[:min(len(names), mostNames)]...)
	if len(it.ref.Years) > 0 {
		parts = append(parts, fmt.Sprint(it.ref.Years[0]))
	}
	return strings.Join(parts, ", ")
}

// ask chooses the questions that a source has not answered.
func (s *survey) ask(ctx context.Context, to *source, questionsOf func(*sought) []string, put func([]string, catalog.Answered) error) func() error {
	var questions []string
	for _, one := range s.sought {
		for _, question := range questionsOf(one) {
			if _, answered := to.answers[question]; !answered && question != "" {
				questions = append(questions, question)
			}
		}
	}
	if s.outages[to.service] != nil && !s.config.Offline { // offline, the store may still answer
		questions = nil
	}
	return func() error { return s.put(ctx, to, questions, put) }
}

// put notes an outage, which is no error.
func (s *survey) put(ctx context.Context, to *source, questions []string, put func([]string, catalog.Answered) error) error {
	if len(questions) == 0 {
		return nil
	}
	err := put(questions, func(answers map[string]catalog.Answer) {
		s.mu.Lock()
		defer s.mu.Unlock()
		maps.Copy(to.answers, answers)
		if len(answers) > 0 {
			s.judgeAll(false)
			s.showSoFar(ctx)
		}
	})
	if !arxiv.Unavailable(err) {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.outages[to.service] = err
	return nil
}

func (s *survey) showSoFar(ctx context.Context) {
	if s.show == nil {
		return
	}
	if soFar, err := s.result(ctx, slices.Clone(s.items)); err == nil {
		s.show(soFar)
	}
}

func when(wanted bool, question string) []string {
	if !wanted {
		return nil
	}
	return []string{question}
}

func (s *survey) askAgencies(ctx context.Context) func() error {
	return s.ask(ctx, &s.agencies,
		func(one *sought) []string { return []string{one.doi} },
		func(dois []string, answered catalog.Answered) error { return s.catalogs.Agencies(ctx, dois, answered) })
}

// askRecords also asks about the DOI of a work that dblp gave, since only Crossref knows of retractions.
func (s *survey) askRecords(ctx context.Context) func() error {
	return s.ask(ctx, &s.records,
		func(one *sought) []string { return []string{one.doi, one.foundDOI()} },
		func(dois []string, answered catalog.Answered) error { return s.catalogs.ByDOI(ctx, dois, answered) })
}

func (one *sought) foundDOI() string {
	if w := one.verdict.Work; w != nil && w.Published() {
		return doiKey(w.DOI)
	}
	return ""
}

// doiKey is a DOI as it is asked about; "" if it cannot be.
func doiKey(doi string) string {
	if !catalog.Batchable(doi) {
		return ""
	}
	return strings.ToLower(doi)
}

// askOpenings asks about a sound preprint too, which may have been published since.
func (s *survey) askOpenings(ctx context.Context) func() error {
	return s.ask(ctx, &s.openings,
		func(one *sought) []string {
			return when(one.verdict.Wants > judge.Settled || one.verdict.Work == nil || !one.verdict.Work.Published(), one.title)
		},
		func(titles []string, answered catalog.Answered) error {
			return s.catalogs.ByOpening(ctx, titles, judge.Likeness, answered)
		})
}

func (s *survey) askWordings(ctx context.Context) func() error {
	return s.ask(ctx, &s.wordings,
		func(one *sought) []string { return when(one.verdict.Wants > judge.Settled, one.title) },
		func(titles []string, answered catalog.Answered) error {
			return s.catalogs.ByWords(ctx, titles, judge.Likeness, answered)
		})
}

func (s *survey) askSearch(ctx context.Context) func() error {
	return s.ask(ctx, &s.searches,
		func(one *sought) []string { return when(one.wantsSearch(), one.fallback) },
		func(texts []string, answered catalog.Answered) error { return s.catalogs.Search(ctx, texts, answered) })
}

func (one *sought) wantsSearch() bool {
	return one.verdict.Wants == judge.Everywhere && one.title != ""
}

func (one *sought) wantsArxiv() bool {
	isOpen := one.verdict.Wants > judge.Settled && one.verdict.Status != finding.Verified
	lacksItsID := one.ref.SaysArxiv && one.verdict.Preprint == nil
	return one.ref.Written == "" && one.title != "" && (isOpen || lacksItsID)
}

func (s *survey) askLibrary(ctx context.Context) func() error { return s.askTitles(ctx, false) }
func (s *survey) askArxiv(ctx context.Context) func() error   { return s.askTitles(ctx, true) }

func (s *survey) askTitles(ctx context.Context, online bool) func() error {
	var titles []string
	for _, one := range s.sought {
		if one.ref.Written == "" && one.title != "" && (!online || one.verdict.Work == nil || one.wantsArxiv()) {
			titles = append(titles, one.title)
		}
	}
	return func() error { return s.findTitled(ctx, titles, online) }
}

// findTitled searches in a run of its own, whose findings are taken over under the lock.
func (s *survey) findTitled(ctx context.Context, titles []string, online bool) (err error) {
	search := newRun(s.Verifier, nil)
	search.outage = s.outage
	if online {
		err = search.findOnce(ctx, titles)
	} else {
		err = search.findAll(ctx, titles, false)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	maps.Copy(s.titled, search.titled)
	s.outage = search.outage
	s.judgeAll(false)
	s.showSoFar(ctx)
	return err
}
