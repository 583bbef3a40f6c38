package store

import (
	"context"
	"database/sql"
	"encoding/json"

	"github.com/papersift/papersift/internal/stored"
)

func scanDecision(rows *sql.Rows) (d stored.CitationDecision, err error) {
	var body []byte
	if err := rows.Scan(&d.Key, &body); err != nil {
		return d, err
	}
	err = json.Unmarshal(body, &d)
	return d, err
}

// Decisions returns every decision on a citation, the latest first.
func (s *Store) Decisions(ctx context.Context) ([]stored.CitationDecision, error) {
	return read(ctx, s, scanDecision, `SELECT key, body FROM citation_decisions ORDER BY body ->> 'date' DESC, key`)
}

// DigestDecisions returns those that are known only by a digest of their citation, which is their Key.
func (s *Store) DigestDecisions(ctx context.Context) ([]stored.CitationDecision, error) {
	return read(ctx, s, func(rows *sql.Rows) (d stored.CitationDecision, err error) {
		err = rows.Scan(&d.Key, &d.Decision.Decision, &d.Note)
		return d, err
	}, `SELECT citation, decision, note FROM decisions`)
}

// DecisionEdit is a decision before and after a change.
type DecisionEdit struct{ Before, After stored.CitationDecision }

// EditDecisions applies change to the decision under each key, all or none, and
// deletes the digest decisions that they replace. One that is new has only its Key.
func (s *Store) EditDecisions(ctx context.Context, keys, replaced []string, change func(index int, d *stored.CitationDecision)) ([]DecisionEdit, error) {
	edits := make([]DecisionEdit, len(keys))
	err := s.publish(ctx, func(tx *sql.Tx) error {
		for i, key := range keys {
			found, err := collect(context.Background(), tx, scanDecision, `SELECT key, body FROM citation_decisions WHERE key = ?`, key)
			if err != nil {
				return err
			}
			d := append(found, stored.CitationDecision{Key: key})[0]
			edits[i] = DecisionEdit{Before: d, After: d}
			change(i, &edits[i].After)
			if _, err := tx.Exec(`INSERT OR REPLACE INTO citation_decisions VALUES (?, ?)`, key, asJSON(edits[i].After)); err != nil {
				return err
			}
		}
		_, err := tx.Exec(`DELETE FROM decisions WHERE citation IN (SELECT value FROM json_each(?))`, asJSON(replaced))
		return err
	})
	if err != nil {
		return nil, err
	}
	return edits, nil
}
