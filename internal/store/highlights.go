package store

import (
	"context"
	"database/sql"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/paper"
)

const (
	selectHighlights = `SELECT id, key, version, section, preceding, text, note, created_ms FROM highlights `
	inOrderMade      = ` ORDER BY created_ms, key`
	// presentOfFirst is the id that the paper ?1 has now.
	presentOfFirst = `coalesce((SELECT id FROM aliases WHERE alias = ?1), ?1)`
	// isHighlight also goes by the text, ?3, since a later release may fold words into another key than ?2. ?4 is the rest of the key.
	isHighlight = ` WHERE id = ` + presentOfFirst + ` AND (key = ?2 OR text = ?3 AND substr(key, length(?2) - length(?4) + 1) = ?4)`
)

func scanHighlight(rows *sql.Rows) (h paper.Highlight, err error) {
	var ms int64
	var key string
	err = rows.Scan(&h.ID, &key, &h.Version, &h.Section, &h.Before, &h.Text, &h.Note, &ms)
	h.Repeat = key[min(len(key), paper.WordsKeyLength):]
	h.Created = time.UnixMilli(ms).UTC()
	return h, err
}

// Highlights returns those of one paper, in the order of their making.
func (s *Store) Highlights(ctx context.Context, id string) ([]paper.Highlight, error) {
	return read(ctx, s, scanHighlight, selectHighlights+`WHERE id = `+presentOfFirst+inOrderMade, id)
}

// AllHighlights returns those of every paper, in the order of their making.
func (s *Store) AllHighlights(ctx context.Context) ([]paper.Highlight, error) {
	return read(ctx, s, scanHighlight, selectHighlights+inOrderMade)
}

// SaveHighlight adds a highlight, and its paper's record if the library lacks that. One that
// is there takes h's remark, and keeps its place.
func (s *Store) SaveHighlight(ctx context.Context, record arxiv.Paper, h paper.Highlight) error {
	return s.publish(ctx, func(tx *txn) {
		tx.addAbsent([]arxiv.Paper{record})
		if tx.replaceRemark(h, h.Note) {
			tx.exec(`UPDATE highlights SET note = ?5`+isHighlight, h.ID, h.Key(), h.Text, h.Repeat, h.Note)
			return
		}
		tx.exec(`INSERT INTO highlights SELECT `+presentOfFirst+`, ?2, ?3, ?4, ?5, ?6, ?7,
			iif(?8 > 0, ?8, max(?9, coalesce((SELECT max(created_ms) + 1 FROM highlights), 0)))`,
			h.ID, h.Key(), h.Version, h.Section, h.Before, h.Text, h.Note, h.Created.UnixMilli(), s.now().UnixMilli())
	})
}

// RemoveHighlight keeps its remark among the earlier notes. It does nothing if the highlight is not there.
func (s *Store) RemoveHighlight(ctx context.Context, h paper.Highlight) error {
	return s.publish(ctx, func(tx *txn) {
		tx.replaceRemark(h, "")
		tx.exec(`DELETE FROM highlights`+isHighlight, h.ID, h.Key(), h.Text, h.Repeat)
	})
}

// replaceRemark keeps what h's stored remark is about to lose, and reports whether h is stored.
func (tx *txn) replaceRemark(h paper.Highlight, remark string) (stored bool) {
	found := collect(tx, scanHighlight, selectHighlights+isHighlight, h.ID, h.Key(), h.Text, h.Repeat)
	for _, old := range found {
		tx.keepEarlierNote(old.ID, old.Note, remark)
	}
	return len(found) > 0
}

// joinHighlights gives both remarks to words that were marked under both ids.
func (tx *txn) joinHighlights(from, into string) {
	const remarks = `SELECT key, note FROM highlights WHERE id = ?`
	ours := tx.pairs(remarks, into)
	for key, theirs := range tx.pairs(remarks, from) {
		tx.exec(`UPDATE highlights SET note = ? WHERE id = ? AND key = ?`, paper.AddNote(ours[key], theirs), into, key)
	}
	tx.exec(`UPDATE OR IGNORE highlights SET id = ?2 WHERE id = ?1; DELETE FROM highlights WHERE id = ?1`, from, into)
}

// KeptOrHighlighted returns the papers that any project keeps, and those that have a highlight.
func (s *Store) KeptOrHighlighted(ctx context.Context) ([]arxiv.Paper, error) {
	return read(ctx, s, scanPaper, `SELECT `+recordColumns+` FROM papers AS p WHERE id IN (
		SELECT id FROM projects CROSS JOIN marks ON project = n WHERE mark = 'kept' AND NOT removed UNION SELECT id FROM highlights) ORDER BY id`)
}

// Highlighted returns the papers that have a highlight, first the one that was last highlighted.
func (s *Store) Highlighted(ctx context.Context) ([]paper.Paper, error) {
	return read(ctx, s, scanMarked, `SELECT `+recordColumns+`, `+markColumns+`
		FROM (SELECT id, key, max(created_ms) AS last FROM highlights GROUP BY id) AS h CROSS JOIN papers AS p ON p.id = h.id`+markJoins+`
		ORDER BY h.last DESC, h.key DESC`)
}
