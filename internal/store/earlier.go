package store

import (
	"context"
	"database/sql"
	"time"

	"github.com/papersift/papersift/internal/paper"
)

// EarlierNote is text that the user wrote and that no note holds any more.
type EarlierNote struct {
	Number  int       `json:"number"`
	Subject string    `json:"subject"` // a paper's id, "check 3", or a citation
	Note    string    `json:"note"`
	Why     string    `json:"why"` // replaced, deleted or unsaved
	Time    time.Time `json:"time"`
}

// keepEarlierNote stores before, unless after still has all of it. Every
// transaction that changes or deletes a note calls it.
func (s *Store) keepEarlierNote(tx *sql.Tx, subject, before, after string) error {
	switch {
	case before == after, paper.HasText(after, before):
		return nil
	case after == "":
		return s.addEarlierNote(tx, subject, before, "deleted")
	}
	return s.addEarlierNote(tx, subject, before, "replaced")
}

func (s *Store) addEarlierNote(tx *sql.Tx, subject, note, why string) error {
	return execute(tx, `INSERT INTO earlier_notes VALUES (NULL, ?, ?, ?, ?)`, subject, note, why, s.now().UnixMilli())
}

// KeepUnsavedNote stores text that was typed and never saved.
func (s *Store) KeepUnsavedNote(ctx context.Context, subject, note string) error {
	return s.write(ctx, func(tx *sql.Tx) error { return s.addEarlierNote(tx, subject, note, "unsaved") })
}

// EarlierNotes returns them all, the latest first.
func (s *Store) EarlierNotes(ctx context.Context) ([]EarlierNote, error) {
	return read(ctx, s, func(rows *sql.Rows) (e EarlierNote, err error) {
		var ms int64
		err = rows.Scan(&e.Number, &e.Subject, &e.Note, &e.Why, &ms)
		e.Time = time.Unix(ms/1000, 0).UTC()
		return e, err
	}, `SELECT n, subject, note, why, time_ms FROM earlier_notes ORDER BY n DESC`)
}
