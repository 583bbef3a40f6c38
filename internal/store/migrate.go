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
		if 0 < version && version < len(steps) {
			if err := s.copyBeforeUpgrade(version); err != nil {
				return err
			}
		}
		for _, name := range steps[version:] {
			script, err := migrations.ReadFile(name)
			if err != nil {
				return err
			}
			if err := execute(tx, string(script)); err != nil {
				return err
			}
		}
		return execute(tx, fmt.Sprintf(`PRAGMA application_id = %d; PRAGMA user_version = %d`, applicationID, len(steps)))
	})
}

func (s *Store) formatVersion(ctx context.Context, q querier, known int) (int, error) {
	var application, version, objects int
	const query = `SELECT *, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version`
	if _, err := collect(ctx, q, scanInto(&application, &version, &objects), query); err != nil {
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
