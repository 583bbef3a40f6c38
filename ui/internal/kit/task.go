package kit

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/internal/progress"
)

// Task is work that may wait on the network.
type Task struct {
	cancel   context.CancelFunc
	label    string
	turnAt   atomic.Pointer[time.Time]
	progress atomic.Pointer[progress.Step]
	waitsFor atomic.Pointer[string]
}

// Reply hands a result to the screen that asked for it. The root calls it within Update.
type Reply func()

// Start replaces the task in slot with one that runs work in the background. When
// that ends, it empties slot and calls done, unless the task was stopped or replaced.
func Start[T any](env *Env, slot **Task, label string, work func(context.Context) (T, error), done func(T, error)) {
	Stop(slot)
	ctx, cancel := context.WithCancel(env.ctx)
	t := &Task{cancel: cancel, label: label}
	*slot = t
	if !slices.Contains(env.slots, slot) {
		env.slots = append(env.slots, slot)
	}
	ctx = progress.OnStep(ctx, func(step progress.Step) { t.progress.Store(&step) })
	ctx = progress.OnWait(ctx, func(wait progress.Wait) {
		t.turnAt.Store(new(time.Now().Add(wait.Expected)))
		t.waitsFor.Store(&wait.For)
	})
	env.Send(tea.Cmd(func() tea.Msg {
		defer cancel()
		value, err := work(ctx)
		return Reply(func() {
			if *slot == t {
				*slot = nil
				done(value, err)
			}
		})
	}))
}

// Stop cancels the task in slot, if there is one.
func Stop(slot **Task) {
	if *slot != nil {
		(*slot).cancel()
		*slot = nil
	}
}

// Leave stops every task that was started with env.
func (env *Env) Leave() {
	for _, slot := range env.slots {
		Stop(slot)
	}
}

// Activity describes what a task is doing now. It returns "" for nil.
func (t *Task) Activity() string {
	if t == nil {
		return ""
	}
	if what := t.waitsFor.Load(); what != nil && *what != "" {
		return "waiting for " + *what + "…"
	}
	stage := ""
	if p := t.progress.Load(); p != nil {
		stage = p.String()
	}
	if at := t.turnAt.Load(); at != nil && time.Until(*at) > 0 {
		return JoinDots(stage, fmt.Sprintf("next request in %d s", max((time.Until(*at)+time.Second*9/10)/time.Second, 1)))
	}
	if stage != "" {
		return stage + "…"
	}
	return t.label + "…"
}

// Job reads or changes the library. Jobs run one at a time, in the order in which they were queued.
type Job func(ctx context.Context) Outcome

// Outcome is a job's result. The screen changes only when it arrives, so whatever is shown is already on disk.
type Outcome struct {
	Reply  tea.Msg // handled like a request
	Status string
	Undo   Job // if set, the status names the key for it
	Err    error
	Next   Overlay // a question that the job needs answered
	Reopen Overlay // see Reopening
	Retry  bool    // on failure, every screen loads again after a pause
}

// Reopening returns a job that opens o again if j fails, so that typed text is not lost.
func Reopening(o Overlay, j Job) Job {
	return func(ctx context.Context) Outcome {
		outcome := j(ctx)
		outcome.Reopen = o
		return outcome
	}
}

// submitFrom calls submit, and makes each job that it queues reopen o.
func (env *Env) submitFrom(o Overlay, submit func()) {
	first := len(env.outbox)
	submit()
	for i, request := range env.outbox[first:] {
		if j, ok := request.(Job); ok {
			env.outbox[first+i] = Reopening(o, j)
		}
	}
}

// Enqueue queues a job.
func (env *Env) Enqueue(j Job) { env.Send(j) }

// Load queues a read of the library, and calls show with the result if it succeeds.
func Load[T any](env *Env, read func(context.Context) (T, error), show func(T)) {
	env.Enqueue(func(ctx context.Context) Outcome {
		value, err := read(ctx)
		return Outcome{Reply: Reply(func() { show(value) }), Err: err, Retry: true}
	})
}
