package store

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"modernc.org/sqlite"

	"github.com/papersift/papersift/internal/disk"
)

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
		// The page cache is small: each connection has its own, and the system's is behind them all.
		uri := disk.FileURL(path) + "?_pragma=cache_size(-256)"
		s.reader = connect(uri+"&_pragma=busy_timeout(30000)&_pragma=query_only(1)", 4)
		s.writer = connect(uri+"&_txlock=immediate&_pragma=synchronous(full)&_pragma=foreign_keys(1)&_pragma=journal_size_limit(16777216)", 1)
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

func init() {
	sqlite.MustRegisterDeterministicScalarFunction("has_author", 2, hasAuthorSQL)
	sqlite.MustRegisterDeterministicScalarFunction("digest", 1, digestSQL)
}

func connect(dsn string, connections int) *sql.DB {
	db, _ := sql.Open("sqlite", dsn) // fails only for an unknown driver
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	return db
}
