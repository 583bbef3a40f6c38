package library

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/rank"
	"github.com/papersift/papersift/internal/store"
	"github.com/papersift/papersift/internal/text/words"
)

// similarKeywords is how many words stand for the examples in the search for candidates.
const similarKeywords = 30

const ownEntryNote = "Only the local library was searched, not arXiv: what has no arXiv id or DOI (%s) may be unpublished, so its words are not sent."

// Similar finds the papers that are most like some examples, in the library and, unless offline, on arXiv.
// arXiv is not asked if an example may be unpublished.
func (l *Library) Similar(ctx context.Context, ids []string, limit int) (SearchResult, error) {
	return l.similar(ctx, ids, limit, false)
}

// SimilarAtOnce does not wait for the encoder, and leaves it to a screen to settle the result's pool.
func (l *Library) SimilarAtOnce(ctx context.Context, ids []string) (SearchResult, error) {
	return l.similar(ctx, ids, MaxLimit, true)
}

func (l *Library) similar(ctx context.Context, ids []string, limit int, forScreen bool) (SearchResult, error) {
	examples, err := l.storedOrFetched(ctx, ids)
	if err != nil {
		return SearchResult{}, err
	}
	query := rank.Query{For: TextsOf(examples)}
	keywords := slices.DeleteFunc(query.Keywords(), func(k rank.Keyword) bool { return !words.IsTopical(k.Word) })
	if len(keywords) == 0 {
		return SearchResult{}, fault.Inputf("%s: no word in the title or abstract says what it is about; name another paper", words.Some(store.BaseIDs(examples)))
	}
	keywords = keywords[:min(len(keywords), similarKeywords)]
	candidates, err := l.store.Candidates(ctx, store.Lookup{Keywords: keywords, Field: "all"})
	if err != nil {
		return SearchResult{}, err
	}
	expr := anyKeyword(keywords)
	result := SearchResult{
		Query:         "similar to " + words.Some(store.BaseIDs(examples)),
		SearchQuery:   expr.String(),
		Strategy:      StrategyRanked,
		Source:        FromLibrary,
		AbstractChars: l.config.AbstractChars,
		ByExample:     true,
	}
	var outage error
	if l.config.Offline {
		result.Notes = []string{offlineNote}
	} else if own := maybeUnpublished(examples); len(own) > 0 {
		result.Notes = []string{fmt.Sprintf(ownEntryNote, words.Some(own))}
	} else {
		online := onlineSearch{library: l, source: FromCache}
		page, err := online.fetch(ctx, candidateRequest(expr))
		switch {
		case arxiv.Unavailable(err):
			outage, result.Notes = err, []string{fmt.Sprintf(outageNote, err)}
		case err != nil:
			return SearchResult{}, err
		default:
			candidates, result.Source, result.Notes = append(page.Papers, candidates...), online.source, online.notes
		}
	}
	candidates = others(candidates, examples)
	if len(candidates) == 0 && outage != nil {
		return SearchResult{}, outage
	}
	var best []arxiv.Paper
	for _, i := range pageOf(rank.Order(query.Scores(TextsOf(candidates))), 0, store.MaxCandidates) {
		best = append(best, candidates[i])
	}
	limit = min(max(limit, 1), MaxLimit)
	result.Pool = l.PoolLike(best, examples, nil)
	err = l.pageByMeaning(ctx, &result, pageOf(best, 0, limit), limit, forScreen)
	result.Total = len(result.Papers)
	return result, err
}

// maybeUnpublished returns the ids of the papers that have neither an arXiv id nor a DOI.
func maybeUnpublished(papers []arxiv.Paper) (ids []string) {
	for _, p := range papers {
		if !p.ID.IsArxiv() && p.ID.DOI() == "" {
			ids = append(ids, p.ID.Base)
		}
	}
	return ids
}

// TextsOf reads papers' titles and abstracts for ranking.
func TextsOf(papers []arxiv.Paper) []rank.Text {
	var reader rank.Reader
	texts := make([]rank.Text, len(papers))
	for i, p := range papers {
		texts[i] = reader.Read(p.Title, p.Abstract)
	}
	return texts
}

// anyKeyword leaves out the last keywords if the request would be too long.
func anyKeyword(keywords []rank.Keyword) arxiv.Expr {
	var all []string
	for _, k := range keywords {
		if fits(anyWord("all", append(all, k.Word))) {
			all = append(all, k.Word)
		}
	}
	return anyWord("all", all)
}

// storedOrFetched fails unless it has every paper. Any version will do.
func (l *Library) storedOrFetched(ctx context.Context, ids []string) (papers []arxiv.Paper, err error) {
	var absent []string
	for _, text := range Distinct(ids) {
		id, _ := l.IDOf(ctx, text) // Get reports what is wrong
		stored, err := l.store.Records(ctx, []string{id.Base})
		if err != nil {
			return nil, err
		}
		if record, ok := stored[id.Base]; ok {
			papers = append(papers, record.Paper)
		} else {
			absent = append(absent, cmp.Or(id.Base, text))
		}
	}
	if len(absent) == 0 && len(papers) > 0 {
		return others(papers, nil), nil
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
	return others(papers, nil), err
}
