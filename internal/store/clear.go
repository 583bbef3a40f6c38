package store

import (
	"context"
)

const (
	// sparePapers selects the papers that Clear removes.
	sparePapers = ` FROM papers WHERE id NOT IN (SELECT id FROM marks WHERE mark != '' UNION SELECT id FROM notes UNION SELECT id FROM entries WHERE entry ->> 'origin' IS NOT 'lookup' UNION SELECT id FROM files)
		AND id NOT IN (SELECT id FROM inbox WHERE why != '')
		AND id NOT IN (SELECT subject FROM earlier_notes UNION SELECT id FROM highlights) `
	listedIDs = `SELECT id FROM marks WHERE mark IN ('kept', 'proposed') UNION SELECT id FROM notes UNION SELECT id FROM highlights`
)

// ofNoListedPaper holds for a row of no kept, proposed, noted or highlighted paper.
var ofNoListedPaper = ` WHERE ` + ofNoneAmong(listedIDs) + ` `

// Clearable counts what Clear would remove.
type Clearable struct{ Papers, Texts, Bookmarks int }

// Clearable returns those counts. A paper's text and its PDF count as one.
func (s *Store) Clearable(ctx context.Context) (c Clearable, err error) {
	_, err = read(ctx, s, scanInto(&c.Papers, &c.Texts, &c.Bookmarks),
		`SELECT (SELECT count(*)`+sparePapers+`), (SELECT count(DISTINCT id) FROM bodies`+ofNoListedPaper+`AND id NOT LIKE 'figures/%'), (SELECT count(*) FROM bookmarks)`)
	return c, err
}

// Clear removes every paper that is not marked, noted, highlighted or in the inbox, and all
// that is cached but the texts of the papers that are kept, proposed, noted or highlighted.
func (s *Store) Clear(ctx context.Context) error {
	err := s.publish(ctx, func(tx *txn) {
		tx.exec(`DELETE` + sparePapers + `;
			DELETE FROM entries WHERE id NOT IN (SELECT id FROM papers);
			DELETE FROM entry_clues WHERE id NOT IN (SELECT id FROM papers);
			DELETE FROM entry_venues WHERE id NOT IN (SELECT id FROM papers);
			DELETE FROM cite_keys WHERE id LIKE '%:%' AND id NOT IN (SELECT id FROM papers);
			DELETE FROM aliases WHERE alias LIKE 'doi:%' AND id NOT IN (SELECT id FROM papers);
			INSERT INTO papers_fts (papers_fts) VALUES ('delete-all');
			DELETE FROM versions` + ofNoListedPaper + `;
			DELETE FROM bodies` + ofNoListedPaper + `;
			DELETE FROM absences; DELETE FROM searches; DELETE FROM bookmarks; DELETE FROM answers; DELETE FROM outputs`)
		tx.updateIndex(collect(tx, scanRecord, `SELECT `+recordColumns+` FROM papers AS p`), nil)
	})
	if err != nil {
		return err
	}
	return s.explain(s.whenFree(ctx, func() error {
		_, err := s.writer.Exec(`VACUUM; PRAGMA wal_checkpoint(TRUNCATE)`) // the file shrinks only at a checkpoint
		return err
	}))
}
