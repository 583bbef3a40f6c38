package store

import (
	"context"
	"database/sql"
	"fmt"

	"github.com/papersift/papersift/internal/text/words"
)

const tableNames = `SELECT name FROM sqlite_schema WHERE type = 'table' AND rootpage > 0`

// Health reads every page of every table, which takes seconds in a large library.
func (s *Store) Health(ctx context.Context) error {
	// The index holds folded text, so SQLite's comparison of it with the papers would fail; its own tables are checked.
	tables, err := read(ctx, s, scanValue[string], tableNames)
	for i := 0; err == nil && i < len(tables); i++ {
		var verdict string
		verdict, err = readValue[string](ctx, s, `SELECT * FROM pragma_quick_check(?)`, tables[i])
		if err == nil && verdict != "ok" {
			return s.damage(words.Shorten(words.Clean(verdict), 120))
		}
	}
	return err
}

// spotCheck reads each page of the user's marks and notes, and the root of every other table.
// A full check would take seconds on a large library; deeper damage shows when it is read.
func (s *Store) spotCheck(ctx context.Context) error {
	tables, err := read(ctx, s, scanValue[string], tableNames)
	for i := 0; err == nil && i < len(tables); i++ {
		query := `SELECT * FROM %q LIMIT 1`
		if tables[i] == "marks" || tables[i] == "notes" {
			query = `SELECT count(*) FROM %q NOT INDEXED`
		}
		_, err = read(ctx, s, func(*sql.Rows) (bool, error) { return true, nil }, fmt.Sprintf(query, tables[i]))
	}
	return err
}
