// Package shortlist is the Shortlist tab: the kept and proposed papers.
package shortlist

import (
	"context"
	"encoding/json"
	"fmt"
	"hash/maphash"
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/ui/internal/action"
	"github.com/papersift/papersift/ui/internal/kit"
	"github.com/papersift/papersift/ui/internal/triage"
)

// screen holds what the user kept, under what agents proposed. The
// papers that are set aside, with a note or a tag but dismissed or unmarked, come last.
type screen struct {
	*kit.Env
	list       *triage.List
	index      map[*paper.Paper]*sortKeys
	filter     *kit.Filter
	unread     library.ShortlistTop // the counts of the papers that are still to be loaded
	order      int
	showsAside bool
	seen       int // how many papers it had when it was last shown
}

// New returns the Shortlist tab, and starts loading it.
func New(env *kit.Env) kit.Tab {
	s := &screen{Env: env, index: map[*paper.Paper]*sortKeys{}}
	s.list = triage.NewList(env, func(p *paper.Paper) bool {
		return (s.showsAside || !isSetAside(p)) && (len(s.filter.Words) == 0 || s.index[p].matches(s.filter.Words))
	})
	s.list.ScreenReloads = true
	s.filter = s.list.NewFilter("words of a title, author or note, or #tag", s.list.Refilter)
	const screenful = 40 // shown first, since a long shortlist takes a moment
	kit.Load(env, func(ctx context.Context) (library.ShortlistTop, error) {
		return s.Service.Library.ShortlistTop(ctx, screenful)
	}, s.showTop)
	return s
}

func (s *screen) showTop(top library.ShortlistTop) {
	s.unread = library.ShortlistTop{Proposed: top.Proposed, Kept: top.Kept}
	for _, p := range triage.Pointers(top.Papers) {
		s.list.All = append(s.list.All, p)
		s.index[p] = sortKeysOf(p)
		if p.Mark == paper.Proposed {
			s.unread.Proposed--
		} else {
			s.unread.Kept--
		}
	}
	s.list.More = s.total() > len(s.list.All)
	s.sort()
	s.list.Refilter()
}

func isSetAside(p *paper.Paper) bool { return p.Mark == paper.Dismissed || p.Mark == paper.Unmarked }

func (s *screen) countSetAside() (count int) {
	for count < len(s.list.All) && isSetAside(s.list.All[len(s.list.All)-1-count]) {
		count++
	}
	return count
}

// total counts the papers that are kept or proposed.
func (s *screen) total() int {
	return len(s.list.All) - s.countSetAside() + s.unread.Proposed + s.unread.Kept
}

func (s *screen) Tab() (string, int) { return "Shortlist", s.total() }
func (s *screen) Typing() bool       { return s.filter.Typing() }

func (s *screen) Prefetch() { s.list.Prefetch() }

// Enter starts at the top if papers have come since the user was last here.
func (s *screen) Enter() {
	if s.total() > s.seen {
		s.list.MoveTo(0)
	}
}

func (s *screen) Receive(msg tea.Msg) {
	switch msg := msg.(type) {
	case kit.LibraryChanged:
		s.reload()
	case triage.MarksEdited:
		s.admit(msg.Papers)
	}
	s.list.Receive(msg)
}

func (s *screen) show(loaded []entry) {
	shown := s.list.Selected()
	s.unread = library.ShortlistTop{}
	s.list.More = false
	s.list.All = s.list.All[:0]
	clear(s.index)
	for _, e := range loaded {
		if shown != nil && e.ID == shown.ID {
			e.Abstract = shown.Abstract // or the reader would flicker until the brief copy is filled in
		}
		s.list.All = append(s.list.All, e.Paper)
		s.index[e.Paper] = e.sortKeys
	}
	s.sort()
	s.list.Refilter()
}

// reload keeps every entry whose paper is unchanged in the library, so that a
// long shortlist is never in memory twice. The job does not look inside those.
func (s *screen) reload() {
	held := make(map[uint64]entry, len(s.index))
	for p, keys := range s.index {
		held[keys.digest] = entry{p, keys}
	}
	kit.Load(s.Env, func(ctx context.Context) ([]entry, error) {
		loaded := make([]entry, 0, len(held)+1)
		err := s.Service.Library.EachShortlistBrief(ctx, func(p paper.Paper) {
			digest := digestOf(&p)
			e, unchanged := held[digest]
			if !unchanged {
				e = entry{&p, sortKeysOf(&p)}
				e.digest = digest
			}
			loaded = append(loaded, e)
		})
		return loaded, err
	}, s.show)
}

var digestSeed = maphash.MakeSeed()

func digestOf(p *paper.Paper) uint64 {
	var hash maphash.Hash
	hash.SetSeed(digestSeed)
	_ = json.NewEncoder(&hash).Encode(p) // plain data always encodes
	return hash.Sum64()
}

// admit adds and removes papers according to their new marks.
func (s *screen) admit(papers []paper.Paper) {
	changed := make(map[string]bool, len(papers))
	for _, p := range papers {
		changed[p.ID.Base] = true
	}
	s.list.All = slices.DeleteFunc(s.list.All, func(p *paper.Paper) bool {
		if changed[p.ID.Base] {
			delete(s.index, p)
		}
		return changed[p.ID.Base]
	})
	for _, p := range papers {
		if !isSetAside(&p) || p.IsNoted() && (p.Mark == paper.Dismissed || len(p.KeptIn) == 0) {
			p.Brief = true // the edit may have come from a brief copy
			s.index[&p] = sortKeysOf(&p)
			at, _ := slices.BinarySearchFunc(s.list.All, entry{&p, s.index[&p]}, func(other *paper.Paper, e entry) int {
				return s.compare(entry{other, s.index[other]}, e)
			})
			s.list.All = slices.Insert(s.list.All, at, &p)
		}
	}
}

func (s *screen) Input(msg tea.Msg) {
	s.filter.Input(msg)
}

func (s *screen) Actions() []action.Action {
	return slices.Concat([]action.Action{action.Search, action.Filters, action.Sort, action.Hide}, action.ForList)
}

func (s *screen) Act(a action.Action) {
	switch {
	case a == action.Search || a == action.Filters:
		s.filter.Open()
	case a == action.Back && !s.list.CanGoBack():
		s.filter.Clear()
	case a == action.Sort && s.list.ByCitations:
		s.list.Act(action.SortByCounts)
	case a == action.Sort:
		s.order = (s.order + 1) % len(shortlistOrders)
		s.sort()
		s.list.Refilter()
		s.list.MoveTo(0)
	case a == action.Hide:
		s.showsAside = !s.showsAside
		s.list.Refilter()
		if s.countSetAside() == 0 {
			s.Say("No paper that you dismissed or removed has a note or a tag")
		}
	case a == action.Export && (len(s.filter.Words) > 0 || s.showsAside) && !s.list.HasPicks():
		s.exportShown()
	default:
		s.list.Act(a)
	}
}

func (s *screen) exportShown() {
	wanted, what := s.filter.Words, "the kept papers"
	if s.showsAside {
		what = "the kept and the noted papers"
	}
	if len(wanted) > 0 {
		what += " that match the filter"
	}
	triage.ExportShortlist(s.Env, func(p *paper.Paper) bool { return sortKeysOf(p).matches(wanted) }, s.showsAside, what)
}

func (s *screen) View(width, height int) kit.Frame {
	s.seen = s.total()
	proposed := 0
	for proposed < len(s.list.All) && s.list.All[proposed].Mark == paper.Proposed {
		proposed++
	}
	proposed += s.unread.Proposed
	counts := words.Number(s.total()-proposed) + " kept"
	if proposed > 0 {
		counts = kit.JoinDots(words.Number(proposed)+" proposed", counts)
	}
	aside, listed := s.countSetAside(), s.total()
	var asideHint []kit.Hint
	switch {
	case aside > 0 && s.showsAside:
		counts = kit.JoinDots(counts, words.Number(aside)+" more with notes")
		listed += aside
		asideHint = []kit.Hint{s.Hint(action.Hide, "only kept")}
	case aside > 0:
		counts = kit.JoinDots(counts, s.Keys.Label(action.Hide)+" shows "+words.Number(aside)+" more with notes")
		asideHint = []kit.Hint{s.Hint(action.Hide, "show the dismissed and removed papers that have notes")}
	}
	left := " " + s.Theme.Strong.Render(counts)
	if s.filter.IsOn() {
		left = s.filter.View(width / 2)
		counts = fmt.Sprintf("%d of %d", s.list.Count(), listed)
	} else {
		counts = ""
	}
	order := shortlistOrders[s.order]
	if s.list.ByCitations {
		order = triage.MostCited
	}
	f := kit.Frame{Header: kit.Justify(left, s.Theme.Dim.Render(kit.JoinDots(counts, order)+" "), width)}
	switch {
	case s.list.Count() > 0:
		f.Body, f.Divider = s.list.View(width, height, nil)
		f.Hints = s.list.Hints(s.Hint(action.Export, "export"), s.Hint(action.Search, "filter"), s.Hint(action.Sort, "sort"))
	case listed > 0:
		f.Body = s.Notice(width, "Nothing on the shortlist matches.", "", append(asideHint, s.Hint(action.Back, "clear the filter"))...)
	default:
		f.Body = s.Notice(width, "Your shortlist is empty.", "Press "+s.Keys.Label(action.Keep)+" on a paper to keep it here.", append(asideHint, kit.Hint{Key: "1", Text: "go to Search"})...)
	}
	f.Hints = s.filter.Hints(f.Hints)
	return f
}

// Advice is for the help.
func (s *screen) Advice() string {
	return "The Shortlist is your own collection: the papers that you kept in this project, and those that an agent proposed. " +
		"In the filter, `#name` matches a tag. An export holds the papers that pass the filter."
}
