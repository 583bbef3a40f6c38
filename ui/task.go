package ui

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/internal/progress"
)

// task is work that may wait on the network. A screen keeps the one it is
// waiting for, and drops the reply of any other.
type task struct {
	cancel   context.CancelFunc
	label    string
	turnAt   atomic.Pointer[time.Time]
	progress atomic.Pointer[progress.Step]
	waitsFor atomic.Pointer[string]
}

// reply is what a task's work returned.
type reply[T any] struct {
	task  *task
	value T
	err   error
}

// start cancels the task in slot and puts a new one there.
func start[T any](s *shell, slot **task, label string, work func(context.Context) (T, error)) tea.Cmd {
	stop(slot)
	ctx, cancel := context.WithCancel(s.ctx)
	t := &task{cancel: cancel, label: label}
	*slot = t
	ctx = progress.OnStep(ctx, func(step progress.Step) { t.progress.Store(&step) })
	ctx = progress.OnWait(ctx, func(wait progress.Wait) {
		t.turnAt.Store(new(time.Now().Add(wait.Expected)))
		t.waitsFor.Store(&wait.For)
	})
	return func() tea.Msg {
		defer cancel()
		value, err := work(ctx)
		return reply[T]{t, value, err}
	}
}

func stop(slot **task) {
	if *slot != nil {
		(*slot).cancel()
		*slot = nil
	}
}

// settles reports whether this is the reply that slot waits for, and empties slot if so.
func (r reply[T]) settles(slot **task) bool {
	if r.task != *slot {
		return false
	}
	*slot = nil
	return true
}

// activity says what a task is doing now; "" for none.
func (t *task) activity() string {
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
		return dotted(stage, fmt.Sprintf("next request in %d s", max((time.Until(*at)+time.Second*9/10)/time.Second, 1)))
	}
	if stage != "" {
		return stage + "…"
	}
	return t.label + "…"
}
