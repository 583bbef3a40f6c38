package agentmode

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/exit"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/internal/verify/sources"
	"github.com/papersift/papersift/internal/view"
)

// sourceInstructions joins the system prompt when source_find is on.
const sourceInstructions = "Before stating a fact that depends on a version or a standard, look its source up with source_find. " +
	`Prefer tiers A and B, treat D as a lead only, and say "unsourced" when no source fits.`

func sourceTool() tool {
	return running(tool{
		name:        "source_find",
		title:       "Find a source",
		card:        card{"search", []string{"query", "url", "area"}},
		description: "Find where a computer-science fact is authoritatively stated, or rate a URL or DOI. Returns addresses and tiers, not their content.",
		example:     `{"query": "python 3.13 release notes"}`,
		input: object(fields{
			"query": field("string", "Keywords", "q", "keywords", "text"),
			"url":   field("string", "", "doi", "link"),
			"area":  field("string", "CS2023: "+strings.Join(sources.Areas, " ")),
			"layer": oneOf(strings.Join(sources.Layers, " ")),
			"limit": field("integer", "1-20", "max_results", "count", "top_k"),
		}),
	}, func(trail core.Trail, _ context.Context, q sources.Query) (sources.Result, error) {
		return trail.Service.Verifier.FindSources(q)
	}, sourcesText, view.OfSources)
}

func sourcesText(p *page, r sources.Result) exit.Status {
	if r.Total == 0 {
		p.warn(`No listed source fits. An address that is not listed is unknown, not wrong. Try other keywords; if none fits, say "unsourced".`)
		return exit.Done
	}
	p.warn("%d of %s. Nothing was fetched: read a source before citing it.", len(r.Sources), words.Count(r.Total, "source"))
	p.warn(sources.Legend)
	shown := p.items(len(r.Sources), func(i int) {
		s := r.Sources[i]
		p.line("\ntier %s | %s | %s\n%s\n%s", s.Tier, s.ID, s.Name, strings.Join(s.URLs, " "), s.Facts())
	})
	if shown < len(r.Sources) {
		p.line("\n%d more did not fit; narrow the query.", len(r.Sources)-shown)
	}
	return exit.Done
}

// links lists the weakest first, so that it is strong ones that a long list leaves out.
func (p *page) links(v verify.Result) {
	if len(v.URLs) > 0 {
		p.line("\n%s", v.LinkSummary())
		if len(v.Citations) == 0 {
			p.dataFollows()
		}
	}
	links := slices.SortedStableFunc(slices.Values(v.URLs), func(a, b verify.CitedURL) int { return cmp.Compare(b.Tier, a.Tier) })
	shown := p.items(min(len(links), maxCitationsShown), func(i int) {
		p.line("line %d: %s", links[i].Line, links[i].Rating())
		p.quote("", words.Shorten(links[i].URL, 200))
	})
	if shown < len(links) {
		p.line("%d more are not listed; none is weaker than those above.", len(links)-shown)
	}
	p.notes(v.Advice)
}
