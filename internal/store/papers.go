package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"strings"
	"time"

	"github.com/papersift/papersift/arxiv"
)

// Record is the latest version of a paper that the store knows.
type Record struct {
	arxiv.Paper
	// Fetched is when the query API last confirmed it; zero if it never has.
	Fetched time.Time

	row int64
}

const recordColumns = `p.n, p.id, p.version, p.published, p.updated, p.fetched, p.categories,
	p.title, p.authors, p.comment, p.journal_ref, p.dois, p.abstract`

// scanRecordAnd reads recordColumns, and any columns after them into extra.
func scanRecordAnd(rows *sql.Rows, extra ...any) (Record, error) {
	var r Record
	var published, updated, fetched int64
	var categories, authors, dois string
	err := rows.Scan(append([]any{&r.row, &r.ID.Base, &r.ID.Version, &published, &updated, &fetched, &categories,
		&r.Title, &authors, &r.Comment, &r.JournalRef, &dois, &r.Abstract}, extra...)...)
	r.Published = fromUnix(published)
	r.Updated = fromUnix(updated)
	r.Fetched = fromUnix(fetched)
	r.Authors = split(authors, "\n")
	r.Categories = split(categories, " ")
	r.DOIs = split(dois, " ")
	if len(r.Categories) > 0 {
		r.PrimaryCategory = r.Categories[0]
	}
	return r, err
}

func scanRecord(rows *sql.Rows) (Record, error) { return scanRecordAnd(rows) }

func scanPaper(rows *sql.Rows) (arxiv.Paper, error) {
	r, err := scanRecord(rows)
	return r.Paper, err
}

// encodeRecord is the form in which the tables of versions and trails keep a paper. A test pins it.
func encodeRecord(p arxiv.Paper) string { return asJSON(p) }

func scanEncodedRecord(rows *sql.Rows) (p arxiv.Paper, err error) {
	text, err := scanValue[[]byte](rows)
	if err == nil {
		err = json.Unmarshal(text, &p)
	}
	return p, err
}

// Records returns those of the papers that the store holds, by id without a version.
func (s *Store) Records(ctx context.Context, ids []string) (map[string]Record, error) {
	return view(ctx, s, func(tx *txn) map[string]Record { return tx.records(ids) })
}

func (tx *txn) records(ids []string) map[string]Record {
	all := collect(tx, scanRecord, `SELECT `+recordColumns+` FROM json_each(?) AS wanted CROSS JOIN papers AS p ON p.id = wanted.value`, asJSON(ids))
	records := make(map[string]Record, len(all))
	for _, r := range all {
		records[r.ID.Base] = r
	}
	return records
}

// record returns one paper, or a zero Record if it is not stored.
func (tx *txn) record(id string) Record { return tx.records([]string{id})[id] }

// Versions returns those of the particular versions that the store holds.
func (s *Store) Versions(ctx context.Context, ids []arxiv.ID) (map[arxiv.ID]arxiv.Paper, error) {
	if s.bypass {
		return nil, nil
	}
	all, err := read(ctx, s, scanEncodedRecord,
		`SELECT record FROM versions WHERE id IN (SELECT value FROM json_each(?))`, asJSON(idStrings(ids)))
	versions := make(map[arxiv.ID]arxiv.Paper, len(all))
	for _, p := range all {
		versions[p.ID] = p
	}
	return versions, err
}

// Empty reports whether the library has no paper. Unlike a count, its cost does not grow.
func (s *Store) Empty(ctx context.Context) (bool, error) {
	return readValue[bool](ctx, s, `SELECT NOT EXISTS (SELECT 1 FROM papers)`)
}

// LastRow rises with each paper that is added.
func (s *Store) LastRow(ctx context.Context) (int, error) {
	return readValue[int](ctx, s, `SELECT coalesce(max(n), 0) FROM papers`)
}

// AddedAfter returns the papers that were added since LastRow gave row.
func (s *Store) AddedAfter(ctx context.Context, row int) ([]arxiv.Paper, error) {
	return read(ctx, s, scanPaper, `SELECT `+recordColumns+` FROM papers AS p WHERE p.n > ?`, row)
}

// asJSON is for plain data, which always encodes.
func asJSON(value any) string {
	text, _ := json.Marshal(value)
	return string(text)
}

func idStrings(ids []arxiv.ID) []string {
	list := make([]string, len(ids))
	for i, id := range ids {
		list[i] = id.String()
	}
	return list
}

// BaseIDs returns the papers' ids without versions, which is how the store knows them.
func BaseIDs(papers []arxiv.Paper) []string {
	list := make([]string, len(papers))
	for i, p := range papers {
		list[i] = p.ID.Base
	}
	return list
}

func split(joined, separator string) []string {
	if joined == "" {
		return nil
	}
	return strings.Split(joined, separator)
}

func fromUnix(seconds int64) time.Time {
	if seconds == 0 {
		return time.Time{}
	}
	return time.Unix(seconds, 0).UTC()
}

func toUnix(t time.Time) int64 {
	if t.IsZero() {
		return 0
	}
	return t.Unix()
}
