package library

import (
	"context"
	"errors"
	"fmt"

	"github.com/papersift/papersift/arxiv"
)

// ErrOffline stands for arXiv's answer when arXiv may not be asked.
var ErrOffline = arxiv.Errorf(arxiv.CodeUnreachable, "offline, so arXiv was not asked; run without --offline to ask it")

// asTimeout words a deadline as the timeout that it is.
func asTimeout(err error) error {
	if errors.Is(err, context.DeadlineExceeded) {
		return deadlineError{arxiv.Errorf(arxiv.CodeTimeout, "arXiv did not answer in the time allowed; try again later")}
	}
	return err
}

// deadlineError is still the context's error to errors.Is.
type deadlineError struct{ error }

func (e deadlineError) Unwrap() []error { return []error{e.error, context.DeadlineExceeded} }

// Ping makes one small request that no cache answers.
func (l *Library) Ping(ctx context.Context) error {
	if l.config.Offline {
		return ErrOffline
	}
	return l.client.Ping(ctx)
}

// Fetch answers one search request from the cache, or else from arXiv.
func (l *Library) Fetch(ctx context.Context, r arxiv.Request) (arxiv.Page, error) {
	return l.newOnlineSearch().fetch(ctx, r)
}

func (l *Library) newOnlineSearch() *onlineSearch {
	return &onlineSearch{library: l, source: FromCache, pages: map[string]arxiv.Page{}}
}

// onlineSearch fetches pages through the cache, and remembers whether arXiv was asked.
type onlineSearch struct {
	library *Library
	source  Source
	notes   []string
	pages   map[string]arxiv.Page // so that none is asked for twice, even if the cache is bypassed
}

func (o *onlineSearch) fetch(ctx context.Context, r arxiv.Request) (arxiv.Page, error) {
	key := fmt.Sprint(r.Expr, r.Sort, r.Order, r.Offset, r.Limit)
	if page := o.pages[key]; page.Total > 0 {
		return page, nil
	}
	page, err := o.cachedOrAsked(ctx, r)
	o.pages[key] = page
	return page, err
}

func (o *onlineSearch) cachedOrAsked(ctx context.Context, r arxiv.Request) (arxiv.Page, error) {
	page, cached, err := o.library.store.CachedSearch(ctx, r)
	if cached || err != nil {
		return page, err
	}
	page, err = o.library.client.Fetch(ctx, r)
	if err != nil {
		return page, asTimeout(err)
	}
	o.source = FromArxiv
	if err := o.library.store.SaveSearch(context.WithoutCancel(ctx), r, page); err != nil {
		o.notes = []string{notSaved(err)}
	}
	return page, nil
}

func notSaved(err error) string { return fmt.Sprintf("arXiv's answer was not saved: %v.", err) }
