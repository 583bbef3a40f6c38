package store

import (
	"cmp"
	"slices"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/paper"
)

// joinPapers makes two papers one, under the id into, and records from as its alias. In each project the later mark
// wins, and no text, tag, file or entry is lost. Either id may be of no stored paper, and a second call does nothing.
func (tx *txn) joinPapers(from, into string) {
	if from == into {
		return
	}
	tx.joinNotes(from, into)
	tx.joinHighlights(from, into)
	tx.joinEntries(from, into)
	if old := tx.record(from); old.row != 0 {
		tx.exec(changeIndex+`; UPDATE revision SET n = n + 1`, append(indexed(old), "delete")...)
	}
	tx.exec(`INSERT INTO marks SELECT ?2, project, mark, marked_ms, reason, changed_ms FROM marks WHERE id = ?1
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

func (tx *txn) joinNotes(from, into string) {
	if tx.text(`SELECT id FROM notes WHERE id = ?`, from) == "" {
		return
	}
	const selectNote, selectTags = `SELECT note FROM notes WHERE id = ?`, `SELECT tags FROM notes WHERE id = ?`
	note, tags := tx.text(selectNote, from), split(tx.text(selectTags, from), "\n")
	if ours := tx.text(selectNote, into); !paper.HasText(note, ours) {
		note = paper.AddNote(ours, note)
	}
	all := paper.ParseTags(append(split(tx.text(selectTags, into), "\n"), tags...)...)
	tx.exec(`DELETE FROM notes WHERE id = ?1;
		INSERT INTO notes VALUES (?2, ?3, ?4) ON CONFLICT DO UPDATE SET note = ?3, tags = ?4`, from, into, note, strings.Join(all, "\n"))
}

// joinEntries lets the key go with the entry that leads, which is the user's own if only one is.
func (tx *txn) joinEntries(from, into string) {
	var entries []paper.Entry
	var keys []string
	for _, id := range []string{into, from} {
		e := tx.entry(id)
		key := tx.keyOf(id)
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
		changedMS := valueOf[int64](tx, `SELECT max(changed_ms) FROM entries WHERE id IN (?, ?)`, from, into)
		entries[0].Others = entries[1:]
		tx.saveEntry(into, entries[0], changedMS)
	}
	tx.exec(`DELETE FROM entries WHERE id = ?1; DELETE FROM entry_clues WHERE id = ?1; DELETE FROM entry_venues WHERE id = ?1;
		DELETE FROM cite_keys WHERE id IN (?1, ?2);
		INSERT INTO cite_keys SELECT ?2, ?3 WHERE ?3 != ''`, from, into, cmp.Or(keys...))
}

// joinPreprints joins to each of arXiv's records the papers that were kept under another id and are the same work.
func (tx *txn) joinPreprints(records []Record) {
	if len(records) == 0 || tx.text(`SELECT id FROM entries WHERE id GLOB 'doi:*' OR id GLOB 'ref:*' LIMIT 1`) == "" {
		return
	}
	var clues []string
	var owners []arxiv.Paper
	for _, r := range records {
		for _, clue := range paper.Clues(r.Paper) {
			clues, owners = append(clues, clue), append(owners, r.Paper)
		}
	}
	type match struct {
		clue int
		id   string
	}
	matches := collect(tx, scanFields(func(m *match) []any { return []any{&m.clue, &m.id} }),
		`SELECT j.key, c.id FROM json_each(?) AS j CROSS JOIN entry_clues AS c ON c.clue = j.value WHERE c.id LIKE '%:%'`, asJSON(clues))
	for _, m := range matches {
		if slices.ContainsFunc(tx.entries(m.id), func(e paper.Entry) bool { return e.Describes(owners[m.clue]) }) {
			tx.joinPapers(m.id, owners[m.clue].ID.Base)
		}
	}
}
