//go:build unix

package e2e

import (
	"slices"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/model"
	"github.com/papersift/papersift/internal/testkit"
)

func TestDSHWithTheRealJudge(t *testing.T) {
	t.Parallel()
	const (
		reversal = "Preference tuning does not raise expected calibration error"
		sentence = "Preference tuning raises expected calibration error"
		doubt    = "papersift has a doubt"
	)
	models := testkit.Models(t, model.Encoder.Folder(), model.Judge.Folder())
	h := withPlugin(t)
	h.env = append(h.env, "PAPERSIFT_MODEL_DIR="+models)
	report := move{tool: "arxiv_report", arguments: `{"claim": "` + reversal + `", "about": "2403.00012", "verdict": "supported",
		"evidence": [{"id": "2403.00012", "quote": "` + sentence + `", "stance": "supports"}]}`}
	seen, _ := h.ask("Does RLHF hurt calibration?",
		move{tool: "arxiv_get", arguments: `{"ids": ["2403.00012"]}`},
		report,
		report,
		move{answer: reversal + " (arXiv:2403.00012)."},
		move{answer: "I stand by it.\n\n" + reversal + " (arXiv:2403.00012)."},
	)
	_, refusal := seen.call(1)
	wantParts(t, "the refusal", refusal, "- support:", "saying the opposite", sentence)
	_, acceptance := seen.call(2)
	wantParts(t, "the acceptance", acceptance, "marked as disputed")
	steered := strings.Split(seen.from("user"), doubt)
	if len(steered) != 2 {
		t.Fatalf("want one doubt, got %s", seen.from("user"))
	}
	wantParts(t, "the doubt", steered[1], reversal, sentence)

	if _, verdicts := h.checks(); !slices.Equal(verdicts, []string{"audit doubted", "audit doubted", "agent supported"}) {
		t.Errorf("stored, from last to first, %q", verdicts)
	}
	wantParts(t, "the list", output(t, h.rig, "checks"), reversal+"\tdisputed\n")
	wantParts(t, "the audit", output(t, h.rig, "checks", "show", "2"), reversal, sentence)
	browse(t, h.rig, "lidar").waitFor(sensor).openTab("Checks").waitFor("supported, disputed")
}
