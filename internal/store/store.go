// Package store keeps the library in one SQLite file that several processes
// can use at once: papers, cached searches, and everything the user decided.
package store

import (
	"context"
	"database/sql"
	"errors"
	"sync/atomic"
	"time"
)

// Store is safe for concurrent use.
type Store struct {
	path    string
	reader  *sql.DB
	writer  *sql.DB // one connection; the same as reader when in memory
	now     func() time.Time
	damaged atomic.Pointer[error] // once damage is seen, nothing more is written
	busy    busyPeriod
	pinned  atomic.Int64 // see Pin
	bypass  bool         // see BypassCache
}

// Close releases the file.
func (s *Store) Close() error {
	return errors.Join(s.reader.Close(), s.writer.Close())
}

// Revision rises whenever any process changes something that a screen shows.
func (s *Store) Revision(ctx context.Context) (int64, error) {
	return readValue[int64](ctx, s, `SELECT n FROM revision`)
}
