// Package store keeps the library in one SQLite file that several processes
// can use at once: papers, cached searches, and everything the user decided.
package store

import (
	"context"
	"database/sql"
	"encoding/json"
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
	busy    busySpell
	pinned  atomic.Int64 // see Pin
	bypass  bool         // see BypassCache
}

// Close releases the file.
func (s *Store) Close() error {
	return errors.Join(s.reader.Close(), s.writer.Close())
}

// Revision rises whenever any process changes something that a screen shows.
func (s *Store) Revision(ctx context.Context) (int64, error) {
	var n int64
	err := s.reader.QueryRowContext(s.guard(ctx), `SELECT n FROM revision`).Scan(&n)
	return n, s.explain(err)
}

// guard keeps a cancellation from costing an in-memory store its only
// connection, and with it everything it holds.
func (s *Store) guard(ctx context.Context) context.Context {
	if s.path == "" {
		return context.WithoutCancel(ctx)
	}
	return ctx
}

// querier is a connection pool or a transaction.
type querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// collect runs a query and makes one value of each row.
func collect[T any](ctx context.Context, q querier, scan func(*sql.Rows) (T, error), query string, args ...any) ([]T, error) {
	rows, err := q.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var all []T
	for rows.Next() {
		value, err := scan(rows)
		if err != nil {
			return nil, err
		}
		all = append(all, value)
	}
	return all, rows.Err()
}

// read is collect outside a transaction, with the query scoped and the error explained.
func read[T any](ctx context.Context, s *Store, scan func(*sql.Rows) (T, error), query string, args ...any) ([]T, error) {
	all, err := collect(s.guard(ctx), s.reader, scan, s.scoped(ctx, query), args...)
	if err != nil && ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return all, s.explain(err)
}

// readValue reads the only column of the first row, or gives the zero value if there is no row.
func readValue[T any](ctx context.Context, s *Store, query string, args ...any) (value T, err error) {
	values, err := read(ctx, s, scanValue[T], query, args...)
	if len(values) == 0 {
		return value, err
	}
	return values[0], err
}

// readJSON decodes what readValue gives, and leaves value as it is if there is no row.
func (s *Store) readJSON(ctx context.Context, value any, query string, args ...any) error {
	found, err := readValue[[]byte](ctx, s, query, args...)
	if found == nil {
		return err
	}
	return json.Unmarshal(found, value)
}

// scanInto is for a query of one row, whose columns go to variables.
func scanInto(columns ...any) func(*sql.Rows) (struct{}, error) {
	return func(rows *sql.Rows) (struct{}, error) { return struct{}{}, rows.Scan(columns...) }
}

func scanValue[T any](rows *sql.Rows) (value T, err error) {
	err = rows.Scan(&value)
	return value, err
}

// execute runs statements whose result is not needed.
func execute(tx *sql.Tx, statements string, args ...any) error {
	_, err := tx.Exec(statements, args...)
	return err
}

// write runs change in a transaction that is on disk when it returns. Once
// begun it is not cancelled.
func (s *Store) write(ctx context.Context, change func(tx *sql.Tx) error) error {
	if damage := s.damaged.Load(); damage != nil {
		return *damage
	}
	var tx *sql.Tx
	err := s.whenFree(ctx, func() (err error) {
		tx, err = s.writer.BeginTx(context.WithoutCancel(ctx), nil)
		return err
	})
	if err != nil {
		return s.explain(err)
	}
	defer tx.Rollback()
	if err := change(tx); err != nil {
		return s.explain(err)
	}
	return s.explain(tx.Commit())
}

// publish is write for a change that running screens should notice.
func (s *Store) publish(ctx context.Context, change func(tx *sql.Tx) error) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		if err := change(tx); err != nil {
			return err
		}
		return execute(tx, `UPDATE revision SET n = n + 1`)
	})
}
