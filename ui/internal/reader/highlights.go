package reader

import (
	"context"
	"slices"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/ui/internal/action"
	"github.com/papersift/papersift/ui/internal/kit"
	"github.com/papersift/papersift/ui/internal/triage"
	"github.com/papersift/papersift/ui/internal/typeset"
)

// highlighted is a highlight with where its words are. Its place is -1 if the text lacks them.
type highlighted struct {
	paper.Highlight
	place, start, end int // of a passage, and bytes of it
}

// locate finds the sentence that the text is to open on.
func (s *screen) locate() (extent, bool) {
	if s.sought == "" {
		return extent{}, false
	}
	place, start, end, found := s.marker().Locate(paper.Highlight{Text: s.sought, Section: s.wanted.Section, Before: s.wanted.Before})
	part := slices.IndexFunc(s.whole.parts, func(p typeset.Part) bool { return p.Quotable() && p.Place == place })
	return extent{part, start, end}, found
}

// loadHighlights finds their words away from the drawing path.
func (s *screen) loadHighlights() {
	if s.text == nil {
		return
	}
	id, marker := s.paper.ID.Base, s.marker
	kit.Load(s.Env, func(ctx context.Context) (found []highlighted, err error) {
		all, err := s.Service.Library.Highlights(ctx, id)
		for _, h := range all {
			place, start, end, ok := marker().Locate(h)
			if !ok {
				place = -1
			}
			found = append(found, highlighted{h, place, start, end})
		}
		return found, err
	}, func(found []highlighted) { s.highlights = found })
}

// highlightAt returns the highlight that has some of an extent.
func (s *screen) highlightAt(at extent) (paper.Highlight, bool) {
	for _, h := range s.highlights {
		if h.place == s.pager.parts[at.part].Place && h.start < at.end && at.start < h.end {
			return h.Highlight, true
		}
	}
	return paper.Highlight{}, false
}

// highlightOf returns the highlight on an extent, or a new one for it.
func (s *screen) highlightOf(at extent) paper.Highlight {
	if h, exists := s.highlightAt(at); exists {
		return h
	}
	h := s.marker().Mark(s.pager.parts[at.part].Place, at.start, at.end)
	h.ID, h.Version = s.paper.ID.Base, s.paper.ID.Version
	return h
}

// actOnHighlight reports whether a key has a meaning for a sentence that was picked to be highlighted.
func (s *screen) actOnHighlight(a action.Action) bool {
	at := *s.picked
	_, exists := s.highlightAt(at)
	switch {
	case a == action.Note:
		s.picked = nil
		triage.EditRemark(s.Env, s.highlightOf(at))
	case a == action.Unmark && exists:
		triage.RemoveHighlight(s.Env, s.highlightOf(at))
	case a == action.Unmark:
		s.Say("This sentence is not highlighted")
	case a == action.Read || a == action.Highlight:
		triage.AddHighlight(s.Env, s.highlightOf(at))
		if a == action.Read {
			s.picked = nil
		} else {
			s.pickSentence(1)
		}
	default:
		return false
	}
	return true
}

func (s *screen) highlightSpans(spans []kit.Span, p typeset.Part) []kit.Span {
	for _, h := range s.highlights {
		if p.Quotable() && h.place == p.Place {
			spans = typeset.Overlay(spans, kit.Span{Start: h.start, End: h.end, Style: s.Theme.Highlighted()})
		}
	}
	return spans
}

func (s *screen) remarkOnPicked(width int) []string {
	if h, exists := s.highlightAt(*s.picked); exists && h.Note != "" {
		return kit.LimitRows(s.Note(h.Note, width), 3, width)
	}
	return nil
}

// lostHighlights says how many were made on words that this text lacks, or returns "".
func (s *screen) lostHighlights() string {
	lost := kit.Count(s.highlights, func(h highlighted) bool { return h.place < 0 })
	if lost == 0 {
		return ""
	}
	return "This version lacks the words of " + words.Count(lost, "highlight") + "; " + s.Keys.Label(action.Passages) + " still lists every one."
}
