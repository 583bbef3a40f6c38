package store

import (
	"context"
	"fmt"

	"github.com/papersift/papersift/internal/text/words"
)

const tableNames = `SELECT name FROM sqlite_schema WHERE type = 'table' AND rootpage > 0`

// Health reads every page of every table, which takes seconds in a large library.
func (s *Store) Health(ctx context.Context) error {
	verdict, err := view(ctx, s, func(tx *txn) string {
		// The index holds folded text, so SQLite's comparison of it with the papers would fail; its own tables are checked.
		for _, table := range tx.texts(tableNames) {
			if verdict := tx.text(`SELECT * FROM pragma_quick_check(?)`, table); verdict != "ok" {
				return verdict
			}
		}
		return "ok"
	})
	if err == nil && verdict != "ok" {
		return s.damage(words.Shorten(words.Clean(verdict), 120))
	}
	return err
}

// spotCheck reads each page of the user's marks and notes, and the root of every other table.
// A full check would take seconds on a large library; deeper damage shows when it is read.
func (tx *txn) spotCheck() {
	for _, table := range tx.texts(tableNames) {
		query := `SELECT * FROM %q LIMIT 1`
		if table == "marks" || table == "notes" {
			query = `SELECT count(*) FROM %q NOT INDEXED`
		}
		tx.exec(fmt.Sprintf(query, table))
	}
}
