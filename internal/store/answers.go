package store

import (
	"context"
	"database/sql"
	"time"
)

// Answer is what a catalog said, and for how long that may be trusted.
type Answer struct {
	Question, Text string
	Age            time.Duration
}

// Answers returns the texts of those that still hold, by their questions.
func (s *Store) Answers(ctx context.Context, kind string, questions []string) (map[string]string, error) {
	if s.bypass {
		return nil, nil
	}
	rows, err := read(ctx, s, func(rows *sql.Rows) (a Answer, err error) {
		err = rows.Scan(&a.Question, &a.Text)
		return a, err
	}, `SELECT question, answer FROM answers
		WHERE kind = ?1 AND question IN (SELECT value FROM json_each(?2)) AND created <= ?3 AND ?3 < expires`,
		kind, asJSON(questions), s.now().Unix())
	texts := make(map[string]string, len(rows))
	for _, a := range rows {
		texts[a.Question] = a.Text
	}
	return texts, err
}

// SaveAnswers also drops those that have expired.
func (s *Store) SaveAnswers(ctx context.Context, kind string, answers []Answer) error {
	now := s.now()
	return s.write(ctx, func(tx *sql.Tx) error {
		for _, a := range answers {
			err := execute(tx, `INSERT OR REPLACE INTO answers VALUES (?, ?, ?, ?, ?)`, kind, a.Question, a.Text, now.Unix(), now.Add(a.Age).Unix())
			if err != nil {
				return err
			}
		}
		return execute(tx, `DELETE FROM answers WHERE expires <= ?`, now.Unix())
	})
}
