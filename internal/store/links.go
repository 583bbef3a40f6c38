package store

import (
	"context"
	"database/sql"

	"github.com/papersift/papersift/arxiv"
)

// KnownAnswers is Answers for a caller that will not ask again, so BypassCache does not apply.
func (s *Store) KnownAnswers(ctx context.Context, kind string, questions []string) ([]Answer, error) {
	return read(ctx, s, func(rows *sql.Rows) (a Answer, err error) {
		err = rows.Scan(&a.Question, &a.Text)
		return a, err
	}, `SELECT question, answer FROM json_each(?2) AS wanted CROSS JOIN answers ON kind = ?1 AND question = wanted.value
		WHERE created <= ?3 AND ?3 < expires`, kind, asJSON(questions), s.now().Unix())
}

// StoredBody names a body without reading it.
type StoredBody struct {
	ID    arxiv.ID
	Bytes int
}

// StoredBodies lists the bodies in one form of any version of some papers, the earlier versions first.
func (s *Store) StoredBodies(ctx context.Context, ids []string, form string) ([]StoredBody, error) {
	return read(ctx, s, func(rows *sql.Rows) (b StoredBody, err error) {
		err = rows.Scan(&b.ID.Base, &b.ID.Version, &b.Bytes)
		return b, err
	}, `SELECT wanted.value, CAST(substr(b.id, length(wanted.value) + 2) AS INTEGER) AS version, length(b.data)
		FROM json_each(?1) AS wanted CROSS JOIN bodies AS b ON b.id BETWEEN wanted.value AND wanted.value || 'v:'
		WHERE b.form = ?2 AND length(b.data) > 0 AND (b.id = wanted.value OR b.id = wanted.value || 'v' || version)
		ORDER BY version`, asJSON(ids), form)
}

// Titled returns the papers whose whole title is text, apart from case and punctuation.
func (s *Store) Titled(ctx context.Context, text string) ([]arxiv.Paper, error) {
	rows, err := s.rowsTitled(ctx, text)
	if len(rows) == 0 {
		return nil, err
	}
	return s.papersAt(ctx, rows)
}

// LastRow rises with each paper that is added.
func (s *Store) LastRow(ctx context.Context) (int, error) {
	return readValue[int](ctx, s, `SELECT coalesce(max(n), 0) FROM papers`)
}

// AddedAfter returns the papers that were added since LastRow gave row.
func (s *Store) AddedAfter(ctx context.Context, row int) ([]arxiv.Paper, error) {
	return read(ctx, s, scanPaper, `SELECT `+recordColumns+` FROM papers AS p WHERE p.n > ?`, row)
}
