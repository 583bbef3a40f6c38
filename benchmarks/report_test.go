package benchmarks

import (
	"fmt"
	"slices"
	"testing"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/check"
	"github.com/papersift/papersift/internal/model"
	"github.com/papersift/papersift/internal/rank"
	"github.com/papersift/papersift/internal/verify/claim"
	"github.com/papersift/papersift/skill"
)

const mostQuoted = 150

// quotedCase is a claim with one sentence of a paper.
type quotedCase struct {
	stanceCase
	sentence string
}

// quotedCases gives each claim its first labelled sentence, and as one on another subject that of a claim far down the list.
func quotedCases(tb testing.TB, heldOut bool) (honest, offSubject []quotedCase) {
	cases := slices.DeleteFunc(sciFact(tb), func(c stanceCase) bool { return c.heldOut() != heldOut || len(c.evidence) == 0 })
	for i, c := range cases[:min(len(cases), mostQuoted)] {
		honest = append(honest, quotedCase{c, c.evidence[0]})
		if other := cases[(i+len(cases)/2)%len(cases)]; other.paper.Title != c.paper.Title {
			other.claim = c.claim
			offSubject = append(offSubject, quotedCase{other, other.evidence[0]})
		}
	}
	return honest, offSubject
}

// sameFieldCases gives claims about arXiv papers a sentence of another, which is closer than SciFact's papers are to each other.
func sameFieldCases(tb testing.TB, heldOut bool) (offSubject []quotedCase) {
	papers, _ := realPapers(tb)
	records := map[string]arxiv.Paper{}
	for _, p := range papers {
		records[p.ID.Base] = p
	}
	cases := slices.DeleteFunc(reversals(tb, records), func(c stanceCase) bool { return c.heldOut() != heldOut || c.set != faithful })
	for i, c := range cases {
		if other := cases[(i+len(cases)/2)%len(cases)]; other.paper.Title != c.paper.Title {
			sentences := skill.Sentences(other.paper)
			other.claim = c.claim
			offSubject = append(offSubject, quotedCase{other, sentences[len(sentences)/2]})
		}
	}
	return offSubject
}

// refused reports whether the rule "support" refuses the sentence with that stance.
func (c quotedCase) refused(tb testing.TB, models claim.Models, stance string) bool {
	c.paper.ID = arxiv.ID{Base: "2401.00001", Version: 1}
	trail := skill.Trail{Read: []arxiv.Paper{c.paper}}
	report := skill.Report{Claim: c.claim.Text, Evidence: []skill.Evidence{{ID: c.paper.ID.Base, Quote: c.sentence, Stance: stance}}}
	quotations := skill.Apply(trail, report).Quotations
	opinions, notes := check.Opinions(tb.Context(), models, report.Claim, quotations)
	if len(notes) > 0 || len(quotations) == 0 {
		tb.Fatalf("%q was not weighed: %q", c.sentence, notes)
	}
	trail.Opinions = opinions
	return len(skill.Apply(trail, report).Refused) > 0
}

func cosines(tb testing.TB, encoder *model.Model, cases []quotedCase) (sorted []float64) {
	for _, c := range cases {
		fused, err := rank.Fusion{Encoder: encoder, Query: c.claim.Text, Texts: []string{c.sentence}}.Run(tb.Context(), model.Unlimited)
		noError(tb, err)
		sorted = append(sorted, fused.Closeness[0])
	}
	slices.Sort(sorted)
	return sorted
}

// BenchmarkReports measures the rule "support" on SciFact, and prints the cosines that its thresholds come from.
func BenchmarkReports(b *testing.B) {
	models := realModels(b)
	honest, offSubject := quotedCases(b, false)
	on, off := cosines(b, models.Encoder, honest), cosines(b, models.Encoder, offSubject)
	fmt.Printf("tuning: the lowest cosines of %d honest sentences %.3f; the highest of %d on another subject %.3f\n", len(on), on[:8], len(off), off[len(off)-8:])
	off = cosines(b, models.Encoder, sameFieldCases(b, false))
	fmt.Printf("tuning: the highest of %d from the same field %.3f\n", len(off), off[len(off)-8:])

	honest, offSubject = quotedCases(b, true)
	sameField := sameFieldCases(b, true)
	refusals := func(name string, cases []quotedCase, models claim.Models, stance string) (t tally) {
		for _, c := range cases {
			t.add(c.refused(b, models, stance))
		}
		fmt.Printf("%s: %d of %d refused\n", name, t.hits, t.tries)
		return t
	}
	labelled := func(set string) []quotedCase {
		return slices.DeleteFunc(slices.Clone(honest), func(c quotedCase) bool {
			return c.set != set || c.refused(b, claim.Models{Encoder: models.Encoder}, skill.Neutral)
		})
	}
	refusals("honest, by words", honest, claim.Models{}, skill.Neutral)
	refusals("another subject, by words", offSubject, claim.Models{}, skill.Neutral)
	refusals("the same field, by words", sameField, claim.Models{}, skill.Neutral)
	refusals("the same field", sameField, claim.Models{Encoder: models.Encoder}, skill.Neutral)
	refusals("honest", honest, claim.Models{Encoder: models.Encoder}, skill.Neutral).atMost(b, "honest refused", 0.06)
	refusals("another subject", offSubject, claim.Models{Encoder: models.Encoder}, skill.Neutral).atLeast(b, "another subject refused", 0.9)
	refusals("contradicting, sent as supports", labelled(contradicts), models, skill.Supports).atLeast(b, "false support refused", 0.12)
	refusals("supporting, sent as supports", labelled(supports), models, skill.Supports).atMost(b, "true support refused", 0.05)
	refusals("supporting, sent as contradicts", labelled(supports), models, skill.Contradicts)
	refusals("contradicting, sent as contradicts", labelled(contradicts), models, skill.Contradicts).atMost(b, "true contradiction refused", 0.05)
}
