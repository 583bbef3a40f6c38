package store

import (
	"context"
)

// ClaimReview is one model's answer on a claim.
type ClaimReview struct {
	Question, Model string
	JSON            string
}

// ClaimReviews returns every model's answer to the questions, the latest first.
func (s *Store) ClaimReviews(ctx context.Context, questions []string) ([]ClaimReview, error) {
	return read(ctx, s, scanFields(func(r *ClaimReview) []any { return []any{&r.Question, &r.Model, &r.JSON} }),
		`SELECT question, model, review FROM claim_reviews WHERE question IN (SELECT value FROM json_each(?)) ORDER BY rowid DESC`, asJSON(questions))
}

// SaveClaimReview replaces what the same model answered before.
func (s *Store) SaveClaimReview(ctx context.Context, r ClaimReview) error {
	return s.write(ctx, func(tx *txn) {
		tx.exec(`INSERT OR REPLACE INTO claim_reviews VALUES (?, ?, ?)`, r.Question, r.Model, r.JSON)
	})
}
