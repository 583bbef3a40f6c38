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
	return s.publish(ctx, func(tx *sql.Tx) error {
		if err := addAbsent(tx, []arxiv.Paper{record}); err != nil {
			return err
		}
		was, err := s.replaceRemark(tx, h, h.Note)
		if err != nil {
			return err
		}
		if was {
			return execute(tx, `UPDATE highlights SET note = ?5`+isHighlight, h.ID, h.Key(), h.Text, h.Repeat, h.Note)
		}
		return execute(tx, `INSERT INTO highlights SELECT `+presentOfFirst+`, ?2, ?3, ?4, ?5, ?6, ?7,
			iif(?8 > 0, ?8, max(?9, coalesce((SELECT max(created_ms) + 1 FROM highlights), 0)))`,
			h.ID, h.Key(), h.Version, h.Section, h.Before, h.Text, h.Note, h.Created.UnixMilli(), s.now().UnixMilli())
	})
}

// RemoveHighlight keeps its remark among the earlier notes. It does nothing if the highlight is not there.
func (s *Store) RemoveHighlight(ctx context.Context, h paper.Highlight) error {
	return s.publish(ctx, func(tx *sql.Tx) error {
		if _, err := s.replaceRemark(tx, h, ""); err != nil {
			return err
		}
		return execute(tx, `DELETE FROM highlights`+isHighlight, h.ID, h.Key(), h.Text, h.Repeat)
	})
}

// replaceRemark keeps what h's stored remark is about to lose, and reports whether h is stored.
func (s *Store) replaceRemark(tx *sql.Tx, h paper.Highlight, remark string) (stored bool, err error) {
	found, err := collect(context.Background(), tx, scanHighlight, selectHighlights+isHighlight, h.ID, h.Key(), h.Text, h.Repeat)
	for _, old := range found {
		if err == nil {
			err = s.keepEarlierNote(tx, old.ID, old.Note, remark)
		}
	}
	return len(found) > 0, err
}

// joinHighlights gives both remarks to words that were marked under both ids.
func joinHighlights(tx *sql.Tx, from, into string) error {
	type twins struct{ key, ours, theirs string }
	both, err := collect(context.Background(), tx, func(rows *sql.Rows) (t twins, err error) {
		err = rows.Scan(&t.key, &t.ours, &t.theirs)
		return t, err
	}, `SELECT key, a.note, b.note FROM highlights AS a JOIN highlights AS b USING (key) WHERE a.id = ? AND b.id = ?`, into, from)
	if err != nil {
		return err
	}
	for _, t := range both {
		if err := execute(tx, `UPDATE highlights SET note = ? WHERE id = ? AND key = ?`, paper.AddNote(t.ours, t.theirs), into, t.key); err != nil {
			return err
		}
	}
	return execute(tx, `UPDATE OR IGNORE highlights SET id = ?2 WHERE id = ?1; DELETE FROM highlights WHERE id = ?1`, from, into)
}

// KeptOrHighlighted returns the papers that any project keeps, and those that have a highlight.
func (s *Store) KeptOrHighlighted(ctx context.Context) ([]arxiv.Paper, error) {
	return read(ctx, s, scanPaper, `SELECT `+recordColumns+` FROM papers AS p WHERE id IN (
		SELECT id FROM projects CROSS JOIN marks ON project = n WHERE mark = 'kept' AND NOT removed UNION SELECT id FROM highlights) ORDER BY id`)
}
