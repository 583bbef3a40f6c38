package store

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/disk"
)

// BackupFolder is where the automatic backups of the store at path are.
func BackupFolder(path string) string { return filepath.Join(filepath.Dir(path), "backups") }

// caches are the tables whose rows can all be fetched or computed again.
var caches = []string{"versions", "searches", "absences", "bodies", "answers", "outputs", "bookmarks"}

// copyBeforeUpgrade saves a store that the release which wrote it can open. It leaves out
// the caches and the papers that nothing refers to, which may be gigabytes. The caller keeps writers out.
func (s *Store) copyBeforeUpgrade(version int) error {
	folder := BackupFolder(s.path)
	path := filepath.Join(folder, fmt.Sprintf("library-format-%d-%s.db", version, s.now().Format("2006-01-02-150405")))
	partial := filepath.Join(folder, "library.partial")
	for _, suffix := range []string{"", "-journal", "-wal", "-shm"} {
		_ = os.Remove(partial + suffix) // of a process that was killed
	}
	err := createPrivate(partial)
	if err == nil {
		db := connect(disk.FileURL(partial), 1)
		err = cmp.Or(s.copyOwnWork(db, version), db.Close())
	}
	if err == nil {
		err = os.Rename(partial, path)
	}
	if err == nil {
		return nil
	}
	_ = os.Remove(partial)
	if isDamage(err) {
		return err
	}
	return s.errorf("needs an upgrade, and was left as it is because no backup could be made first (%v); make %s writable, with some free space", err, folder)
}

func (s *Store) copyOwnWork(db *sql.DB, version int) error {
	tx := s.newTxn(context.Background(), db) // it has one connection, which rolls back as it is closed
	tx.exec(`PRAGMA busy_timeout = 30000; ATTACH ? AS old; BEGIN`, disk.FileURL(s.path)+"?mode=ro")
	const ours = ` FROM old.sqlite_schema WHERE name NOT GLOB 'sqlite_*' AND name NOT GLOB 'papers_fts_*' `
	for _, create := range tx.texts(`SELECT sql` + ours + `ORDER BY type != 'table'`) {
		tx.exec(create)
	}
	tables := tx.texts(`SELECT name` + ours + `AND type = 'table' AND name NOT IN ('papers', 'papers_fts')`)
	for _, table := range tables {
		if !slices.Contains(caches, table) {
			tx.exec(fmt.Sprintf(`INSERT INTO main.%q SELECT * FROM old.%[1]q`, table))
		}
	}
	// Any column of these names may hold a paper's id.
	referring := tx.texts(`SELECT format('SELECT "%w" FROM main."%w"', c.name, t.value)
		FROM json_each(?) AS t, pragma_table_info(t.value, 'old') AS c WHERE c.name IN ('id', 'subject')`, asJSON(tables))
	tx.exec(`INSERT INTO main.papers SELECT * FROM old.papers WHERE id IN (` + strings.Join(referring, " UNION ") + `);
		DELETE FROM main.sqlite_sequence; INSERT INTO main.sqlite_sequence SELECT * FROM old.sqlite_sequence`)
	tx.exec(fmt.Sprintf(`PRAGMA main.application_id = %d; PRAGMA main.user_version = %d`, applicationID, version))
	tx.updateIndex(collect(tx, scanRecord, `SELECT `+recordColumns+` FROM main.papers AS p`), nil)
	tx.exec(`COMMIT; DETACH old; PRAGMA journal_mode = WAL`)
	return tx.err
}
