package store

import (
	"context"
	"database/sql"
	"strings"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/paper"
)

const (
	markColumns = `coalesce(m.mark, ''), coalesce(m.marked_ms, 0), coalesce(m.note, ''), coalesce(m.tags, ''),
		coalesce(m.reason, ''), coalesce(k.key, '')`
	// markJoins adds markColumns to a query over papers AS p.
	markJoins = ` LEFT JOIN marks AS m ON m.id = p.id LEFT JOIN cite_keys AS k ON k.id = p.id `
)

// markRow is the destination of markColumns.
type markRow struct {
	marks     paper.Marks
	markedMS  int64
	tags, key string
}

func (m *markRow) fields() []any {
	return []any{&m.marks.Mark, &m.markedMS, &m.marks.Note, &m.tags, &m.marks.Reason, &m.key}
}

func (m *markRow) on(record arxiv.Paper) paper.Paper {
	p := paper.Paper{Paper: record, Marks: m.marks, Key: m.key}
	p.Tags = split(m.tags, "\n")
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
	papers, err := withMarks(s.guard(ctx), s.reader, records)
	return papers, s.explain(err)
}

func withMarks(ctx context.Context, q querier, records []arxiv.Paper) ([]paper.Paper, error) {
	return collect(ctx, q, func(rows *sql.Rows) (paper.Paper, error) {
		var m markRow
		var index int
		err := rows.Scan(append(m.fields(), &index)...)
		return m.on(records[index]), err
	}, `SELECT `+markColumns+`, p.position FROM (SELECT key AS position, value AS id FROM json_each(?)) AS p`+markJoins+`ORDER BY p.position`,
		asJSON(BaseIDs(records)))
}

const (
	// fromMarks selects papers as p by a condition on their marks, m.
	fromMarks = ` FROM marks AS m CROSS JOIN papers AS p ON p.id = m.id LEFT JOIN cite_keys AS k ON k.id = p.id WHERE `
	isNoted   = `(m.note != '' OR m.tags != '')`
	isListed  = `(m.mark IN ('kept', 'proposed') OR ` + isNoted + `)`
)

// Marked returns the papers that carry any of the marks, the latest marked first.
func (s *Store) Marked(ctx context.Context, marks ...paper.Mark) ([]paper.Paper, error) {
	return s.markedWhere(ctx, `m.mark IN (SELECT value FROM json_each(?))`, asJSON(marks))
}

// Noted returns the papers that have a note or a tag, the latest marked first.
func (s *Store) Noted(ctx context.Context) ([]paper.Paper, error) { return s.markedWhere(ctx, isNoted) }

func (s *Store) markedWhere(ctx context.Context, condition string, args ...any) ([]paper.Paper, error) {
	query := `SELECT ` + recordColumns + `, ` + markColumns + fromMarks + condition + ` ORDER BY m.marked_ms DESC, m.rowid DESC`
	return read(ctx, s, scanMarked, query, args...)
}

// briefColumns has as much of the abstract as a paper's standing depends on.
var briefColumns = strings.Replace(recordColumns, "p.abstract", "substr(p.abstract, 1, 160)", 1)

// EachShortlistBrief visits the papers that are kept, proposed or noted, each with only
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
	}, `SELECT `+briefColumns+`, `+markColumns+fromMarks+isListed)
	return err
}

// CountMarked counts the papers that carry a mark.
func (s *Store) CountMarked(ctx context.Context, mark paper.Mark) (int, error) {
	return readValue[int](ctx, s, `SELECT count(*) FROM marks WHERE mark = ?`, string(mark))
}

// CountSetAside counts the papers that have a note or a tag, and are dismissed or have no mark.
func (s *Store) CountSetAside(ctx context.Context) (int, error) {
	return readValue[int](ctx, s, `SELECT count(*) FROM marks AS m WHERE m.mark IN ('', 'dismissed') AND `+isNoted)
}

// TagLists returns the tags of each paper that has any, one to a line.
func (s *Store) TagLists(ctx context.Context) ([]string, error) {
	return read(ctx, s, scanValue[string], `SELECT tags FROM marks WHERE tags != ''`)
}

// Edit is one paper before and after a change of its marks.
type Edit struct {
	Before, After paper.Paper
	// Conflict tells the user what became of a change that was made elsewhere meanwhile, if there was one.
	Conflict string
}

// EditMarks applies change to the marks of every paper, all or none, and
// returns once that is on disk. A paper that the library lacks is added, and a
// kept one gets its citation key.
func (s *Store) EditMarks(ctx context.Context, records []arxiv.Paper, change func(index int, m *paper.Marks) (conflict string, err error)) ([]Edit, error) {
	var edits []Edit
	err := s.publish(ctx, func(tx *sql.Tx) error {
		if err := addAbsent(tx, records); err != nil {
			return err
		}
		papers, err := withMarks(context.Background(), tx, records)
		if err != nil {
			return err
		}
		for i, before := range papers {
			after := before
			conflict, err := change(i, &after.Marks)
			if err != nil {
				return err
			}
			if after.Mark != before.Mark && after.MarkedAt.Equal(before.MarkedAt) {
				after.MarkedAt = time.UnixMilli(s.now().UnixMilli()).UTC()
			}
			if after.Mark == paper.Kept {
				if err := assignKey(tx, &after); err != nil {
					return err
				}
			}
			if after.Mark == paper.Kept && before.Mark != paper.Kept {
				if err := execute(tx, `INSERT OR REPLACE INTO watched SELECT id, version FROM papers WHERE id = ?`, after.ID.Base); err != nil {
					return err
				}
			}
			if err := s.keepEarlierNote(tx, after.ID.Base, before.Note, after.Note); err != nil {
				return err
			}
			if err := saveMarks(tx, after); err != nil {
				return err
			}
			edits = append(edits, Edit{before, after, conflict})
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return edits, nil
}

func addAbsent(tx *sql.Tx, records []arxiv.Paper) error {
	positions, err := collect(context.Background(), tx, scanValue[int],
		`SELECT key FROM json_each(?) WHERE value NOT IN (SELECT id FROM papers)`, asJSON(BaseIDs(records)))
	if len(positions) == 0 {
		return err
	}
	var absent []arxiv.Paper
	for _, i := range positions {
		absent = append(absent, records[i])
	}
	_, err = savePapers(tx, absent, time.Time{})
	return err
}

func saveMarks(tx *sql.Tx, p paper.Paper) error {
	if p.Mark == paper.Unmarked && !p.IsNoted() {
		return execute(tx, `DELETE FROM marks WHERE id = ?`, p.ID.Base)
	}
	return execute(tx, `INSERT INTO marks VALUES (?1, ?2, ?3, ?4, ?5, ?6)
		ON CONFLICT DO UPDATE SET mark = ?2, marked_ms = ?3, note = ?4, tags = ?5, reason = ?6`,
		p.ID.Base, string(p.Mark), max(p.MarkedAt.UnixMilli(), 0), p.Note, strings.Join(p.Tags, "\n"), p.Reason)
}
