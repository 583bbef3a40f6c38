package store

import (
	"context"
	"database/sql"
)

// maxBodyBytes bounds the PDFs, the pictures drawn from them, and the texts of papers that are not kept.
const maxBodyBytes = 256 << 20

// Body returns one form of a version's body, or nil.
func (s *Store) Body(ctx context.Context, id, form string) ([]byte, error) {
	return readValue[[]byte](ctx, s, `SELECT data FROM bodies WHERE id = ? AND form = ? AND length(data) > 0`, id, form)
}

// ofNoneAmong holds for a row whose id is not that of one of some papers, of a version of one, or of a file that belongs to one.
func ofNoneAmong(ids string) string {
	return `(id NOT IN (` + ids + ` UNION SELECT alias FROM aliases WHERE id IN (` + ids + `))
		AND rtrim(id, '0123456789') NOT IN (SELECT id || 'v' FROM (` + ids + `) WHERE id NOT LIKE '%:%'))`
}

// SaveBody makes room by dropping those that were fetched, or left in the UI, longest ago.
// The texts of kept and of highlighted papers stay, and so does the place in every text.
func (s *Store) SaveBody(ctx context.Context, id, form string, data []byte) error {
	return s.write(ctx, func(tx *sql.Tx) error { return s.saveBody(tx, id, form, data) })
}

func (s *Store) saveBody(tx *sql.Tx, id, form string, data []byte) error {
	if err := execute(tx, `INSERT INTO bodies VALUES (?1, ?2, ?3, 0, ?4) ON CONFLICT DO UPDATE SET used = ?3, data = ?4`, id, form, s.now().Unix(), data); err != nil {
		return err
	}
	return execute(tx, `UPDATE bodies SET data = x'' WHERE rowid IN (SELECT n FROM (
			SELECT rowid AS n, sum(length(data)) OVER (ORDER BY used DESC, rowid DESC) AS total FROM bodies
			WHERE length(data) > 0 AND (form = 'pdf' OR `+ofNoneAmong(`SELECT id FROM marks WHERE mark = 'kept' UNION SELECT id FROM highlights`)+`)
		) WHERE total > ?);
		DELETE FROM bodies WHERE length(data) = 0 AND place = 0`, maxBodyBytes)
}

// PlaceInBody is 0 for a body that was never read.
func (s *Store) PlaceInBody(ctx context.Context, id, form string) (int, error) {
	return readValue[int](ctx, s, `SELECT place FROM bodies WHERE id = ? AND form = ?`, id, form)
}

// SetPlaceInBody also counts as a use.
func (s *Store) SetPlaceInBody(ctx context.Context, id, form string, place int) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		return execute(tx, `UPDATE bodies SET place = ?, used = ? WHERE id = ? AND form = ?`, place, s.now().Unix(), id, form)
	})
}
