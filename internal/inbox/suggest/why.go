package suggest

import (
	"fmt"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/names"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
)

// What very many citation links count: as a share of the best likeness by words, and in standard
// deviations of closeness by meaning. They are not tuned, for want of a real graph to tune on.
const (
	linksBesideWords   = 0.35
	linksBesideMeaning = 1.5
)

// graph is the citation links between kept papers and others.
type graph struct {
	kept    map[string]*arxiv.Paper
	cites   map[string][]string
	citedBy map[string][]*arxiv.Paper // only by kept papers
}

func newGraph(kept []arxiv.Paper, cites map[string][]string) graph {
	g := graph{kept: map[string]*arxiv.Paper{}, cites: cites, citedBy: map[string][]*arxiv.Paper{}}
	for i, p := range kept {
		g.kept[p.ID.Base] = &kept[i]
		for _, id := range cites[p.ID.Base] {
			g.citedBy[id] = append(g.citedBy[id], &kept[i])
		}
	}
	return g
}

func (g graph) keptCitedBy(id string) (kept []*arxiv.Paper) {
	for _, cited := range g.cites[id] {
		if p := g.kept[cited]; p != nil {
			kept = append(kept, p)
		}
	}
	return kept
}

// strengths rise towards weight with a paper's links, so that a work that everyone cites cannot lead on that alone.
func (g graph) strengths(papers []Ranked, weight float64) []float64 {
	const half = 3
	strengths := make([]float64, len(papers))
	for i, p := range papers {
		links := float64(len(g.citedBy[p.ID.Base]) + len(g.keptCitedBy(p.ID.Base)))
		strengths[i] = weight * links / (links + half)
	}
	return strengths
}

// why is empty for a paper that has nothing to do with the interest.
func (in Interest) why(r Ranked, g graph) (why []string) {
	if citers := g.citedBy[r.ID.Base]; len(citers) == 1 {
		why = append(why, "cited by "+shortName(citers[0]))
	} else if len(citers) > 1 {
		why = append(why, fmt.Sprintf("cited by %d of your papers", len(citers)))
	}
	if cited := g.keptCitedBy(r.ID.Base); len(cited) == 1 {
		why = append(why, "cites "+shortName(cited[0]))
	} else if len(cited) > 1 {
		why = append(why, fmt.Sprintf("cites %s and %d more", shortName(cited[0]), len(cited)-1))
	}
	switch {
	case r.IsClose:
		why = append(why, "close to “"+words.Shorten(tex.ToUnicode(in.Kept[r.Nearest].Title), 50)+"”")
	case r.Matches:
		why = append(why, "has words of your question")
	case len(r.For) > 0:
		why = append(why, "shares some words: "+strings.Join(r.For, ", "))
	}
	return why
}

// shortName is such as "Vaswani 2017".
func shortName(p *arxiv.Paper) string {
	if surnames := names.Surnames(first(p.Authors, 3)); len(surnames) > 0 {
		return strings.TrimSpace(surnames[0] + " " + paper.Date(*p, "2006"))
	}
	return "“" + words.Shorten(tex.ToUnicode(p.Title), 30) + "”"
}
