package store

import (
	"context"

	"github.com/papersift/papersift/arxiv"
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
	return s.write(ctx, func(tx *txn) { tx.saveBody(id, form, data) })
}

func (tx *txn) saveBody(id, form string, data []byte) {
	tx.exec(`INSERT INTO bodies VALUES (?1, ?2, ?3, 0, ?4) ON CONFLICT DO UPDATE SET used = ?3, data = ?4`, id, form, tx.now().Unix(), data)
	tx.exec(`UPDATE bodies SET data = x'' WHERE rowid IN (SELECT n FROM (
			SELECT rowid AS n, sum(length(data)) OVER (ORDER BY used DESC, rowid DESC) AS total FROM bodies
			WHERE length(data) > 0 AND (form = 'pdf' OR `+ofNoneAmong(`SELECT id FROM marks WHERE mark = 'kept' UNION SELECT id FROM highlights`)+`)
		) WHERE total > ?);
		DELETE FROM bodies WHERE length(data) = 0 AND place = 0`, maxBodyBytes)
}

// PlaceInBody returns the passage at which the user left a body, or 0 if they never read it.
func (s *Store) PlaceInBody(ctx context.Context, id, form string) (int, error) {
	return readValue[int](ctx, s, `SELECT place FROM bodies WHERE id = ? AND form = ?`, id, form)
}

// SetPlaceInBody stores that passage, and makes the body the last to be dropped.
func (s *Store) SetPlaceInBody(ctx context.Context, id, form string, place int) error {
	return s.write(ctx, func(tx *txn) {
		tx.exec(`UPDATE bodies SET place = ?, used = ? WHERE id = ? AND form = ?`, place, s.now().Unix(), id, form)
	})
}

// StoredBody names a body without reading it.
type StoredBody struct {
	ID    arxiv.ID
	Bytes int
}

// StoredBodies lists the bodies in one form of any version of some papers, the earlier versions first.
func (s *Store) StoredBodies(ctx context.Context, ids []string, form string) ([]StoredBody, error) {
	return read(ctx, s, scanFields(func(b *StoredBody) []any { return []any{&b.ID.Base, &b.ID.Version, &b.Bytes} }),
		`SELECT wanted.value, CAST(substr(b.id, length(wanted.value) + 2) AS INTEGER) AS version, length(b.data)
		FROM json_each(?1) AS wanted CROSS JOIN bodies AS b ON b.id BETWEEN wanted.value AND wanted.value || 'v:'
		WHERE b.form = ?2 AND length(b.data) > 0 AND (b.id = wanted.value OR b.id = wanted.value || 'v' || version)
		ORDER BY version`, asJSON(ids), form)
}
