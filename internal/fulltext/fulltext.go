// Package fulltext gets a paper's body on request, and gives it as sections and passages.
//
// It asks for the version's HTML, checks that against the record, and else takes the
// PDF. Package document turns either into blocks. The result is kept in the store, so
// that it reads offline and costs no second request.
package fulltext

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/pace"
	"github.com/papersift/papersift/internal/store"
)

// Reader is safe for concurrent use.
type Reader struct {
	config  config.Config
	library *library.Library
	store   *store.Store
	host    *pace.Host
	agent   string
	turn    chan struct{} // one fetch at a time, so that two calls for a paper make one
}

// New makes no request.
func New(cfg config.Config, l *library.Library, s *store.Store, client *http.Client, version string) *Reader {
	return &Reader{
		config:  cfg,
		library: l,
		store:   s,
		host:    newHost(cfg, client),
		agent:   cfg.UserAgent(version),
		turn:    make(chan struct{}, 1),
	}
}

// asText names the form in which a Text is stored. A change to that form needs a new name.
const asText = "text1"

// Record finds the version that an id or an address means.
func (r *Reader) Record(ctx context.Context, id string) (arxiv.Paper, error) {
	found, err := r.library.Get(ctx, library.GetArgs{IDs: []string{id}})
	if err != nil {
		return arxiv.Paper{}, err
	}
	return found.Papers[0].Paper, nil
}

// Read returns the text of a version.
func (r *Reader) Read(ctx context.Context, p arxiv.Paper) (*Text, error) {
	if text, err := r.Stored(ctx, p); text != nil || err != nil {
		return text, err
	}
	ctx = pace.Together(ctx)
	select {
	case r.turn <- struct{}{}:
		defer func() { <-r.turn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if text, err := r.Stored(ctx, p); text != nil || err != nil {
		return text, err
	}
	text, err := r.fetchText(ctx, p)
	if err != nil {
		return nil, err
	}
	text.Paper = p
	data, _ := json.Marshal(text) // plain data
	if err := r.store.SaveBody(context.WithoutCancel(ctx), p.ID.String(), asText, data); err != nil {
		text.Notes = append(text.Notes, fmt.Sprintf("The text was not saved: %v.", err))
	}
	return text, nil
}

// Stored makes no request, and returns nil if the text is not kept.
func (r *Reader) Stored(ctx context.Context, p arxiv.Paper) (*Text, error) {
	data, err := r.store.Body(ctx, p.ID.String(), asText)
	text := &Text{Paper: p}
	if data == nil || json.Unmarshal(data, text) != nil {
		return nil, err
	}
	return text, nil
}

// Place is the passage at which the user last left a text.
func (r *Reader) Place(ctx context.Context, id arxiv.ID) (int, error) {
	return r.store.PlaceInBody(ctx, id.String(), asText)
}

// SetPlace lasts as long as the text is kept.
func (r *Reader) SetPlace(ctx context.Context, id arxiv.ID, passage int) error {
	return r.store.SetPlaceInBody(ctx, id.String(), asText, passage)
}
