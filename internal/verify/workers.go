package verify

import (
	"fmt"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// workers run some jobs at once. A job's panic comes out of wait, so that the UI can restore the terminal and a server go on.
type workers struct {
	slots    chan struct{}
	running  sync.WaitGroup
	panicked atomic.Value
}

func newWorkers(atOnce int) *workers { return &workers{slots: make(chan struct{}, atOnce)} }

// start blocks until a worker is free.
func (w *workers) start(job func()) {
	w.slots <- struct{}{}
	w.running.Go(func() {
		defer func() {
			if cause := recover(); cause != nil {
				w.panicked.Store(fmt.Sprintf("%v\n%s", cause, debug.Stack()))
			}
			<-w.slots
		}()
		job()
	})
}

func (w *workers) wait() {
	w.running.Wait()
	if cause := w.panicked.Load(); cause != nil {
		panic(cause)
	}
}
