package store

import (
	"context"
	"database/sql"
	"encoding/json"
)

// Row is a JSON object that another package gives its meaning. The store reads only its "note", so that none is lost.
type Row struct {
	Key  string
	Body []byte
}

func scanRow(rows *sql.Rows) (r Row, err error) {
	err = rows.Scan(&r.Key, &r.Body)
	return r, err
}

func noteIn(body []byte) string {
	var noted struct{ Note string }
	_ = json.Unmarshal(body, &noted) // a row that is new has none
	return noted.Note
}

// Decisions returns every decision on a citation, the latest first.
func (s *Store) Decisions(ctx context.Context) ([]Row, error) {
	return read(ctx, s, scanRow, `SELECT key, body FROM citation_decisions ORDER BY body ->> 'date' DESC, key`)
}

// DigestDecisions returns those that are known only by a digest of their citation, which is their Key.
func (s *Store) DigestDecisions(ctx context.Context) ([]Row, error) {
	return read(ctx, s, scanRow, `SELECT citation, json_object('decision', decision, 'note', note) FROM decisions`)
}

// EditDecisions passes the body under each key to change, all or none, and deletes the
// digest decisions that they replace. The body of a new one is an empty object.
func (s *Store) EditDecisions(ctx context.Context, keys, replaced []string, change func(index int, body []byte) ([]byte, error)) error {
	return s.publish(ctx, func(tx *sql.Tx) error {
		for i, key := range keys {
			var before []byte
			if err := tx.QueryRow(`SELECT coalesce((SELECT body FROM citation_decisions WHERE key = ?), '{}')`, key).Scan(&before); err != nil {
				return err
			}
			after, err := change(i, before)
			if err == nil {
				err = s.keepEarlierNote(tx, "a citation", noteIn(before), noteIn(after))
			}
			if err == nil {
				err = execute(tx, `INSERT OR REPLACE INTO citation_decisions VALUES (?, ?)`, key, string(after))
			}
			if err != nil {
				return err
			}
		}
		return execute(tx, `DELETE FROM decisions WHERE citation IN (SELECT value FROM json_each(?))`, asJSON(replaced))
	})
}
