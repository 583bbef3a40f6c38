package store

import (
	"cmp"
	"context"
	"database/sql"
	"slices"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/paper"
)

// joinPapers makes two papers one, under the id into, and records from as its alias. In each project the later mark
// wins, and no text, tag, file or entry is lost. Either id may be of no stored paper, and a second call does nothing.
func joinPapers(tx *sql.Tx, from, into string) error {
	if from == into {
		return nil
	}
	for _, part := range []func(*sql.Tx, string, string) error{joinNotes, joinHighlights, joinEntries} {
		if err := part(tx, from, into); err != nil {
			return err
		}
	}
	records, err := recordsByID(context.Background(), tx, []string{from})
	if old, stored := records[from]; stored {
		err = execute(tx, `INSERT INTO papers_fts (rowid, title, abstract, authors, comment, journal_ref, papers_fts) VALUES (?, ?, ?, ?, ?, ?, 'delete');
			UPDATE revision SET n = n + 1`, indexed(old)...)
	}
	if err != nil {
		return err
	}
	return execute(tx, `INSERT INTO marks SELECT ?2, project, mark, marked_ms, reason, changed_ms FROM marks WHERE id = ?1
			ON CONFLICT DO UPDATE SET (mark, marked_ms, reason, changed_ms) = (excluded.mark, excluded.marked_ms, excluded.reason, excluded.changed_ms)
			WHERE (excluded.mark != 'proposed', excluded.changed_ms, excluded.mark) > (mark != 'proposed', changed_ms, mark);
		DELETE FROM marks WHERE id = ?1;
		UPDATE OR IGNORE files SET id = ?2 WHERE id = ?1;
		DELETE FROM files WHERE id = ?1;
		UPDATE earlier_notes SET subject = ?2 WHERE subject = ?1;
		DELETE FROM papers WHERE id = ?1;
		DELETE FROM watched WHERE id = ?1;
		INSERT OR IGNORE INTO watched SELECT id, version FROM papers WHERE id = ?2 AND id NOT LIKE '%:%';
		UPDATE aliases SET id = ?2 WHERE id = ?1;
		DELETE FROM aliases WHERE alias = ?2;
		INSERT OR REPLACE INTO aliases VALUES (?1, ?2)`, from, into)
}

func joinNotes(tx *sql.Tx, from, into string) error {
	var note string
	var tags []string
	found, err := collect(context.Background(), tx, func(rows *sql.Rows) (struct{}, error) {
		var text, list string
		err := rows.Scan(&text, &list)
		if paper.HasText(text, note) {
			note = text
		} else {
			note = paper.AddNote(note, text)
		}
		for _, tag := range split(list, "\n") {
			if !slices.ContainsFunc(tags, func(t string) bool { return strings.EqualFold(t, tag) }) {
				tags = append(tags, tag)
			}
		}
		return struct{}{}, err
	}, `SELECT note, tags FROM notes WHERE id IN (?1, ?2) AND EXISTS (SELECT 1 FROM notes WHERE id = ?1) ORDER BY id = ?1`, from, into)
	if err != nil || len(found) == 0 {
		return err
	}
	return execute(tx, `DELETE FROM notes WHERE id = ?1;
		INSERT INTO notes VALUES (?2, ?3, ?4) ON CONFLICT DO UPDATE SET note = ?3, tags = ?4`, from, into, note, strings.Join(tags, "\n"))
}

// joinEntries lets the key go with the entry that leads, which is the user's own if only one is.
func joinEntries(tx *sql.Tx, from, into string) error {
	var entries []paper.Entry
	var keys []string
	for _, id := range []string{into, from} {
		e, err := entryOf(tx, id)
		if err != nil {
			return err
		}
		key, err := keyOf(tx, id)
		if err != nil {
			return err
		}
		switch {
		case e == nil, e.Origin == paper.FromLookup && e.Venue() == "" && !strings.Contains(into, ":"): // arXiv's record says more
			keys = append(keys, key)
		case len(entries) == 0 && e.Origin != paper.FromLookup, len(entries) > 0 && entries[0].Origin == paper.FromLookup && e.Origin != paper.FromLookup:
			entries, keys = e.All(), slices.Insert(keys, 0, key)
		case len(entries) == 0:
			entries, keys = e.All(), append(keys, key)
		default:
			keys = append(keys, key)
			for _, one := range e.All() {
				isThere := func(known paper.Entry) bool {
					return one.Origin == paper.FromLookup || known.Key == one.Key && known.Says(one)
				}
				if !slices.ContainsFunc(entries, isThere) {
					entries = append(entries, one)
				}
			}
		}
	}
	if len(entries) > 0 {
		var changedMS int64
		if err := tx.QueryRow(`SELECT max(changed_ms) FROM entries WHERE id IN (?, ?)`, from, into).Scan(&changedMS); err != nil {
			return err
		}
		entries[0].Others = entries[1:]
		if err := saveEntry(tx, into, entries[0], changedMS); err != nil {
			return err
		}
	}
	return execute(tx, `DELETE FROM entries WHERE id = ?1; DELETE FROM entry_clues WHERE id = ?1; DELETE FROM entry_venues WHERE id = ?1;
		DELETE FROM cite_keys WHERE id IN (?1, ?2);
		INSERT INTO cite_keys SELECT ?2, ?3 WHERE ?3 != ''`, from, into, cmp.Or(keys...))
}

// joinPreprints joins to each of arXiv's records the papers that were kept under another id and are the same work.
func joinPreprints(tx *sql.Tx, records []Record) error {
	if len(records) == 0 {
		return nil
	}
	if some, err := textOf(tx, `SELECT id FROM entries WHERE id GLOB 'doi:*' OR id GLOB 'ref:*' LIMIT 1`); some == "" {
		return err
	}
	var clues []string
	var owners []arxiv.Paper
	for _, r := range records {
		for _, clue := range cluesOf(r.Paper) {
			clues, owners = append(clues, clue), append(owners, r.Paper)
		}
	}
	type pair struct {
		clue int
		id   string
	}
	pairs, err := collect(context.Background(), tx, func(rows *sql.Rows) (p pair, err error) {
		err = rows.Scan(&p.clue, &p.id)
		return p, err
	},
		`SELECT j.key, c.id FROM json_each(?) AS j CROSS JOIN entry_clues AS c ON c.clue = j.value WHERE c.id LIKE '%:%'`, asJSON(paper.List(clues)))
	for _, p := range pairs {
		e, err := entryOf(tx, p.id)
		if e != nil && slices.ContainsFunc(e.All(), func(one paper.Entry) bool { return one.Describes(owners[p.clue]) }) {
			err = joinPapers(tx, p.id, owners[p.clue].ID.Base)
		}
		if err != nil {
			return err
		}
	}
	return err
}
