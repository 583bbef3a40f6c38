package library

import (
	"context"
	"slices"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/store"
)

// EarlierNote is text that was replaced, deleted or left unsaved.
type EarlierNote = store.EarlierNote

// EarlierNotes returns those on any of the papers, or all if none is named, the latest first.
func (l *Library) EarlierNotes(ctx context.Context, ids ...string) ([]EarlierNote, error) {
	wanted := map[string]bool{}
	for _, text := range ids {
		id, err := l.IDOf(ctx, text)
		if err != nil {
			return nil, err
		}
		wanted[id.Base] = true
	}
	all, err := l.store.EarlierNotes(ctx)
	return slices.DeleteFunc(all, func(e EarlierNote) bool { return len(ids) > 0 && !wanted[e.Subject] }), err
}

// KeepUnsaved stores among the earlier notes a text that was typed and never saved.
func (l *Library) KeepUnsaved(ctx context.Context, subject, text string) error {
	return l.store.KeepUnsavedNote(ctx, subject, paper.CleanNote(text))
}

// RestoreNote adds an earlier note to its paper's note, whatever their length. It needs no network.
func (l *Library) RestoreNote(ctx context.Context, number int) (paper.Paper, error) {
	all, err := l.store.EarlierNotes(ctx)
	if err != nil {
		return paper.Paper{}, err
	}
	at := slices.IndexFunc(all, func(e EarlierNote) bool { return e.Number == number })
	if at < 0 {
		return paper.Paper{}, fault.Inputf("there is no earlier note %d; papersift shortlist history lists them", number)
	}
	earlier := all[at]
	records, err := l.store.Records(ctx, []string{earlier.Subject})
	if err != nil {
		return paper.Paper{}, err
	}
	record, found := records[earlier.Subject]
	if !found {
		const format = "earlier note %d is on %s, which is no stored paper: copy its text from papersift shortlist history"
		return paper.Paper{}, fault.Inputf(format, number, earlier.Subject)
	}
	edits, err := l.store.EditMarks(ctx, []arxiv.Paper{record.Paper}, func(_ int, m *paper.Marks) (string, error) {
		return l.apply(Change{Note: new(paper.AddNote(m.Note, earlier.Note))}, record.ID, m)
	})
	if err != nil {
		return paper.Paper{}, err
	}
	return edits[0].After, nil
}
