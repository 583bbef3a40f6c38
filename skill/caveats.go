package skill

import (
	"fmt"
	"slices"
	"strings"

	"github.com/papersift/papersift/arxiv"
)

// WithdrawnCaveat is for evidence from a paper that appears withdrawn, in that version or a later one.
func WithdrawnCaveat(id arxiv.ID) string { return id.Base + " appears to be withdrawn." }

// readingCaveat counts a body as read if the report quotes its paper, or quotes none.
func readingCaveat(r Ruling, trail Trail) string {
	var ids []string
	for _, p := range trail.Passages {
		isQuoted := slices.ContainsFunc(r.Quotations, func(q Quotation) bool { return q.Paper.ID.Base == p.Paper.ID.Base })
		if (isQuoted || len(r.Quotations) == 0) && !slices.Contains(ids, p.Paper.ID.String()) {
			ids = append(ids, p.Paper.ID.String())
		}
	}
	switch {
	case len(ids) > 0:
		return "Passages of " + strings.Join(ids, ", ") + " were read, which may not be all that bears on the claim."
	case len(trail.Passages) > 0:
		return "The quoted papers were read only in their abstracts."
	}
	return "Only abstracts were read, not the full papers."
}

// aboutCaveat says what was read of the one paper, which is all that the verdict rests on.
func aboutCaveat(read Reading, verdict string) string {
	switch {
	case verdict != NoEvidence:
		return fmt.Sprintf("This is what %s says, and no other paper was consulted. Read: %s.", read.ID, read)
	case len(read.Sections) == 0:
		return fmt.Sprintf("Only the abstract of %s was read. It does not say so, but the body may.", read.ID)
	}
	return fmt.Sprintf("What was read of %s does not say so, but the rest may. Read: %s.", read.ID, read)
}

func figureCaveats(claim string, quotations []Quotation) []string {
	var quoted []string
	var papers strings.Builder
	for _, q := range quotations {
		quoted = append(quoted, q.Sentence, q.Header())
		fmt.Fprintln(&papers, q.Paper.Title, q.Paper.Abstract, q.context)
	}
	missing := unquotedFigures(claim, quoted, papers.String())
	switch {
	case len(quoted) == 0 || len(missing) == 0:
		return nil
	case len(missing) == 1:
		return []string{"The claim's number " + missing[0] + " is in no quotation."}
	}
	return []string{"The claim's numbers " + strings.Join(missing, ", ") + " are in no quotation."}
}

// deciding returns the quotations that the verdict rests on.
func deciding(quotations []Quotation) []Quotation {
	return slices.DeleteFunc(slices.Clone(quotations), func(q Quotation) bool { return q.Stance == Neutral })
}

func papersOf(quotations []Quotation) (papers []arxiv.Paper) {
	for _, q := range quotations {
		if !slices.ContainsFunc(papers, func(p arxiv.Paper) bool { return p.ID.Base == q.Paper.ID.Base }) {
			papers = append(papers, q.Paper)
		}
	}
	return papers
}

func standingCaveats(quotations []Quotation, venues map[string]string) (all []string) {
	if papers := papersOf(deciding(quotations)); len(papers) == 1 && papers[0].Standing() == arxiv.Preprint {
		if id := papers[0].ID; venues[id.Base] == "" {
			all = append(all, fmt.Sprintf("It rests on one preprint, %s, which is a claim and not an established fact.", id))
		} else {
			all = append(all, fmt.Sprintf("It rests on one paper, published at %s, and quoted from its arXiv version, %s.", venues[id.Base], id))
		}
	}
	for _, p := range papersOf(quotations) {
		if p.Standing() == arxiv.Withdrawn {
			all = append(all, WithdrawnCaveat(p.ID))
		}
	}
	return all
}

func caveats(r Ruling, trail Trail, report Report) []string {
	all := append(disputeCaveats(r.Quotations), figureCaveats(report.Claim, deciding(r.Quotations))...)
	if slices.ContainsFunc(r.Quotations, func(q Quotation) bool { return !isComparable(report.Claim, q) }) {
		all = append(all, "The claim is in another script than its evidence, so their subjects were not compared.")
	}
	if r.Reading != nil {
		all = append(all, aboutCaveat(*r.Reading, report.Verdict))
		return append(all, standingCaveats(r.Quotations, trail.Venues)...)
	}
	count := func(has func(Search) bool) int {
		return len(slices.DeleteFunc(slices.Clone(r.Searches), func(s Search) bool { return !has(s) }))
	}
	// A quotation stands however its paper was found, so this matters only where there is none.
	hits := count(func(s Search) bool { return s.Hits > 0 })
	if report.Verdict == NoEvidence && hits > 0 && hits == count(func(s Search) bool { return s.Hits > 0 && s.Relaxed }) {
		all = append(all, "No paper had a search's words as asked; all matches were approximate.")
	}
	all = append(all, readingCaveat(r, trail))
	all = append(all, standingCaveats(r.Quotations, trail.Venues)...)
	if n := count(func(s Search) bool { return s.Library }); n == len(r.Searches) {
		all = append(all, "Only the papers seen before were searched, not arXiv.")
	} else if n > 0 {
		all = append(all, fmt.Sprintf("Only the papers seen before were searched, not arXiv, in %d of %d searches.", n, len(r.Searches)))
	}
	if report.Verdict == NoEvidence {
		all = append(all, "Finding nothing proves nothing: the work may use other words, or not be on arXiv.")
	}
	return all
}
