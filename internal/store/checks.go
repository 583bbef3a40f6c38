package store

import (
	"cmp"
	"context"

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
	return view(ctx, s, func(tx *txn) Row {
		row, err := CheckTx{tx}.Get(id)
		tx.check(err)
		return row
	})
}

// CheckTx reads and writes checks within one transaction.
type CheckTx struct{ tx *txn }

// EditChecks stores all that edit does, or nothing if it fails.
func (s *Store) EditChecks(ctx context.Context, edit func(CheckTx) error) error {
	return s.publish(ctx, func(tx *txn) { tx.check(edit(CheckTx{tx})) })
}

// Get returns one check.
func (t CheckTx) Get(id string) (Row, error) {
	found := collect(t.tx, scanRow, `SELECT id, body FROM checks WHERE id = ?`, id)
	if len(found) == 0 {
		return Row{}, cmp.Or(t.tx.err, fault.Inputf("there is no check %q; papersift checks lists them", id))
	}
	return found[0], nil
}

// Trail returns what a conversation searched for and was shown.
func (t CheckTx) Trail(name string) (skill.Trail, error) {
	trail := t.tx.trail(name)
	return trail, t.tx.err
}

// Spend keeps some of a trail's searches from counting for another claim.
func (t CheckTx) Spend(trail string, searches []skill.Search) error {
	for _, s := range searches {
		t.tx.exec(`UPDATE trail_searches SET spent = 1 WHERE trail = ? AND search ->> 'asked' = ? AND search ->> 'sent' = ?`, trail, s.Asked, s.Sent)
	}
	return t.tx.err
}

// Put replaces a check, and returns its id. One with no Key is new.
func (t CheckTx) Put(row Row, trail string, reviewed bool) (id string, err error) {
	old, _ := t.Get(row.Key)
	t.tx.keepEarlierNote("check "+row.Key, noteIn(old.Body), noteIn(row.Body))
	id = t.tx.text(`INSERT OR REPLACE INTO checks VALUES (nullif(?, ''), ?, ?, ?) RETURNING id`, row.Key, trail, reviewed, string(row.Body))
	return id, t.tx.err
}

// Delete removes a check that Get returned.
func (t CheckTx) Delete(row Row) error {
	t.tx.keepEarlierNote("check "+row.Key, noteIn(row.Body), "")
	t.tx.exec(`DELETE FROM checks WHERE id = ?`, row.Key)
	return t.tx.err
}
