package arxiv

import (
	"context"
	"time"

	"github.com/papersift/papersift/internal/pace"
	"github.com/papersift/papersift/internal/progress"
)

// Interval is the least time between two requests that arXiv's terms allow.
const Interval = 3 * time.Second

// Pacer lets one request run at a time, with an interval between the end of
// one and the start of the next, and holds all of them back while arXiv
// throttles. Calls that are queued behind an outage fail with it.
type Pacer struct{ shared *pace.Pacer }

// NewPacer returns a Pacer that shares its pace and cooldown with every other
// process that names the same lock file. With "" it paces only its own callers.
func NewPacer(lockFile string, interval time.Duration) *Pacer {
	return &Pacer{pace.NewPacer(lockFile, interval)}
}

// OnWait returns a context whose requests call report when they must wait for
// their turn, with the time they expect to wait.
func OnWait(ctx context.Context, report func(time.Duration)) context.Context {
	return progress.OnWait(ctx, func(w progress.Wait) {
		if w.Expected > 0 && report != nil {
			report(w.Expected)
		}
	})
}

// InBackground returns a context whose requests let any other request, from
// any process, go first.
func InBackground(ctx context.Context) context.Context { return pace.InBackground(ctx) }
