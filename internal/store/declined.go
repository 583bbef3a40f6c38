package store

import (
	"context"
)

// Declined reports whether the user has said no to an offer.
func (s *Store) Declined(ctx context.Context, offer string) (bool, error) {
	return readValue[bool](ctx, s, `SELECT EXISTS (SELECT 1 FROM declined WHERE offer = ?)`, offer)
}

// SetDeclined remembers a no, or forgets it.
func (s *Store) SetDeclined(ctx context.Context, offer string, declined bool) error {
	statement := `DELETE FROM declined WHERE offer = ?`
	if declined {
		statement = `INSERT OR IGNORE INTO declined VALUES (?)`
	}
	return s.write(ctx, func(tx *txn) { tx.exec(statement, offer) })
}
