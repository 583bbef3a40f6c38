package store

import (
	"cmp"
	"context"
	"encoding/json"
)

// Row is a JSON object that another package gives its meaning. The store reads only its "note", so that none is lost.
type Row struct {
	Key  string
	Body []byte
}

var scanRow = scanFields(func(r *Row) []any { return []any{&r.Key, &r.Body} })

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
	return s.publish(ctx, func(tx *txn) {
		for i, key := range keys {
			before := []byte(cmp.Or(tx.text(`SELECT body FROM citation_decisions WHERE key = ?`, key), "{}"))
			after, err := change(i, before)
			tx.check(err)
			tx.keepEarlierNote("a citation", noteIn(before), noteIn(after))
			tx.exec(`INSERT OR REPLACE INTO citation_decisions VALUES (?, ?)`, key, string(after))
		}
		tx.exec(`DELETE FROM decisions WHERE citation IN (SELECT value FROM json_each(?))`, asJSON(replaced))
	})
}
