package library

import (
	"cmp"
	"context"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/rank"
)

// Batch is one page of candidates from arXiv.
type Batch struct {
	arxiv.Page
	SearchQuery string // as sent
	Source      Source
	Notes       []string
}

// FetchBatch asks the cache, or else arXiv, for the best matches of any of some words.
// It leaves out the last of them if the request would be too long.
func (l *Library) FetchBatch(ctx context.Context, keywords []rank.Keyword, offset int) (Batch, error) {
	var all []string
	for _, k := range keywords {
		if fits(anyWord("all", append(all, k.Word))) {
			all = append(all, k.Word)
		}
	}
	request := candidateRequest(anyWord("all", all))
	request.Offset = offset
	online := l.newOnlineSearch()
	page, err := online.fetch(ctx, request)
	return Batch{page, request.Expr.String(), online.source, online.notes}, err
}

// Examples returns papers by id, each once, and fails unless it has every one. Any stored version will do.
func (l *Library) Examples(ctx context.Context, ids []string) (papers []arxiv.Paper, err error) {
	var wanted, absent []string
	for _, text := range ids {
		id, _ := l.IDOf(ctx, text) // Get reports what is wrong
		wanted = append(wanted, cmp.Or(id.Base, text))
	}
	stored, err := l.store.Records(ctx, wanted)
	if err != nil {
		return nil, err
	}
	for _, id := range wanted {
		if record, ok := stored[id]; ok {
			papers = append(papers, record.Paper)
		} else {
			absent = append(absent, id)
		}
	}
	if len(absent) == 0 && len(papers) > 0 {
		return distinctExcept(papers, nil), nil
	}
	got, err := l.Get(ctx, GetArgs{IDs: absent})
	if len(got.Missing) > 0 {
		got.Unchecked = nil // a wrong id is named first
	}
	if len(got.Missing)+len(got.Unchecked) > 0 {
		err = got.whyEmpty()
	}
	for _, p := range got.Papers {
		papers = append(papers, p.Paper)
	}
	return distinctExcept(papers, nil), err
}
