package store

import (
	"errors"
	"fmt"
	"io/fs"
	"syscall"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/papersift/papersift/internal/fault"
)

// errorf words a failure of the store, which should name the cause and the next step.
func (s *Store) errorf(format string, args ...any) error {
	name := "the library"
	if s.path != "" {
		name += " at " + s.path
	}
	return fault.Storef("%s %s", name, fmt.Sprintf(format, args...))
}

func (s *Store) damage(detail string) error {
	err := s.errorf("is damaged (%s) and was left as it is; restore it from a backup, or move it aside to start a new one", detail)
	s.damaged.Store(&err)
	return err
}

func sqliteCode(err error) int {
	if e, ok := errors.AsType[*sqlite.Error](err); ok {
		return e.Code() & 0xff
	}
	return 0
}

func isDamage(err error) bool {
	return sqliteCode(err) == sqlite3.SQLITE_CORRUPT || sqliteCode(err) == sqlite3.SQLITE_NOTADB
}

// explain turns the errors of SQLite and the file system into the store's own, and
// passes on any other.
func (s *Store) explain(err error) error {
	_, fileError := errors.AsType[*fs.PathError](err)
	switch code := sqliteCode(err); {
	case isDamage(err):
		return s.damage(err.Error())
	case code == sqlite3.SQLITE_FULL, errors.Is(err, syscall.ENOSPC):
		return s.errorf("cannot grow because the disk is full; nothing stored was lost: free some space and try again")
	case code == sqlite3.SQLITE_IOERR:
		return s.errorf("could not be read or written (%v); nothing stored was lost: check that the disk has space and try again", err)
	case code == sqlite3.SQLITE_BUSY:
		return s.errorf("has been held by another process for %s; resume or end that process and try again", busyPatience)
	case code == sqlite3.SQLITE_READONLY, code == sqlite3.SQLITE_CANTOPEN, code == sqlite3.SQLITE_PERM, fileError:
		return s.errorf("cannot be written (%v); make it and its folder writable, or set PAPERSIFT_HOME to a folder that is", err)
	case code != 0:
		return s.errorf("failed: %v; run papersift doctor", err)
	}
	return err
}
