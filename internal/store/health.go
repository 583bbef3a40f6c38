package store

import (
	"context"

	"github.com/papersift/papersift/internal/text/words"
)

// Health reads every page of every table, which takes seconds in a large library.
func (s *Store) Health(ctx context.Context) error {
	// The index holds folded text, so SQLite's comparison of it with the papers would fail; its own tables are checked.
	tables, err := read(ctx, s, scanValue[string], `SELECT name FROM sqlite_schema WHERE type = 'table' AND rootpage > 0`)
	for i := 0; err == nil && i < len(tables); i++ {
		var verdict []string
		verdict, err = read(ctx, s, scanValue[string], `SELECT * FROM pragma_quick_check(?)`, tables[i])
		if err == nil && verdict[0] != "ok" {
			return s.damage(words.Shorten(words.Clean(verdict[0]), 120))
		}
	}
	return err
}
