package store

import (
	"context"
	"database/sql"
)

// Decision is a person's word on a citation or a piece of evidence.
type Decision struct {
	Decision string `json:"decision"` // Confirmed, Rejected or ""
	Note     string `json:"note"`
}

// The decisions.
const (
	Confirmed = "confirmed"
	Rejected  = "rejected"
)

// Decisions returns what is stored under any of the keys.
func (s *Store) Decisions(ctx context.Context, keys []string) (map[string]Decision, error) {
	decisions := map[string]Decision{}
	_, err := read(ctx, s, func(rows *sql.Rows) (key string, err error) {
		var d Decision
		err = rows.Scan(&key, &d.Decision, &d.Note)
		decisions[key] = d
		return key, err
	}, `SELECT citation, decision, note FROM decisions WHERE citation IN (SELECT value FROM json_each(?))`, asJSON(keys))
	return decisions, err
}

// EditDecision applies change to the decision under a key, and returns it before and after.
func (s *Store) EditDecision(ctx context.Context, key string, change func(*Decision)) (before, after Decision, err error) {
	err = s.publish(ctx, func(tx *sql.Tx) error {
		err := tx.QueryRow(`SELECT decision, note FROM decisions WHERE citation = ?`, key).Scan(&before.Decision, &before.Note)
		if err != nil && err != sql.ErrNoRows {
			return err
		}
		after = before
		change(&after)
		_, err = tx.Exec(`INSERT OR REPLACE INTO decisions VALUES (?, ?, ?)`, key, after.Decision, after.Note)
		return err
	})
	return before, after, err
}
