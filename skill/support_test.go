package skill_test

import (
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/sample"
	"github.com/papersift/papersift/skill"
)

func TestAQuotationMustBeOnTheClaimsSubject(t *testing.T) {
	t.Parallel()
	p := sample.Papers()[0]
	const finding = "raises expected calibration error"
	for _, c := range [][3]string{
		{"RLHF hurts calibration", finding, ""},
		{"Preference tuning makes models miscalibrated", finding, ""},
		{"Reinforcement learning from human feedback was tried", "We test whether RLHF spoils this", ""},
		{"Temperature scaling fixes it", "A single temperature fitted on held-out questions", ""},
		{"Lidar is aligned with cameras", finding, "support"},
		{"Dropout raises the accuracy of speech recognition in noisy rooms", finding, "support"},
		{"RLHF hurts calibration", "We release the intermediate checkpoints", "support"},
		{"RLHF hurts calibration", "RLHF spoils this on fourteen models", "quote"},
	} {
		rule, _, _ := strings.Cut(refusal(p, c[0], c[1]), ":")
		expect.Equal(t, c[0]+" / "+c[1], rule, c[2])
	}
}

func TestAClippedQuotationIsMendedByTheSentenceOffered(t *testing.T) {
	t.Parallel()
	const sentence = "Larger models do not generate higher accuracy than smaller models."
	p := sample.Paper("2401.00001", "Size", "We compare sizes. "+sentence)
	const claim = "Larger models are more accurate than smaller ones"
	why := refusal(p, claim, "generate higher accuracy than smaller models")
	expect.Note(t, []string{why}, `negation ("not")`)
	expect.Note(t, []string{why}, `"`+sentence+`"`)
	expect.Equal(t, "the whole sentence", refusal(p, claim, sentence), "")
}

func TestAClaimInAnotherScriptIsNotCompared(t *testing.T) {
	t.Parallel()
	r := skill.Apply(skill.Trail{Read: sample.Papers()},
		skill.Report{Claim: "偏好微调损害校准", About: pro.ID, Verdict: skill.Supported, Evidence: []skill.Evidence{pro}})
	expect.Note(t, r.Caveats, "their subjects were not compared")
}
