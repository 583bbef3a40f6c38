package store

import (
	"context"
	"database/sql"
	"slices"
	"strings"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/paper"
)

const (
	markColumns = `coalesce(m.mark, ''), coalesce(m.marked_ms, 0), coalesce(n.note, ''), coalesce(n.tags, ''),
		coalesce(m.reason, ''), coalesce(k.key, ''), coalesce((SELECT group_concat(j.name, char(10))` + inOtherProjects + ` AND o.mark = 'kept'), ''),
		coalesce((SELECT venue FROM entry_venues WHERE id = p.id), ''), ` + entryColumns
	entryColumns = `coalesce((SELECT entry FROM entries WHERE id = p.id), ''),
		coalesce((SELECT group_concat(path, char(10) ORDER BY rowid) FROM files WHERE id = p.id), '')`
	// inOtherProjects selects the marks, o, that the paper p has in the other projects, j.
	inOtherProjects = ` FROM marks AS o CROSS JOIN projects AS j ON j.n = o.project WHERE o.id = p.id AND o.project != $project AND NOT j.removed`
	noteJoins       = ` LEFT JOIN notes AS n ON n.id = p.id LEFT JOIN cite_keys AS k ON k.id = p.id `
	// markJoins adds markColumns to a query over papers AS p.
	markJoins = ` LEFT JOIN marks AS m ON m.id = p.id AND m.project = $project` + noteJoins
)

// markRow is the destination of markColumns.
type markRow struct {
	marks               paper.Marks
	markedMS            int64
	tags, key, keptIn   string
	venue, entry, files string
}

func (m *markRow) fields() []any {
	return []any{&m.marks.Mark, &m.markedMS, &m.marks.Note, &m.tags, &m.marks.Reason, &m.key, &m.keptIn, &m.venue, &m.entry, &m.files}
}

func (m *markRow) on(record arxiv.Paper) paper.Paper {
	p := paper.Paper{Paper: record, Marks: m.marks, Key: m.key, KeptIn: split(m.keptIn, "\n")}
	p.Tags, p.Files, p.EntryVenue = split(m.tags, "\n"), split(m.files, "\n"), m.venue
	p.Entry, _ = decodeEntry(m.entry) // it was stored from an Entry
	if m.markedMS != 0 {
		p.MarkedAt = time.UnixMilli(m.markedMS).UTC()
	}
	return p
}

func scanMarked(rows *sql.Rows) (paper.Paper, error) {
	var m markRow
	record, err := scanRecordAnd(rows, m.fields()...)
	return m.on(record.Paper), err
}

// WithMarks joins records with the user's marks, in the same order.
func (s *Store) WithMarks(ctx context.Context, records []arxiv.Paper) ([]paper.Paper, error) {
	return view(ctx, s, func(tx *txn) []paper.Paper { return tx.withMarks(records) })
}

func (tx *txn) withMarks(records []arxiv.Paper) []paper.Paper {
	records = tx.underPresentIDs(records)
	return collect(tx, func(rows *sql.Rows) (paper.Paper, error) {
		var m markRow
		var index int
		err := rows.Scan(append(m.fields(), &index)...)
		return m.on(records[index]), err
	}, `SELECT `+markColumns+`, p.position FROM (SELECT key AS position, value AS id FROM json_each(?)) AS p`+markJoins+`ORDER BY p.position`,
		asJSON(BaseIDs(records)))
}

const (
	// fromMarks selects the project's papers as p by a condition on their marks, m.
	fromMarks = ` FROM marks AS m CROSS JOIN papers AS p ON p.id = m.id` + noteJoins + `WHERE m.project = $project AND `
	fromNotes = ` FROM notes AS noted CROSS JOIN papers AS p ON p.id = noted.id` + markJoins
	// setAside selects the ids of the noted papers that were dismissed here, or that no project lists.
	setAside = `SELECT id FROM marks WHERE project = $project AND mark = 'dismissed' AND id IN (SELECT id FROM notes)
		UNION ALL SELECT id FROM notes WHERE NOT EXISTS (SELECT 1 FROM marks AS o WHERE o.id = notes.id AND o.mark != ''
			AND +o.project NOT IN (SELECT n FROM projects WHERE removed AND n != $project))`
	latestFirst = ` ORDER BY m.marked_ms DESC, m.rowid DESC`
)

// Marked returns the papers that carry any of the marks, the latest marked first.
func (s *Store) Marked(ctx context.Context, marks ...paper.Mark) ([]paper.Paper, error) {
	query := `SELECT ` + recordColumns + `, ` + markColumns + fromMarks + `m.mark IN (SELECT value FROM json_each(?))` + latestFirst
	return read(ctx, s, scanMarked, query, asJSON(marks))
}

// Noted returns the papers that have a note or a tag, in any project or none, the latest marked first.
func (s *Store) Noted(ctx context.Context) ([]paper.Paper, error) {
	return read(ctx, s, scanMarked, `SELECT `+recordColumns+`, `+markColumns+fromNotes+latestFirst)
}

// briefColumns has as much of the abstract as a paper's standing depends on, and no entry or files.
var briefColumns = strings.NewReplacer("p.abstract", "substr(p.abstract, 1, 160)", entryColumns, "'', ''").Replace(recordColumns + `, ` + markColumns)

// EachShortlistBrief visits the papers that are kept, proposed or set aside with a note, each with only
// the opening of its abstract. They come in no order, so that only one is in
// memory at a time. Visit must not use the store.
func (s *Store) EachShortlistBrief(ctx context.Context, visit func(paper.Paper)) error {
	_, err := read(ctx, s, func(rows *sql.Rows) (struct{}, error) {
		p, err := scanMarked(rows)
		p.Brief = true
		if err == nil {
			visit(p)
		}
		return struct{}{}, err
	}, `SELECT `+briefColumns+fromMarks+`m.mark IN ('kept', 'proposed')
		UNION ALL SELECT `+briefColumns+` FROM (`+setAside+`) AS aside CROSS JOIN papers AS p ON p.id = aside.id`+markJoins)
	return err
}

// CountMarked counts the papers that carry a mark.
func (s *Store) CountMarked(ctx context.Context, mark paper.Mark) (int, error) {
	return readValue[int](ctx, s, `SELECT count(*) FROM marks WHERE project = $project AND mark = ?`, string(mark))
}

// CountSetAside counts the papers that have a note or a tag, and are dismissed here or have a mark in no project.
func (s *Store) CountSetAside(ctx context.Context) (int, error) {
	return readValue[int](ctx, s, `SELECT count(*) FROM (`+setAside+`)`)
}

// TagLists returns the tags of each paper that has any, one to a line.
func (s *Store) TagLists(ctx context.Context) ([]string, error) {
	return read(ctx, s, scanValue[string], `SELECT tags FROM notes WHERE tags != ''`)
}

// Edit is one paper before and after a change of its marks.
type Edit struct {
	Before, After paper.Paper
	Project       int // whose mark it was
	// Conflict tells the user what became of a change that was made elsewhere meanwhile, if there was one.
	Conflict string
}

// EditMarks applies change to the marks of every paper, all or none, and
// returns once that is on disk. A paper that the library lacks is added, and a
// kept one gets its citation key.
func (s *Store) EditMarks(ctx context.Context, records []arxiv.Paper, change func(index int, m *paper.Marks) (conflict string, err error)) ([]Edit, error) {
	var edits []Edit
	err := s.publish(ctx, func(tx *txn) {
		tx.addAbsent(records)
		project := valueOf[int](tx, `SELECT $project`)
		for i, before := range tx.withMarks(records) {
			after := before
			conflict, err := change(i, &after.Marks)
			tx.check(err)
			if after.Mark != before.Mark && after.MarkedAt.Equal(before.MarkedAt) {
				after.MarkedAt = time.UnixMilli(s.now().UnixMilli()).UTC()
			}
			if after.Mark == paper.Kept {
				tx.assignKey(&after)
			}
			if after.Mark == paper.Kept && before.Mark != paper.Kept && after.ID.IsArxiv() {
				tx.exec(`INSERT OR REPLACE INTO watched SELECT id, version FROM papers WHERE id = ?`, after.ID.Base)
			}
			tx.keepEarlierNote(after.ID.Base, before.Note, after.Note)
			tx.saveMarks(before, after)
			edits = append(edits, Edit{before, after, project, conflict})
		}
	})
	if err != nil {
		return nil, err
	}
	return edits, nil
}

func (tx *txn) addAbsent(records []arxiv.Paper) {
	const query = `SELECT key FROM json_each(?) WHERE value NOT IN (SELECT id FROM papers) AND value NOT IN (SELECT alias FROM aliases)`
	var absent []arxiv.Paper
	for _, i := range collect(tx, scanValue[int], query, asJSON(BaseIDs(records))) {
		absent = append(absent, records[i])
	}
	tx.savePapers(absent, time.Time{})
	tx.adoptOwnFiles(absent)
}

func (tx *txn) saveMarks(before, p paper.Paper) {
	if p.Mark != before.Mark || p.Reason != before.Reason || !p.MarkedAt.Equal(before.MarkedAt) {
		markedMS := max(p.MarkedAt.UnixMilli(), 0)
		if p.Mark == paper.Unmarked && !p.IsNoted() {
			markedMS, p.Reason = 0, ""
		}
		tx.exec(`INSERT INTO marks VALUES (?1, $project, ?2, ?3, ?4, ?5)
			ON CONFLICT DO UPDATE SET mark = ?2, marked_ms = ?3, reason = ?4, changed_ms = max(?5, changed_ms + 1)`,
			p.ID.Base, string(p.Mark), markedMS, p.Reason, tx.now().UnixMilli())
	}
	switch {
	case p.Note == before.Note && slices.Equal(p.Tags, before.Tags):
	case p.IsNoted():
		tx.exec(`INSERT INTO notes VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET note = ?2, tags = ?3`, p.ID.Base, p.Note, strings.Join(p.Tags, "\n"))
	default:
		tx.exec(`DELETE FROM notes WHERE id = ?`, p.ID.Base)
	}
}
