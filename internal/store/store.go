// Package store keeps the library in one SQLite file that several processes
// can use at once: papers, cached searches, and everything the user decided.
package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// Store is safe for concurrent use.
type Store struct {
	path    string
	reader  *sql.DB
	writer  *sql.DB // one connection; the same as reader when in memory
	now     func() time.Time
	damaged atomic.Pointer[Error] // once damage is seen, nothing more is written
}

// Open opens the store at path, creating or upgrading it as needed. With ""
// the store lives in memory. A file that is damaged, foreign or from a newer
// release is not written to.
func Open(ctx context.Context, path string, now func() time.Time) (*Store, error) {
	s := &Store{path: path, now: now}
	if path == "" {
		s.writer = connect("file::memory:?_pragma=temp_store(memory)&_pragma=foreign_keys(1)", 1)
		s.reader = s.writer
	} else {
		if err := createPrivate(path); err != nil {
			return nil, s.explain(err)
		}
		unlockJournals(path)
		uri := fileURI(path)
		// A reader's page cache is small: each has its own, and the system's is behind them all.
		s.reader = connect(uri+"?_pragma=busy_timeout(30000)&_pragma=query_only(1)&_pragma=cache_size(-256)", 4)
		s.writer = connect(uri+"?_txlock=immediate&_pragma=synchronous(full)&_pragma=foreign_keys(1)&_pragma=journal_size_limit(16777216)", 1)
	}
	if err := s.migrate(ctx); err != nil {
		_ = s.Close()
		return nil, s.explain(err)
	}
	return s, nil
}

// createPrivate makes the file before SQLite does, so that it and its journals
// are the user's alone. It never opens an existing file: closing one would
// drop this process's locks on it.
func createPrivate(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return nil
	}
	if err != nil {
		return err
	}
	return file.Close()
}

// unlockJournals makes the journals writable once the store is. SQLite gives
// them the store's mode, so opening a read-only store leaves read-only journals.
func unlockJournals(path string) {
	const writable = 0o200
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		path = resolved // the journals lie beside a link's target
	}
	if info, err := os.Stat(path); err != nil || info.Mode()&writable == 0 {
		return
	}
	for _, journal := range []string{path + "-wal", path + "-shm"} {
		if info, err := os.Stat(journal); err == nil && info.Mode()&writable == 0 {
			_ = os.Chmod(journal, info.Mode()|writable) // if this fails, the first write says so
		}
	}
}

func fileURI(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}

type connector struct {
	driver *sqlite.Driver
	dsn    string
}

func (c connector) Connect(context.Context) (driver.Conn, error) { return c.driver.Open(c.dsn) }
func (c connector) Driver() driver.Driver                        { return c.driver }

func connect(dsn string, connections int) *sql.DB {
	d := &sqlite.Driver{}
	d.MustRegisterDeterministicScalarFunction("has_author", 2, hasAuthorSQL)
	db := sql.OpenDB(connector{d, dsn})
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	return db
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

// read is collect outside a transaction, with the error explained.
func read[T any](ctx context.Context, s *Store, scan func(*sql.Rows) (T, error), query string, args ...any) ([]T, error) {
	all, err := collect(s.guard(ctx), s.reader, scan, query, args...)
	if err != nil && ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return all, s.explain(err)
}

func scanValue[T any](rows *sql.Rows) (value T, err error) {
	err = rows.Scan(&value)
	return value, err
}

// write runs change in a transaction that is on disk when it returns. Once
// begun it is not cancelled.
func (s *Store) write(ctx context.Context, change func(tx *sql.Tx) error) error {
	if damage := s.damaged.Load(); damage != nil {
		return damage
	}
	var tx *sql.Tx
	err := whenFree(ctx, func() (err error) {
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
		_, err := tx.Exec(`UPDATE revision SET n = n + 1`)
		return err
	})
}

const (
	busyPoll     = 2 * time.Millisecond
	busyPatience = time.Minute
)

// whenFree retries while another process writes. SQLite's own wait backs off to
// 100 ms, and would miss the short gaps between an import's batches.
func whenFree(ctx context.Context, try func() error) error {
	for start := time.Now(); ; time.Sleep(busyPoll) {
		if err := try(); sqliteCode(err) != sqlite3.SQLITE_BUSY || time.Since(start) > busyPatience {
			return err
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
	}
}
