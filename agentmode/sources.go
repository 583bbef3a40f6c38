package agentmode

import (
	"context"
	"strings"

	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/report/view"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify/sources"
)

// sourceInstructions joins the system prompt when source_find is on.
const sourceInstructions = "Before stating a fact that depends on a version or a standard, look its source up with source_find. " +
	`Prefer tiers A and B, treat D as a lead only, and say "unsourced" when no source fits.`

func sourceTool() tool {
	return withHandler(tool{
		Name:        "source_find",
		Title:       "Find a source",
		Card:        card{"search", []string{"query", "url", "area"}},
		local:       true,
		Description: "Find where a computer-science fact is authoritatively stated, or rate a URL or DOI. Returns addresses and tiers, not their content.",
		example:     `{"query": "python 3.13 release notes"}`,
		Input: object(fields{
			"query": field("string", "Keywords", "q", "keywords", "text"),
			"url":   field("string", "", "doi", "link"),
			"area":  field("string", "CS2023: "+strings.Join(sources.Areas, " ")),
			"layer": oneOf(strings.Join(sources.Layers, " ")),
			"limit": field("integer", "1-20", "max_results", "count", "top_k"),
		}),
	}, func(trail core.Trail, _ context.Context, q sources.Query) (sources.Result, error) {
		return trail.Service.Verifier.FindSources(q)
	}, writeSources)
}

func writeSources(p *page, r sources.Result) *view.Sources {
	if r.Total == 0 {
		p.warn(`No listed source fits. An address that is not listed is unknown, not wrong. Try other keywords; if none fits, say "unsourced".`)
		return &view.Sources{Result: r}
	}
	p.warn("%d of %s. Nothing was fetched: read a source before citing it.", len(r.Sources), words.Count(r.Total, "source"))
	p.warn(sources.Legend)
	r.Sources = listed(p, r.Sources, "\n%d more did not fit; narrow the query.", func(s sources.Source) {
		p.line("\ntier %s | %s | %s\n%s\n%s", s.Tier, s.ID, s.Name, strings.Join(s.URLs, " "), s.Facts())
	})
	return &view.Sources{Result: r}
}
