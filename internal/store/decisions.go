package store

import (
	"context"
	"database/sql"

	"github.com/papersift/papersift/internal/stored"
)

// Decisions returns what is stored under any of the keys.
func (s *Store) Decisions(ctx context.Context, keys []string) (map[string]stored.Decision, error) {
	decisions := map[string]stored.Decision{}
	_, err := read(ctx, s, func(rows *sql.Rows) (key string, err error) {
		var d stored.Decision
		err = rows.Scan(&key, &d.Decision, &d.Note)
		decisions[key] = d
		return key, err
	}, `SELECT citation, decision, note FROM decisions WHERE citation IN (SELECT value FROM json_each(?))`, asJSON(keys))
	return decisions, err
}

// DecisionKeys returns the keys of all decisions.
func (s *Store) DecisionKeys(ctx context.Context) ([]string, error) {
	return read(ctx, s, scanValue[string], `SELECT citation FROM decisions`)
}

// EditDecision applies change to the decision under a key, and returns it before and after.
func (s *Store) EditDecision(ctx context.Context, key string, change func(*stored.Decision)) (before, after stored.Decision, err error) {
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
