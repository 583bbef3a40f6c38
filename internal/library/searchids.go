package library

import (
	"context"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/rank"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

var idLike = lazyregexp.New(`(?i)^(?:arxiv:\S+|\d{4}\.[\dx]{4,6}(?:v\d+)?)$`)

// plainAddress tells a link with no scheme from words such as llama.cpp/server.
var plainAddress = lazyregexp.New(`^www\.|^[a-z0-9.-]+\.(?:com|org|net|edu|gov)/|/.*[/?]`)

// asLink returns the link or DOI that a word of a query is, without the punctuation around it; or "".
func asLink(word string) string {
	word = strings.TrimLeft(word, `<(["'`)
	cut := `>]"'.,;`
	if !strings.Contains(word, "(") { // a DOI may have brackets of its own
		cut += ")"
	}
	word = strings.TrimRight(word, cut)
	if paper.IsLink(word) && plainAddress.MatchString(word) || paper.DOIIn(word) != "" {
		return word
	}
	return ""
}

// IDsIn returns the ids of a query that is nothing else, mistyped ones and links that name no paper included.
func IDsIn(query string) []string {
	if link := asLink(strings.TrimSpace(query)); link != "" {
		return []string{link}
	}
	if _, err := paper.ParseID(query); err == nil {
		return []string{query}
	}
	fields := strings.Fields(strings.ReplaceAll(query, ",", " "))
	if len(fields) > maxGetIDs {
		return nil
	}
	for i, field := range fields {
		if link := asLink(field); link != "" {
			fields[i] = link
		} else if _, err := paper.ParseID(field); err != nil && !idLike.MatchString(field) {
			return nil
		}
	}
	return fields
}

// withoutLinks takes the links and DOIs out of plain text, and returns a note if there were any.
func withoutLinks(args SearchArgs) (SearchArgs, []string) {
	var kept, links []string
	for word := range strings.FieldsSeq(args.Query) {
		if link := asLink(word); link != "" {
			links = append(links, words.Shorten(link, 80))
		} else {
			kept = append(kept, word)
		}
	}
	if links == nil {
		return args, nil
	}
	rest := strings.Join(kept, " ")
	if plan, err := (arxiv.Query{Text: rest}).Plan(); err != nil || len(plan.Steps) == 0 || plan.Steps[0].Strategy == arxiv.StrategyRaw {
		return args, nil // arXiv's own syntax is sent as written
	}
	args.Query = rest
	return args, []string{"Left out of the search: " + words.Some(links) + ". To look up a link or a DOI, give it alone."}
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
