package bibliography

import (
	"context"

	"github.com/papersift/papersift/internal/export/notes"
	"github.com/papersift/papersift/internal/paper"
)

// WriteNotes brings a folder of notes up to date, under the keys by which the user cites the papers.
func (b *Bibliography) WriteNotes(ctx context.Context, folder string, papers []paper.Paper) (notes.Result, error) {
	papers, err := b.UnderTheirKeys(ctx, papers)
	if err != nil {
		return notes.Result{}, err
	}
	history, err := b.library.EarlierNotes(ctx)
	if err != nil {
		return notes.Result{}, err
	}
	earlier := map[string][]string{}
	for _, e := range history {
		earlier[e.Subject] = append(earlier[e.Subject], e.Note)
	}
	return notes.Write(ctx, b.config, folder, papers, earlier)
}
