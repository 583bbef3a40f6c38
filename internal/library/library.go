// Package library finds papers and keeps what the user decided about them.
//
// A search becomes a plan of requests, each answered by the cache or else by
// arXiv; when arXiv cannot be asked, the stored papers answer. A look-up by id
// takes what is fresh in the store and asks arXiv for the rest. Either way every
// paper seen is stored, and is returned with its marks and its source. Imports
// and syncs add papers in bulk.
package library

import (
	"context"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/store"
	"github.com/papersift/papersift/internal/text/words"
)

// Library is safe for concurrent use.
type Library struct {
	config config.Config
	client *arxiv.Client
	store  *store.Store
	now    func() time.Time
}

// New makes no request.
func New(cfg config.Config, client *arxiv.Client, s *store.Store, now func() time.Time) *Library {
	return &Library{config: cfg, client: client, store: s, now: now}
}

// Source says where a result came from.
type Source string

// From most to least current.
const (
	FromArxiv   Source = "arxiv"
	FromCache   Source = "cache"   // arXiv's answer from within the day
	FromLibrary Source = "library" // what happens to be stored, which arXiv has not confirmed
)

// Add stores papers that did not come from arXiv's query API.
func (l *Library) Add(ctx context.Context, papers []arxiv.Paper) error {
	return l.store.Add(ctx, papers)
}

// Stats counts what the library holds.
func (l *Library) Stats(ctx context.Context) (store.Stats, error) { return l.store.Stats(ctx) }

// Empty reports whether the library has no paper at all.
func (l *Library) Empty(ctx context.Context) (bool, error) { return l.store.Empty(ctx) }

// Clearable counts what Clear would remove.
func (l *Library) Clearable(ctx context.Context) (store.Clearable, error) {
	return l.store.Clearable(ctx)
}

// Clear empties the library. Marked papers, the shortlist's texts, the inbox, follows and checks stay.
func (l *Library) Clear(ctx context.Context) error { return l.store.Clear(ctx) }

// Health reads the whole library, and reports damage.
func (l *Library) Health(ctx context.Context) error { return l.store.Health(ctx) }

// Revision rises whenever any process changes something that a screen shows.
func (l *Library) Revision(ctx context.Context) (int64, error) { return l.store.Revision(ctx) }

// Remember adds a typed query to the history.
func (l *Library) Remember(ctx context.Context, query string) error {
	return l.store.Remember(ctx, words.Clean(query))
}

// History returns the typed queries, the latest first.
func (l *Library) History(ctx context.Context) ([]string, error) { return l.store.History(ctx) }
