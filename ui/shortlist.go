package ui

import (
	"context"
	"encoding/json"
	"hash/maphash"
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
)

// shortlistScreen holds what the user kept, under what agents proposed. The
// papers that are set aside, with a note or a tag but dismissed or unmarked, come last.
type shortlistScreen struct {
	*shell
	list       *paperList
	index      map[*paper.Paper]*sortKeys
	filter     wordFilter
	unread     library.ShortlistTop // the counts of the papers that are still to be loaded
	order      int
	showsAside bool
	seen       int // how many papers it had when it was last on show
}

type shortlistLoaded []entry

func newShortlistScreen(sh *shell) *shortlistScreen {
	s := &shortlistScreen{shell: sh, index: map[*paper.Paper]*sortKeys{}}
	s.list = newPaperList(sh, func(p *paper.Paper) bool {
		return (s.showsAside || !isSetAside(p)) && (len(s.filter.wanted) == 0 || s.index[p].matches(s.filter.wanted))
	})
	s.filter = wordFilter{list: s.list, field: newInput("words of a title, author or note, or #tag")}
	return s
}

// begin loads a screenful, since a long shortlist takes a moment.
func (s *shortlistScreen) begin() {
	const screenful = 40
	s.queue.addLoad(func(ctx context.Context) outcome {
		top, err := s.service.Library.ShortlistTop(ctx, screenful)
		return outcome{reply: top, err: err}
	})
}

func (s *shortlistScreen) showTop(top library.ShortlistTop) {
	s.unread = library.ShortlistTop{Proposed: top.Proposed, Kept: top.Kept}
	for _, p := range pointers(top.Papers) {
		s.list.all = append(s.list.all, p)
		s.index[p] = sortKeysOf(p)
		if p.Mark == paper.Proposed {
			s.unread.Proposed--
		} else {
			s.unread.Kept--
		}
	}
	s.list.more = s.total() > len(s.list.all)
	s.sort()
	s.list.refilter()
}

func isSetAside(p *paper.Paper) bool { return p.Mark == paper.Dismissed || p.Mark == paper.Unmarked }

func (s *shortlistScreen) countSetAside() (count int) {
	for count < len(s.list.all) && isSetAside(s.list.all[len(s.list.all)-1-count]) {
		count++
	}
	return count
}

// total counts the papers that are kept or proposed.
func (s *shortlistScreen) total() int {
	return len(s.list.all) - s.countSetAside() + s.unread.Proposed + s.unread.Kept
}

func (s *shortlistScreen) tab() (string, int) { return "Shortlist", s.total() }
func (s *shortlistScreen) typing() bool       { return s.filter.field.Focused() }

func (s *shortlistScreen) papers() *paperList { return s.list }

// enter starts at the top if papers have come since the user was last here.
func (s *shortlistScreen) enter() tea.Cmd {
	if s.total() > s.seen {
		s.list.moveTo(0)
	}
	return nil
}

func (s *shortlistScreen) receive(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case abstractsLoaded:
		s.list.track(msg)
	case libraryChanged:
		s.list.filling = false
		s.queue.addLoad(s.reload())
	case library.ShortlistTop:
		s.showTop(msg)
	case shortlistLoaded:
		s.keepAbstractOnShow(msg)
		s.unread = library.ShortlistTop{}
		s.list.more = false
		s.list.all = s.list.all[:0]
		clear(s.index)
		for _, e := range msg {
			s.list.all = append(s.list.all, e.Paper)
			s.index[e.Paper] = e.sortKeys
		}
		s.sort()
		s.list.refilter()
	case marksEdited:
		s.admit(msg.papers)
		s.list.applyMarks(msg)
	}
	return nil
}

// keepAbstractOnShow saves the reader from flickering while a brief copy is filled in again.
func (s *shortlistScreen) keepAbstractOnShow(loaded shortlistLoaded) {
	shown := s.list.selected()
	for _, e := range loaded {
		if shown != nil && e.ID == shown.ID {
			e.Abstract = shown.Abstract
		}
	}
}

// reload keeps every entry whose paper is unchanged in the library, so that a
// long shortlist is never in memory twice. The job does not look inside those.
func (s *shortlistScreen) reload() job {
	held := make(map[uint64]entry, len(s.index))
	for p, keys := range s.index {
		held[keys.digest] = entry{p, keys}
	}
	return func(ctx context.Context) outcome {
		loaded := make(shortlistLoaded, 0, len(held)+1)
		err := s.service.Library.EachShortlistBrief(ctx, func(p paper.Paper) {
			digest := digestOf(&p)
			e, unchanged := held[digest]
			if !unchanged {
				e = entry{&p, sortKeysOf(&p)}
				e.digest = digest
			}
			loaded = append(loaded, e)
		})
		return outcome{reply: loaded, err: err}
	}
}

var digestSeed = maphash.MakeSeed()

func digestOf(p *paper.Paper) uint64 {
	var hash maphash.Hash
	hash.SetSeed(digestSeed)
	_ = json.NewEncoder(&hash).Encode(p) // plain data always encodes
	return hash.Sum64()
}

// admit adds and drops papers as their marks now say.
func (s *shortlistScreen) admit(papers []paper.Paper) {
	changed := make(map[string]bool, len(papers))
	for _, p := range papers {
		changed[p.ID.Base] = true
	}
	s.list.all = slices.DeleteFunc(s.list.all, func(p *paper.Paper) bool {
		if changed[p.ID.Base] {
			delete(s.index, p)
		}
		return changed[p.ID.Base]
	})
	for _, p := range papers {
		if !isSetAside(&p) || p.IsNoted() {
			p.Brief = true // the edit may have come from a brief copy
			s.index[&p] = sortKeysOf(&p)
			at, _ := slices.BinarySearchFunc(s.list.all, entry{&p, s.index[&p]}, func(other *paper.Paper, e entry) int {
				return s.compare(entry{other, s.index[other]}, e)
			})
			s.list.all = slices.Insert(s.list.all, at, &p)
		}
	}
}

func (s *shortlistScreen) input(msg tea.Msg) tea.Cmd {
	s.list.mouse(msg)
	s.filter.input(msg)
	return nil
}

func (s *shortlistScreen) actions() []action {
	return slices.Concat([]action{actSearch, actFilters, actSort, actHide}, listActions)
}

func (s *shortlistScreen) act(a action) tea.Cmd {
	switch {
	case a == actSearch || a == actFilters:
		s.filter.field.Focus()
	case a == actBack && !s.list.canGoBack():
		s.filter.clear()
	case a == actFollow:
		s.askFollow(library.SearchArgs{}, s.list.selected())
	case a == actSort && s.list.byCitations:
		return s.list.act(actSortByCounts)
	case a == actSort:
		s.order = (s.order + 1) % len(shortlistOrders)
		s.sort()
		s.list.refilter()
		s.list.moveTo(0)
	case a == actHide:
		s.showsAside = !s.showsAside
		s.list.refilter()
		if s.countSetAside() == 0 {
			s.say("No paper that you dismissed or removed has a note or a tag")
		}
	case a == actExport && (len(s.filter.wanted) > 0 || s.showsAside) && len(s.list.picked) == 0:
		s.exportShown()
	default:
		return s.list.act(a)
	}
	return nil
}

func (s *shortlistScreen) exportShown() {
	wanted, what := s.filter.wanted, "the kept papers"
	if s.showsAside {
		what = "the kept and the noted papers"
	}
	if len(wanted) > 0 {
		what += " that match the filter"
	}
	s.exportShortlist(func(p *paper.Paper) bool { return sortKeysOf(p).matches(wanted) }, s.showsAside, what)
}
