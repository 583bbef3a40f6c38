package ui

import (
	"context"
	"encoding/json"
	"hash/maphash"
	"slices"
	"strings"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/words"
)

// shortlistScreen holds what the user kept, under what agents proposed.
type shortlistScreen struct {
	*shell
	list   *paperList
	index  map[*paper.Paper]*sortKeys
	filter textinput.Model
	wanted []string // the filter's folded words
	order  int
	seen   int // how many papers it had when it was last on show
}

type shortlistLoaded []entry

func newShortlistScreen(sh *shell) *shortlistScreen {
	s := &shortlistScreen{
		shell:  sh,
		index:  map[*paper.Paper]*sortKeys{},
		filter: newInput("words of a title, author or note, or #tag"),
	}
	s.list = newPaperList(sh, func(p *paper.Paper) bool { return len(s.wanted) == 0 || s.index[p].matches(s.wanted) })
	return s
}

func (s *shortlistScreen) tab() (string, int) { return "Shortlist", len(s.list.all) }
func (s *shortlistScreen) typing() bool       { return s.filter.Focused() }

func (s *shortlistScreen) papers() *paperList { return s.list }

// enter starts at the top if papers have come since the user was last here.
func (s *shortlistScreen) enter() tea.Cmd {
	if len(s.list.all) > s.seen {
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
	case shortlistLoaded:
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
		if p.Mark == paper.Kept || p.Mark == paper.Proposed {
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
	switch keyOf(msg) {
	case "esc":
		s.filter.Reset()
		s.filter.Blur()
	case "enter", "down":
		s.filter.Blur()
	default:
		s.typeInto(&s.filter, msg)
	}
	s.applyFilter()
	return nil
}

func (s *shortlistScreen) applyFilter() {
	if wanted := strings.Fields(words.Fold(s.filter.Value())); !slices.Equal(wanted, s.wanted) {
		s.wanted, s.list.highlight = wanted, words.Stems(s.filter.Value())
		s.list.refilter()
	}
}

func (s *shortlistScreen) act(a action) tea.Cmd {
	switch {
	case a == actSearch || a == actFilters:
		s.filter.Focus()
	case a == actBack && !s.list.reading:
		s.filter.Reset()
		s.applyFilter()
	case a == actSort:
		s.order = (s.order + 1) % len(shortlistOrders)
		s.sort()
		s.list.refilter()
		s.list.moveTo(0)
	case a == actExport:
		wanted, what := s.wanted, "the shortlist"
		if len(wanted) > 0 {
			what = "the kept papers that match the filter"
		}
		s.exportShortlist(func(p *paper.Paper) bool { return sortKeysOf(p).matches(wanted) }, what)
	default:
		return s.list.act(a)
	}
	return nil
}
