package store

import (
	"cmp"
	"context"
	"database/sql"
)

// maxBodyBytes bounds all the texts and PDFs together.
const maxBodyBytes = 256 << 20

// Body returns one form of a version's body, or nil.
func (s *Store) Body(ctx context.Context, id, form string) ([]byte, error) {
	found, err := read(ctx, s, scanValue[[]byte], `SELECT data FROM bodies WHERE id = ? AND form = ?`, id, form)
	if len(found) == 0 {
		return nil, err
	}
	return found[0], err
}

// SaveBody makes room by dropping those that were fetched, or left in the UI, longest ago.
func (s *Store) SaveBody(ctx context.Context, id, form string, data []byte) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		if _, err := tx.Exec(`INSERT OR REPLACE INTO bodies VALUES (?, ?, ?, 0, ?)`, id, form, s.now().Unix(), data); err != nil {
			return err
		}
		_, err := tx.Exec(`DELETE FROM bodies WHERE rowid IN (SELECT n FROM (
			SELECT rowid AS n, sum(length(data)) OVER (ORDER BY used DESC, rowid DESC) AS total FROM bodies) WHERE total > ?)`, maxBodyBytes)
		return err
	})
}

// PlaceInBody is 0 for a body that is not kept.
func (s *Store) PlaceInBody(ctx context.Context, id, form string) (int, error) {
	found, err := read(ctx, s, scanValue[int], `SELECT place FROM bodies WHERE id = ? AND form = ?`, id, form)
	return cmp.Or(found...), err
}

// SetPlaceInBody also counts as a use.
func (s *Store) SetPlaceInBody(ctx context.Context, id, form string, place int) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		_, err := tx.Exec(`UPDATE bodies SET place = ?, used = ? WHERE id = ? AND form = ?`, place, s.now().Unix(), id, form)
		return err
	})
}
