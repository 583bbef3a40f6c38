package verify

import (
	"context"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/papersift/papersift/internal/fault"
)

const (
	previewEvery = 200 * time.Millisecond
	stillWaiting = "its answer is still to come"
)

// preview gives Options.SoFar the newest state of a run now and then, so that a quick run pays
// nothing for it. A nil preview does nothing.
type preview struct {
	newest  atomic.Pointer[func() Result]
	done    chan struct{}
	showing errgroup.Group
}

func (r *run) startPreview(ctx context.Context) *preview {
	if r.SoFar == nil || len(r.items)+len(r.withoutID) > itemsAtOnce {
		return nil
	}
	p := &preview{done: make(chan struct{})}
	p.offerNow(r)
	p.showing.Go(fault.Recovering(func() error {
		for pause := previewEvery; ; {
			select {
			case <-p.done:
				return nil
			case <-time.After(pause):
			}
			start := time.Now()
			if draft := p.newest.Swap(nil); draft != nil {
				result := (*draft)()
				if newRun(r.Verifier, r.documents).addLocal(ctx, &result) == nil && r.LoadDecisions(ctx, &result) == nil {
					r.SoFar(result)
				}
			}
			pause = pauseAfter(start)
		}
	}))
	return p
}

// pauseAfter is the wait after a preview that began at start. It grows so that a long document's previews do not slow its check.
func pauseAfter(start time.Time) time.Duration { return previewEvery + 4*time.Since(start) }

// offer sets the newest state. The function must be safe to call at any later time.
func (p *preview) offer(draft func() Result) {
	if p != nil {
		p.newest.Store(&draft)
	}
}

// offerNow offers a copy of the run's items, which the next round will change.
func (p *preview) offerNow(r *run) {
	if p == nil {
		return
	}
	copied := newRun(r.Verifier, r.documents)
	copied.All = r.All
	copied.items, copied.withoutID = copyItems(r.items), copyItems(r.withoutID)
	p.offer(func() Result { return copied.draft(stillWaiting) })
}

func copyItems(items []*item) []*item {
	copies := make([]*item, len(items))
	for i, it := range items {
		copies[i] = new(*it)
		copies[i].facts.Titled, copies[i].facts.Habits = nil, nil // the run goes on writing these
	}
	return copies
}

// end returns once SoFar will not be called again.
func (p *preview) end() {
	if p != nil {
		close(p.done)
		_ = p.showing.Wait() // the final result meets any fault that a preview did
	}
}
