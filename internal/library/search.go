package library

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/text/words"
)

// OfflineNote goes with a result for which arXiv might not be asked.
const OfflineNote = "Offline: only the papers seen before were searched, not arXiv."

// OutageNote goes with one for which arXiv failed.
func OutageNote(err error) string {
	return fmt.Sprintf("arXiv could not answer, so only the papers seen before were searched: %v.", err)
}

// Search asks arXiv, unless its answer is cached. The library answers when
// offline, and when arXiv cannot and the library has matches. A query that is
// an id, or a paper's address, returns that paper. A link is never searched as words.
func (l *Library) Search(ctx context.Context, args SearchArgs) (SearchResult, error) {
	abstractChars := *cmp.Or(args.AbstractChars, &l.config.AbstractChars)
	if abstractChars < 0 {
		return SearchResult{}, fault.Inputf("abstract_chars is %d: give a length, or 0 for the whole abstract", abstractChars)
	}
	search, sought := l.searchIDs, args
	var notes []string
	if len(IDsIn(args.Query)) == 0 {
		search = l.searchText
		sought, notes = withoutLinks(args)
	}
	result, err := search(ctx, sought)
	if err != nil {
		return SearchResult{}, err
	}
	result.Query = words.Clean(args.Query)
	result.Offset = args.Offset
	result.AbstractChars = abstractChars
	result.Notes = slices.Concat(result.Notes, notes, result.namesNote())
	return result, nil
}

func (l *Library) searchText(ctx context.Context, args SearchArgs) (SearchResult, error) {
	s, err := l.newTextSearch(args)
	if err != nil {
		return SearchResult{}, err
	}
	if l.config.Offline {
		return l.searchStored(ctx, s, OfflineNote)
	}
	online := l.newOnlineSearch()
	fetch := s.titleFirst(online.fetch)
	found, err := s.online(ctx, fetch)
	if err == nil && found.Total > 0 && s.isShort(found) && !s.fillLater {
		found, err = s.fillOnline(ctx, fetch, found)
	}
	switch {
	case arxiv.Unavailable(err):
		return l.searchInOutage(ctx, s, err)
	case err != nil:
		return SearchResult{}, err
	}
	result, err := l.resultOf(ctx, s, fetch, found, online.source, online.notes...)
	result.HasLooser = s.mayLoosen() && found.Total > 0 && found.Strategy != StrategyRanked && (s.fillLater || !s.isShort(found))
	return result, err
}

// searchInOutage returns the outage itself unless the library has something for this page.
func (l *Library) searchInOutage(ctx context.Context, s textSearch, outage error) (SearchResult, error) {
	if s.query.Offset > 0 && l.beganOnArxiv(ctx, s) {
		return SearchResult{}, outage
	}
	result, err := l.searchStored(ctx, s, OutageNote(outage))
	if err == nil && result.Total <= s.query.Offset {
		return SearchResult{}, outage
	}
	return result, err
}

// beganOnArxiv reports whether a search's first page came from arXiv. The
// library has other papers, so it cannot supply the later ones.
func (l *Library) beganOnArxiv(ctx context.Context, s textSearch) bool {
	first, _ := s.online(ctx, func(ctx context.Context, r arxiv.Request) (arxiv.Page, error) {
		r.Offset, r.Limit = 0, 1
		page, _, err := l.store.CachedSearch(ctx, r)
		return page, err
	})
	return first.Total > 0
}

func (l *Library) searchStored(ctx context.Context, s textSearch, why string) (SearchResult, error) {
	found, err := l.searchLibrary(ctx, s)
	if err != nil {
		return SearchResult{}, err
	}
	result, err := l.resultOf(ctx, s, l.store.Search, found, FromLibrary, why)
	// A screen gets the whole pool at once, and so never asks for the short page that looser matches would fill.
	result.HasLooser = s.fillLater && result.Pool != nil && found.Strategy != StrategyRanked
	return result, err
}

func (l *Library) resultOf(ctx context.Context, s textSearch, fetch fetcher, found hits, source Source, notes ...string) (_ SearchResult, err error) {
	r := SearchResult{
		SearchQuery: found.Request.Expr.String(),
		Strategy:    found.Strategy,
		Source:      source,
		Total:       found.Total,
		Offset:      s.query.Offset,
		Notes:       append(notes, found.Notes...),
		IsQuestion:  s.isSubjectSearch() && s.text.IsLong(),
		text:        s.text,
	}
	if r.Pool, err = l.poolOf(ctx, s, fetch, found, r); err == nil {
		err = l.pageByMeaning(ctx, &r, found.Papers, s.query.Limit, s.fillLater)
	}
	if found.strictFirst != "" && (r.Pool == nil || !r.IsQuestion) {
		r.Notes = append(r.Notes, found.strictFirst)
	}
	return r, err
}
