// Package progress lets long work tell whoever started it how far it has come,
// and what it waits for. The listeners travel in the context.
package progress

import (
	"context"
	"strings"
	"time"

	"github.com/papersift/papersift/internal/text/words"
)

// Step is how far a piece of work has come.
type Step struct {
	Stage       string
	Done, Total int
	Unit        string // of those two, such as MB; "" for a count
	// Left estimates the time that the whole work still needs; 0 if that is not known.
	Left time.Duration
}

func (s Step) String() string {
	text := s.Stage
	if s.Total > 1 {
		text += strings.TrimRight(" "+words.Number(s.Done)+"/"+words.Number(s.Total)+" "+s.Unit, " ")
	}
	switch {
	case s.Left >= 100*time.Second:
		text += ", about " + words.Number(int(s.Left.Round(time.Minute).Minutes())) + " min left"
	case s.Left > 0:
		text += ", about " + words.Number(max(int(s.Left.Seconds()), 1)) + " s left"
	}
	return text
}

// Wait is a pause in the work. The zero Wait says that it is over.
type Wait struct {
	// For completes "waiting for". It is empty for the usual gap between two requests.
	For string
	// Expected is 0 if the length cannot be known.
	Expected time.Duration
}

// Noticeable is how long a wait may last before a person wants to know its cause.
const Noticeable = 2 * time.Second

type (
	stepKey struct{}
	waitKey struct{}
)

// OnStep returns a context whose work calls listen as it advances.
func OnStep(ctx context.Context, listen func(Step)) context.Context {
	return context.WithValue(ctx, stepKey{}, listen)
}

// OnWait returns a context whose work calls listen when it has to wait.
func OnWait(ctx context.Context, listen func(Wait)) context.Context {
	return context.WithValue(ctx, waitKey{}, listen)
}

// Reached reports a step.
func Reached(ctx context.Context, stage string, done, total int) {
	if listen, ok := ctx.Value(stepKey{}).(func(Step)); ok {
		listen(Step{Stage: stage, Done: done, Total: total})
	}
}

// Revising returns a context whose steps pass through revise on their way to the listener.
func Revising(ctx context.Context, revise func(Step) Step) context.Context {
	listen, ok := ctx.Value(stepKey{}).(func(Step))
	if !ok {
		return ctx
	}
	return OnStep(ctx, func(s Step) { listen(revise(s)) })
}

// Waiting reports a wait.
func Waiting(ctx context.Context, w Wait) {
	if listen, ok := ctx.Value(waitKey{}).(func(Wait)); ok {
		listen(w)
	}
}

// IfSlow reports a wait for what, unless done is called before that is
// Noticeable. No listener is called once done has returned.
func IfSlow(ctx context.Context, what string) (done func()) {
	reported := make(chan struct{})
	timer := time.AfterFunc(Noticeable, func() {
		Waiting(ctx, Wait{For: what})
		close(reported)
	})
	return func() {
		if !timer.Stop() {
			<-reported
			Waiting(ctx, Wait{})
		}
	}
}

// Await runs a call that may block and cannot be cancelled, such as opening a
// pipe. It names the wait if that is slow, and gives the call up when ctx ends.
func Await[T any](ctx context.Context, what string, call func() (T, error)) (T, error) {
	defer IfSlow(ctx, what)()
	var value T
	done := make(chan error, 1)
	go func() {
		var err error
		value, err = call()
		done <- err
	}()
	select {
	case err := <-done:
		return value, err
	case <-ctx.Done():
		var none T
		return none, ctx.Err()
	}
}
