package skill_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/sample"
	"github.com/papersift/papersift/skill"
)

func about(id string, evidence ...skill.Evidence) skill.Report {
	claim := "It uses eight accelerators"
	if len(evidence) > 0 {
		claim = "Its calibration error has wide margins"
	}
	return skill.Report{Claim: claim, About: id, Verdict: skill.VerdictOf(evidence), Evidence: evidence}
}

func TestAClaimAboutOnePaper(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		report       skill.Report
		broken, mend string
	}{
		"supported":       {about(pro.ID, pro), "", ""},
		"by its address":  {about("https://arxiv.org/abs/2403.00012v2", pro), "", ""},
		"not said":        {about(pro.ID), "", ""},
		"not read":        {about("2401.00001"), "unread", `arxiv_get {"ids": ["2401.00001"]}`},
		"another version": {about("2403.00012v1"), "unread", "2403.00012v1"},
		"another paper":   {about(pro.ID, pro, con), "about", `without "about"`},
		"no id":           {about("the tuning paper", pro), "about", "one arXiv id"},
		"blank":           {about(" ", pro), "queries", "arxiv_search"},
	} {
		r := skill.Apply(skill.Trail{Read: sample.Papers()}, c.report)
		if rulesBroken(r) != c.broken || c.broken != "" && !strings.Contains(r.Problems[0].Message, c.mend) {
			t.Errorf("%s: got %+v, want %q with %q", name, r.Problems, c.broken, c.mend)
		}
	}
}

func TestWhatWasReadIsRecorded(t *testing.T) {
	t.Parallel()
	papers := sample.Papers()
	passages := []skill.Passage{
		{Paper: papers[0], Section: "2 Method", Text: "We tune. It takes four accelerators."},
		{Paper: papers[0], Section: "2 Method", Text: "We stop."},
		{Paper: papers[1], Section: "9 Elsewhere", Text: "It uses eight accelerators."},
	}
	const closest = "It takes four accelerators."
	for _, c := range []struct {
		trail           skill.Trail
		caveat, closest string
	}{
		{skill.Trail{Read: papers, Searches: thorough}, "Only the abstract of 2403.00012v2 was read", ""},
		{skill.Trail{Read: papers, Passages: passages}, "Read: the abstract, and passages of “2 Method”.", closest},
		{skill.Trail{Passages: passages}, "Read: passages of “2 Method”.", closest},
	} {
		r := skill.Apply(c.trail, about(pro.ID))
		if !slices.EqualFunc(r.Caveats, []string{c.caveat}, strings.Contains) || len(r.Searches) > 0 {
			t.Fatalf("got %+v, want only %q", r, c.caveat)
		}
		expect.Equal(t, "closest", strings.Join(r.Reading.Closest, " "), c.closest)
	}
}
