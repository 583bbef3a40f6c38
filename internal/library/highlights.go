package library

import (
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/words"
)

// beforeChars is how much of Highlight.Before is kept.
const beforeChars = 80

// Highlights returns those of one paper, whatever the version, in the order of their making.
func (l *Library) Highlights(ctx context.Context, id string) ([]paper.Highlight, error) {
	known, err := l.IDOf(ctx, id)
	if err != nil {
		return nil, err
	}
	return l.store.Highlights(ctx, known.Base)
}

// SaveHighlight adds a highlight, or sets the remark of the one that has its key. A replaced
// remark goes to the earlier notes. The paper's mark stays as it is, and its record stays in the library.
func (l *Library) SaveHighlight(ctx context.Context, h paper.Highlight) error {
	h, err := l.asStored(ctx, h)
	if err != nil {
		return err
	}
	if err := l.checkHighlight(ctx, h); err != nil {
		return err
	}
	records, err := l.Examples(ctx, []string{h.ID})
	if err != nil {
		return err
	}
	h.ID = records[0].ID.Base
	return l.store.SaveHighlight(ctx, records[0], h)
}

// RemoveHighlight is undone by SaveHighlight. The remark goes to the earlier notes.
func (l *Library) RemoveHighlight(ctx context.Context, h paper.Highlight) error {
	h, err := l.asStored(ctx, h)
	if err != nil {
		return err
	}
	return l.store.RemoveHighlight(ctx, h)
}

func (l *Library) asStored(ctx context.Context, h paper.Highlight) (paper.Highlight, error) {
	id, err := l.IDOf(ctx, h.ID)
	h.ID, h.Section, h.Text, h.Note = id.Base, words.Clean(h.Section), paper.CleanNote(h.Text), paper.CleanNote(h.Note)
	before := []rune(words.Clean(h.Before))
	h.Before = strings.TrimSpace(string(before[max(len(before)-beforeChars, 0):]))
	return h, err
}

// checkHighlight lets a remark that a merge took over the limit stay as long as it is.
func (l *Library) checkHighlight(ctx context.Context, h paper.Highlight) error {
	switch {
	case h.Text == "":
		return fault.Inputf("there is nothing to highlight: give some words of the paper")
	case utf8.RuneCountInString(h.Text) > paper.MaxNoteChars:
		return fault.Inputf("the highlight is over the limit of %d characters: mark less", paper.MaxNoteChars)
	case paper.CheckNote(&h.Note) == nil:
		return nil
	}
	stored, err := l.store.Highlights(ctx, h.ID)
	if err != nil {
		return err
	}
	if at := slices.IndexFunc(stored, func(old paper.Highlight) bool { return old.Key() == h.Key() }); at >= 0 {
		return paper.NoteEdit{Base: stored[at].Note, Text: h.Note}.Check()
	}
	if !h.Created.IsZero() { // a removal is being undone
		return nil
	}
	return paper.CheckNote(&h.Note)
}

// WithHighlights returns copies of papers that have their highlights.
func (l *Library) WithHighlights(ctx context.Context, papers []paper.Paper) ([]paper.Paper, error) {
	all, err := l.store.AllHighlights(ctx)
	byPaper := map[string][]paper.Highlight{}
	for _, h := range all {
		byPaper[h.ID] = append(byPaper[h.ID], h)
	}
	papers = slices.Clone(papers)
	for i, p := range papers {
		papers[i].Highlights = byPaper[p.ID.Base]
	}
	return papers, err
}

// Highlighted returns every paper that has highlights, with them; first the one that was last highlighted.
func (l *Library) Highlighted(ctx context.Context) ([]paper.Paper, error) {
	papers, err := l.store.Highlighted(ctx)
	if err != nil {
		return nil, err
	}
	return l.WithHighlights(ctx, papers)
}
