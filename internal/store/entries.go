package store

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/store/replica"
)

func decodeEntry(text string) (e *paper.Entry, err error) {
	if text != "" {
		err = json.Unmarshal([]byte(text), &e)
	}
	return e, err
}

// entry returns a paper's entry, or nil if it has none.
func (tx *txn) entry(id string) *paper.Entry {
	e, err := decodeEntry(tx.text(`SELECT entry FROM entries WHERE id = ?`, id))
	tx.check(err)
	return e
}

// entries returns a paper's entry and its Others, if it has one.
func (tx *txn) entries(id string) []paper.Entry {
	if e := tx.entry(id); e != nil {
		return e.All()
	}
	return nil
}

// saveEntry stores a paper's entry and what it is found by. A paper with no arXiv id gets its row of papers from it.
func (tx *txn) saveEntry(id string, e paper.Entry, changedMS int64) {
	if own := (arxiv.ID{Base: id}); !own.IsArxiv() {
		tx.savePapers([]arxiv.Paper{e.Record(own)}, time.Time{})
	}
	var clues []string
	var venue string
	for _, one := range slices.Backward(e.All()) {
		clues = append(clues, one.Clues()...)
		if name := one.Venue(); name != "" {
			venue = name
		}
	}
	tx.exec(`INSERT OR REPLACE INTO entries VALUES (?1, ?2, ?3);
		INSERT OR REPLACE INTO entry_venues VALUES (?1, ?4);
		DELETE FROM entry_clues WHERE id = ?1;
		INSERT OR IGNORE INTO entry_clues SELECT value, ?1 FROM json_each(?5)`, id, replica.Canonical(asJSON(e)), changedMS, venue, asJSON(clues))
}

// selectKnownAs gives the id of the stored paper that ?1 names, or "".
const selectKnownAs = `SELECT coalesce(
	(SELECT id FROM papers WHERE id = ?1),
	(SELECT id FROM aliases WHERE alias = ?1),
	(SELECT id FROM cite_keys WHERE ?1 LIKE 'ref:%' AND key = substr(?1, 5) COLLATE NOCASE),
	(SELECT id FROM entry_clues WHERE clue = lower(?1)),
	(SELECT id FROM papers WHERE ?1 LIKE 'doi:%' AND dois != '' AND lower(dois) = substr(?1, 5)), '')`

// KnownAs returns the id under which a paper is stored, given a DOI or a key of it. Any other id is returned as it is.
func (s *Store) KnownAs(ctx context.Context, id arxiv.ID) (arxiv.ID, error) {
	if id.IsArxiv() {
		return id, nil
	}
	base, err := readValue[string](ctx, s, selectKnownAs, id.Base)
	if base == "" {
		return id, err
	}
	return arxiv.ID{Base: base}, err
}

// underPresentIDs replaces each record that has been joined to another paper by that paper's.
func (tx *txn) underPresentIDs(records []arxiv.Paper) []arxiv.Paper {
	if !slices.ContainsFunc(records, func(p arxiv.Paper) bool { return !p.ID.IsArxiv() }) {
		return records
	}
	records = slices.Clone(records)
	for rows := range tx.rows(`SELECT `+recordColumns+`, j.key FROM json_each(?) AS j
		CROSS JOIN aliases AS a ON a.alias = j.value CROSS JOIN papers AS p ON p.id = a.id`, asJSON(BaseIDs(records))) {
		var index int
		r, err := scanRecordAnd(rows, &index)
		tx.check(err)
		records[index] = r.Paper
	}
	return records
}
