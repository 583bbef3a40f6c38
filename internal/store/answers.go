package store

import (
	"context"
	"time"
)

// Answer is what a catalog said, and for how long that may be trusted.
type Answer struct {
	Question, Text string
	Age            time.Duration
}

// Answers returns the stored answers that have not expired, by question.
func (s *Store) Answers(ctx context.Context, kind string, questions []string) (map[string]string, error) {
	if s.bypass {
		return nil, nil
	}
	return s.KnownAnswers(ctx, kind, questions)
}

// KnownAnswers is Answers for a caller that will not ask again, so BypassCache does not apply.
func (s *Store) KnownAnswers(ctx context.Context, kind string, questions []string) (map[string]string, error) {
	return view(ctx, s, func(tx *txn) map[string]string {
		return tx.pairs(`SELECT question, answer FROM json_each(?2) AS wanted CROSS JOIN answers ON kind = ?1 AND question = wanted.value
			WHERE created <= ?3 AND ?3 < expires`, kind, asJSON(questions), s.now().Unix())
	})
}

// SaveAnswers stores answers, and drops those that have expired.
func (s *Store) SaveAnswers(ctx context.Context, kind string, answers []Answer) error {
	now := s.now()
	return s.write(ctx, func(tx *txn) {
		for _, a := range answers {
			tx.exec(`INSERT OR REPLACE INTO answers VALUES (?, ?, ?, ?, ?)`, kind, a.Question, a.Text, now.Unix(), now.Add(a.Age).Unix())
		}
		tx.exec(`DELETE FROM answers WHERE expires <= ?`, now.Unix())
	})
}
