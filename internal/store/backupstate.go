package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"time"

	"modernc.org/sqlite"

	"github.com/papersift/papersift/internal/store/replica"
)

// BackupState reads into state what was saved under a name, if anything was.
func (s *Store) BackupState(ctx context.Context, name string, state any) error {
	return s.readJSON(ctx, state, `SELECT state FROM backup_state WHERE name = ?`, name)
}

// SaveBackupState is not cancelled, since it follows the writing of a file.
func (s *Store) SaveBackupState(ctx context.Context, name string, state any) error {
	return s.write(context.WithoutCancel(ctx), func(tx *sql.Tx) error {
		return execute(tx, `INSERT OR REPLACE INTO backup_state VALUES (?, ?)`, name, asJSON(state))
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
	return read(ctx, s, func(rows *sql.Rows) (n Notice, err error) {
		var ms int64
		err = rows.Scan(&n.Number, &n.Text, &ms)
		n.Time = fromUnix(ms / 1000)
		return n, err
	}, `SELECT rowid, text, time_ms FROM notices WHERE ? OR NOT told ORDER BY rowid`, all)
}

// MarkTold records that the user has been told the notices up to a number.
func (s *Store) MarkTold(ctx context.Context, through int) error {
	return s.write(ctx, func(tx *sql.Tx) error { return execute(tx, `UPDATE notices SET told = 1 WHERE rowid <= ?`, through) })
}

func digestSQL(_ *sqlite.FunctionContext, args []driver.Value) (driver.Value, error) {
	text, _ := args[0].(string)
	return replica.Digest(text), nil
}
