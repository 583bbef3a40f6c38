// Package figures finds a paper's figures in its PDF, and draws them and its pages.
//
// A figure is the ink between its caption and the nearest text above that belongs to the
// paper. What was found and drawn is stored, so that it shows at once and offline.
package figures

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"math"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/disk"
	"github.com/papersift/papersift/internal/document/pdf"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/fulltext"
	"github.com/papersift/papersift/internal/store"
)

// Limits on PDFium's time.
const (
	findTime = 2 * time.Minute
	drawTime = 30 * time.Second
)

// The size of a stored picture.
const (
	longSide = 1800 // pixels
	maxScale = 6    // pixels to a point
)

// asIndex names the form in which a Set is stored. A change to that form, or to how figures are found, needs a new name.
const asIndex = "index1"

// Gallery is safe for concurrent use.
type Gallery struct {
	config  config.Config
	texts   *fulltext.Reader
	store   *store.Store
	drawing *semaphore.Weighted // one use of PDFium at a time, which bounds its memory
	opening sync.Map            // a semaphore for each paper, so that two calls for it make one request
}

// New makes no request.
func New(cfg config.Config, texts *fulltext.Reader, s *store.Store) *Gallery {
	return &Gallery{config: cfg, texts: texts, store: s, drawing: semaphore.NewWeighted(1)}
}

// Set is what one PDF has to show. It is never modified.
type Set struct {
	Figures []Figure `json:"figures"`
	Pages   []Page   `json:"pages"`

	id   arxiv.ID
	key  string // in the store
	file []byte // the PDF, if it was needed to open the set
	gone error  // why the user's file cannot be had, so that only what is stored can be shown
}

// Region is a part of a page.
type Region struct {
	Page int             `json:"page"` // from 0
	Box  image.Rectangle `json:"box"`  // in points from the top left
}

// Figure is a caption, and where its picture is. That is the whole page if it could not be told apart.
type Figure struct {
	Region
	Number  string `json:"number"` // such as 3 or A.1
	Caption string `json:"caption"`
}

// Page is a whole page.
type Page struct {
	Region
	Letters string `json:"letters"` // its text, by which a passage is found
}

// Open returns the figures and pages of a version. It fetches the PDF unless they or it are stored.
func (g *Gallery) Open(ctx context.Context, id arxiv.ID) (_ *Set, err error) {
	// Under a key that is no paper's id, pictures count towards the store's bound even if the paper is kept.
	set := &Set{id: id, key: "figures/" + id.String()}
	if !id.IsArxiv() {
		if err := g.openOwn(ctx, set); err != nil {
			return nil, err
		}
	}
	opening, _ := g.opening.LoadOrStore(set.key, semaphore.NewWeighted(1))
	if err := opening.(*semaphore.Weighted).Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer opening.(*semaphore.Weighted).Release(1)
	if json.Unmarshal(g.stored(ctx, set, asIndex), set) == nil {
		return set, nil
	}
	if set.file, err = g.fileOf(ctx, set); err != nil {
		return nil, err
	}
	return withPDF(ctx, g, set, findTime, func(d *pdf.Document) (*Set, error) {
		if err := set.find(d); err != nil {
			return nil, err
		}
		data, _ := json.Marshal(set) // plain data
		g.save(ctx, set, asIndex, data)
		return set, nil
	})
}

// openOwn keys a set by the bytes of the user's file, which may change; if it is gone, by those that were last read.
func (g *Gallery) openOwn(ctx context.Context, set *Set) error {
	var digest string
	if set.file, set.gone = g.texts.PDF(ctx, set.id); set.gone == nil {
		digest = disk.Digest(set.file)
	} else if last, _ := g.store.OwnFile(ctx, set.id.Base); last != nil {
		digest = last.Digest
	} else {
		return set.gone
	}
	set.key = "figures/" + digest + ".pdf"
	return nil
}

// stored and save ignore failures, since all can be made again from the PDF.
func (g *Gallery) stored(ctx context.Context, set *Set, form string) []byte {
	if g.config.Refresh {
		return nil
	}
	data, _ := g.store.Body(ctx, set.key, form)
	return data
}

func (g *Gallery) save(ctx context.Context, set *Set, form string, data []byte) {
	_ = g.store.SaveBody(context.WithoutCancel(ctx), set.key, form, data)
}

func (g *Gallery) fileOf(ctx context.Context, set *Set) ([]byte, error) {
	if set.file != nil || set.gone != nil {
		return set.file, set.gone
	}
	return g.texts.PDF(ctx, set.id)
}

func withPDF[T any](ctx context.Context, g *Gallery, set *Set, limit time.Duration, work func(*pdf.Document) (T, error)) (result T, err error) {
	file, err := g.fileOf(ctx, set)
	if err != nil {
		return result, err
	}
	if err := g.drawing.Acquire(ctx, 1); err != nil {
		return result, err
	}
	defer g.drawing.Release(1)
	result, err = pdf.Use(ctx, file, g.config.PDFCache(), limit, work)
	switch {
	case err == nil, ctx.Err() != nil, errors.Is(err, pdf.ErrNoReader):
		return result, err
	case errors.Is(err, pdf.ErrTooLarge):
		err = fmt.Errorf("it takes over %s, or too much memory; open the PDF in a viewer", limit)
	}
	return result, fault.Mark(fault.NoFullText, fmt.Errorf("cannot draw from the PDF of %s: %w", set.id, err))
}

// Picture returns a region on white, at a size that fills a screen.
func (g *Gallery) Picture(ctx context.Context, set *Set, r Region) (image.Image, error) {
	form := fmt.Sprintf("png %d %v", r.Page, r.Box)
	if picture, err := png.Decode(bytes.NewReader(g.stored(ctx, set, form))); err == nil {
		return picture, nil
	}
	picture, err := g.draw(ctx, set, r, 1)
	if err == nil {
		g.save(ctx, set, form, PNG(picture))
	}
	return picture, err
}

// Detail is Picture at twice the size, for zooming. It is not stored.
func (g *Gallery) Detail(ctx context.Context, set *Set, r Region) (image.Image, error) {
	return g.draw(ctx, set, r, 2)
}

func (g *Gallery) draw(ctx context.Context, set *Set, r Region, times float64) (image.Image, error) {
	scale := times * math.Min(longSide/float64(max(r.Box.Dx(), r.Box.Dy())), maxScale)
	return withPDF(ctx, g, set, drawTime, func(d *pdf.Document) (image.Image, error) { return d.Draw(r.Page, r.Box, scale) })
}

// PNG encodes a picture that the gallery gave.
func PNG(picture image.Image) []byte {
	var data bytes.Buffer
	_ = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&data, picture) // it is never empty
	return data.Bytes()
}
