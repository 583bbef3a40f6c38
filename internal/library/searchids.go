package library

import (
	"context"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/rank"
	"github.com/papersift/papersift/internal/text/lazyregexp"
)

var idLike = lazyregexp.New(`(?i)^(?:arxiv:\S+|\d{4}\.[\dx]{4,6}(?:v\d+)?)$`)

// IDsIn returns the ids of a query that is nothing else, mistyped ones and links that name no paper included.
func IDsIn(query string) []string {
	if _, err := paper.ParseID(query); err == nil || paper.IsLink(query) && strings.Contains(query, "://") {
		return []string{query}
	}
	fields := strings.Fields(strings.ReplaceAll(query, ",", " "))
	if len(fields) > maxGetIDs {
		return nil
	}
	for _, field := range fields {
		if _, err := paper.ParseID(field); err != nil && !idLike.MatchString(field) {
			return nil
		}
	}
	return fields
}

// LooksLikeID reports whether text is one arXiv id, or a mistyped one.
func LooksLikeID(text string) bool {
	_, err := arxiv.ParseID(text)
	return err == nil || idLike.MatchString(text)
}

func (l *Library) searchIDs(ctx context.Context, args SearchArgs) (SearchResult, error) {
	options := args
	options.Query = "id" // a wrong option is refused even though a look-up by id does not use it
	q, _, err := l.plan(options)
	if err != nil {
		return SearchResult{}, err
	}
	ids := IDsIn(args.Query)
	got, err := l.get(ctx, ids)
	switch {
	case err != nil:
		return SearchResult{}, err
	case got.malformed == got.Requested:
		return SearchResult{}, arxiv.Errorf(arxiv.CodeBadID, "%s", strings.Join(got.Notes, " "))
	case len(got.Papers) == 0 && len(got.Unchecked) > 0 && !l.config.Offline:
		return SearchResult{}, got.outage
	}
	if len(args.Filters()) > 0 {
		got.Notes = append(got.Notes, "The query is an id, so the filters were not applied.")
	}
	var terms []arxiv.Expr
	for _, text := range ids {
		if id, err := arxiv.ParseID(text); err == nil && len(terms) < MaxLimit {
			terms = append(terms, arxiv.Expr{Field: "id", Value: id.String()})
		}
	}
	return SearchResult{
		SearchQuery: arxiv.Any(terms...).String(),
		Strategy:    arxiv.StrategyRaw,
		RankedBy:    rank.ByWords,
		Source:      got.Source,
		Total:       len(got.Papers),
		Notes:       got.Notes,
		Papers:      pageOf(got.Papers, q.Offset, q.Limit),
	}, nil
}

func pageOf[T any](all []T, offset, limit int) []T {
	rest := all[min(offset, len(all)):]
	return rest[:min(limit, len(rest))]
}
