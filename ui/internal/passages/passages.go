// Package passages is the layer that lists the library's highlights, and searches them and the kept papers' texts.
package passages

import (
	"context"
	"slices"
	"strings"
	"sync"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/internal/fulltext/shelf"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/ui/internal/action"
	"github.com/papersift/papersift/ui/internal/kit"
	"github.com/papersift/papersift/ui/internal/triage"
)

const mostPassages = 50

// marked is a highlight with its paper.
type marked struct {
	paper.Highlight
	paper *paper.Paper
}

// found is a passage with its sentence that best fits the query.
type found struct {
	shelf.Hit
	sentence string
}

// screen lists the highlights that fit the query, and then the passages.
type screen struct {
	*kit.Env
	pane  kit.Pane
	query *kit.Filter
	stems kit.Highlighter

	papers     []paper.Paper // all that have highlights
	loaded     bool
	highlights []marked
	passages   []found
	searched   int // papers
	err        error

	// shelf reads the texts at the first search, once for all later ones.
	shelf        func() (*shelf.Shelf, error)
	search, open *kit.Task
}

// New returns the layer, and starts loading the highlights.
func New(env *kit.Env) kit.Layer {
	s := &screen{Env: env}
	s.pane = kit.Pane{Env: env, Content: s, Divider: s.divider, Spaced: true}
	s.query = s.pane.NewFilter("words of a highlight, a remark, or any kept paper that you have read", s.applyQuery)
	s.forgetTexts()
	s.load()
	return s
}

// Is reports whether a screen is this layer.
func Is(s kit.Screen) bool {
	_, is := s.(*screen)
	return is
}

func (s *screen) forgetTexts() {
	texts := s.Service.FullText
	s.shelf = sync.OnceValues(func() (*shelf.Shelf, error) {
		all, err := texts.KeptTexts(context.Background()) // the next key stops the search that began this
		return shelf.New(all), err
	})
}

func (s *screen) load() {
	kit.Load(s.Env, s.Service.Library.Highlighted, func(papers []paper.Paper) {
		s.papers, s.loaded = papers, true
		s.filter()
	})
}

// filter keeps the cursor on what it was on, if that is still there.
func (s *screen) filter() {
	was, onHighlight := s.current()
	passage := s.pane.Cursor - len(s.highlights)
	s.highlights = nil
	for _, p := range shelf.Highlighted(s.papers, s.query.Text) {
		for _, h := range p.Highlights {
			s.highlights = append(s.highlights, marked{h, &p})
		}
	}
	at := slices.IndexFunc(s.highlights, func(m marked) bool { return m.ID == was.ID && m.Text == was.Text && m.Repeat == was.Repeat })
	if at >= 0 {
		s.pane.Cursor = at
	} else if !onHighlight && len(s.passages) > 0 {
		s.pane.Cursor = len(s.highlights) + passage
	}
	s.pane.MoveTo(s.pane.Cursor)
}

func (s *screen) current() (marked, bool) {
	if s.pane.Cursor < len(s.highlights) {
		return s.highlights[s.pane.Cursor], true
	}
	return marked{}, false
}

func (s *screen) applyQuery() {
	s.stems, s.err = words.Stems(s.query.Text), nil
	s.filter()
	s.pane.Reset()
	if s.query.Text == "" {
		kit.Stop(&s.search)
		s.passages = nil
		return
	}
	s.find()
}

// find leaves the last query's passages in view until it has this one's.
func (s *screen) find() {
	type result struct {
		passages []found
		searched int
	}
	query, load := s.query.Text, s.shelf
	kit.Start(s.Env, &s.search, "searching", func(ctx context.Context) (r result, err error) {
		texts, err := load()
		if err != nil || ctx.Err() != nil {
			return r, err
		}
		for _, hit := range texts.Find(query, mostPassages) {
			r.passages = append(r.passages, found{hit, hit.Sentence(query)})
		}
		r.searched = texts.Papers
		return r, nil
	}, func(r result, err error) {
		s.passages, s.searched, s.err = r.passages, r.searched, err
		s.pane.MoveTo(s.pane.Cursor)
		if err != nil {
			s.forgetTexts()
		}
	})
}

func (s *screen) Typing() bool { return s.query.Typing() }
func (s *screen) AtTop() bool  { return s.query.Text == "" }

func (s *screen) Receive(msg tea.Msg) {
	switch msg.(type) {
	case kit.LibraryChanged:
		s.load()
	case kit.OpenText: // it may bring a text that was not stored
		s.forgetTexts()
	}
}

func (s *screen) Input(msg tea.Msg) {
	if _, pasted := msg.(tea.PasteMsg); pasted {
		s.query.Open()
	}
	s.query.Input(msg)
}

func (s *screen) Actions() []action.Action {
	return slices.Concat(action.ForPane, []action.Action{action.Search, action.FullText, action.Note, action.Unmark})
}

// HelpFor rewords the actions that mean a highlight here.
func (s *screen) HelpFor() map[action.Action]string {
	return map[action.Action]string{
		action.Search: "search these and kept texts",
		action.Read:   "go to its place in the paper",
		action.Note:   "edit the remark",
		action.Unmark: "remove the highlight",
	}
}

func (s *screen) Act(a action.Action) {
	h, onHighlight := s.current()
	switch {
	case a == action.Search:
		s.query.Open()
	case a == action.Back:
		s.query.Clear()
	case s.Count() == 0:
	case (a == action.Read || a == action.FullText) && onHighlight:
		s.openAt(h)
	case a == action.Read || a == action.FullText:
		hit := s.passages[s.pane.Cursor-len(s.highlights)]
		before, _, _ := strings.Cut(hit.Text, hit.sentence)
		s.Send(kit.OpenText{Paper: paper.Paper{Paper: *hit.Paper}, Sentence: hit.sentence, Section: hit.Section, Before: before})
	case a != action.Note && a != action.Unmark:
		s.pane.Act(a)
	case !onHighlight:
		s.Say("This passage is no highlight; %s opens it in the reader, where it can be marked", s.Keys.Label(action.Read))
	case a == action.Note:
		triage.EditRemark(s.Env, h.Highlight)
	default:
		triage.RemoveHighlight(s.Env, h.Highlight)
	}
}

func (s *screen) openAt(h marked) {
	p := *h.paper
	kit.Start(s.Env, &s.open, "opening", func(ctx context.Context) (_ paper.Paper, err error) {
		p.ID, err = s.Service.FullText.VersionWith(ctx, p.Paper, h.Highlight)
		return p, err
	}, func(p paper.Paper, err error) {
		if err != nil {
			s.Fail(err)
			return
		}
		s.Send(kit.IfShown{Screen: s, Do: func() { s.Send(kit.OpenText{Paper: p, Sentence: h.Text, Section: h.Section, Before: h.Before}) }})
	})
}
