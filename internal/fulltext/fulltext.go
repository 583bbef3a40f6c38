// Package fulltext gets a paper's body on request, and gives it as sections and passages.
//
// It asks for the version's HTML, checks that against the record, and else takes the
// PDF. Package document turns either into blocks. The result is kept in the store, so
// that it reads offline and costs no second request.
package fulltext

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/exit"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/pace"
	"github.com/papersift/papersift/internal/store"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
)

// Reader is safe for concurrent use.
type Reader struct {
	config  config.Config
	library *library.Library
	store   *store.Store
	host    *pace.Host
	agent   string
	refused atomic.Bool
	turn    chan struct{} // one fetch at a time, so that two calls for a paper make one
}

// New makes no request.
func New(cfg config.Config, l *library.Library, s *store.Store, client *http.Client, version string) *Reader {
	return &Reader{config: cfg, library: l, store: s, host: newHost(cfg, client), agent: userAgent(cfg, version), turn: make(chan struct{}, 1)}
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
	if text, err := r.stored(ctx, p); text != nil || err != nil {
		return text, err
	}
	ctx = pace.Together(ctx)
	select {
	case r.turn <- struct{}{}:
		defer func() { <-r.turn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if text, err := r.stored(ctx, p); text != nil || err != nil {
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

func (r *Reader) stored(ctx context.Context, p arxiv.Paper) (*Text, error) {
	data, err := r.store.Body(ctx, p.ID.String(), asText)
	text := &Text{Paper: p}
	if data == nil || json.Unmarshal(data, text) != nil {
		return nil, err
	}
	return text, nil
}

func (r *Reader) fetchText(ctx context.Context, p arxiv.Paper) (*Text, error) {
	page, err := r.fetch(ctx, HTML, p.ID)
	why := "arXiv has no HTML of this version"
	if err == nil {
		var text *Text
		text, why = fromHTML(ctx, p, page)
		if text != nil {
			return text, nil
		}
	} else if !errors.Is(err, errAbsent) {
		return nil, err
	}
	text, err := r.fromPDF(ctx, p, why)
	if _, unavailable := errors.AsType[exit.NoFullText](err); unavailable && isCaptcha(page) {
		return nil, errCaptcha // the HTML may yet be there
	}
	return text, err
}

func isCaptcha(page []byte) bool {
	return bytes.Contains(bytes.ToLower(page[:min(len(page), 20_000)]), []byte("captcha"))
}

// Thresholds for taking a text as the paper's.
const (
	leastBodyChars = 200
	openingChars   = 8000
)

// fromHTML says why a page that came with a 200 is of no use, if it is not.
func fromHTML(ctx context.Context, p arxiv.Paper, page []byte) (text *Text, why string) {
	d, err := document.ReadArticle(ctx, page)
	if err != nil {
		return nil, "arXiv's HTML page holds no article"
	}
	a := assemble(HTML, d.Blocks)
	switch {
	case a.bodyChars(p) < leastBodyChars:
		return nil, "arXiv's HTML stops before the paper's body"
	case !a.isOf(p):
		return nil, "arXiv's HTML has another text than this paper's"
	case len(a.References) == 0:
		a.Notes = append(a.Notes, "arXiv's HTML has no list of references; the PDF may have one.")
	}
	return &a.Text, ""
}

func (a *assembler) bodyChars(p arxiv.Paper) (count int) {
	for _, passage := range a.Passages {
		isFront := strings.EqualFold(passage.Section, "abstract") || passage.Kind == Footnote
		if !isFront && (passage.Section != untitled || share(passage.Text, p.Abstract) < 0.8) {
			count += len(passage.Text)
		}
	}
	return count
}

// share is how many of part's telling words are in whole, from 0 to 1.
func share(part, whole string) float64 {
	wanted, has, count := words.Stems(tex.Plain(part)), words.Stems(whole), 0
	for stem := range wanted {
		if has[stem] {
			count++
		}
	}
	return float64(count) / float64(max(len(wanted), 1))
}

// isOf allows for a title or an abstract that was reworded, but not for both.
func (a *assembler) isOf(p arxiv.Paper) bool {
	opening := a.title
	for _, passage := range a.Passages {
		if len(opening) < openingChars {
			opening += " " + passage.Section + " " + passage.Text
		}
	}
	return share(p.Title, opening) >= 0.7 || share(p.Abstract, opening) >= 0.6
}

func (r *Reader) fromPDF(ctx context.Context, p arxiv.Paper, why string) (*Text, error) {
	data, err := r.PDF(ctx, p.ID)
	if missing, unavailable := errors.AsType[exit.NoFullText](err); unavailable {
		return nil, exit.NoFullText{Err: fmt.Errorf("%s, and %w", why, missing.Err)}
	}
	if err != nil {
		return nil, err
	}
	d, err := document.Reader{Cache: r.config.PDFCache()}.Read(ctx, "paper.pdf", data)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		return nil, exit.NoFullText{Err: fmt.Errorf("%s, and the PDF of %s cannot be read: %w", why, p.ID, err)}
	}
	a := assemble(PDF, d.Blocks)
	a.Notes = append(a.Notes, why+", so this is the text of the PDF: its maths and tables are flattened, and its sections are guessed.")
	if !a.isOf(p) {
		a.Notes = append(a.Notes, "The text does not open with this paper's title or abstract, so it may be garbled.")
	}
	return &a.Text, nil
}

// PDF returns a version's file.
func (r *Reader) PDF(ctx context.Context, id arxiv.ID) ([]byte, error) {
	data, err := r.store.Body(ctx, id.String(), PDF)
	if data != nil || err != nil {
		return data, err
	}
	data, err = r.fetch(ctx, PDF, id)
	switch {
	case errors.Is(err, errAbsent):
		return nil, exit.NoFullText{Err: fmt.Errorf("arXiv has no PDF of %s; it may be withdrawn, so see %s", id, id.AbsURL())}
	case err != nil:
		return nil, err
	case !bytes.Contains(data[:min(len(data), 1024)], []byte("%PDF-")) && isCaptcha(data):
		return nil, errCaptcha
	case !bytes.Contains(data[:min(len(data), 1024)], []byte("%PDF-")), !bytes.Contains(data[max(len(data)-2048, 0):], []byte("%%EOF")):
		return nil, &arxiv.Error{Code: arxiv.CodeParse, Message: "arXiv's answer is not a whole PDF; try again later"}
	}
	_ = r.store.SaveBody(context.WithoutCancel(ctx), id.String(), PDF, data) // it is only a cache
	return data, nil
}

// Place is the passage at which the user last left a text.
func (r *Reader) Place(ctx context.Context, id arxiv.ID) (int, error) {
	return r.store.PlaceInBody(ctx, id.String(), asText)
}

// SetPlace lasts as long as the text is kept.
func (r *Reader) SetPlace(ctx context.Context, id arxiv.ID, passage int) error {
	return r.store.SetPlaceInBody(ctx, id.String(), asText, passage)
}
