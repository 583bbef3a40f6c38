package ui

import (
	"context"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/internal/inbox"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
)

// inboxScreen holds what is new for all that the user follows, until it is decided.
// Papers on show keep their order until the user asks for another.
type inboxScreen struct {
	*shell
	list    *paperList
	reasons map[string]*inbox.Item
	follows []inbox.Follow
	filter  inboxFilter
	ranked  bool
	newest  bool
	moved   bool            // the user has chosen a place in the list
	reorder bool            // the next load may change the order
	late    map[string]bool // papers that were put at the end, out of order

	loading, refreshing *task
	awaited             *task     // a refresh that the user asked for, all of which is put in order
	refreshed           time.Time // when the last refresh began
	err                 error     // of the last refresh
}

type (
	inboxLoaded struct {
		inbox.Listing
		ordered bool // the items are in the order that the user chose
		texts   map[string]string
	}
	inboxRefreshed struct{}
	followAdded    struct{}
)

// refreshEvery keeps an inbox that is left open overnight up to date.
const refreshEvery = time.Hour

func newInboxScreen(sh *shell) *inboxScreen {
	s := &inboxScreen{shell: sh, reorder: true, late: map[string]bool{}}
	s.list = newPaperList(sh, func(p *paper.Paper) bool { return s.isUndecided(p) && s.filter.passes(s.reasons[p.ID.Base]) })
	s.list.explain = s.explain
	s.filter = newInboxFilter(s.list)
	return s
}

func (s *inboxScreen) isUndecided(p *paper.Paper) bool {
	if item := s.reasons[p.ID.Base]; item.News {
		return p.Mark == paper.Kept && p.MarkedAt.Before(item.Added)
	}
	return p.Mark == paper.Unmarked || p.Mark == paper.Proposed
}

// undecided also has the papers that the filter hides.
func (s *inboxScreen) undecided() []*paper.Paper {
	if !s.filter.narrows() {
		return s.list.visible
	}
	return slices.DeleteFunc(slices.Clone(s.list.all), func(p *paper.Paper) bool { return !s.isUndecided(p) })
}

func (s *inboxScreen) tab() (string, int) { return "Inbox", len(s.undecided()) }
func (s *inboxScreen) typing() bool       { return s.filter.field.Focused() }
func (s *inboxScreen) papers() *paperList { return s.list }

// enter takes in the marks made elsewhere, unless the user has a place to come back to.
func (s *inboxScreen) enter() tea.Cmd {
	if s.moved || s.list.count() == 0 {
		return nil
	}
	return s.arrange()
}

func (s *inboxScreen) arrange() tea.Cmd {
	s.reorder, s.moved = true, false
	s.list.byCitations = false
	return s.load()
}

// load works away from the queue, so that a long inbox holds up no mark. It ranks
// only for a new order or for new papers.
func (s *inboxScreen) load() tea.Cmd {
	newest := s.newest
	ordered := s.reorder
	known := s.reasons
	return start(s.shell, &s.loading, "ranking", func(ctx context.Context) (inboxLoaded, error) {
		listing, err := s.service.Inbox.List(ctx, newest || !ordered)
		if !ordered && slices.ContainsFunc(listing.Items, func(item inbox.Item) bool { return !sameArrival(known[item.ID.Base], &item) }) {
			ordered = true
			listing, err = s.service.Inbox.List(ctx, newest)
		}
		texts := make(map[string]string, len(listing.Items))
		for i := range listing.Items {
			p := &listing.Items[i].Paper
			texts[p.ID.Base] = filterText(p)
			p.Abstract = paper.Opening(p.Abstract)
			p.Brief = true
		}
		return inboxLoaded{listing, ordered, texts}, err
	})
}

// sameArrival is false for a paper that has come back as news.
func sameArrival(old, now *inbox.Item) bool {
	return old != nil && old.News == now.News && (!now.News || old.Added.Equal(now.Added))
}

func (s *inboxScreen) refresh() tea.Cmd {
	s.err, s.refreshed = nil, time.Now()
	return start(s.shell, &s.refreshing, "refreshing", func(ctx context.Context) (inboxRefreshed, error) {
		return inboxRefreshed{}, s.service.Inbox.Refresh(ctx)
	})
}

func (s *inboxScreen) renew() tea.Cmd {
	refresh := s.refresh()
	s.awaited = s.refreshing
	return tea.Batch(refresh, s.arrange())
}

func (s *inboxScreen) receive(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case libraryChanged:
		return s.load()
	case followAdded:
		return s.renew()
	case pulse:
		if len(s.follows) > 0 && s.refreshing == nil && time.Since(s.refreshed) > refreshEvery && !s.service.Config.Offline {
			return s.refresh()
		}
	case reply[inboxRefreshed]:
		if msg.settles(&s.refreshing) {
			s.err = msg.err
			return s.load()
		}
	case reply[inboxLoaded]:
		if !msg.settles(&s.loading) {
			break
		}
		if msg.err != nil {
			s.queue.addLoad(func(context.Context) outcome { return outcome{err: msg.err} })
			break
		}
		s.show(msg.value)
	case marksEdited:
		s.list.track(msg)
		// An undo may bring back a paper that was decided before the last load.
		if msg.undone && slices.ContainsFunc(msg.papers, func(p paper.Paper) bool { return s.reasons[p.ID.Base] == nil }) {
			return s.load()
		}
	default:
		s.list.track(msg)
	}
	return nil
}

func (s *inboxScreen) show(listing inboxLoaded) {
	afresh := listing.ordered && (s.reorder || !s.moved || s.list.count() == 0)
	if onShow := s.list.selected(); afresh && !s.reorder && onShow != nil {
		// The user may be reading it, and the next key must not land on another.
		if i := slices.IndexFunc(listing.Items, func(item inbox.Item) bool { return item.ID.Base == onShow.ID.Base }); i > 0 {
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
		for _, p := range s.list.all {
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
	s.follows = listing.Follows
	s.filter.update(listing, reasons)
	s.reasons = reasons
	s.list.all = all
	s.list.refilter()
	if afresh {
		s.list.moveTo(0)
	}
	s.reorder = s.reorder && s.refreshing != nil && s.refreshing == s.awaited
	s.list.track(libraryChanged{}) // a mark may have been made while it loaded
}

func (s *inboxScreen) input(msg tea.Msg) tea.Cmd {
	s.moved, s.reorder = true, false
	s.list.mouse(msg)
	s.filter.input(msg)
	return nil
}

func (s *inboxScreen) actions() []action {
	return slices.Concat([]action{actSearch, actFilters, actSort, actRefresh, actUnfollow}, listActions)
}

func (s *inboxScreen) act(a action) tea.Cmd {
	switch a {
	case actRefresh:
		return s.renew()
	case actSort:
		s.newest = s.ranked
		return s.arrange()
	case actFollow:
		s.askFollow(library.SearchArgs{}, s.list.selected())
		return nil
	case actSearch:
		s.filter.field.Focus()
		return nil
	case actFilters:
		s.askWhichFollow()
		return nil
	case actBack:
		if !s.list.canGoBack() {
			s.filter.showOnly(nil)
			s.filter.clear()
		}
	case actUnfollow:
		s.askUnfollow()
		return nil
	}
	s.moved, s.reorder = true, false
	return s.list.act(a)
}
