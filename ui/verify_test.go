package ui

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
)

// citingAnswer has a sound citation, a wrong id, an absent id and a withdrawn paper.
const citingAnswer = `- [Calibration After Preference Tuning](https://arxiv.org/abs/2403.00012)
- Akinmoro, D. (2023). Reward Models Are Overconfident. arXiv:2207.00003.
- arXiv:2403.09999
- [Perfect Calibration for Free](https://arxiv.org/abs/2105.00009)
`

func (h *harness) verify(text string) *harness {
	h.tb.Helper()
	return h.openTab("Verify").paste(text).idle()
}

func beginOnCitations(t *testing.T) (*harness, *rig.Rig) {
	h, r := begin(t, sample.Papers())
	return h.verify(citingAnswer), r
}

func TestVerifyPutsProblemsFirst(t *testing.T) {
	t.Parallel()
	h, _ := beginOnCitations(t)
	h.shows("2 wrong", "2 verified", "Cited", "On arXiv", sensor).showsInOrder(reward, "2403.09999", perfect, tuning).selects(reward)
}

func TestVerifyMarksTheWordsThatDiffer(t *testing.T) {
	t.Parallel()
	h, _ := begin(t, sample.Papers())
	h.verify("Taishen, R. (2022). A Survey of Camera Calibration. arXiv:2207.00003.")
	for word, want := range map[string]bool{
		colours.Bad.Underline(true).Render("Camera"):             true,
		colours.Good.Bold(true).Underline(true).Render("Sensor"): true,
		colours.Bad.Underline(true).Render("Survey"):             false,
		colours.Good.Bold(true).Underline(true).Render("Survey"): false,
	} {
		expect.Equal(t, fmt.Sprintf("%q is on the screen", word), strings.Contains(h.styled, word), want)
	}
}

func TestVerifyDecisionsComeBackAndGoIntoTheReport(t *testing.T) {
	t.Chdir(t.TempDir())
	h, r := beginOnCitations(t)
	h.press("n").paste("Wrong id").press("enter r").selects("2403.09999").press("a").selects(perfect)

	h = launch(t, r.Reopen(t), Options{}).resize(140, 40).verify("A new opening line.\n\n" + citingAnswer)
	h.showsInOrder("you rejected", "you confirmed").shows("Wrong id").press("e enter").idle()
	report, err := os.ReadFile("citation-report.md")
	for _, part := range []string{"1 confirmed, 1 rejected, 2 undecided", "**Your decision:** rejected", "**Your note:** Wrong id", sensor} {
		if !strings.Contains(string(report), part) {
			t.Errorf("the report lacks %q: %v\n%s", part, err, report)
		}
	}
}

func TestVerifyUndoAndClear(t *testing.T) {
	t.Parallel()
	h, r := beginOnCitations(t)
	h.press("r a u").selects("2403.09999").lacks("you confirmed").shows("you rejected")
	h.press("g -").lacks("you rejected").press("u").shows("you rejected").press("u").selects(reward)
	launch(t, r.Reopen(t), Options{}).verify(citingAnswer).lacks("you rejected", "you confirmed")
}

func TestVerifyAsksAgainAboutAClaimThatIsNewlyFlagged(t *testing.T) {
	t.Parallel()
	h, r := begin(t, []arxiv.Paper{sample.Paper("2402.00001", "Folding the Cache", "FoldKV uses 2.6x less peak memory.", "Ana Cruz")})
	saying := func(figure string) string {
		return "FoldKV uses " + figure + " less peak memory [@fold].\n\n```bibtex\n@misc{fold, eprint = {2402.00001}}\n```\n"
	}
	reopened := func(figure string) *harness {
		return launch(t, r.Reopen(t), Options{}).resize(140, 40).verify(saying(figure))
	}
	h.resize(140, 40).verify(saying("2.6x")).press("a").shows("you confirmed")

	h = reopened("26x").shows("The text says 26x").lacks("you confirmed")
	h.press("n").paste("Look again").press("enter").shows("Look again").lacks("you confirmed")
	h.press("a").shows("you confirmed").press("u").lacks("you confirmed").press("a").shows("you confirmed")
	reopened("26x").shows("you confirmed", "Look again")
}

func TestVerifyActsOnThePaperThatWasMeant(t *testing.T) {
	t.Parallel()
	h, _ := beginOnCitations(t)
	h.press("o").idle().press("s g j o").idle().shows("no record of 2403.09999")
	if want := []string{"https://arxiv.org/abs/2311.00007v1"}; !slices.Equal(h.desktop.opened, want) {
		t.Errorf("opened %q, want %q", h.desktop.opened, want)
	}
	h.openTab("Shortlist").idle().shows(reward).lacks(sensor)
}

func TestVerifyReadsAFileAfreshOnRetry(t *testing.T) {
	t.Chdir(t.TempDir())
	h, _ := begin(t, sample.Papers())
	h.openTab("Verify").press("i").paste("answer.md").press("enter").idle().shows("could not be verified", "answer.md")
	if err := os.WriteFile("answer.md", []byte(citingAnswer), 0o600); err != nil {
		t.Fatal(err)
	}
	h.press("ctrl+r").idle().shows("answer.md", "line 2", "2 wrong")
	h.verify("No ids here.").shows("No reference was found").verify("./answer.md").shows("2 wrong")
}

func TestVerifyCanBeStopped(t *testing.T) {
	t.Parallel()
	h, r := begin(t, sample.Papers())
	r.Arxiv.Fail(standin.Stall)
	h.openTab("Verify").paste(citingAnswer).until("the request", func() bool { return len(r.Arxiv.Requests()) > 0 })
	h.shows("Checking against arXiv").press("esc").idle().shows("Stopped.").press("ctrl+r").idle().shows("2 wrong")
}

func TestGoldenVerify(t *testing.T) {
	t.Parallel()
	for name, reach := range map[string]func(*harness, *rig.Rig){
		"empty":    func(h *harness, _ *rig.Rig) { h.openTab("Verify") },
		"mismatch": func(h *harness, _ *rig.Rig) { h.verify(citingAnswer) },
		"decided":  func(h *harness, _ *rig.Rig) { h.verify(citingAnswer).press("r a") },
		"outage": func(h *harness, r *rig.Rig) {
			r.Arxiv.FailAlways(standin.BadGateway)
			h.verify(citingAnswer)
		},
	} {
		t.Run(name, func(t *testing.T) {
			h, r := begin(t, sample.Papers())
			reach(h, r)
			goldenFrames(t, h)
		})
	}
}

func TestANumberedReferenceShowsWhatItIsCitedFor(t *testing.T) {
	t.Parallel()
	h, _ := begin(t, sample.Papers())
	h.resize(160, 40).verify("Tea is hot. Reward models have wide margins [1].\n\n[1] https://arxiv.org/abs/2311.00007\n")
	h.showsInOrder("reference exists", "Claim: not judged · line 1", "Reward models have wide margins.", "Closest in the abstract", "find their margins too wide")
	h.press("c enter").shows("Reward models have wide margins.")
}

func TestADecisionLapsesWhenTheCitingSentenceChanges(t *testing.T) {
	t.Parallel()
	const entry = " [1].\n\n[1] arXiv:2311.00007\n"
	h, _ := begin(t, sample.Papers())
	h.verify("Reward models have wide margins" + entry).press("a")
	h.verify("Reward models cure malaria" + entry).lacks("you confirmed")
	h.verify("Tea is hot. Reward models have wide margins" + entry).shows("you confirmed")
}

func TestAPaperIsOneRowWithItsClaims(t *testing.T) {
	t.Parallel()
	h, _ := begin(t, sample.Papers())
	const text = "Reward models have wide margins (arXiv:2311.00007).\n\nReward models cure malaria in mice (arXiv:2311.00007).\n"
	h.resize(160, 40).verify(text).shows("1 of 1", "2 claims").showsInOrder("Claim 1 of 2", "cure malaria", "Claim 2 of 2", "wide margins")
	h.press("]").showsInOrder("Claim 2 of 2", "Claim 1 of 2")
	h.press("a").verify(text).shows("you confirmed")
	h.press("u").idle().lacks("you confirmed").verify(text).lacks("you confirmed")
}

func TestAKeyWithNoEntryIsARow(t *testing.T) {
	t.Parallel()
	h, _ := begin(t, sample.Papers())
	h.resize(140, 40).verify("Margins are wide [1]. Tea is hot [2].\n\n[1] arXiv:2311.00007\n")
	h.selects("[2] is cited, and has no entry").shows("Verify 1", "Tea is hot [2].").press("a c").lacks("you confirmed")
}

func TestASmallScreenShowsTheEvidenceForAWarning(t *testing.T) {
	t.Parallel()
	folding := sample.Paper("2402.00001", "FoldKV: Folding the Key-Value Cache", "FoldKV uses 2.6x less peak memory, and so fits on a phone.", "Ana Cruz")
	h, _ := begin(t, []arxiv.Paper{folding})
	h.resize(80, 24).verify("FoldKV uses 26x less peak memory [1]. It is so [2].\n\n" +
		"[1] Ana Cruz. FoldKV: Folding the Key-Value Cache. arXiv:2402.00001\n")
	h.showsInOrder("✓ reference verified", "The text says 26x", "Claim: in doubt · line 1", "fits on a phone", "Ana Cruz")
}
