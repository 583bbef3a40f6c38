package ui

import (
	"cmp"
	"context"
	"errors"
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/library/match"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/words"
)

// fetchAhead is how near the end the cursor may come before the next page is asked for.
const fetchAhead = 25

type searchScreen struct {
	*shell
	box  queryBox
	list *paperList
	args library.SearchArgs
	// similarTo is an id if the results are papers like that one, and no search's.
	similarTo string

	task   *task
	first  *library.SearchResult // the first page, without its papers; nil until it arrives
	loaded int                   // the offset of the next page
	ended  bool
	err    error // why the page at loaded is missing
	looser bool  // the search's own hits have ended, and loaded counts ranked ones
	hits   map[string]hit
	// counts is a key for citation counts that waits for the rest of the hits.
	counts action

	onAnswer func(library.SearchArgs, library.SearchResult) // if set, told of each search's first page

	hideDismissed bool
	emptyLibrary  bool
}

// searchPage is a result, and what the screen needs to explain a failed one.
type searchPage struct {
	library.SearchResult
	matches      map[string]match.Match
	emptyLibrary bool
}

type searchStarted struct {
	history      []string
	emptyLibrary bool
}

func newSearchScreen(sh *shell) *searchScreen {
	s := &searchScreen{shell: sh, box: queryBox{shell: sh, field: newInput("words, a question, an id or a link")}}
	s.list = newPaperList(sh, func(p *paper.Paper) bool { return !s.hideDismissed || p.Mark != paper.Dismissed })
	s.list.explain = s.explain
	s.list.divider = s.divider
	return s
}

// pushSearch opens a search of its own over the active tab.
func (s *shell) pushSearch() *searchScreen {
	search := newSearchScreen(s)
	s.push(search)
	return search
}

func (s *searchScreen) atTop() bool { return !s.list.canGoBack() }
func (s *searchScreen) leave()      { stop(&s.task) }

func (s *searchScreen) begin(query string) tea.Cmd {
	s.queue.add(func(ctx context.Context) outcome {
		history, err := s.service.Library.History(ctx)
		empty, _ := s.service.Library.Empty(ctx)
		return outcome{reply: searchStarted{history, empty}, err: err}
	})
	query = words.Clean(query)
	if query == "" {
		s.box.open("")
	}
	return s.run(library.SearchArgs{Query: query})
}

func (s *searchScreen) tab() (string, int) { return "Search", 0 }
func (s *searchScreen) typing() bool       { return s.box.field.Focused() }

// run replaces the results, and cancels any search that is still under way.
func (s *searchScreen) run(args library.SearchArgs) tea.Cmd {
	stop(&s.task)
	args.Query = words.Clean(args.Query)
	s.args = args
	s.first = nil
	s.loaded = 0
	s.ended = false
	s.looser = false
	s.counts = ""
	s.hits = map[string]hit{}
	s.err = nil
	s.similarTo, s.list.more = "", false
	s.list.clear()
	s.list.highlight = highlighterFor(args)
	if isBlank(args) {
		return nil
	}
	if args.Query != "" {
		s.box.remember(args.Query)
		s.queue.add(func(ctx context.Context) outcome { return outcome{err: s.service.Library.Remember(ctx, args.Query)} })
	}
	return s.fetch("searching")
}

// showSimilar replaces the results with related papers from the library.
func (s *searchScreen) showSimilar(id string) tea.Cmd {
	s.run(library.SearchArgs{})
	s.similarTo = id
	s.box.field.Blur()
	return start(s.shell, &s.task, "comparing", func(ctx context.Context) (searchPage, error) {
		result, err := s.service.Library.Similar(ctx, id, library.MaxLimit)
		return searchPage{SearchResult: result}, err
	})
}

func (s *searchScreen) fetch(label string) tea.Cmd {
	args := s.args
	args.Offset = s.loaded
	args.Limit = new(library.MaxLimit)
	args.AbstractChars = new(0)
	args.FillLater = true
	if s.looser {
		args.Match = library.MatchRanked
	}
	s.err = nil
	return start(s.shell, &s.task, label, func(ctx context.Context) (searchPage, error) {
		result, err := s.service.Library.Search(ctx, args)
		empty, _ := s.service.Library.Empty(ctx)
		matches := map[string]match.Match{}
		for _, p := range result.Papers {
			matches[p.ID.Base] = result.Match(p)
		}
		return searchPage{SearchResult: result, matches: matches, emptyLibrary: empty}, err
	})
}

// countAll loads the rest of a short list first, so that one request counts all of it.
func (s *searchScreen) countAll() tea.Cmd {
	const short = 200
	isPartial := s.err == nil && !s.ended && !s.looser && s.first.Total <= short
	switch {
	case isPartial && s.task == nil:
		return s.fetch("loading the rest")
	case isPartial:
		return nil
	}
	a := s.counts
	s.counts = ""
	return s.list.act(a)
}

func (s *searchScreen) fetchIfNear() tea.Cmd {
	if s.counts != "" {
		return s.countAll()
	}
	if s.task != nil || s.first == nil || s.ended || s.err != nil {
		return nil
	}
	if s.list.count()-s.list.cursor > fetchAhead {
		return nil
	}
	return s.fetch("loading more")
}

func (s *searchScreen) receive(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case searchStarted:
		s.box.addEarlier(msg.history)
		s.emptyLibrary = msg.emptyLibrary
		if s.offersDemo() && s.box.field.Value() == "" {
			s.box.field.Blur()
		}
	case reply[searchPage]:
		if msg.settles(&s.task) {
			s.addPage(msg.value, msg.err)
		}
	default:
		s.list.track(msg)
	}
	return s.fetchIfNear()
}

func (s *searchScreen) addPage(page searchPage, err error) {
	s.emptyLibrary = page.emptyLibrary
	if err == nil && s.first != nil && (s.first.Source == library.FromLibrary) != (page.Source == library.FromLibrary) {
		// The library and arXiv rank differently, so one cannot continue the other.
		if s.first.Source == library.FromLibrary {
			s.ended = true
			s.say("arXiv answers again: press %s to search it", s.keys.label(actRefresh))
			return
		}
		err = errors.New("arXiv did not answer")
	}
	s.err = err
	if err != nil {
		return
	}
	for _, p := range pointers(page.Papers) {
		s.addHit(p, page.matches[p.ID.Base])
	}
	s.list.refilter()
	s.loaded += len(page.Papers)
	s.ended = s.similarTo != "" || len(page.Papers) == 0 || s.loaded >= min(page.Total, arxiv.Window)
	if s.first != nil && !s.looser && page.Strategy == library.StrategyRanked && s.first.Strategy != page.Strategy {
		s.first.Strategy = page.Strategy
		s.first.Total = page.Total
		s.first.Notes = page.Notes
	}
	if s.ended && page.HasLooser && s.loaded < arxiv.Window {
		s.looser = true
		s.ended = false
		s.loaded = 0
	}
	s.list.more = !s.ended
	if s.first == nil {
		if s.onAnswer != nil {
			s.onAnswer(s.args, page.SearchResult)
		}
		page.Papers = nil
		s.first = &page.SearchResult
	}
}

func (s *searchScreen) input(msg tea.Msg) tea.Cmd {
	if _, pasted := msg.(tea.PasteMsg); pasted && !s.typing() {
		s.box.open("")
	}
	if _, mouse := msg.(tea.MouseMsg); mouse {
		s.list.mouse(msg)
		return s.fetchIfNear()
	}
	if query, entered := s.box.update(msg); entered && query != "" {
		args := s.args
		args.Query = query
		return s.run(args)
	}
	return nil
}

func (s *searchScreen) actions() []action {
	own := []action{actSearch, actFilters, actSort, actHide, actRefresh}
	if s.offersDemo() {
		own = append(own, actDemo)
	}
	return slices.Concat(own, listActions)
}

func (s *searchScreen) act(a action) tea.Cmd {
	switch {
	case a == actSearch:
		s.box.open(s.args.Query)
	case s.similarTo != "" && a == actSort:
		s.say("Similar papers cannot be sorted; %s starts a search", s.keys.label(actSearch))
	case s.similarTo != "" && a == actRefresh:
		return s.showSimilar(s.similarTo)
	case a == actFollow:
		s.askFollow(s.args, s.list.selected())
	case a == actFilters:
		s.overlay = newFilterForm(s.shell, s.args, s.run)
	case a == actSort:
		args := s.args
		args.Sort = map[string]string{"relevance": "submitted", "submitted": "updated"}[cmp.Or(args.Sort, "relevance")]
		s.say("Sorted by %s", cmp.Or(sortLabel(args), "relevance"))
		return s.run(args)
	case s.first != nil && (a == actCounts || a == actSortByCounts):
		s.counts = a
	case a == actBack && s.counts != "":
		s.counts = ""
	case a == actHide:
		s.hideDismissed = !s.hideDismissed
		s.list.refilter()
	case a == actRefresh && s.first != nil && s.err != nil:
		return s.fetch("loading more")
	case a == actRefresh:
		return s.run(s.args)
	case a == actBack && s.task != nil && s.first == nil:
		stop(&s.task)
		s.err = context.Canceled
	case a == actDemo:
		s.demoWanted = true
		return tea.Quit
	default:
		return tea.Batch(s.list.act(a), s.fetchIfNear())
	}
	return s.fetchIfNear()
}

func (s *searchScreen) offersDemo() bool {
	return s.emptyLibrary && (s.service.Config.Offline || arxiv.Unavailable(s.err))
}
