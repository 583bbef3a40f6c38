package store

import (
	"cmp"
	"context"
	"database/sql"
)

// maxBodyBytes bounds the PDFs, and the texts of papers that are not kept.
const maxBodyBytes = 256 << 20

// Body returns one form of a version's body, or nil.
func (s *Store) Body(ctx context.Context, id, form string) ([]byte, error) {
	found, err := read(ctx, s, scanValue[[]byte], `SELECT data FROM bodies WHERE id = ? AND form = ? AND length(data) > 0`, id, form)
	if len(found) == 0 {
		return nil, err
	}
	return found[0], err
}

// SaveBody makes room by dropping those that were fetched, or left in the UI, longest ago.
// The texts of kept papers stay, and so does the place in every text.
func (s *Store) SaveBody(ctx context.Context, id, form string, data []byte) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		if _, err := tx.Exec(`INSERT INTO bodies VALUES (?1, ?2, ?3, 0, ?4) ON CONFLICT DO UPDATE SET used = ?3, data = ?4`, id, form, s.now().Unix(), data); err != nil {
			return err
		}
		_, err := tx.Exec(`UPDATE bodies SET data = x'' WHERE rowid IN (SELECT n FROM (
				SELECT rowid AS n, sum(length(data)) OVER (ORDER BY used DESC, rowid DESC) AS total FROM bodies
				WHERE length(data) > 0 AND (form = 'pdf' OR substr(id, 1, length(rtrim(id, '0123456789')) - 1) NOT IN (SELECT id FROM marks WHERE mark = 'kept'))
			) WHERE total > ?);
			DELETE FROM bodies WHERE length(data) = 0 AND place = 0`, maxBodyBytes)
		return err
	})
}

// PlaceInBody is 0 for a body that was never read.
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
