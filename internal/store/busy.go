package store

import (
	"context"
	"sync"
	"time"

	sqlite3 "modernc.org/sqlite/lib"

	"github.com/papersift/papersift/internal/progress"
)

const (
	busyPoll     = 2 * time.Millisecond
	busyPatience = time.Minute
	// busyGap is the longest break between two refusals that still makes them one period.
	busyGap = 5 * time.Second
)

// busyPeriod is how long another process has kept the store from being written.
// All writes share it, so that those in a queue do not each wait it out.
type busyPeriod struct {
	mu                 sync.Mutex
	began, lastAttempt time.Time
}

// observe notes the result of an attempt, and returns the period's length so far.
func (b *busyPeriod) observe(busy bool) time.Duration {
	b.mu.Lock()
	defer b.mu.Unlock()
	now := time.Now()
	if !busy || now.Sub(b.lastAttempt) > busyGap {
		b.began = now
	}
	b.lastAttempt = now
	return now.Sub(b.began)
}

// whenFree retries while another process writes. SQLite's own wait backs off to
// 100 ms, and would miss the short gaps between an import's batches.
func (s *Store) whenFree(ctx context.Context, try func() error) error {
	err := try()
	if !s.worthRetrying(err) {
		return err
	}
	defer progress.IfSlow(ctx, "another process to finish writing to the library")()
	for s.worthRetrying(err) {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		time.Sleep(busyPoll)
		err = try()
	}
	return err
}

func (s *Store) worthRetrying(err error) bool {
	busy := sqliteCode(err) == sqlite3.SQLITE_BUSY
	return s.busy.observe(busy) < busyPatience && busy
}
