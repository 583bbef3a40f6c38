package verify

import (
	"cmp"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/verify/judge"
)

// Group is every citation of one paper, the one that most needs a person's eye first.
type Group []*Citation

// Groups returns the problems first, and among equals the paper with the most doubtful claim.
func (v Result) Groups() []Group {
	groups := v.InOrder()
	worst := map[*Citation]Claim{}
	for _, g := range groups {
		for _, c := range g {
			if len(c.Claims) > 0 && mostDoubtfulFirst(c.Claims[0], worst[g[0]]) < 0 {
				worst[g[0]] = c.Claims[0]
			}
		}
	}
	slices.SortStableFunc(groups, func(a, b Group) int {
		return cmp.Or(cmp.Compare(a[0].Severity(), b[0].Severity()), mostDoubtfulFirst(worst[a[0]], worst[b[0]]))
	})
	return groups
}

// InOrder returns the groups in the documents' order.
func (v Result) InOrder() (groups []Group) {
	index := map[string]int{}
	for i := range v.Citations {
		c := &v.Citations[i]
		key := c.paperID()
		at, seen := index[key]
		if !seen || key == "" {
			at, groups = len(groups), append(groups, nil)
			index[key] = at
		}
		groups[at] = append(groups[at], c)
	}
	for _, g := range groups {
		slices.SortStableFunc(g, func(a, b *Citation) int {
			return cmp.Or(cmp.Compare(a.Severity(), b.Severity()), len(b.Confirmed)-len(a.Confirmed))
		})
	}
	return groups
}

// Lead returns the citation that represents the group: the first, verified if any of them is, and for a sound paper at its first place.
func (g Group) Lead() Citation {
	c := *g[0]
	if c.Status == judge.Exists && slices.ContainsFunc(g, func(other *Citation) bool { return other.Status == judge.Verified }) {
		c.Status = judge.Verified
	}
	if c.Severity() == Sound && len(g) > 1 {
		c.Place = g.Places()[0]
	}
	return c
}

// Worst is the citations that are as severe as the first. A person's decision on the paper is on these.
func (g Group) Worst() Group {
	end := slices.IndexFunc(g, func(c *Citation) bool { return c.Severity() != g[0].Severity() })
	if end < 0 {
		return g
	}
	return g[:end]
}

// Decided is the decision that all of the worst citations have, or "".
func (g Group) Decided() string {
	if slices.ContainsFunc(g.Worst(), func(c *Citation) bool { return c.Decision.Decision != g[0].Decision.Decision }) {
		return ""
	}
	return g[0].Decision.Decision
}

// Lapsed is the decision that an undecided paper had before its citations changed, or "".
func (g Group) Lapsed() string {
	at := slices.IndexFunc(g, func(c *Citation) bool { return c.Lapsed != "" })
	if at < 0 || g.Decided() != "" {
		return ""
	}
	return g[at].Lapsed
}

// Notes returns each different note that a person has made on the citations.
func (g Group) Notes() (notes []string) {
	for _, c := range g {
		if c.Note != "" && !slices.Contains(notes, c.Note) {
			notes = append(notes, c.Note)
		}
	}
	return notes
}

// Claims returns each citing sentence once, the most doubtful first.
func (g Group) Claims() (claims []Claim) {
	type identity struct {
		Place
		text string
	}
	seen := map[identity]int{}
	for _, c := range g {
		for _, one := range c.Claims {
			at, again := seen[identity{one.Place, one.Text}]
			if !again {
				seen[identity{one.Place, one.Text}] = len(claims)
				claims = append(claims, one)
			} else if len(one.Flags) > len(claims[at].Flags) {
				claims[at] = one
			}
		}
	}
	slices.SortStableFunc(claims, mostDoubtfulFirst)
	return claims
}

// Problem is one finding, however often it was made.
type Problem struct {
	judge.Finding
	Places []Place
}

// Problems returns each distinct finding once, in the citations' order.
func (g Group) Problems() (problems []Problem) {
	index := map[judge.Finding]int{}
	for _, c := range g {
		for _, f := range c.Findings {
			key := judge.Finding{Code: f.Code, Level: f.Level, Message: f.Message, Cited: f.Cited}
			if f.Code == "unrelated" || f.Code == "name" || f.Code == "figure" {
				key.Cited = ""
			}
			at, seen := index[key]
			if !seen {
				at, problems = len(problems), append(problems, Problem{Finding: f})
				index[key] = at
			}
			if place := c.PlaceOf(f); !slices.Contains(problems[at].Places, place) {
				problems[at].Places = append(problems[at].Places, place)
			}
		}
	}
	return problems
}

// PlaceOf is where the text that a finding is about stands.
func (c Citation) PlaceOf(f judge.Finding) Place {
	for _, one := range c.Claims {
		if one.File == f.File && one.Line == f.Line {
			return one.Place
		}
	}
	return c.Place
}

// Places is where the paper is cited, each once and in order.
func (g Group) Places() []Place {
	places := make([]Place, len(g))
	for i, c := range g {
		places[i] = c.Place
	}
	slices.SortFunc(places, func(a, b Place) int { return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line) })
	return slices.Compact(places)
}

// Confirmed is what any of the citations was found to have right.
func (g Group) Confirmed() (parts []string) {
	for _, c := range g {
		for _, part := range c.Confirmed {
			if !slices.Contains(parts, part) {
				parts = append(parts, part)
			}
		}
	}
	return parts
}

// Suggesting returns a citation for each different paper that is suggested.
func (g Group) Suggesting() (citations Group) {
	for _, c := range g {
		if c.Suggested != nil && !slices.ContainsFunc(citations, func(other *Citation) bool { return other.Suggested.ID.Base == c.Suggested.ID.Base }) {
			citations = append(citations, c)
		}
	}
	return citations
}

// IsAllClaims reports whether the first citation's passage is a bare id, or a sentence that the claims show anyway.
func (g Group) IsAllClaims() bool {
	c := g[0]
	return c.Record != nil && c.Status == judge.Exists && !c.InDoubt() &&
		slices.ContainsFunc(c.Claims, func(one Claim) bool { return !one.source.Elsewhere || !strings.Contains(c.Cited.Text, " ") })
}

// RetractionUnknown reports whether Crossref could not be asked about the paper.
func (g Group) RetractionUnknown() bool {
	return slices.ContainsFunc(g, func(c *Citation) bool { return c.RetractionUnknown })
}
