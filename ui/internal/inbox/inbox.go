// Package inbox is the Inbox tab: new papers from what the user follows.
package inbox

import (
	"context"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/internal/inbox"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/rank"
	"github.com/papersift/papersift/ui/internal/action"
	"github.com/papersift/papersift/ui/internal/kit"
	"github.com/papersift/papersift/ui/internal/triage"
)

// screen holds what is new for all that the user follows, until it is decided.
// Papers shown keep their order until the user asks for another.
type screen struct {
	*kit.Env
	list    *triage.List
	reasons map[string]*inbox.Item
	follows []inbox.Follow
	filter  filter
	ranked  bool
	newest  bool
	moved   bool            // the user has chosen a place in the list
	reorder bool            // the next load may change the order
	mayPool bool            // the encoder has arrived since the last ranking
	late    map[string]bool // papers that were put at the end, out of order

	loading, refreshing *kit.Task
	awaited             *kit.Task // a refresh that the user asked for, all of which is put in order
	refreshed           time.Time // when the last refresh began
	err                 error     // of the last refresh
}

type loaded struct {
	inbox.Listing
	ordered bool // the items are in the order that the user chose
	texts   map[string]string
}

// refreshEvery keeps an inbox that is left open overnight up to date.
const refreshEvery = time.Hour

// New returns the Inbox tab.
func New(env *kit.Env) kit.Screen {
	s := &screen{Env: env, reorder: true, late: map[string]bool{}}
	s.list = triage.NewList(env, func(p *paper.Paper) bool { return s.isUndecided(p) && s.filter.passes(s.reasons[p.ID.Base]) })
	s.list.Explain, s.list.ScreenReloads = s.explain, true
	s.list.SettlesWhileShown = s
	s.list.Group = s.group
	s.filter.Filter = triage.NewFilter(s.list, "words of a title, abstract or author")
	return s
}

func (s *screen) isUndecided(p *paper.Paper) bool {
	if item := s.reasons[p.ID.Base]; item.News {
		return p.Mark == paper.Kept && p.MarkedAt.Before(item.Added)
	}
	return p.Mark == paper.Unmarked || p.Mark == paper.Proposed
}

// undecided returns the papers still to decide, including those that the filter hides.
func (s *screen) undecided() []*paper.Paper {
	if !s.filter.narrows() {
		return s.list.Visible
	}
	return slices.DeleteFunc(slices.Clone(s.list.All), func(p *paper.Paper) bool { return !s.isUndecided(p) })
}

func (s *screen) Tab() (string, int) { return "Inbox", len(s.undecided()) }
func (s *screen) Typing() bool       { return s.filter.Typing() }
func (s *screen) Prefetch()          { s.list.Prefetch() }

// Enter reorders the list, unless the user has moved the cursor.
func (s *screen) Enter() {
	if !s.moved && s.list.Count() > 0 {
		s.arrange()
	}
}

func (s *screen) arrange() {
	s.reorder, s.moved = true, false
	s.list.ByCitations = false
	s.load()
}

// load works away from the queue, so that a long inbox holds up no mark. It ranks
// only for a new order or for new papers.
func (s *screen) load() {
	newest := s.newest
	ordered := s.reorder || s.mayPool
	known := s.reasons
	kit.Start(s.Env, &s.loading, "ranking", func(ctx context.Context) (loaded, error) {
		listing, err := s.Service.Inbox.ListAtOnce(ctx, newest || !ordered)
		if !ordered && slices.ContainsFunc(listing.Items, func(item inbox.Item) bool { return !sameArrival(known[item.ID.Base], &item) }) {
			ordered = true
			listing, err = s.Service.Inbox.ListAtOnce(ctx, newest)
		}
		texts := make(map[string]string, len(listing.Items))
		for i := range listing.Items {
			p := &listing.Items[i].Paper
			texts[p.ID.Base] = filterText(p)
			p.Abstract = paper.Opening(p.Abstract)
			p.Brief = true
		}
		return loaded{listing, ordered, texts}, err
	}, func(listing loaded, err error) {
		if err != nil {
			s.Enqueue(func(context.Context) kit.Outcome { return kit.Outcome{Err: err, Retry: true} })
		} else {
			s.show(listing)
		}
	})
}

// group keeps the papers that were put at the end there.
func (s *screen) group(p *paper.Paper) int {
	if s.late[p.ID.Base] {
		return 1
	}
	return 0
}

// sameArrival reports whether a paper is already listed for the same reason, and has not come back as news.
func sameArrival(old, now *inbox.Item) bool {
	return old != nil && old.News == now.News && (!now.News || old.Added.Equal(now.Added))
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
	s.awaited = s.refreshing
	s.arrange()
}

func (s *screen) Receive(msg tea.Msg) {
	s.list.Receive(msg)
	switch msg := msg.(type) {
	case kit.LibraryChanged:
		s.load()
	case kit.ModelArrived:
		s.mayPool = true
		s.load()
	case triage.FollowAdded:
		s.renew()
	case kit.Pulse:
		if len(s.follows) > 0 && s.refreshing == nil && time.Since(s.refreshed) > refreshEvery && !s.Service.Config.Offline {
			s.refresh()
		}
	case triage.MarksEdited:
		// An undo may bring back a paper that was decided before the last load.
		if msg.Undone && slices.ContainsFunc(msg.Papers, func(p paper.Paper) bool { return s.reasons[p.ID.Base] == nil }) {
			s.load()
		}
	}
}

func (s *screen) show(listing loaded) {
	afresh := listing.ordered && (s.reorder || !s.moved || s.list.Count() == 0)
	if shown := s.list.Selected(); afresh && !s.reorder && shown != nil {
		// The user may be reading it, and the next key must not land on another.
		if i := slices.IndexFunc(listing.Items, func(item inbox.Item) bool { return item.ID.Base == shown.ID.Base }); i > 0 {
			listing.Items = slices.Concat(listing.Items[i:i+1], listing.Items[:i], listing.Items[i+1:])
		}
	}
	arrived := make(map[string]*inbox.Item, len(listing.Items))
	for i := range listing.Items {
		arrived[listing.Items[i].ID.Base] = &listing.Items[i]
	}
	reasons := map[string]*inbox.Item{}
	all := []*paper.Paper{}
	if afresh {
		s.ranked = listing.Ranked
		s.late = map[string]bool{}
		s.moved = false
	} else {
		for _, p := range s.list.All {
			old, now := s.reasons[p.ID.Base], arrived[p.ID.Base]
			// A decided paper holds its place, for an undo.
			if now == nil && !s.isUndecided(p) || now != nil && sameArrival(old, now) {
				reasons[p.ID.Base], all = old, append(all, p)
				if now != nil {
					old.Why = now.Why
					old.Follows = now.Follows
				}
			}
		}
	}
	for i := range listing.Items {
		if item := &listing.Items[i]; reasons[item.ID.Base] == nil {
			reasons[item.ID.Base] = item
			all = append(all, &item.Paper)
			s.late[item.ID.Base] = !afresh
		}
	}
	s.mayPool = false
	s.follows = listing.Follows
	s.filter.update(listing, reasons)
	s.reasons = reasons
	s.list.All = all
	s.list.Refilter()
	if afresh {
		s.list.MoveTo(0)
		s.list.StopSettling()
		s.list.Settle(listing.Pool, listing.RankedBy)
	} else if s.ranked && s.list.RankedBy() == "" {
		s.list.Settle(listing.Pool, rank.ByWords)
	}
	s.reorder = s.reorder && s.refreshing != nil && s.refreshing == s.awaited
	s.list.ReloadMarks() // a mark may have been made while it loaded
}

func (s *screen) Input(msg tea.Msg) {
	s.moved, s.reorder = true, false
	s.filter.Input(msg)
}

func (s *screen) Actions() []action.Action {
	return slices.Concat([]action.Action{action.Search, action.Filters, action.Sort, action.Refresh, action.Unfollow}, action.ForList)
}

func (s *screen) Act(a action.Action) {
	switch a {
	case action.Refresh:
		s.renew()
	case action.Sort:
		s.newest = s.ranked
		s.arrange()
	case action.Search:
		s.filter.Open()
	case action.Filters:
		s.askWhichFollow()
	case action.Follow:
		s.list.Act(a)
	case action.Unfollow:
		s.askUnfollow()
	default:
		if a == action.Back && !s.list.CanGoBack() {
			s.filter.showOnly(nil)
			s.filter.Clear()
		}
		s.moved, s.reorder = true, false
		s.list.Act(a)
	}
}
