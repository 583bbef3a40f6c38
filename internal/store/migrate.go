package store

import (
	"context"
	"database/sql"
	"embed"
	"fmt"
	"io/fs"
)

// A store's format version is the number of these that it has run. A released
// migration is never edited.
//
//go:embed migrations/*.sql
var migrations embed.FS

// applicationID is "sift" in ASCII, and tells our file from another program's.
const applicationID = 0x73696674

func (s *Store) migrate(ctx context.Context) error {
	steps, err := fs.Glob(migrations, "migrations/*.sql")
	if err != nil {
		return err
	}
	version, err := s.formatVersion(ctx, s.reader, len(steps))
	if err != nil {
		return err
	}
	if version > 0 {
		if err := s.spotCheck(ctx); err != nil || version == len(steps) {
			return err
		}
	}
	if err := s.whenFree(ctx, func() error {
		_, err := s.writer.ExecContext(ctx, `PRAGMA journal_mode = WAL`)
		return err
	}); err != nil {
		return err
	}
	return s.write(ctx, func(tx *sql.Tx) error {
		// Another process may have got here first.
		version, err := s.formatVersion(ctx, tx, len(steps))
		if err != nil {
			return err
		}
		for _, name := range steps[version:] {
			script, err := migrations.ReadFile(name)
			if err != nil {
				return err
			}
			if _, err := tx.Exec(string(script)); err != nil {
				return err
			}
		}
		_, err = tx.Exec(fmt.Sprintf(`PRAGMA application_id = %d; PRAGMA user_version = %d`, applicationID, len(steps)))
		return err
	})
}

func (s *Store) formatVersion(ctx context.Context, q querier, known int) (int, error) {
	var application, version, objects int
	if _, err := collect(ctx, q, func(rows *sql.Rows) (struct{}, error) {
		return struct{}{}, rows.Scan(&application, &version, &objects)
	}, `SELECT *, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version`); err != nil {
		return 0, err
	}
	switch {
	case version < 0, application != applicationID && (objects > 0 || version > 0):
		return 0, s.errorf("is another program's database and was left as it is; move it aside, or set PAPERSIFT_HOME to another folder")
	case version > known:
		return 0, s.errorf("was written by a newer papersift (format %d; this one reads up to %d) and was left as it is; upgrade papersift", version, known)
	}
	return version, nil
}

// spotCheck reads the user's marks and the root of each table. A full check
// would take seconds on a large library; deeper damage shows when it is read.
func (s *Store) spotCheck(ctx context.Context) error {
	verdict, err := collect(ctx, s.reader, scanValue[string], `PRAGMA quick_check(marks)`)
	if err != nil {
		return err
	}
	if verdict[0] != "ok" {
		return s.damage("its table of marks is unsound")
	}
	tables, err := collect(ctx, s.reader, scanValue[string], `SELECT name FROM sqlite_schema WHERE type = 'table' AND rootpage > 0`)
	for _, table := range tables {
		if err == nil {
			_, err = collect(ctx, s.reader, func(*sql.Rows) (bool, error) {
				return true, nil
			}, fmt.Sprintf(`SELECT * FROM %q LIMIT 1`, table))
		}
	}
	return err
}
