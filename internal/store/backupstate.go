package store

import (
	"context"
	"database/sql/driver"
	"time"

	"modernc.org/sqlite"

	"github.com/papersift/papersift/internal/store/replica"
)

// BackupState reads into state what was saved under a name, if anything was.
func (s *Store) BackupState(ctx context.Context, name string, state any) error {
	return s.readJSON(ctx, state, `SELECT state FROM backup_state WHERE name = ?`, name)
}

// SaveBackupState stores state under a name. It is not cancelled, since it follows the writing of a file.
func (s *Store) SaveBackupState(ctx context.Context, name string, state any) error {
	return s.write(context.WithoutCancel(ctx), func(tx *txn) {
		tx.exec(`INSERT OR REPLACE INTO backup_state VALUES (?, ?)`, name, asJSON(state))
	})
}

// Notice is something that a merge had to decide for the user.
type Notice struct {
	Number int       `json:"-"`
	Text   string    `json:"text"`
	Time   time.Time `json:"time"`
}

// Notices returns those that the user has not been told, or all, the earliest first.
func (s *Store) Notices(ctx context.Context, all bool) ([]Notice, error) {
	return read(ctx, s, scanFields(func(n *Notice) []any { return []any{&n.Number, &n.Text, unixTime{&n.Time}} }),
		`SELECT rowid, text, time_ms / 1000 FROM notices WHERE ? OR NOT told ORDER BY rowid`, all)
}

// MarkTold records that the user has been told the notices up to a number.
func (s *Store) MarkTold(ctx context.Context, through int) error {
	return s.write(ctx, func(tx *txn) { tx.exec(`UPDATE notices SET told = 1 WHERE rowid <= ?`, through) })
}

func digestSQL(_ *sqlite.FunctionContext, args []driver.Value) (driver.Value, error) {
	text, _ := args[0].(string)
	return replica.Digest(text), nil
}
