package ui

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/progress"
	"github.com/papersift/papersift/ui/internal/kit"
	"github.com/papersift/papersift/ui/internal/triage"
)

// runJob turns a panic into an error. Bubble Tea restores the terminal only after one on its own goroutines.
func runJob(ctx context.Context, j kit.Job) (result kit.Outcome) {
	defer func() {
		if cause := recover(); cause != nil {
			result = kit.Outcome{Err: fmt.Errorf("a fault in papersift stopped that change (%v); please report it", cause)}
		}
	}()
	return j(ctx)
}

// queue runs jobs one at a time, in the order of the keys that asked for them.
// Commands would not do: they run in any order, and die with the program.
type queue struct {
	service *core.Service
	send    func(tea.Msg)

	mu      sync.Mutex
	waiting []kit.Job
	running sync.WaitGroup
	closing bool
	unsaved error
	drafts  map[string]paper.NoteEdit // text that was typed and not saved, by its editor's heading

	// Touched by jobs only.
	undoStack []kit.Job
	revision  int64
	reloadIn  int // pulses until a failed load is tried again; 0 if none failed
}

func (q *queue) add(j kit.Job) {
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

		result := runJob(progress.OnWait(context.Background(), func(wait progress.Wait) { q.send(jobWaits(wait.For)) }), next)
		q.record(result)
		q.send(result)

		q.mu.Lock()
		if q.closing && result.Err != nil {
			q.unsaved = fmt.Errorf("the last change was not saved: %w", result.Err)
		}
		q.waiting = q.waiting[1:]
		more = len(q.waiting) > 0
		q.mu.Unlock()
	}
}

// jobWaits says what holds up the queue; "" once nothing does.
type jobWaits string

func (q *queue) undo() {
	q.add(func(ctx context.Context) kit.Outcome {
		last := len(q.undoStack) - 1
		if last < 0 {
			return kit.Outcome{Status: "Nothing to undo"}
		}
		result := q.undoStack[last](ctx)
		if result.Err == nil {
			q.undoStack = q.undoStack[:last]
		}
		return result
	})
}

// retryPulses is the pause between a load that failed and the next attempt.
const retryPulses = 4

func (q *queue) record(result kit.Outcome) {
	if result.Err != nil {
		if e, typed := result.Reopen.(*kit.Editor); typed {
			q.keepDraft(e.Submitted) // the editor may never be reopened
		}
		if result.Retry {
			q.reloadIn = retryPulses
		}
		return
	}
	if result.Undo != nil {
		q.undoStack = append(q.undoStack, result.Undo)
	}
	if _, edited := result.Reply.(triage.MarksEdited); edited {
		q.revision++ // the reply tells the screens, so they need not load everything again
	}
}

// watch looks for changes that the screens have not been told about. It runs on every pulse.
func (q *queue) watch(ctx context.Context) kit.Outcome {
	revision, err := q.service.Library.Revision(ctx)
	if err != nil {
		return kit.Outcome{}
	}
	if revision == q.revision && q.reloadIn != 1 {
		q.reloadIn = max(q.reloadIn-1, 0)
		return kit.Outcome{}
	}
	q.revision, q.reloadIn = revision, 0
	return kit.Outcome{Reply: kit.LibraryChanged{}}
}

// drain waits for the jobs that are left, and reports one that failed unseen.
func (q *queue) drain() error {
	q.mu.Lock()
	q.closing = true
	q.mu.Unlock()
	q.running.Wait()
	return q.unsaved
}

func (q *queue) draft(heading string) (paper.NoteEdit, bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	edit, found := q.drafts[heading]
	return edit, found
}

// keepDraft stores a draft, or forgets the earlier one if this is empty.
func (q *queue) keepDraft(d kit.Draft) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.drafts[d.Heading] = d.Edit
	if d.IsEmpty() {
		delete(q.drafts, d.Heading)
	}
}

// storeDrafts moves the unsaved notes to the library's history, once the queue
// is drained. If it cannot, the error has their text.
func (q *queue) storeDrafts() (stored int, err error) {
	for _, heading := range slices.Sorted(maps.Keys(q.drafts)) {
		subject, isNote := strings.CutPrefix(heading, kit.NotePrefix)
		if !isNote {
			continue
		}
		first, _, _ := strings.Cut(subject, " “")
		if id, notID := paper.ParseID(first); notID == nil && id.Base == first {
			subject = first
		}
		text := q.drafts[heading].Text
		if failure := q.service.Library.KeepUnsaved(context.Background(), subject, text); failure != nil {
			err = errors.Join(err, fmt.Errorf("your note on %s was not saved (%w); it said: %s", subject, failure, text))
		} else {
			stored++
		}
	}
	return stored, err
}
