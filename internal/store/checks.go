package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"strconv"

	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/stored"
	"github.com/papersift/papersift/skill"
)

func scanCheck(rows *sql.Rows) (c stored.Check, err error) {
	var id string
	var body []byte
	err = rows.Scan(&id, &body)
	if err == nil {
		err = json.Unmarshal(body, &c)
	}
	c.ID, c.Reviews = id, paper.List(c.Reviews)
	return c, err
}

// Checks returns up to limit checks: the unreviewed first, and within that the latest. -1 is no limit.
func (s *Store) Checks(ctx context.Context, limit int) ([]stored.Check, error) {
	return read(ctx, s, scanCheck, `SELECT id, body FROM checks ORDER BY reviewed, id DESC LIMIT ?`, limit)
}

// Check returns one check.
func (s *Store) Check(ctx context.Context, id string) (stored.Check, error) {
	c, err := checkByID(s.guard(ctx), s.reader, id)
	return c, s.explain(err)
}

func checkByID(ctx context.Context, q querier, id string) (stored.Check, error) {
	found, err := collect(ctx, q, scanCheck, `SELECT id, body FROM checks WHERE id = ?`, id)
	if err != nil {
		return stored.Check{}, err
	}
	if len(found) == 0 {
		return stored.Check{}, fault.Inputf("there is no check %q; papersift checks lists them", id)
	}
	return found[0], nil
}

// ErrNoChange, from the function given to SaveCheck, leaves the store as it is.
var ErrNoChange = errors.New("no change")

// SaveCheck passes the check with c's id, or c itself if it has none, to change
// along with its trail, and stores the result in the same transaction. A
// report's verdict spends the searches that it counted.
func (s *Store) SaveCheck(ctx context.Context, c stored.Check, change func(*stored.Check, skill.Trail) error) (stored.Check, error) {
	err := s.publish(ctx, func(tx *sql.Tx) (err error) {
		if c.ID != "" {
			c, err = checkByID(context.Background(), tx, c.ID)
			if err != nil {
				return err
			}
		}
		note := c.Note
		trail, err := readTrail(context.Background(), tx, c.Session)
		if err == nil {
			err = change(&c, trail)
		}
		if err == nil {
			err = s.keepEarlierNote(tx, "check "+c.ID, note, c.Note)
		}
		if err != nil {
			return err
		}
		if c.ID == "" && c.Kind == stored.ByAgent {
			if err := spendSearches(tx, c.Session, c.Searches); err != nil {
				return err
			}
		}
		result, err := tx.Exec(`INSERT OR REPLACE INTO checks VALUES (nullif(?, ''), ?, ?, ?)`, c.ID, c.Session, c.Reviewed(), asJSON(c))
		if err != nil {
			return err
		}
		id, err := result.LastInsertId()
		c.ID = strconv.FormatInt(id, 10)
		return err
	})
	return c, err
}

// DeleteUnfinished removes a check that has no verdict, and returns it.
func (s *Store) DeleteUnfinished(ctx context.Context, id string) (c stored.Check, err error) {
	err = s.publish(ctx, func(tx *sql.Tx) error {
		c, err = checkByID(context.Background(), tx, id)
		if err == nil && c.Verdict != "" {
			err = fault.Inputf("a check with a verdict is a record, and stays; only an unfinished one can be discarded")
		}
		if err == nil {
			err = s.keepEarlierNote(tx, "check "+id, c.Note, "")
		}
		if err == nil {
			_, err = tx.Exec(`DELETE FROM checks WHERE id = ?`, id)
		}
		return err
	})
	return c, err
}

// RestoreCheck takes back DeleteUnfinished.
func (s *Store) RestoreCheck(ctx context.Context, c stored.Check) error {
	return s.publish(ctx, func(tx *sql.Tx) error {
		_, err := tx.Exec(`INSERT OR IGNORE INTO checks VALUES (?, ?, ?, ?)`, c.ID, c.Session, c.Reviewed(), asJSON(c))
		return err
	})
}
