package store

import (
	"context"
	"database/sql"
)

// ClaimReview is one model's answer on a claim.
type ClaimReview struct {
	Question, Model string
	JSON            string
}

// ClaimReviews returns every model's answer to the questions, the latest first.
func (s *Store) ClaimReviews(ctx context.Context, questions []string) ([]ClaimReview, error) {
	return read(ctx, s, func(rows *sql.Rows) (r ClaimReview, err error) {
		err = rows.Scan(&r.Question, &r.Model, &r.JSON)
		return r, err
	}, `SELECT question, model, review FROM claim_reviews WHERE question IN (SELECT value FROM json_each(?)) ORDER BY rowid DESC`, asJSON(questions))
}

// SaveClaimReview replaces what the same model answered before.
func (s *Store) SaveClaimReview(ctx context.Context, r ClaimReview) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		return execute(tx, `INSERT OR REPLACE INTO claim_reviews VALUES (?, ?, ?)`, r.Question, r.Model, r.JSON)
	})
}
