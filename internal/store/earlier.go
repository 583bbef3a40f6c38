package store

import (
	"context"
	"strings"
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
func (tx *txn) keepEarlierNote(subject, before, after string) {
	switch {
	case before == after, paper.HasText(after, before):
	case after == "":
		tx.addEarlierNote(subject, before, "deleted")
	default:
		tx.addEarlierNote(subject, before, "replaced")
	}
}

func (tx *txn) addEarlierNote(subject, note, why string) {
	tx.exec(`INSERT INTO earlier_notes VALUES (NULL, ?, ?, ?, ?)`, subject, note, why, tx.now().UnixMilli())
}

// setAside puts an entry among the earlier notes, once.
func (tx *txn) setAside(id string, e paper.Entry, timeMS int64) {
	tx.exec(`INSERT INTO earlier_notes SELECT NULL, ?1, ?2, 'replaced', ?3
		WHERE NOT EXISTS (SELECT 1 FROM earlier_notes WHERE subject = ?1 AND note = ?2)`, id, strings.TrimSpace(e.Shared().BibTeX()), timeMS)
}

// KeepUnsavedNote stores text that was typed and never saved.
func (s *Store) KeepUnsavedNote(ctx context.Context, subject, note string) error {
	return s.write(ctx, func(tx *txn) { tx.addEarlierNote(subject, note, "unsaved") })
}

// EarlierNotes returns them all, the latest first.
func (s *Store) EarlierNotes(ctx context.Context) ([]EarlierNote, error) {
	return read(ctx, s, scanFields(func(e *EarlierNote) []any { return []any{&e.Number, &e.Subject, &e.Note, &e.Why, unixTime{&e.Time}} }),
		`SELECT n, subject, note, why, time_ms / 1000 FROM earlier_notes ORDER BY n DESC`)
}
