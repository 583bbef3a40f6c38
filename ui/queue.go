package ui

import (
	"context"
	"fmt"
	"sync"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/progress"
)

// job reads or changes the library.
type job func(ctx context.Context) outcome

// run turns a panic into an error. Bubble Tea restores the terminal only after one on its own goroutines.
func (j job) run(ctx context.Context) (result outcome) {
	defer func() {
		if cause := recover(); cause != nil {
			result = outcome{err: fmt.Errorf("a fault in papersift stopped that change (%v); please report it", cause)}
		}
	}()
	return j(ctx)
}

// outcome is the message that follows a job. The screen changes only then, so
// whatever it shows is already on disk.
type outcome struct {
	reply  tea.Msg // for the screens
	status string
	undo   job
	err    error
	next   overlay // a question that the job found it must ask
	retype overlay // reopened on failure, so that typed text is not lost
}

// libraryChanged says that what screens show may be out of date, as it is when another process has written.
type libraryChanged struct{}

// queue runs jobs one at a time, in the order of the keys that asked for them.
// Commands would not do: they run in any order, and die with the program.
type queue struct {
	service *core.Service
	send    func(tea.Msg)
	drafts  drafts

	mu      sync.Mutex
	waiting []job
	running sync.WaitGroup
	closing bool
	unsaved error

	// Touched by jobs only.
	undoStack []job
	revision  int64
	reloadAt  time.Time // set once a load has failed
}

func (q *queue) add(j job) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.waiting = append(q.waiting, j)
	if len(q.waiting) == 1 {
		q.running.Go(q.work)
	}
}

func (q *queue) work() {
	for more := true; more; {
		q.mu.Lock()
		next := q.waiting[0]
		q.mu.Unlock()

		result := next.run(progress.OnWait(context.Background(), q.tellOfWait))
		if result.undo != nil && result.err == nil {
			q.undoStack = append(q.undoStack, result.undo)
		}
		if e, typed := result.retype.(*editor); typed && result.err != nil {
			q.drafts.put(e.heading, e.submitted) // it may never be reopened
		}
		q.send(result)

		q.mu.Lock()
		if q.closing && result.err != nil {
			q.unsaved = fmt.Errorf("the last change was not saved: %w", result.err)
		}
		q.waiting = q.waiting[1:]
		more = len(q.waiting) > 0
		q.mu.Unlock()
	}
}

// addOwn is add for a job that makes one change and tells the screens about it
// itself, which saves them from loading everything again.
func (q *queue) addOwn(j job) {
	q.add(func(ctx context.Context) outcome {
		result := j(ctx)
		if _, edited := result.reply.(marksEdited); edited && result.err == nil {
			q.revision++
		}
		return result
	})
}

// jobWaits says what holds up the queue; "" once nothing does.
type jobWaits string

func (q *queue) tellOfWait(wait progress.Wait) { q.send(jobWaits(wait.For)) }

// retryPause comes between a load that failed and the next attempt.
const retryPause = time.Second

// addLoad is add for a job that brings a screen up to date. If it fails, all screens load again.
func (q *queue) addLoad(j job) {
	q.add(func(ctx context.Context) outcome {
		result := j(ctx)
		if result.err != nil {
			q.reloadAt = time.Now().Add(retryPause)
		}
		return result
	})
}

func (q *queue) undo() {
	q.addOwn(func(ctx context.Context) outcome {
		last := len(q.undoStack) - 1
		if last < 0 {
			return outcome{status: "Nothing to undo"}
		}
		result := q.undoStack[last](ctx)
		if result.err == nil {
			q.undoStack = q.undoStack[:last]
		}
		return result
	})
}

// watch looks for changes that the screens have not been told about.
func (q *queue) watch(ctx context.Context) outcome {
	revision, err := q.service.Library.Revision(ctx)
	retry := !q.reloadAt.IsZero() && time.Now().After(q.reloadAt)
	if err != nil || revision == q.revision && !retry {
		return outcome{}
	}
	q.revision, q.reloadAt = revision, time.Time{}
	return outcome{reply: libraryChanged{}}
}

// drain waits for the jobs that are left, and reports one that failed unseen.
func (q *queue) drain() error {
	q.mu.Lock()
	q.closing = true
	q.mu.Unlock()
	q.running.Wait()
	return q.unsaved
}
