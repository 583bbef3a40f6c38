package library

import (
	"context"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/paper"
)

// openedFile returns the PDF that was opened under an id, unless that is a paper of the library by now; or nil.
// One that belongs to another paper has that paper's marks, and keeps its id, since it has a text of its own.
func (l *Library) openedFile(ctx context.Context, id string) (*paper.Paper, error) {
	if !paper.MayBeOwnFile(id) {
		return nil, nil
	}
	opened, err := l.store.OwnFile(ctx, id)
	if opened == nil || err != nil {
		return nil, err
	}
	if stored, err := l.store.Records(ctx, []string{id}); len(stored) > 0 || err != nil {
		return nil, err
	}
	papers, err := l.store.WithMarks(ctx, []arxiv.Paper{opened.Record()})
	if err != nil {
		return nil, err
	}
	p := papers[0]
	p.ID = opened.ID()
	return &p, nil
}
