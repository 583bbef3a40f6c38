package verify

import (
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify/judge"
)

// Unjudged is the stance of a claim whose meaning nothing has weighed. A sound reference says nothing about it.
const Unjudged = "unjudged"

// isAboutClaim tells a finding on what the text says of a paper from one on the reference.
func isAboutClaim(f judge.Finding) bool {
	return f.Code == "figure" || f.Code == "name" || f.Code == "quote"
}

// ReferenceAlone is the citation without the findings on its claims, for wording the reference's own verdict.
func (c Citation) ReferenceAlone() Citation {
	c.Findings = slices.DeleteFunc(slices.Clone(c.Findings), isAboutClaim)
	return c
}

// ReferenceAlone is that of the citation whose reference is worst.
func (g Group) ReferenceAlone() Citation {
	worst := g.Lead().ReferenceAlone()
	for _, c := range g {
		if alone := c.ReferenceAlone(); alone.Severity() < worst.Severity() {
			worst = alone
		}
	}
	return worst
}

// Verdict shares no word with a reference's status.
func (c Claim) Verdict() string {
	if len(c.Flags) > 0 {
		return "in doubt"
	}
	return "not judged"
}

// ClaimCounts is the verdict on some claims. None is ever counted as true.
type ClaimCounts struct {
	InDoubt  int `json:"in_doubt"` // its number, name or quotation is not the paper's
	Unjudged int `json:"unjudged"`
}

// ClaimCounts counts a doubted quotation as a claim of its own, unless it is within one.
// It leaves out what is said of a wrong reference, which is the one problem to report.
func (g Group) ClaimCounts() (counts ClaimCounts) {
	claims := g.Claims()
	for _, one := range claims {
		if len(one.Flags) > 0 {
			counts.InDoubt++
		} else if !g[0].Status.Fails() {
			counts.Unjudged++
		}
	}
	for _, problem := range g.Problems() {
		if problem.Code == "quote" && problem.Level == judge.Warning && !slices.ContainsFunc(claims, func(one Claim) bool { return one.quotes(problem.Finding) }) {
			counts.InDoubt++
		}
	}
	return counts
}

func (c Claim) quotes(f judge.Finding) bool {
	return f.Code == "quote" && f.Level == judge.Warning && strings.Contains(words.Spaced(c.Written), words.Spaced(f.Cited))
}

// String is "" for no claim.
func (c ClaimCounts) String() string {
	switch {
	case c.InDoubt > 0 && c.Unjudged > 0:
		return words.Count(c.InDoubt, "claim") + " in doubt, " + words.Number(c.Unjudged) + " not judged"
	case c.InDoubt > 0:
		return words.Count(c.InDoubt, "claim") + " in doubt"
	case c.Unjudged > 0:
		return words.Count(c.Unjudged, "claim") + " not judged"
	}
	return ""
}
