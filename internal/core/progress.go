package core

import (
	"context"

	"github.com/papersift/papersift/internal/words"
)

// Progress is how far a long piece of work has come.
type Progress struct {
	Stage       string
	Done, Total int
}

func (p Progress) String() string {
	if p.Total < 2 {
		return p.Stage
	}
	return p.Stage + " " + words.Number(p.Done) + "/" + words.Number(p.Total)
}

type progressKey struct{}

// OnProgress returns a context whose work calls report as it advances.
func OnProgress(ctx context.Context, report func(Progress)) context.Context {
	return context.WithValue(ctx, progressKey{}, report)
}

func progress(ctx context.Context, stage string, done, total int) {
	if report, ok := ctx.Value(progressKey{}).(func(Progress)); ok {
		report(Progress{stage, done, total})
	}
}
