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
		db := connect(fileURI(partial), 1)
		err = cmp.Or(copyOwnWork(db, s.path, version), db.Close())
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

func copyOwnWork(db *sql.DB, from string, version int) error {
	ctx := context.Background()
	if _, err := db.Exec(`PRAGMA busy_timeout = 30000; ATTACH ? AS old`, fileURI(from)+"?mode=ro"); err != nil {
		return err
	}
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	const ours = ` FROM old.sqlite_schema WHERE name NOT GLOB 'sqlite_*' AND name NOT GLOB 'papers_fts_*' `
	script, err := collect(ctx, tx, scanValue[string], `SELECT sql`+ours+`ORDER BY type != 'table'`)
	if err != nil {
		return err
	}
	tables, err := collect(ctx, tx, scanValue[string], `SELECT name`+ours+`AND type = 'table' AND name NOT IN ('papers', 'papers_fts')`)
	if err != nil {
		return err
	}
	for _, table := range tables {
		if !slices.Contains(caches, table) {
			script = append(script, fmt.Sprintf(`INSERT INTO main.%q SELECT * FROM old.%[1]q`, table))
		}
	}
	// Any column of these names may hold a paper's id.
	referring, err := collect(ctx, tx, scanValue[string], `SELECT format('SELECT "%w" FROM main."%w"', c.name, t.value)
		FROM json_each(?) AS t, pragma_table_info(t.value, 'old') AS c WHERE c.name IN ('id', 'subject')`, asJSON(tables))
	if err != nil {
		return err
	}
	script = append(script,
		`INSERT INTO main.papers SELECT * FROM old.papers WHERE id IN (`+strings.Join(referring, " UNION ")+`)`,
		`DELETE FROM main.sqlite_sequence; INSERT INTO main.sqlite_sequence SELECT * FROM old.sqlite_sequence`,
		fmt.Sprintf(`PRAGMA main.application_id = %d; PRAGMA main.user_version = %d`, applicationID, version))
	if err := execute(tx, strings.Join(script, ";\n")); err != nil {
		return err
	}
	papers, err := collect(ctx, tx, scanRecord, `SELECT `+recordColumns+` FROM main.papers AS p`)
	if err == nil {
		err = updateIndex(tx, papers, nil)
	}
	if err == nil {
		err = tx.Commit()
	}
	if err == nil {
		_, err = db.Exec(`DETACH old; PRAGMA journal_mode = WAL`)
	}
	return err
}
