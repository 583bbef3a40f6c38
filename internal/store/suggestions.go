package store

import (
	"context"

	"github.com/papersift/papersift/internal/paper"
)

// SuggestionSources is what the user chose for the project, or "".
func (s *Store) SuggestionSources(ctx context.Context) (string, error) {
	return readValue[string](ctx, s, `SELECT coalesce(max(sources), '') FROM suggestion_sources WHERE project = $project`)
}

// SetSuggestionSources remembers that choice.
func (s *Store) SetSuggestionSources(ctx context.Context, sources string) error {
	return s.publish(ctx, func(tx *txn) {
		tx.exec(`INSERT OR REPLACE INTO suggestion_sources VALUES ($project, ?)`, sources)
	})
}

// AddSuggested records papers as suggested in the project.
func (s *Store) AddSuggested(ctx context.Context, ids []string) error {
	return s.write(ctx, func(tx *txn) {
		tx.exec(`INSERT OR IGNORE INTO suggested SELECT $project, value FROM json_each(?)`, asJSON(paper.List(ids)))
	})
}

// SuggestionsKept says of each suggestion that was decided, the earliest first, whether it was kept.
func (s *Store) SuggestionsKept(ctx context.Context) ([]bool, error) {
	return read(ctx, s, scanValue[bool], `SELECT mark = 'kept' FROM marks JOIN suggested USING (project, id)
		WHERE project = $project AND mark IN ('kept', 'dismissed') ORDER BY marked_ms, id`)
}

// DecidedIDs returns the papers that are kept or dismissed in the project.
func (s *Store) DecidedIDs(ctx context.Context) ([]string, error) {
	return read(ctx, s, scanValue[string], `SELECT id FROM marks WHERE project = $project AND mark IN ('kept', 'dismissed')`)
}
