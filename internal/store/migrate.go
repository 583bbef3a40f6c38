package store

import (
	"context"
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
	version, err := view(ctx, s, func(tx *txn) int {
		version := s.formatVersion(tx, len(steps))
		tx.spotCheck()
		return version
	})
	if err != nil || version == len(steps) {
		return err
	}
	if err := s.whenFree(ctx, func() error {
		_, err := s.writer.ExecContext(ctx, `PRAGMA journal_mode = WAL`)
		return err
	}); err != nil {
		return err
	}
	return s.write(ctx, func(tx *txn) {
		// Another process may have got here first.
		version := s.formatVersion(tx, len(steps))
		if 0 < version && version < len(steps) {
			tx.check(s.copyBeforeUpgrade(version))
		}
		for _, name := range steps[version:] {
			script, err := migrations.ReadFile(name)
			tx.check(err)
			tx.exec(string(script))
		}
		tx.exec(fmt.Sprintf(`PRAGMA application_id = %d; PRAGMA user_version = %d`, applicationID, len(steps)))
	})
}

// formatVersion fails tx, and returns 0, for a file that this release must not touch.
func (s *Store) formatVersion(tx *txn, known int) int {
	var application, version, objects int
	const query = `SELECT *, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version`
	collect(tx, scanInto(&application, &version, &objects), query)
	switch {
	case version < 0, application != applicationID && (objects > 0 || version > 0):
		tx.check(s.errorf("is another program's database and was left as it is; move it aside, or set PAPERSIFT_HOME to another folder"))
	case version > known:
		tx.check(s.errorf("was written by a newer papersift (format %d; this one reads up to %d) and was left as it is; upgrade papersift", version, known))
	}
	if tx.err != nil {
		return 0
	}
	return version
}
