package store

import (
	"context"

	"github.com/papersift/papersift/internal/text/words"
)

const historyLength = 200

// Remember puts a typed query at the head of the history.
func (s *Store) Remember(ctx context.Context, query string) error {
	return s.write(ctx, func(tx *txn) {
		tx.exec(`INSERT OR REPLACE INTO history (query) VALUES (?1);
			DELETE FROM history WHERE n NOT IN (SELECT n FROM history ORDER BY n DESC LIMIT ?2)`, words.Clean(query), historyLength)
	})
}

// History returns the typed queries, the latest first.
func (s *Store) History(ctx context.Context) ([]string, error) {
	return read(ctx, s, scanValue[string], `SELECT query FROM history ORDER BY n DESC`)
}
