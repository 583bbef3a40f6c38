package ui

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/papersift/papersift/agentmode"
	"github.com/papersift/papersift/internal/check"
	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/skill"
)

const (
	tuningClaim    = "Preference tuning raises expected calibration error"
	tuningSentence = "Preference tuning raises expected calibration error on every benchmark we try, from 0.04 to 0.13 on average, while accuracy barely moves."
)

// agent calls the tools as another process would.
type agent struct {
	t     *testing.T
	trail core.Trail
}

func newAgent(t *testing.T, r *rig.Rig) agent {
	return agent{t, r.Reopen(t).Trail(check.NewTrailName("test"), "test-model")}
}

func (a agent) call(tool string, arguments any) agent {
	a.t.Helper()
	text, err := json.Marshal(arguments)
	if err == nil {
		_, err = agentmode.Call(a.t.Context(), a.trail, tool, text)
	}
	if err != nil {
		a.t.Fatal(err)
	}
	return a
}

func (a agent) check(claim string, evidence ...skill.Evidence) {
	a.t.Helper()
	a.call("arxiv_search", map[string]any{"query": "regret online calibration", "limit": 1}) // a short page would be filled
	a.call("arxiv_search", map[string]string{"query": "rlhf"})
	for _, e := range evidence {
		a.call("arxiv_get", map[string][]string{"ids": {e.ID}})
	}
	a.call("arxiv_report", skill.Report{Claim: claim, Verdict: skill.VerdictOf(evidence), Evidence: evidence, Summary: "The abstracts say so."})
}

// beginOnReview shows an agent's mixed verdict, which has two pieces of evidence.
func beginOnReview(t *testing.T) (*harness, *rig.Rig) {
	h, r := begin(t, sample.Papers())
	newAgent(t, r).check(tuningClaim,
		skill.Evidence{ID: "2403.00012", Quote: "raises expected calibration error", Stance: skill.Supports},
		skill.Evidence{ID: "2105.00009", Quote: "a method with no error", Stance: skill.Contradicts})
	return h.waitFor("Checks 1").openTab("Checks"), r
}

func storedCheck(t *testing.T, r *rig.Rig, id string) check.Check {
	t.Helper()
	c, err := r.Service.Checks.Get(t.Context(), id)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestAgentsCheckShowsItsEvidence(t *testing.T) {
	t.Parallel()
	h, _ := beginOnReview(t)
	h.resize(140, 40).shows("1 to review", "test-model: mixed", "you: not reviewed", "Evidence 1 of 2  supports", "“rlhf”: 1 hit", "(approximate)", "Abstract of 2403.00012v2")
	h.press("]").shows("Evidence 2 of 2  contradicts", "withdrawn", "We claim a method with no error.").press("[").shows("Evidence 1 of 2")
}

func TestHumanVerdictStandsBesideTheAgents(t *testing.T) {
	t.Parallel()
	h, r := beginOnReview(t)
	verdicts := func(agent, human string) {
		t.Helper()
		if c := storedCheck(t, r, "1"); c.Verdict != agent || c.HumanVerdict != human {
			t.Fatalf("the agent's is %q and the human's %q", c.Verdict, c.HumanVerdict)
		}
	}
	h.press("v esc")
	verdicts(skill.Mixed, "")
	h.press("v 1").shows("test-model: mixed", "0 to review").selects("mixed, you: supported").lacks("Checks 1")
	verdicts(skill.Mixed, skill.Supported)
	h.press("u").shows("Checks 1", "you: not reviewed")
	verdicts(skill.Mixed, "")
}

func TestEvidenceDecisionsAndUndo(t *testing.T) {
	t.Parallel()
	h, r := beginOnReview(t)
	decisions := func(first, second string) {
		t.Helper()
		if e := storedCheck(t, r, "1").Evidence; e[0].Decision != first || e[1].Decision != second {
			t.Fatalf("the decisions are %q and %q", e[0].Decision, e[1].Decision)
		}
	}
	h.press("a").shows("Evidence 2 of 2", "1 of 2 decided").press("r").shows("2 of 2 decided, no verdict")
	decisions(verify.Confirmed, verify.Rejected)
	h.press("-")
	decisions(verify.Confirmed, "")
	h.press("u u")
	decisions(verify.Confirmed, "")
	h.press("u").shows("Evidence 1 of 2", "not reviewed")
	decisions("", "")
}

func TestCheckReportHasTheNote(t *testing.T) {
	t.Chdir(t.TempDir())
	h, _ := beginOnReview(t)
	h.press("n").paste("Only one benchmark").press("enter e enter").idle()
	if text, err := os.ReadFile("check-1.md"); err != nil || !strings.Contains(string(text), "Only one benchmark") || !strings.Contains(string(text), tuningClaim) {
		t.Errorf("%v:\n%s", err, text)
	}
}

func TestArrivingCheckLeavesTheCursor(t *testing.T) {
	t.Parallel()
	h, r := beginOnReview(t)
	arrive := func(claim string) {
		newAgent(t, r).check(claim, skill.Evidence{ID: "2311.00007", Quote: "find their margins too wide", Stance: skill.Supports})
	}
	arrive("Online RLHF margins are wide")
	h.waitFor("Checks 2").showsInOrder("Online RLHF margins are wide", tuningClaim).selects(tuningClaim)
	h.press("tab shift+tab").selects("Online RLHF margins are wide").press("j a")
	arrive("Online RLHF margins are very wide")
	h.waitFor("Checks 3").press("tab shift+tab").selects(tuningClaim).shows("Evidence 2 of 2")
}

func TestProposalAppearsOnTheShortlist(t *testing.T) {
	t.Parallel()
	h, r := begin(t, sample.Papers())
	newAgent(t, r).call("arxiv_shortlist", map[string]any{"propose": []check.Proposal{{ID: "2207.00003", Reason: "Covers lidar"}}})
	h.waitFor("Shortlist 1").openTab("Shortlist").shows(sensor, "Covers lidar")
}

func beginOnAudit(t *testing.T) (*harness, *rig.Rig) {
	h, r := begin(t, sample.Papers())
	if _, err := newAgent(t, r).trail.Audit(t.Context(), "See [Kettles Boil Faster](https://arxiv.org/abs/2403.09999)."); err != nil {
		t.Fatal(err)
	}
	return h.waitFor("Checks 1").openTab("Checks"), r
}

func TestAuditedAnswerTakesItsOwnVerdicts(t *testing.T) {
	t.Parallel()
	h, r := beginOnAudit(t)
	h.selects("Answer: See Kettles Boil Faster").shows("unsound", "2403.09999").press("v").lacks("mixed").press("1")
	if c := storedCheck(t, r, "1"); c.Verdict != check.AuditUnsound || c.HumanVerdict != check.AuditSound {
		t.Errorf("the audit's verdict is %q and the human's %q", c.Verdict, c.HumanVerdict)
	}
}

func TestGoldenChecks(t *testing.T) {
	t.Parallel()
	for name, reach := range map[string]func(*testing.T) *harness{
		"empty":   func(t *testing.T) *harness { h, _ := begin(t, sample.Papers()); return h.openTab("Checks") },
		"review":  func(t *testing.T) *harness { h, _ := beginOnReview(t); return h.press("a [") },
		"audit":   func(t *testing.T) *harness { h, _ := beginOnAudit(t); return h },
		"by-hand": func(t *testing.T) *harness { h, _ := beginByHand(t); return h.press("a") },
		"resumed": func(t *testing.T) *harness { h, _ := beginByHand(t); return h.press("a esc esc enter") },
	} {
		t.Run(name, func(t *testing.T) { goldenFrames(t, reach(t)) })
	}
}

func TestSuggestedVerdictLeavesOutRejectedEvidence(t *testing.T) {
	t.Parallel()
	h, r := beginOnReview(t)
	h.press("a r v enter")
	if c := storedCheck(t, r, "1"); c.HumanVerdict != skill.Supported {
		t.Errorf("the verdict is %q", c.HumanVerdict)
	}
}

func TestAStaleEditorKeepsBothNotesOnACheck(t *testing.T) {
	t.Parallel()
	h, r := beginOnReview(t)
	h.press("n").paste("Mine")
	if _, err := r.Reopen(t).Checks.Assess(t.Context(), "1", check.Assessment{Note: &paper.NoteEdit{Text: "Theirs"}}); err != nil {
		t.Fatal(err)
	}
	h.press("enter").shows("both texts are kept")
	if note := storedCheck(t, r, "1").Note; note != "Mine\n\nTheirs" {
		t.Errorf("the note is %q", note)
	}
}
