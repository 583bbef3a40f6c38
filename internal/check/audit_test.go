package check_test

import (
	"testing"

	"github.com/papersift/papersift/internal/check"
	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
)

// audited returns the stored verdict on an answer, and the status of each fault.
func (c conversation) audited(answer string) string {
	faults := succeeded(c.Audit(c.t.Context(), answer))(c.t).Faults
	got := "not stored"
	if checks := succeeded(c.Service.Checks.List(c.t.Context(), 1))(c.t); len(checks) > 0 && checks[0].Summary == answer {
		got = checks[0].Verdict
	}
	for _, fault := range faults {
		got += " " + string(fault.Status)
	}
	return got
}

func TestAuditWithoutReferencesCostsNothing(t *testing.T) {
	t.Parallel()
	r := rig.New(t, sample.Papers())
	for _, answer := range []string{"", "It costs 1234.5678 euros.", "1. Open the file.\n2. Run it on the 2023 data, as Smith said."} {
		expect.Equal(t, answer, converse(t, r, "a").audited(answer), "not stored")
	}
	expect.Equal(t, "requests", len(r.Arxiv.Requests()), 0)
}

func TestAuditChecksAReferenceWithNoID(t *testing.T) {
	t.Parallel()
	r := rig.New(t, sample.Papers())
	const invented = "References\n\n[1] J. Smith and L. Wei. Spectral Gating for Provable Abstention. In Advances in Neural Information Processing Systems, 2023."
	r.Arxiv.FailAlways(standin.BadGateway)
	expect.Equal(t, "in an outage", converse(t, r, "a").audited(invented), "unchecked")

	r = rig.New(t, sample.Papers())
	expect.Equal(t, "invented", converse(t, r, "a").audited(invented), "unsound not_found")
	expect.Equal(t, "real", converse(t, r, "a").audited("References\n\n[1] D. Akinmoro. Reward Models Are Overconfident. arXiv preprint, 2023."), "sound")

	r.Service = r.Reopen(t, func(c *config.Config) { c.VerifyAll = false })
	expect.Equal(t, "kept to arXiv", converse(t, r, "a").audited(invented+" "), "not stored")
}

func TestAudit(t *testing.T) {
	t.Parallel()
	r := rig.New(t, sample.Papers())
	for answer, want := range map[string]string{
		"RLHF hurts calibration (arXiv:2403.00012).":                                "sound",
		"Robots align cameras with lidar (arXiv:2207.00003).":                       "sound",
		"Reward margins are too wide (arXiv:2311.00007).":                           "unsound exists",
		"See arXiv:2403.99999.":                                                     "unsound not_found",
		"There is no such paper as arXiv:2403.99999.":                               "unsound not_found",
		"See arXiv:2413.00001.":                                                     "unsound invalid",
		"[Boiling Water With Very Small Kettles](https://arxiv.org/abs/2403.00012)": "unsound mismatch",
	} {
		c := converse(t, r, answer).read("2403.00012")
		c.Saw(t.Context(), "What about https://arxiv.org/pdf/2207.00003v1?")
		expect.Equal(t, answer, c.audited(answer), want)
	}
}

func TestAnswerMayCallAMissingIDMissing(t *testing.T) {
	t.Parallel()
	r := rig.New(t, sample.Papers())
	c := converse(t, r, "a").read("2403.00012", "2403.99999v1", "arXiv:2413.00001")
	for answer, want := range map[string]string{
		"arXiv:2403.99999 does not exist.":                               "sound",
		"I couldn’t find arXiv:2403.99999v1.":                            "sound",
		"arXiv has no paper 2403.99999.":                                 "sound",
		"arXiv:2403.99999 is missing from arXiv.":                        "sound",
		"arXiv:2403.99999 could not be verified.":                        "sound",
		"arXiv:2413.00001 is not a valid id.":                            "sound",
		"arXiv:2403.99999 不存在。":                                          "sound",
		"Models cannot tell when they are wrong (arXiv:2403.99999).":     "unsound not_found",
		"Dropout doesn't help with missing labels (arXiv:2403.99999).":   "unsound not_found",
		"arXiv:2403.99999 detects incorrect answers to unknown queries.": "unsound not_found",
	} {
		expect.Equal(t, answer, c.audited(answer), want)
	}

	expect.Equal(t, "invented", c.audited("See arXiv:2402.88888."), "unsound not_found")
	expect.Equal(t, "owned up to", c.audited("I removed arXiv:2402.88888, which was invented."), "sound")

	_, err := c.Shortlist(t.Context(), check.ShortlistArgs{Propose: []check.Proposal{{ID: "2401.77777", Reason: "apt"}}})
	expect.Failure(t, err, "ARXIV_NOT_FOUND", fault.Wrong, "2401.77777")
	expect.Equal(t, "missing when proposed", c.audited("arXiv:2401.77777 does not exist."), "sound")
}

func TestAnswerStandsInAnOutage(t *testing.T) {
	t.Parallel()
	r := rig.New(t, sample.Papers())
	r.Arxiv.FailAlways(standin.LoginPage)
	expect.Equal(t, "audit", converse(t, r, "a").audited("See arXiv:2403.99999 and arXiv:2403.00012."), "unchecked")
}
