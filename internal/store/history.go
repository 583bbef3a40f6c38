package store

import (
	"context"
	"database/sql"
)

const historyLength = 200

// Remember puts a typed query at the head of the history.
func (s *Store) Remember(ctx context.Context, query string) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		if _, err := tx.Exec(`INSERT OR REPLACE INTO history (query) VALUES (?)`, query); err != nil {
			return err
		}
		_, err := tx.Exec(`DELETE FROM history WHERE n NOT IN (SELECT n FROM history ORDER BY n DESC LIMIT ?)`, historyLength)
		return err
	})
}

// History returns the typed queries, the latest first.
func (s *Store) History(ctx context.Context) ([]string, error) {
	return read(ctx, s, scanValue[string], `SELECT query FROM history ORDER BY n DESC`)
}
