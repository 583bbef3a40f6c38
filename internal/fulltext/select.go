package fulltext

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/model"
	"github.com/papersift/papersift/internal/rank"
	"github.com/papersift/papersift/internal/text/words"
)

// Args say which part of a paper is wanted.
type Args struct {
	ID       string `json:"id"`
	Section  string `json:"section,omitempty"`
	Find     string `json:"find,omitempty"`
	Limit    *int   `json:"limit,omitempty"`     // of passages found
	MaxChars int    `json:"max_chars,omitempty"` // of a segment; 0 for no limit
	Segment  int    `json:"segment,omitempty"`   // from 1
	Whole    bool   `json:"-"`                   // with no section or question, all passages and not none
}

// Limits on a selection.
const (
	DefaultFound = 5
	maxFound     = 50
	leastSegment = 200
)

// Selection is a part of a text.
type Selection struct {
	*Text
	Selected          []Passage
	RankedBy          rank.By // "" without a question
	Segment, Segments int
	Asked             Args
}

// Select reads a paper, and picks the passages that args ask for.
func (r *Reader) Select(ctx context.Context, args Args) (Selection, error) {
	limit := *cmp.Or(args.Limit, new(DefaultFound))
	switch {
	case limit < 1 || limit > maxFound:
		return Selection{}, fault.Inputf("limit is %d, and must be from 1 to %d", limit, maxFound)
	case args.MaxChars < 0 || args.MaxChars > 0 && args.MaxChars < leastSegment || args.Segment < 0:
		return Selection{}, fault.Inputf("max_chars must be at least %d, and segment at least 1", leastSegment)
	}
	p, err := r.Record(ctx, args.ID)
	if err != nil {
		return Selection{}, err
	}
	text, err := r.Read(ctx, p)
	if err != nil {
		return Selection{}, err
	}
	if text.isOutdated() {
		text.Notes = append(text.Notes, "An earlier release stored this text, and its formulas may lack brackets; it is renewed when arXiv next answers.")
	}
	s := Selection{Text: text, Asked: args}
	in, first, end, err := text.partNamed(args.Section)
	switch within := in.Passages[first:end]; {
	case err != nil:
		return s, err
	case strings.TrimSpace(args.Find) != "":
		s.answer(ctx, r.encoder, within, limit)
	case strings.TrimSpace(args.Section) != "" || args.Whole:
		s.Selected = within
	}
	return s, s.cut(args.MaxChars, max(args.Segment, 1))
}

// answer selects whatever the question names by its label, whole, and fills the limit with the best of some passages.
func (s *Selection) answer(ctx context.Context, encoder *model.Model, within []Passage, limit int) {
	named, rest := s.namedIn(s.Asked.Find)
	s.Selected, s.RankedBy = slices.Clone(named), rank.ByWords
	if len(named) > 0 && !slices.ContainsFunc(words.Split(rest), words.IsTopical) {
		return
	}
	found, by, err := (&Text{Passages: within}).FindByMeaning(ctx, encoder, s.Asked.Find, limit)
	if err != nil {
		s.Notes = append(s.Notes, rank.StoppedNote(err))
	}
	s.RankedBy = by
	for _, p := range found {
		if len(s.Selected) < limit && !slices.Contains(named, p) {
			s.Selected = append(s.Selected, p)
		}
	}
}

// partNamed finds a part by its label or its title, or all passages for "". They are in t, unless they are the references.
func (t *Text) partNamed(name string) (in *Text, first, end int, err error) {
	switch {
	case strings.TrimSpace(name) == "":
		return t, 0, len(t.Passages), nil
	case document.IsReferencesTitle(name):
		in = &Text{Paper: t.Paper}
		for _, r := range t.References {
			in.Passages = append(in.Passages, Passage{Section: "References", Text: r.String(), Kind: Item})
		}
		return in, 0, len(in.Passages), nil
	}
	if first, end, ok := t.Labelled(name); ok {
		return t, first, end, nil
	}
	section, err := t.Section(name)
	return t, section.First, section.End, err
}

// String is the entry as a line of a list, with its id also where only a link gave that.
func (r Reference) String() string {
	text := r.Text
	id, _ := arxiv.ParseID(r.ID)
	if r.ID != "" && !strings.Contains(text, id.Base) {
		text += " arXiv:" + r.ID
	}
	if r.Label == "" {
		return text
	}
	return "[" + r.Label + "] " + text
}
