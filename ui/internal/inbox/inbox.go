// Package inbox is the Inbox tab: new papers from what the user follows, and suggestions.
package inbox

import (
	"context"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/internal/inbox"
	"github.com/papersift/papersift/internal/inbox/suggest"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/ui/internal/action"
	"github.com/papersift/papersift/ui/internal/kit"
	"github.com/papersift/papersift/ui/internal/triage"
)

// screen holds what to look at next, until it is decided. The rows below the
// cursor follow the latest marks, and the others hold still.
type screen struct {
	*kit.Env
	suggesting
	list    *triage.List
	listing inbox.Listing // the last one, without its items
	reasons map[string]*inbox.Item
	filter  filter
	newest  bool
	moved   bool // the user has chosen a place in the list
	stale   bool // the library has changed since the load under way began
	afresh  bool // the next listing replaces every row

	loading, ranking, refreshing *kit.Task
	awaited                      *kit.Task // a refresh that the user asked for, all of which is put in order
	refreshed                    time.Time // when the last refresh began
	err                          error     // of the last refresh
}

type loaded struct {
	inbox.Listing
	texts map[string]string
}

// refreshEvery keeps an inbox that is left open overnight up to date.
const refreshEvery = time.Hour

// New returns the Inbox tab.
func New(env *kit.Env) kit.Tab {
	s := &screen{Env: env, afresh: true, listing: inbox.Listing{Contents: &inbox.Contents{Sources: suggest.Off}, Likely: -1}}
	s.list = triage.NewList(env, func(p *paper.Paper) bool { return s.isUndecided(p) && s.filter.passes(s.reasons[p.ID.Base]) })
	s.list.Explain, s.list.ScreenReloads = s.explain, true
	s.list.SettlesWhileShown = s
	s.list.Divider = s.divider
	s.list.Remark = s.remark(s.list.Remark)
	s.list.Spares = func(p *paper.Paper) bool { return s.isSuggested(p) && !s.filter.narrows() }
	s.filter.Filter = s.list.NewFilter("words of a title, abstract or author", s.list.Refilter)
	return s
}

func (s *screen) isUndecided(p *paper.Paper) bool {
	if item := s.reasons[p.ID.Base]; item.News {
		return p.Mark == paper.Kept && p.MarkedAt.Before(item.Added)
	}
	return p.Mark.IsUndecided()
}

// undecided returns the papers still to decide, including those that the filter hides.
func (s *screen) undecided() []*paper.Paper {
	if !s.filter.narrows() {
		return s.list.Visible
	}
	return slices.DeleteFunc(slices.Clone(s.list.All), func(p *paper.Paper) bool { return !s.isUndecided(p) })
}

// Tab counts no suggestions, of which there are always more.
func (s *screen) Tab() (string, int) {
	undecided := s.undecided()
	return "Inbox", len(undecided) - kit.Count(undecided, s.isSuggested)
}

func (s *screen) Typing() bool { return s.filter.Typing() }

func (s *screen) Prefetch() {
	s.list.Prefetch()
	s.suggestIfDue()
}

// Enter reorders the list, unless the user has moved the cursor.
func (s *screen) Enter() {
	if !s.moved && s.list.Count() > 0 {
		s.arrange()
	}
}

func (s *screen) arrange() {
	s.afresh, s.moved = true, false
	s.list.ByCitations = false
	kit.Stop(&s.ranking)
	kit.Stop(&s.loading)
	s.load()
}

// load works away from the queue, so that a long inbox holds up no mark. One that is under way ends first.
func (s *screen) load() {
	if s.stale = s.loading != nil; s.stale {
		return
	}
	round := s.round
	s.startListing(&s.loading, func(ctx context.Context) (*inbox.Contents, error) { return s.Service.Inbox.Contents(ctx, round) })
}

// rerank is quicker than load, since it keeps the candidates that it has read.
func (s *screen) rerank() {
	contents := s.listing.Contents
	s.startListing(&s.ranking, func(context.Context) (*inbox.Contents, error) { return contents, nil })
}

func (s *screen) startListing(slot **kit.Task, read func(context.Context) (*inbox.Contents, error)) {
	newest, known := s.newest, s.filter.texts
	kit.Start(s.Env, slot, "ranking", func(ctx context.Context) (loaded, error) {
		contents, err := read(ctx)
		if err != nil {
			return loaded{}, err
		}
		listing, err := s.Service.Inbox.ListAtOnce(ctx, contents, newest)
		texts := make(map[string]string, len(listing.Items))
		for i := range listing.Items {
			p := &listing.Items[i].Paper
			if texts[p.ID.Base] = known[p.ID.Base]; texts[p.ID.Base] == "" {
				texts[p.ID.Base] = filterText(p)
			}
		}
		return loaded{listing, texts}, err
	}, func(listing loaded, err error) {
		if err != nil {
			s.Enqueue(func(context.Context) kit.Outcome { return kit.Outcome{Err: err, Retry: true} })
			return
		}
		kit.Stop(&s.ranking) // its candidates are older
		s.show(listing)
		if s.stale && s.loading == nil {
			s.load()
		}
	})
}

// sameArrival reports whether a paper is already listed for the same reason, and has not come back as news.
func sameArrival(old, now *inbox.Item) bool {
	return old != nil && now != nil && old.News == now.News && (!now.News || old.Added.Equal(now.Added))
}

func (s *screen) refresh() {
	s.err, s.refreshed = nil, time.Now()
	kit.Start(s.Env, &s.refreshing, "refreshing", func(ctx context.Context) (any, error) { return nil, s.Service.Inbox.Refresh(ctx) }, func(_ any, err error) {
		s.err = err
		s.load()
	})
}

func (s *screen) renew() {
	s.refresh()
	s.due = true
	s.awaited = s.refreshing
	s.arrange()
}

func (s *screen) Receive(msg tea.Msg) {
	s.list.Receive(msg)
	switch msg := msg.(type) {
	case kit.LibraryChanged, kit.ModelArrived:
		s.load()
	case triage.FollowAdded:
		s.renew()
	case kit.Pulse:
		if len(s.listing.Follows) > 0 && s.refreshing == nil && time.Since(s.refreshed) > refreshEvery && !s.Service.Config.Offline {
			s.refresh()
		}
	case triage.MarksEdited:
		s.countDecisions(msg)
		// An undo may bring back a paper that was decided before the last load.
		if msg.Undone || s.loading != nil {
			s.load()
		}
		if !msg.Undone && !s.afresh {
			s.rerank()
		}
	}
}

// show keeps the rows down to the cursor, and puts the listing's order under them.
func (s *screen) show(listing loaded) {
	arrived := make(map[string]*inbox.Item, len(listing.Items))
	for i := range listing.Items {
		arrived[listing.Items[i].ID.Base] = &listing.Items[i]
	}
	reasons := map[string]*inbox.Item{}
	var all []*paper.Paper
	add := func(item *inbox.Item) {
		if reasons[item.ID.Base] == nil {
			reasons[item.ID.Base] = item
			all = append(all, &item.Paper)
		}
	}
	for _, p := range s.heldRows() {
		old, now := s.reasons[p.ID.Base], arrived[p.ID.Base]
		isDecided := !s.isUndecided(p) // it holds its place, for an undo
		isOutranked := old.Suggested && listing.Sources != suggest.Off
		if now == nil && (isDecided || isOutranked) || sameArrival(old, now) {
			add(old)
		}
	}
	for i := range listing.Items {
		item := &listing.Items[i]
		if old := s.reasons[item.ID.Base]; sameArrival(old, item) { // its marks may be newer than the listing's
			item.Paper = old.Paper
			*old, item = *item, old
		}
		add(item)
	}
	s.filter.update(listing, reasons)
	s.reasons, s.listing = reasons, listing.Listing
	s.listing.Items = nil
	s.list.All = all
	s.list.Refilter()
	if s.afresh {
		s.list.MoveTo(0)
	}
	s.list.StopSettling()
	s.list.Settle(listing.Pool, listing.RankedBy)
	s.afresh = s.afresh && (s.refreshing != nil && s.refreshing == s.awaited || s.fetching != nil && s.fetching == s.opening)
	s.list.ReloadMarks() // a mark may have been made while it loaded
}

// heldRows returns the rows, shown or not, that a new order leaves in place.
func (s *screen) heldRows() []*paper.Paper {
	switch {
	case s.afresh:
		return nil
	case s.list.Count() == 0:
		return slices.DeleteFunc(slices.Clone(s.list.All), s.isUndecided)
	}
	return s.list.Held()
}

func (s *screen) Input(msg tea.Msg) {
	s.moved, s.afresh = true, false
	s.filter.Input(msg)
}

func (s *screen) Actions() []action.Action {
	return slices.Concat([]action.Action{action.Search, action.Filters, action.Sort, action.Refresh, action.Unfollow, action.Suggest}, action.ForList)
}

func (s *screen) Act(a action.Action) {
	switch a {
	case action.Refresh:
		s.renew()
	case action.Sort:
		s.newest = s.listing.Ranked
		s.arrange()
	case action.Search:
		s.filter.Open()
	case action.Filters:
		s.askWhichFollow()
	case action.Follow:
		s.list.Act(a)
	case action.Suggest:
		s.askSources()
	case action.Unfollow:
		s.askUnfollow()
	default:
		if a == action.Back && !s.list.CanGoBack() {
			s.showOnly(nil)
			s.filter.Clear()
		}
		s.moved, s.afresh = true, false
		s.recordShown(a)
		s.list.Act(a)
	}
}
