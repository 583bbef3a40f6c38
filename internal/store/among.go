package store

import (
	"context"

	"github.com/papersift/papersift/arxiv"
)

// Passing returns those of some ids whose papers pass every filter, in no order.
func (s *Store) Passing(ctx context.Context, ids []string, filters []arxiv.Expr) ([]string, error) {
	f := filter{where: []string{`p.id IN (SELECT value FROM json_each(?))`}, args: []any{asJSON(ids)}}
	f.require(arxiv.All(filters...))
	from, args := f.source(true)
	return read(ctx, s, scanValue[string], `SELECT p.id `+from, args...)
}
