package store

import (
	"context"
	"database/sql"
	"strconv"

	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/skill"
)

// Checks returns up to limit checks: the unreviewed first, of those the disputed, and then the latest. -1 is no limit.
func (s *Store) Checks(ctx context.Context, limit int) ([]Row, error) {
	return read(ctx, s, scanRow, `SELECT id, body FROM checks
		ORDER BY reviewed, (NOT reviewed AND body ->> 'disputed' IS 1) DESC, id DESC LIMIT ?`, limit)
}

// Check returns one check.
func (s *Store) Check(ctx context.Context, id string) (Row, error) {
	row, err := checkByID(s.guard(ctx), s.reader, id)
	return row, s.explain(err)
}

func checkByID(ctx context.Context, q querier, id string) (Row, error) {
	found, err := collect(ctx, q, scanRow, `SELECT id, body FROM checks WHERE id = ?`, id)
	if err != nil {
		return Row{}, err
	}
	if len(found) == 0 {
		return Row{}, fault.Inputf("there is no check %q; papersift checks lists them", id)
	}
	return found[0], nil
}

// CheckTx reads and writes checks within one transaction.
type CheckTx struct {
	store *Store
	tx    *sql.Tx
}

// EditChecks stores all that edit does, or nothing if it fails.
func (s *Store) EditChecks(ctx context.Context, edit func(CheckTx) error) error {
	return s.publish(ctx, func(tx *sql.Tx) error { return edit(CheckTx{s, tx}) })
}

// Get returns one check.
func (t CheckTx) Get(id string) (Row, error) { return checkByID(context.Background(), t.tx, id) }

// Trail returns what a conversation searched for and was shown.
func (t CheckTx) Trail(name string) (skill.Trail, error) {
	return readTrail(context.Background(), t.tx, name)
}

// Spend keeps some of a trail's searches from counting for another claim.
func (t CheckTx) Spend(trail string, searches []skill.Search) error {
	for _, s := range searches {
		err := execute(t.tx, `UPDATE trail_searches SET spent = 1 WHERE trail = ? AND search ->> 'asked' = ? AND search ->> 'sent' = ?`,
			trail, s.Asked, s.Sent)
		if err != nil {
			return err
		}
	}
	return nil
}

// Put replaces a check, and returns its id. One with no Key is new.
func (t CheckTx) Put(row Row, trail string, reviewed bool) (id string, err error) {
	old, _ := t.Get(row.Key)
	if err := t.store.keepEarlierNote(t.tx, "check "+row.Key, noteIn(old.Body), noteIn(row.Body)); err != nil {
		return "", err
	}
	var number int64
	err = t.tx.QueryRow(`INSERT OR REPLACE INTO checks VALUES (nullif(?, ''), ?, ?, ?) RETURNING id`, row.Key, trail, reviewed, string(row.Body)).Scan(&number)
	return strconv.FormatInt(number, 10), err
}

// Delete removes a check that Get returned.
func (t CheckTx) Delete(row Row) error {
	if err := t.store.keepEarlierNote(t.tx, "check "+row.Key, noteIn(row.Body), ""); err != nil {
		return err
	}
	return execute(t.tx, `DELETE FROM checks WHERE id = ?`, row.Key)
}
