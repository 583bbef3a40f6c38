package agentmode

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
	"github.com/papersift/papersift/internal/verify"
)

func TestVerifyChecksEveryReferenceUnlessToldNotTo(t *testing.T) {
	t.Parallel()
	r := rig.New(t, sample.Papers())
	c := conversation{t, r.Service.Trail("a", "")}
	const draft = "References\n\n[1] J. Smith and L. Wei. Spectral Gating for Provable Abstention. In Advances in Neural Information Processing Systems, 2023."
	c.call("arxiv_verify", fmt.Sprintf(`{"text": %q, "all": false}`, draft), "not checked", "With all: true")
	expect.Equal(t, "requests", len(r.Arxiv.Requests()), 0)
	c.call("arxiv_verify", fmt.Sprintf(`{"text": %q}`, draft), "reference not_found")
}

func TestAReferenceAndItsClaimHaveTheirOwnVerdicts(t *testing.T) {
	t.Parallel()
	c := converse(t, nil)
	const cited = " ([Calibration After Preference Tuning](https://arxiv.org/abs/2403.00012))."
	for claim, want := range map[string]string{
		"Preference tuning lowers calibration error on every benchmark":           "1 claim not judged",
		"Preference tuning raises calibration error from 0.04 to 0.53 on average": "1 claim in doubt",
	} {
		_, value := c.forms("arxiv_verify", fmt.Sprintf(`{"text": %q}`, claim+cited))
		expect.Note(t, []string{value}, "says nothing of what the text claims")
		c.call("arxiv_verify", fmt.Sprintf(`{"text": %q}`, claim+cited), "(line 1): reference verified", "What the text says of it: "+want)
	}
}

func TestVerifyOutOfTimeSaysThatARepeatGoesOn(t *testing.T) {
	t.Parallel()
	r := rig.New(t, sample.Papers())
	r.Arxiv.FailAlways(standin.Stall)
	result, err := r.Service.Trail("a", "").Verify(t.Context(), "arXiv:2403.99999", true, 50*time.Millisecond)
	expect.NoError(t, err)
	p := &page{room: maxListed}
	writeVerification(p, result)
	expect.Note(t, []string{p.text()}, "reference unchecked")
	expect.Note(t, p.warnings, "Repeat the same call")
}

func TestAKnownPublicationIsUsedWithNoRequest(t *testing.T) {
	t.Parallel()
	r := rig.New(t, sample.Papers())
	p := sample.Papers()[0]
	r.Arxiv.Publish(standin.Published{Title: p.Title, Authors: p.Authors, Venue: "NeurIPS", Year: 2024})
	c := conversation{t, r.Service.Trail("a", "")}
	const report = `{"claim": "RLHF hurts calibration", "about": "2403.00012", "verdict": "supported",
		"evidence": [{"id": "2403.00012", "quote": "raises expected calibration error", "stance": "supports"}]}`
	c.call("arxiv_get", `{"id": "2403.00012"}`)
	c.call("arxiv_report", report, "one preprint")
	c.call("arxiv_verify", `{"text": "[Calibration After Preference Tuning](https://arxiv.org/abs/2403.00012)"}`)

	asked := len(r.Arxiv.Requests())
	if text := c.call("arxiv_report", report, "published at", "NeurIPS"); strings.Contains(text, "preprint") {
		t.Errorf("got %s", text)
	}
	c.call("arxiv_get", `{"id": "2403.00012", "bibtex": true}`, "@inproceedings{", "NeurIPS")
	expect.Equal(t, "requests", len(r.Arxiv.Requests()), asked)
}

func TestOnlyTheShortlistToolGivesTheUsersNotes(t *testing.T) {
	t.Parallel()
	r := rig.New(t, sample.Papers())
	r.Arxiv.SetBody("html", "2403.00012", sample.Article(sample.Papers()[0]))
	for id, mark := range map[string]paper.Mark{"2403.00012": paper.Kept, "2311.00007": paper.Dismissed} {
		change := library.Change{Mark: &mark, Note: new("private opinion"), AddTags: []string{"private-tag"}}
		_, err := r.Service.Library.Mark(t.Context(), rig.Fetched(t, r.Service, id).Papers, change)
		expect.NoError(t, err)
	}
	const draft = "[Reward Models Are Overconfident](https://arxiv.org/abs/2403.00012)"
	v, err := r.Service.Trail("", "").Verify(t.Context(), draft, false, time.Minute)
	expect.NoError(t, err)
	decision := verify.DecisionChange{Decision: new(verify.Rejected), Note: &paper.NoteEdit{Text: "private remark"}}
	_, err = r.Service.Verifier.Decide(t.Context(), v.Citations, decision)
	expect.NoError(t, err)

	for _, forProgram := range []bool{false, true} {
		c := conversation{t, r.Service.Trail("a", "")}
		c.trail.Structured = forProgram
		for _, call := range [][2]string{
			{"arxiv_search", `{"query": "calibration"}`},
			{"arxiv_get", `{"ids": ["2403.00012", "2311.00007"]}`},
			{"arxiv_get", `{"ids": ["2403.00012"], "bibtex": true}`},
			{"arxiv_read", `{"id": "2403.00012"}`},
			{"arxiv_verify", fmt.Sprintf(`{"text": %q}`, draft)},
			{"arxiv_verify", `{"text": "It now cites arXiv:2207.00003 instead."}`},
			{"arxiv_shortlist", `{"propose": {"id": "2311.00007", "reason": "Apt"}}`},
		} {
			if text, value := c.forms(call[0], call[1]); strings.Contains(text+value, "private") {
				t.Errorf("%s gives\n%s\n%s", call[0], text, value)
			}
		}
		text, value := c.forms("arxiv_shortlist", `{}`)
		for _, want := range []string{"private opinion", "private-tag"} {
			expect.Note(t, []string{text}, want)
			expect.Note(t, []string{value}, want)
		}
	}
}

func TestAPaperCitedOftenDoesNotCrowdOutAnother(t *testing.T) {
	t.Parallel()
	draft := strings.Repeat("Tuning raises calibration error (arXiv:2403.00012).\n\n", 100) + "Robots use lidar (arXiv:2207.00003)."
	converse(t, nil).call("arxiv_verify", fmt.Sprintf(`{"text": %q}`, draft), "2207.00003 (line 201)", "Not listed: ")
}
