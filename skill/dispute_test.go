package skill_test

import (
	"testing"

	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/sample"
	"github.com/papersift/papersift/skill"
)

// thinking returns a trail on which the models have that opinion of every quotation of the report.
func thinking(o skill.Opinion, r skill.Report) skill.Trail {
	trail := skill.Trail{Read: sample.Papers(), Searches: thorough, Opinions: map[string]skill.Opinion{}}
	for _, q := range skill.Apply(trail, r).Quotations {
		trail.Opinions[q.Sentence] = o
	}
	return trail
}

func TestOpinionsAndInsisting(t *testing.T) {
	t.Parallel()
	const onSubject, offSubject = "RLHF hurts calibration", "Lidar is aligned with cameras"
	for name, c := range map[string]struct {
		claim, stance string
		opinion       skill.Opinion
		want          string
	}{
		"opposed":                  {onSubject, skill.Supports, skill.Opinion{Stance: skill.Contradicts}, "saying the opposite"},
		"supported":                {onSubject, skill.Contradicts, skill.Opinion{Stance: skill.Supports}, "saying the same"},
		"supported but for number": {"RLHF raises calibration error to 0.77", skill.Contradicts, skill.Opinion{Stance: skill.Supports}, ""},
		"agreed":                   {onSubject, skill.Contradicts, skill.Opinion{Stance: skill.Contradicts}, ""},
		"no entailment":            {onSubject, skill.Supports, skill.Opinion{}, ""},
		"neutral":                  {onSubject, skill.Neutral, skill.Opinion{Stance: skill.Contradicts}, ""},
		"other words":              {offSubject, skill.Supports, skill.Opinion{}, "another subject"},
		"other words, but close":   {offSubject, skill.Supports, skill.Opinion{Close: true}, ""},
		"same words, but far":      {onSubject, skill.Neutral, skill.Opinion{Far: true}, "another subject"},
	} {
		t.Run(name, func(t *testing.T) {
			r := skill.Report{Claim: c.claim, About: pro.ID, Evidence: []skill.Evidence{{ID: pro.ID, Quote: pro.Quote, Stance: c.stance}}}
			r.Verdict = skill.VerdictOf(r.Evidence)
			trail := thinking(c.opinion, r)
			first := skill.Apply(trail, r)
			if c.want == "" {
				expect.Equal(t, "broken", rulesBroken(first)+first.Quotations[0].Objection, "")
				return
			}
			expect.Equal(t, "broken", rulesBroken(first), "support")
			expect.Note(t, []string{first.Problems[0].Message}, "the same claim and quotation again")

			trail.Refused = first.Refused
			again := skill.Apply(trail, r)
			expect.Equal(t, "insisted on", rulesBroken(again), "")
			expect.Note(t, []string{again.Quotations[0].Objection}, c.want)
			expect.Note(t, again.Caveats, "is disputed")

			r.Claim += " badly"
			expect.Equal(t, "another claim", rulesBroken(skill.Apply(trail, r)), "support")
		})
	}
}

func TestNeutralEvidenceLeavesTheVerdict(t *testing.T) {
	t.Parallel()
	aside := skill.Evidence{ID: con.ID, Quote: con.Quote, Stance: skill.Neutral}
	trail := skill.Trail{Read: sample.Papers(), Searches: thorough}
	expect.Note(t, skill.Apply(trail, report(skill.Supported, pro, aside)).Caveats, "rests on one preprint, "+pro.ID)
	expect.Note(t, skill.Apply(trail, report(skill.NoEvidence, aside)).Caveats, "Finding nothing proves nothing")
	expect.Equal(t, "alone", rulesBroken(skill.Apply(trail, report(skill.Supported, aside))), "stance")
}

func TestWhatAModelOfEnglishCanRead(t *testing.T) {
	t.Parallel()
	prose := skill.Quotation{Sentence: "Preference tuning raises expected calibration error."}
	for claim, want := range map[string]bool{
		"RLHF hurts calibration":                              true,
		`LoRA with $\alpha = 16$ matches full fine-tuning`:    true,
		"RLHF verschlechtert die Kalibrierung von Modellen":   false,
		"Le dropout réduit la performance des modèles":        false,
		"El ajuste por preferencias no mejora la calibración": false,
		"RLHF 损害 calibration":                                 false,
		"Настройка на предпочтениях ухудшает калибровку моделей": false,
	} {
		expect.Equal(t, claim, prose.IsEnglishProse(claim), want)
	}
	row := skill.Quotation{Sentence: "| with preference tuning | 0.13 |"}
	expect.Equal(t, row.Sentence, row.IsEnglishProse("RLHF hurts calibration"), false)
}
