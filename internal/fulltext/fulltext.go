// Package fulltext gets a paper's body on request, and gives it as sections and passages.
//
// It asks for the version's HTML, checks that against the record, and else takes the
// PDF. Packages latexml and pdfpaper turn those into blocks. The result is kept in the store, so
// that it reads offline and costs no second request.
package fulltext

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/model"
	"github.com/papersift/papersift/internal/pace"
	"github.com/papersift/papersift/internal/store"
)

// Reader is safe for concurrent use.
type Reader struct {
	config   config.Config
	library  *library.Library
	store    *store.Store
	encoder  *model.Model
	host     *pace.Host
	now      func() time.Time
	fetching *semaphore.Weighted // one fetch at a time, so that two calls for a paper make one
}

// New makes no request.
func New(cfg config.Config, l *library.Library, s *store.Store, encoder *model.Model, client *http.Client, version string, now func() time.Time) *Reader {
	return &Reader{
		config:   cfg,
		library:  l,
		store:    s,
		encoder:  encoder,
		host:     newHost(cfg, client, version),
		now:      now,
		fetching: semaphore.NewWeighted(1),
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
	p := found.Papers[0].Paper
	if asked, _ := arxiv.ParseID(id); asked.Version > 0 {
		p.ID = asked // a later version's record may stand in for this one's
	}
	return p, nil
}

// Read returns the text of a version. A stored one is fetched again if it is
// from the PDF and its HTML is due another try, or with config.Refresh.
func (r *Reader) Read(ctx context.Context, p arxiv.Paper) (*Text, error) {
	if !p.ID.IsArxiv() {
		return r.readAttached(ctx, p)
	}
	if stored, err := r.Stored(ctx, p); err != nil || r.isFinal(stored) {
		return stored, err
	}
	ctx = pace.Together(ctx)
	if err := r.fetching.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer r.fetching.Release(1)
	stored, err := r.Stored(ctx, p)
	if err != nil || r.isFinal(stored) {
		return stored, err
	}
	if stored != nil {
		return r.renew(ctx, stored)
	}
	text, html, err := r.fetchHTML(ctx, p)
	if text == nil && err == nil {
		text, err = r.insteadOfHTML(ctx, p, html)
	}
	if err != nil {
		return nil, err
	}
	return r.save(ctx, text), nil
}

func (r *Reader) save(ctx context.Context, text *Text) *Text {
	data, _ := json.Marshal(text) // plain data
	if err := r.store.SaveBody(context.WithoutCancel(ctx), text.Paper.ID.String(), asText, data); err != nil {
		text.Notes = append(text.Notes, fmt.Sprintf("The text was not saved: %v.", err))
	}
	return text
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

// SetPlace stores that passage. It is kept even when the text is dropped.
func (r *Reader) SetPlace(ctx context.Context, id arxiv.ID, passage int) error {
	return r.store.SetPlaceInBody(ctx, id.String(), asText, passage)
}
