package reader

import (
	"context"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/fulltext/highlights"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/ui/internal/action"
	"github.com/papersift/papersift/ui/internal/kit"
	"github.com/papersift/papersift/ui/internal/typeset"
)

// highlighted is a highlight whose words were found in the text.
type highlighted struct {
	paper.Highlight
	place, start, end int // of a passage, and bytes of it
}

func indexOf(parts []typeset.Part) *highlights.Index {
	var texts, sections []string
	for _, p := range parts {
		texts = append(texts, p.Text)
		sections = append(sections, p.Section)
	}
	return highlights.NewIndex(texts, sections)
}

// locate finds the sentence that the text is to open on.
func (s *screen) locate() (at extent, found bool) {
	if s.sought != "" {
		at.part, at.start, at.end, found = indexOf(s.whole.parts).Locate(paper.Highlight{Text: s.sought})
	}
	return at, found
}

// loadHighlights finds their words away from the drawing path.
func (s *screen) loadHighlights() {
	if s.text == nil {
		return
	}
	id := s.paper.ID.Base
	passages := slices.DeleteFunc(slices.Clone(s.whole.parts), func(p typeset.Part) bool { return !p.Quotable() })
	kit.Load(s.Env, func(ctx context.Context) (found []highlighted, err error) {
		all, err := s.Service.Library.Highlights(ctx, id)
		if len(all) == 0 {
			return nil, err
		}
		index := indexOf(passages)
		for _, h := range all {
			if at, start, end, ok := index.Locate(h); ok {
				found = append(found, highlighted{h, passages[at].Place, start, end})
			} else {
				found = append(found, highlighted{Highlight: h, place: -1})
			}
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
	const wordsBefore = 5
	if h, exists := s.highlightAt(at); exists {
		return h
	}
	p := s.pager.parts[at.part]
	before := strings.Fields(p.Text[:at.start])
	return paper.Highlight{
		ID:      s.paper.ID.Base,
		Version: s.paper.ID.Version,
		Section: p.Section,
		Text:    p.Text[at.start:at.end],
		Before:  strings.Join(before[max(len(before)-wordsBefore, 0):], " "),
	}
}

// actOnHighlight reports whether a key has a meaning for a sentence that was picked to be highlighted.
func (s *screen) actOnHighlight(a action.Action) bool {
	h := s.highlightOf(*s.picked)
	_, exists := s.highlightAt(*s.picked)
	switch {
	case a == action.Note:
		s.picked = nil
		s.EditText("Remark on “"+words.Shorten(h.Text, 60)+"”", h.Note, func(edit paper.NoteEdit, self kit.Overlay) {
			s.saveHighlight(h, exists, edit.Text, self)
		})
	case a == action.Unmark && exists:
		s.editHighlight("Removed the highlight", nil, s.Service.Library.RemoveHighlight, h, s.Service.Library.SaveHighlight, h)
	case a == action.Unmark:
		s.Say("This sentence is not highlighted")
	case a == action.Read || a == action.Highlight:
		s.saveHighlight(h, exists, h.Note, nil)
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

func (s *screen) saveHighlight(was paper.Highlight, exists bool, remark string, reopen kit.Overlay) {
	h, undo := was, s.Service.Library.RemoveHighlight
	h.Note = remark
	if exists {
		undo = s.Service.Library.SaveHighlight
	}
	status := kit.JoinDots("Highlighted", s.Keys.Label(action.Passages)+" lists them")
	s.editHighlight(status, reopen, s.Service.Library.SaveHighlight, h, undo, was)
}

type highlightEdit func(context.Context, paper.Highlight) error

func (s *screen) editHighlight(status string, reopen kit.Overlay, do highlightEdit, now paper.Highlight, undo highlightEdit, was paper.Highlight) {
	s.Enqueue(func(ctx context.Context) kit.Outcome {
		return kit.Outcome{Reply: kit.LibraryChanged{}, Status: status, Err: do(ctx, now), Reopen: reopen, Undo: func(ctx context.Context) kit.Outcome {
			return kit.Outcome{Reply: kit.LibraryChanged{}, Status: "Undone: the change to a highlight", Err: undo(ctx, was)}
		}}
	})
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
