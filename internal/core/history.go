package core

import (
	"context"

	"github.com/papersift/papersift/internal/words"
)

// Remember adds a typed query to the history.
func (s *Service) Remember(ctx context.Context, query string) error {
	return s.store.Remember(ctx, words.Clean(query))
}

// History returns the typed queries, the latest first.
func (s *Service) History(ctx context.Context) ([]string, error) { return s.store.History(ctx) }
