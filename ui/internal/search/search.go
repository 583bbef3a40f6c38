// Package search is the Search tab: a query, its filters and its results.
package search

import (
	"cmp"
	"context"
	"errors"
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/inbox/suggest"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/library/match"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/skill"
	"github.com/papersift/papersift/ui/internal/action"
	"github.com/papersift/papersift/ui/internal/kit"
	"github.com/papersift/papersift/ui/internal/triage"
)

// Screen is the Search tab. It is also a layer, and a part of a check by hand.
type Screen struct {
	*kit.Env
	results
	box  queryBox
	list *triage.List
	task *kit.Task

	OnFirstPage   func(library.SearchArgs, library.SearchResult) // if set, it is told of each search
	hideDismissed bool
	emptyLibrary  bool
}

// results is the state of one search.
type results struct {
	args       library.SearchArgs
	similarTo  string                // an id, if the results are papers like that one
	first      *library.SearchResult // the first page, without its papers; nil until it arrives
	loaded     int                   // the offset of the next page
	ended      bool
	err        error // why the page at loaded is missing
	looser     bool  // the search's own hits have ended, and loaded counts ranked ones
	looserHits int   // how many came after the search's own
	again      bool  // the pages are being loaded a second time, for their pools
	hits       map[string]hit
	counts     action.Action // a request for citation counts that waits for the rest of the hits
}

// searchPage is a result, and what the screen needs to explain a failed one.
type searchPage struct {
	library.SearchResult
	rows         []paper.Paper // the page's papers, and any others of its pool
	matches      map[string]match.Match
	emptyLibrary bool
}

// New returns a screen with no search.
func New(env *kit.Env) *Screen {
	s := &Screen{Env: env, box: queryBox{Env: env, field: kit.NewInput("words, a question, an id or a link")}}
	s.list = triage.NewList(env, func(p *paper.Paper) bool { return !s.hideDismissed || p.Mark != paper.Dismissed })
	s.list.Explain = s.explain
	s.list.Divider = s.divider
	s.list.Group = func(p *paper.Paper) int { return int(s.hits[p.ID.Base].group) }
	return s
}

func (s *Screen) AtTop() bool { return !s.list.CanGoBack() }

// Leave stops only the search's own tasks, since a check by hand shares its Env.
func (s *Screen) Leave() {
	kit.Stop(&s.task)
	s.list.StopSettling()
}

// Begin starts the Search tab: on a query, or else in the field.
func (s *Screen) Begin(query string) {
	kit.Load(s.Env, s.Service.Library.History, s.box.addEarlier)
	kit.Load(s.Env, s.Service.Library.Empty, func(empty bool) {
		s.emptyLibrary = empty
		if s.offersDemo() && s.box.field.Value() == "" {
			s.box.field.Blur()
		}
	})
	query = words.Clean(query)
	if query == "" {
		s.box.open("")
	}
	s.Run(library.SearchArgs{Query: query})
}

func (s *Screen) Tab() (string, int) { return "Search", 0 }
func (s *Screen) Typing() bool       { return s.box.field.Focused() }
func (s *Screen) Idle() bool         { return s.Typing() && s.box.field.Value() == "" }

// Query is that of the results on show.
func (s *Screen) Query() string { return s.args.Query }

// Run replaces the results, and cancels any search that is still under way.
func (s *Screen) Run(args library.SearchArgs) {
	kit.Stop(&s.task)
	args.Query = words.Clean(args.Query)
	s.results = results{args: args, hits: map[string]hit{}}
	s.list.More = false
	s.list.Clear()
	s.list.Highlight = highlighterFor(args)
	if triage.IsBlankSearch(args) {
		return
	}
	if args.Query != "" {
		s.box.remember(args.Query)
		s.Enqueue(func(ctx context.Context) kit.Outcome {
			return kit.Outcome{Err: s.Service.Library.Remember(ctx, args.Query)}
		})
	}
	s.fetch("searching")
}

// ShowSimilar replaces the results with related papers.
func (s *Screen) ShowSimilar(id string) {
	s.Run(library.SearchArgs{})
	s.similarTo = id
	s.box.field.Blur()
	s.fetchSimilar()
}

func (s *Screen) fetchSimilar() {
	id := s.similarTo
	kit.Start(s.Env, &s.task, "comparing", func(ctx context.Context) (searchPage, error) {
		result, err := s.Service.Suggestions.Like(ctx, suggest.LikeArgs{IDs: []string{id}, Limit: library.MaxLimit, ForScreen: true})
		return searchPage{SearchResult: result, rows: result.Papers}, err
	}, s.showPage)
}

func (s *Screen) fetch(label string) {
	args := s.args
	args.Offset = s.loaded
	args.Limit = new(library.MaxLimit)
	args.AbstractChars = new(0)
	args.FillLater = true
	if s.looser {
		args.Match = library.MatchRanked
	}
	s.err = nil
	kit.Start(s.Env, &s.task, label, func(ctx context.Context) (searchPage, error) {
		result, err := s.Service.Library.Search(ctx, args)
		rows := result.Papers
		if err == nil && result.Pool != nil && args.Offset > 0 {
			rows, err = s.withWholePool(ctx, result)
		}
		empty, _ := s.Service.Library.Empty(ctx)
		matches := map[string]match.Match{}
		for _, p := range rows {
			matches[p.ID.Base] = result.Match(p)
		}
		return searchPage{SearchResult: result, rows: rows, matches: matches, emptyLibrary: empty}, err
	}, s.showPage)
}

// withWholePool is for a later page. Its pool is not the first page's, so meaning may have put unseen papers before its offset.
func (s *Screen) withWholePool(ctx context.Context, result library.SearchResult) ([]paper.Paper, error) {
	var pooled []paper.Paper
	for _, p := range result.Pool.Settle(ctx, 0).Papers {
		pooled = append(pooled, paper.Paper{Paper: p})
	}
	pooled, err := s.Service.Library.Refreshed(ctx, pooled)
	return append(pooled, result.Papers...), err
}

// fetchIfNear asks for the next page when the cursor nears the end. Before citation
// counts it loads the rest of a short list, so that one request counts all of it.
func (s *Screen) fetchIfNear() {
	const near, short = 25, 200
	hasMore := s.first != nil && !s.ended && s.err == nil
	switch a := s.counts; {
	case a != action.None && (!hasMore || s.looser || s.first.Total > short):
		s.counts = action.None
		s.list.Act(a)
	case !hasMore || s.task != nil:
	case a != action.None:
		s.fetch("loading the rest")
	case s.list.Count()-s.list.Cursor <= near, s.again && s.loaded == 0:
		s.fetch("loading more")
	}
}

func (s *Screen) Receive(msg tea.Msg) {
	s.list.Receive(msg)
	if msg == (kit.ModelArrived{Model: s.Service.Encoder}) && s.first != nil && s.list.RankedBy() == "" {
		s.loadAgain()
	}
	if _, key := msg.(kit.Pressed); !key {
		s.fetchIfNear()
	}
}

// loadAgain gets the pools of results that came before the encoder did. The rows stay, since repeats are skipped.
func (s *Screen) loadAgain() {
	if s.similarTo != "" {
		s.fetchSimilar()
	} else if sortLabel(s.args) == "" {
		s.again, s.looser, s.ended, s.loaded = true, false, false, 0
		s.fetch("ranking by meaning")
	}
}

// Wants asks for the encoder while the answers to a question are on show.
func (s *Screen) Wants() kit.Want {
	if s.first == nil || !s.first.IsQuestion || s.list.Count() == 0 {
		return kit.Want{}
	}
	return kit.Want{Model: s.Service.Encoder, Gain: "ranks results by what a question means, as well as by its words", Occasion: s.args.Query}
}

func (s *Screen) showPage(page searchPage, err error) {
	defer s.fetchIfNear()
	s.emptyLibrary = page.emptyLibrary
	if err == nil && s.first != nil && (s.first.Source == library.FromLibrary) != (page.Source == library.FromLibrary) {
		// The library and arXiv rank differently, so one cannot continue the other.
		if s.first.Source == library.FromLibrary {
			s.ended = true
			s.Say("arXiv answers again: press %s to search it", s.Keys.Label(action.Refresh))
			return
		}
		err = errors.New("arXiv did not answer")
	}
	s.err = err
	if err != nil {
		return
	}
	for _, p := range triage.Pointers(page.rows) {
		m := page.matches[p.ID.Base]
		s.addHit(p, m, page.Group(m))
	}
	s.list.Refilter()
	s.list.Settle(page.Pool, page.RankedBy)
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
	s.list.More = !s.ended
	if s.first == nil {
		if s.OnFirstPage != nil {
			s.OnFirstPage(s.args, page.SearchResult)
		}
		page.Papers = nil
		s.first = &page.SearchResult
	} else if s.similarTo != "" {
		s.first.Total = len(s.list.All)
	}
}

func (s *Screen) Input(msg tea.Msg) {
	if _, pasted := msg.(tea.PasteMsg); pasted && !s.Typing() {
		s.box.open("")
	}
	if _, mouse := msg.(tea.MouseMsg); mouse {
		s.list.Mouse(msg)
		s.fetchIfNear()
	} else if query, entered := s.box.update(msg); entered && query != "" {
		args := s.args
		args.Query = query
		s.Run(args)
	}
}

func (s *Screen) Actions() []action.Action {
	own := []action.Action{action.Search, action.Filters, action.Sort, action.Hide, action.Refresh}
	if s.offersDemo() {
		own = append(own, action.Demo)
	}
	return slices.Concat(own, action.ForList)
}

func (s *Screen) Act(a action.Action) {
	switch {
	case a == action.Search:
		s.box.open(s.args.Query)
	case s.similarTo != "" && a == action.Sort:
		s.Say("Similar papers cannot be sorted; %s starts a search", s.Keys.Label(action.Search))
	case s.similarTo != "" && a == action.Refresh:
		s.ShowSimilar(s.similarTo)
	case a == action.Follow:
		s.list.AskFollow(s.args)
	case a == action.Filters:
		s.Send(newFilterForm(s.Env, s.args, s.Run))
	case a == action.Sort:
		args := s.args
		args.Sort = map[string]string{"relevance": "submitted", "submitted": "updated"}[cmp.Or(args.Sort, "relevance")]
		s.Say("Sorted by %s", cmp.Or(sortLabel(args), "relevance"))
		s.Run(args)
	case s.first != nil && (a == action.Counts || a == action.SortByCounts):
		s.counts = a
	case a == action.Back && s.counts != action.None:
		s.counts = action.None
	case a == action.Hide:
		s.hideDismissed = !s.hideDismissed
		s.list.Refilter()
	case a == action.Refresh && s.first != nil && s.err != nil:
		s.fetch("loading more")
	case a == action.Refresh:
		s.Run(s.args)
	case a == action.Back && s.task != nil && s.first == nil:
		kit.Stop(&s.task)
		s.err = context.Canceled
	case a == action.Demo:
		s.Send(kit.StartDemo{})
	default:
		s.list.Act(a)
	}
	s.fetchIfNear()
}

// Selected returns the paper at the cursor, or nil.
func (s *Screen) Selected() *paper.Paper { return s.list.Selected() }

// ShowsSimilar reports whether the results are similar papers, and no search's.
func (s *Screen) ShowsSimilar() bool { return s.similarTo != "" }

// IsUnused reports whether no search has been run.
func (s *Screen) IsUnused() bool { return s.first == nil && s.task == nil && s.err == nil }

// WantsBack reports whether the back key would drop a selection, or stop the wait for a first page.
func (s *Screen) WantsBack() bool { return s.list.HasPicks() || s.task != nil && s.first == nil }

// Resume puts earlier searches in the field's history, or opens the field if there are none.
func (s *Screen) Resume(earlier []skill.Search) {
	for _, search := range earlier {
		if search.Asked != "" {
			s.box.remember(search.Asked)
		}
	}
	if len(earlier) == 0 {
		s.box.open("")
	}
}

func (s *Screen) offersDemo() bool {
	return s.emptyLibrary && (s.Service.Config.Offline || arxiv.Unavailable(s.err))
}
