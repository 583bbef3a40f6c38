package agentmode

import (
	"context"
	"strings"

	"github.com/papersift/papersift/internal/catalog"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/store"
	"github.com/papersift/papersift/internal/text/words"
)

const scholarCredit = "Citation counts and venues are from " + catalog.Scholar + ", " + catalog.ScholarSite +
	": credit it if you repeat them. A paper without a count may still be cited."

// impacts is what Semantic Scholar has said of some papers, by base id.
type impacts map[string]*catalog.Impact

// knownImpacts makes no request. A list is still good without them, so a failure only leaves them out.
func knownImpacts(ctx context.Context, c *catalog.Catalogs) func([]paper.Paper) impacts {
	return func(papers []paper.Paper) impacts {
		known, _ := c.KnownImpacts(ctx, store.BaseIDs(paper.Records(papers)))
		return known
	}
}

// impact writes a paper's line, if anything is known.
func (p *page) impact(v paper.Paper) {
	if known := p.impacts[v.ID.Base]; known != nil {
		venue := words.Shorten(known.Venue, maxFieldChars)
		p.quote("", strings.TrimSuffix(words.Count(known.Citations, "citation")+"; venue: "+venue, "; venue: "))
	}
}

// addImpacts gives the views of the papers that were written what their text has, and the credit.
func (p *page) addImpacts(views []paper.View, papers []paper.Paper) {
	someKnown := false
	for i, v := range papers {
		if known := p.impacts[v.ID.Base]; known != nil {
			views[i].Citations, views[i].Venue = &known.Citations, p.shorten(known.Venue, maxFieldChars)
			someKnown = true
		}
	}
	if someKnown {
		p.warn("%s", scholarCredit)
	}
}
