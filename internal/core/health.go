package core

import (
	"context"

	"github.com/papersift/papersift/arxiv"
)

// StoreHealth reads the whole library, and reports damage.
func (s *Service) StoreHealth(ctx context.Context) error { return s.store.Health(ctx) }

// Ping makes one small request that no cache answers.
func (s *Service) Ping(ctx context.Context) error {
	if s.config.Offline {
		return errOffline()
	}
	_, err := s.client.Lookup(ctx, []arxiv.ID{{Base: "1706.03762"}})
	return err
}
