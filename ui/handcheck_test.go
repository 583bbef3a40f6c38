package ui

import (
	"reflect"
	"testing"

	"github.com/papersift/papersift/internal/check"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
	"github.com/papersift/papersift/skill"
)

// beginByHand has made one search, and shows the sentences of its one hit.
func beginByHand(t *testing.T) (*harness, *rig.Rig) {
	h, r := begin(t, sample.Papers())
	return h.press("esc c").paste(tuningClaim).press("enter").paste("rlhf").press("enter").idle().press("enter"), r
}

func TestSameCheckByHandAndThroughTheTools(t *testing.T) {
	t.Parallel()
	h, r := begin(t, sample.Papers())
	h.press("esc c").paste(tuningClaim).press("enter").paste("regret online calibration").press("enter").idle()
	h.press("/ ctrl+u").paste("rlhf").press("enter").idle().press("enter a").shows("Ready").press("v enter").shows("Saved check 1 as supported")
	newAgent(t, r).check(tuningClaim, skill.Evidence{ID: "2403.00012", Quote: tuningSentence, Stance: skill.Supports})

	human, agent := storedCheck(t, r, "1"), storedCheck(t, r, "2")
	if human.Kind != check.ByHuman || agent.Kind != check.ByAgent || len(human.Evidence) != 1 || len(human.Caveats) == 0 {
		t.Fatalf("by hand: %+v\nthrough the tools: %+v", human, agent)
	}
	outcome := func(c check.Check) []any { return []any{c.Claim, c.Verdict, c.Searches, c.Evidence, c.Caveats} }
	if !reflect.DeepEqual(outcome(human), outcome(agent)) {
		t.Errorf("by hand: %+v\nthrough the tools: %+v", outcome(human), outcome(agent))
	}
}

func TestHandCheckSaysWhatIsMissing(t *testing.T) {
	t.Parallel()
	h, r := beginByHand(t)
	h.press("a / ctrl+u").paste("lidar").press("enter").idle().shows("and 1 counted. Not about the claim", `"lidar"`)
	h.press("v enter").shows("Not yet. 2 different searches are needed, and 1 counted.")
	h.press("/ ctrl+u").paste("expected error").press("enter").idle().shows("Ready: v gives the verdict supported", "3 searches")
	h.press("v 3").shows("Not yet. The verdict mixed needs both")
	if c := storedCheck(t, r, "1"); c.Verdict != "" {
		t.Errorf("a refused verdict was stored: %q", c.Verdict)
	}
}

func TestHandCheckResumesInAnotherRun(t *testing.T) {
	t.Parallel()
	h, r := beginByHand(t)
	h.press("a esc esc").shows("0 to review · 1 unfinished", "enter resume")

	h = launch(t, r.Reopen(t), Options{}).waitFor("Checks 1").openTab("Checks").press("enter").shows("1 search · 1 quote", "“rlhf”: 1 hit").lacks("read and quote")
	h.press("/").paste("expected error").press("enter").idle().press("v enter").shows("you: supported").lacks("Checks 1")
}

func TestQuotesCanBeTakenBack(t *testing.T) {
	t.Parallel()
	h, _ := beginByHand(t)
	h.press("a r").selects("contradicts").press("u").selects("supports").press("u").shows("0 quotes")
	h.press("a esc esc -").lacks("Evidence 1").press("u").shows("Evidence 1 of 1  supports")
	h.press("enter /").paste("expected error").press("enter").idle().press("v enter u").shows("its quotes stay", "Evidence 1 of 1").press("u").shows("Nothing to undo")
}

func TestClickPicksASentence(t *testing.T) {
	t.Parallel()
	h, _ := beginByHand(t)
	h.resize(140, 40).click("A single temperature").selects("A single temperature")
}
