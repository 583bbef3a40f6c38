package agentmode

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/check"
	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/model"
	"github.com/papersift/papersift/internal/report"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/internal/verify/cite"
	"github.com/papersift/papersift/skill"
)

// contrary is a cache by which every sentence is close to every claim, and contradicts it. Both models read the one output so.
type contrary struct{}

func (contrary) Outputs(_ context.Context, _ string, keys []model.Key) (map[model.Key][]float32, error) {
	outputs := map[model.Key][]float32{}
	for _, key := range keys {
		outputs[key] = []float32{0.9998, 0.0001, 0.0001}
	}
	return outputs, nil
}

func (contrary) SaveOutputs(context.Context, string, map[model.Key][]float32) error { return nil }

const reversal = "Preference tuning lowers expected calibration error"

func withContraryJudge(t *testing.T) *rig.Rig {
	r := rig.New(t, sample.Papers())
	r.Outputs = contrary{}
	return r.InstallModels(t)
}

func reportOn(claim, verdict, stance string) string {
	return fmt.Sprintf(`{"claim": %q, "about": "2403.00012", "verdict": %q,
		"evidence": [{"id": "2403.00012", "quote": "raises expected calibration error", "stance": %q}]}`, claim, verdict, stance)
}

func TestAnAgentThatInsistsIsDisputed(t *testing.T) {
	t.Parallel()
	for _, stateless := range []bool{false, true} {
		r := withContraryJudge(t)
		r.Service = r.Reopen(t, func(c *config.Config) { c.Stateless = stateless })
		c, insisted := conversation{t, r.Service.Trail("a", "")}, reportOn(reversal, "supported", "supports")
		c.call("arxiv_get", `{"id": "2403.00012"}`)
		c.call("arxiv_report", insisted, "- support:", `"stance": "contradicts"`, `The sentence is: "Preference tuning raises`)

		other := conversation{t, r.Service.Trail("b", "")}
		other.call("arxiv_get", `{"id": "2403.00012"}`)
		other.call("arxiv_report", insisted, "Not accepted")

		if !stateless {
			c = conversation{t, r.Reopen(t).Trail("a", "")}
		}
		c.call("arxiv_report", insisted, "check 1, and marked as disputed", "supports (disputed): ")
		c.call("arxiv_report", reportOn(reversal, "contradicted", "contradicts"), "check 2. ")
		c.call("arxiv_report", reportOn(reversal, "no_evidence", "neutral"), "check 3. ")
		c.call("arxiv_report", reportOn("偏好微调损害校准", "supported", "supports"), "check 4. ")

		checks, err := r.Service.Checks.List(t.Context(), 2)
		expect.NoError(t, err)
		expect.Equal(t, "the first two", fmt.Sprintln(checks[0].ID, checks[0].Disputed, checks[1].ID, checks[1].Disputed), "1 true 4 false\n")
		for _, part := range []string{"insisted on evidence 1", "saying the opposite"} {
			expect.Note(t, []string{string(report.Check(checks[0], false))}, part)
		}
		_, err = r.Service.Checks.Assess(t.Context(), "1", check.Assessment{Verdict: new(skill.Contradicted)})
		expect.NoError(t, err)
		checks, err = r.Service.Checks.List(t.Context(), -1)
		expect.NoError(t, err)
		expect.Equal(t, "the last, once reviewed", checks[3].ID, "1")
	}
}

func TestTheJudgeDoesNotRefuseAPerson(t *testing.T) {
	t.Parallel()
	checks, p := withContraryJudge(t).Service.Checks, sample.Papers()[0]
	c, err := checks.Start(t.Context(), reversal, p.ID.Base)
	expect.NoError(t, err)
	expect.NoError(t, checks.Trail(c.Session, "").Read(t.Context(), p))
	_, err = checks.Quote(t.Context(), c.ID, skill.Passage{Paper: p}, "raises expected calibration error", skill.Supports)
	expect.NoError(t, err)
	result, err := checks.Finish(t.Context(), c.ID, skill.Supported)
	expect.NoError(t, err)
	expect.Equal(t, "accepted, and disputed", fmt.Sprint(result.Accepted, result.Disputed), "true false")
}

func TestAReportGoesOnWithDamagedModels(t *testing.T) {
	t.Parallel()
	r := rig.New(t, sample.Papers()).InstallModels(t)
	for _, m := range []*model.Model{r.Service.Encoder, r.Service.Judge} {
		expect.NoError(t, os.WriteFile(filepath.Join(m.Dir, model.WeightsFile), []byte("damaged"), 0o600))
	}
	c := conversation{t, r.Service.Trail("a", "")}
	c.call("arxiv_get", `{"id": "2403.00012"}`)
	c.call("arxiv_report", reportOn(reversal, "supported", "supports"), "Accepted as check 1. ", "Not every quotation's stance was checked")
}

func TestVerifyAndTheAuditTellOfAnOpposedClaim(t *testing.T) {
	t.Parallel()
	r := withContraryJudge(t)
	c, answer := conversation{t, r.Service.Trail("a", "")}, reversal+" (arXiv:2403.00012)."
	c.call("arxiv_get", `{"id": "2403.00012"}`)
	arguments := fmt.Sprintf(`{"text": %q}`, answer)
	c.call("arxiv_verify", arguments, "the text says: "+reversal, "seems to say the opposite: Preference tuning raises", "most false claims get no warning")
	_, value := c.forms("arxiv_verify", arguments)
	expect.Note(t, []string{value}, `"stance":"opposed"`)

	audit, err := r.Service.Trail("a", "").Audit(t.Context(), answer)
	expect.NoError(t, err)
	text, err := steeringText(audit)
	if err != nil || !strings.HasPrefix(text, "papersift has a doubt") || strings.Contains(text, "not sound") {
		t.Errorf("steered with %s, %v", text, err)
	}
	stored, err := r.Service.Checks.Get(t.Context(), "1")
	expect.NoError(t, err)
	expect.Equal(t, "verdict", stored.Verdict, check.AuditDoubted)
	expect.Note(t, []string{string(report.Check(stored, false))}, "Preference tuning raises")
}

func TestAReviewersDoubtHasItsNameAndItsQuotation(t *testing.T) {
	t.Parallel()
	r := withContraryJudge(t)
	c, answer := conversation{t, r.Service.Trail("a", "")}, reversal+" (arXiv:2403.00012)."
	c.call("arxiv_get", `{"id": "2403.00012"}`)
	v, err := r.Service.Verifier.Verify(t.Context(), []cite.Document{cite.Read("text", answer)})
	expect.NoError(t, err)
	question := v.ReviewQuestions(func(verify.Citation, verify.Claim) bool { return true })[0]
	review := verify.Review{Model: "big", AnsweredBy: "small", Verdict: verify.Opposed, Quotation: "Its own choice."}
	expect.NoError(t, r.Service.Verifier.AddReview(t.Context(), &v, question, review))

	const want = "to the reviewer big (small), the paper seems to say the opposite: Its own choice."
	c.call("arxiv_verify", fmt.Sprintf(`{"text": %q}`, answer), want)
	audit, err := r.Service.Trail("a", "").Audit(t.Context(), answer)
	expect.NoError(t, err)
	if text, err := steeringText(audit); err != nil || !strings.Contains(text, want) || strings.Contains(text, "judge") {
		t.Errorf("steered with %s, %v", text, err)
	}
}
