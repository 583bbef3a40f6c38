package core

import (
	"context"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/lazyregexp"
)

var idLike = lazyregexp.New(`(?i)^(?:arxiv:\S+|\d{4}\.[\dx]{4,6}(?:v\d+)?)$`)

// idsIn returns the ids of a query that is nothing else, mistyped ones included.
func idsIn(query string) []string {
	if _, err := arxiv.ParseID(query); err == nil {
		return []string{query}
	}
	fields := strings.Fields(strings.ReplaceAll(query, ",", " "))
	for _, field := range fields {
		if _, err := arxiv.ParseID(field); err != nil && !idLike.MatchString(field) || len(fields) > maxGetIDs {
			return nil
		}
	}
	return fields
}

// LooksLikeID reports whether text is one arXiv id, or a mistyped one.
func LooksLikeID(text string) bool { return len(idsIn(text)) == 1 }

// ByID reports whether the query was looked up as ids, and not searched for.
func (r SearchResult) ByID() bool { return len(idsIn(r.Query)) > 0 }

func (s *Service) searchIDs(ctx context.Context, ids []string, args SearchArgs) (SearchResult, error) {
	options := args
	options.Query = "id"
	q, err := s.query(options)
	if err == nil {
		_, err = q.Plan()
	}
	if err != nil {
		return SearchResult{}, err
	}
	got, err := s.get(ctx, ids)
	switch {
	case err != nil:
		return SearchResult{}, err
	case got.malformed == got.Requested:
		return SearchResult{}, arxivErrorf(arxiv.CodeBadID, "%s", strings.Join(got.Notes, " "))
	case len(got.Records) == 0 && len(got.Unchecked) > 0 && !s.config.Offline:
		return SearchResult{}, got.outage
	}
	if len(args.Filters()) > 0 {
		got.Notes = append(got.Notes, "The query is an id, so the filters were not applied.")
	}
	var terms []arxiv.Expr
	for _, text := range ids {
		if id, err := arxiv.ParseID(text); err == nil {
			terms = append(terms, arxiv.Expr{Field: "id", Value: id.String()})
		}
	}
	page := got.Records[min(q.Offset, len(got.Records)):]
	return SearchResult{
		SearchQuery: arxiv.Any(terms[:min(len(terms), MaxLimit)]...).String(), Strategy: arxiv.StrategyRaw, Source: got.Source,
		Total: len(got.Records), Notes: got.Notes, Records: page[:min(q.Limit, len(page))],
	}, nil
}
