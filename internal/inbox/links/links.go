// Package links tells which works a paper cites, from Semantic Scholar and from the texts that were read.
package links

import (
	"context"
	"slices"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/catalog"
	"github.com/papersift/papersift/internal/fulltext"
	"github.com/papersift/papersift/internal/store"
)

// Links is safe for concurrent use.
type Links struct {
	catalogs *catalog.Catalogs
	texts    *texts
}

// New makes no request.
func New(c *catalog.Catalogs, bodies *fulltext.Reader, s *store.Store) *Links {
	return &Links{c, &texts{bodies: bodies, store: s, lists: map[string]list{}}}
}

// Ask makes at most one request to Semantic Scholar, for the first 80 of these papers whose references
// are not stored, and none if all are. It sends only ids, and never a paper with no arXiv id or DOI.
func (l *Links) Ask(ctx context.Context, papers []arxiv.Paper) error {
	return l.catalogs.AskReferences(ctx, store.BaseIDs(papers))
}

// Cited makes no request. By each paper's base id, it gives the base ids of the works that the paper
// cites, each once and never its own. A work with no arXiv id is "doi:…" in lower case, or has the id
// that the library knows it by. A paper whose references are unknown has no entry.
func (l *Links) Cited(ctx context.Context, papers []arxiv.Paper) (map[string][]string, error) {
	ids := store.BaseIDs(papers)
	listed, err := l.catalogs.KnownReferences(ctx, ids)
	if err != nil {
		return nil, err
	}
	cited, err := l.texts.cited(ctx, ids)
	if err != nil {
		return nil, err
	}
	for id, r := range listed {
		fromText := slices.DeleteFunc(cited[id], func(work string) bool { return slices.Contains(r.Aliases, work) })
		cited[id] = append(r.Cited, fromText...)
	}
	for id, works := range cited {
		slices.Sort(works)
		cited[id] = slices.DeleteFunc(slices.Compact(works), func(work string) bool { return work == id })
	}
	return cited, nil
}
