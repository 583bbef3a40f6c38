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
	"github.com/papersift/papersift/internal/catalog"
	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/model"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/store"
)

// Library is safe for concurrent use.
type Library struct {
	Stored
	config   config.Config
	client   *arxiv.Client
	catalogs *catalog.Catalogs
	store    *store.Store
	encoder  *model.Model
	now      func() time.Time
}

// Stored is what a Library offers just as its store does. See there for each method.
type Stored interface {
	Add(context.Context, []arxiv.Paper) error
	Stats(context.Context) (store.Stats, error)
	Empty(context.Context) (bool, error)
	CountSetAside(context.Context) (int, error)
	EachShortlistBrief(ctx context.Context, visit func(paper.Paper)) error
	Clearable(context.Context) (store.Clearable, error)
	Clear(context.Context) error
	AllHighlights(context.Context) ([]paper.Highlight, error)
	Health(context.Context) error
	Revision(context.Context) (int64, error)
	Remember(ctx context.Context, query string) error
	History(context.Context) ([]string, error)
	Project(context.Context) (paper.Project, error)
	Pin(number int)
}

// New makes no request.
func New(cfg config.Config, client *arxiv.Client, catalogs *catalog.Catalogs, s *store.Store, encoder *model.Model, now func() time.Time) *Library {
	return &Library{Stored: s, config: cfg, client: client, catalogs: catalogs, store: s, encoder: encoder, now: now}
}

// Source says where a result came from.
type Source string

// From most to least current.
const (
	FromArxiv   Source = "arxiv"
	FromCache   Source = "cache"   // arXiv's answer from within the day
	FromLibrary Source = "library" // what happens to be stored, which arXiv has not confirmed
)
