package verify

import (
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify/claim"
	"github.com/papersift/papersift/internal/verify/judge"
)

// Opposed is the code of the warning that a paper seems to say the opposite of a claim.
const Opposed = "opposed"

// isAboutClaim reports whether a finding is about what the text says of a paper, and not about the reference.
func isAboutClaim(f judge.Finding) bool {
	return f.Code == "figure" || f.Code == "name" || f.Code == "quote" || f.Code == Opposed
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

// Verdict describes the claim's state, in words that no reference's status uses.
func (c Claim) Verdict() string {
	switch {
	case c.Stance == claim.Opposed:
		return "seems opposed"
	case len(c.Flags) > 0:
		return "in doubt"
	case c.Stance == claim.Supported:
		return "seems supported"
	}
	return "not judged"
}

// ClaimCounts is the verdict on some claims. None is ever counted as true.
type ClaimCounts struct {
	InDoubt   int `json:"in_doubt"` // its number, name or quotation is not the paper's, or the paper seems to oppose it
	Unjudged  int `json:"unjudged"`
	Supported int `json:"supported"` // as it seems to a model
}

// ClaimCounts counts a doubted quotation as a claim of its own, unless it is within one.
// It leaves out what is said of a wrong reference, which is the one problem to report.
func (g Group) ClaimCounts() (counts ClaimCounts) {
	claims := g.Claims()
	for _, one := range claims {
		if len(one.Flags) > 0 {
			counts.InDoubt++
		} else if one.Stance == claim.Supported {
			counts.Supported++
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

// String lists the counts that are not zero. It returns "" if there is no claim.
func (c ClaimCounts) String() string {
	var parts []string
	add := func(count int, verdict string) {
		if count > 0 && parts == nil {
			parts = append(parts, words.Count(count, "claim")+" "+verdict)
		} else if count > 0 {
			parts = append(parts, words.Number(count)+" "+verdict)
		}
	}
	add(c.InDoubt, "in doubt")
	add(c.Unjudged, "not judged")
	add(c.Supported, "seemingly supported")
	return strings.Join(parts, ", ")
}
