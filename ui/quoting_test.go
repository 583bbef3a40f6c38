package ui

import (
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
	"github.com/papersift/papersift/skill"
)

var supportFromAbstract = skill.Evidence{ID: "2403.00012", Quote: tuningSentence, Stance: skill.Supports}

func wantNote(t *testing.T, r *rig.Rig, want string) {
	t.Helper()
	if note := rig.Fetched(t, r.Service, "2403.00012").Papers[0].Note; note != want {
		t.Fatalf("the note is\n%s\nwant\n%s", note, want)
	}
}

func TestQuotingIntoTheNote(t *testing.T) {
	t.Parallel()
	const source = " (2403.00012v2, 2 Method)"
	h, r := beginReading(t)
	h.press("n").paste("Mine.").press("enter").goTo("method")
	h.press(`" j enter`).shows("Quoted into the note").startsWith("2 Method")
	first := "Mine.\n\n> " + methodNext + source
	wantNote(t, r, first)
	h.press(`" "`)
	wantNote(t, r, first+"\n\n> "+methodStart+" "+methodNext+source)
	h.press(`u " esc`).startsWith("2 Method").lacks("▌")
	wantNote(t, r, first)
}

func TestPickingMovesAcrossPassages(t *testing.T) {
	t.Parallel()
	h, r := beginReading(t)
	h.goTo("method").press(`" k enter`)
	wantNote(t, r, "> "+introEnd+" (2403.00012v2, 1 Introduction)")
	h.press("u").goTo("results").press(`" space j j enter`)
	wantNote(t, r, ">     | Model | Before | After |\n>     "+largeRow+"\n>\n> (2403.00012v2, 3 Results)")
	h.press("u").findText("wins back").press(`" j space enter`)
	wantNote(t, r, "> "+conclusion+" (2403.00012v2, 4 Conclusion)")
}

func TestQuotationJoinsAnUnsavedNote(t *testing.T) {
	t.Parallel()
	h, r := beginReading(t)
	h.goTo("conclusion").press("n").paste("Unsaved.").press(`esc " enter n enter`)
	wantNote(t, r, "Unsaved.\n\n> "+conclusion+" (2403.00012v2, 4 Conclusion)")
}

func TestAgentsQuotationFromTheBodyIsShownInPlace(t *testing.T) {
	t.Parallel()
	h, r := begin(t, sample.Papers())
	addBodies(r)
	a := newAgent(t, r).call("arxiv_read", map[string]string{"id": "2403.00012", "section": "2"})
	a.check(tuningClaim+" despite a temperature", skill.Evidence{ID: "2403.00012", Quote: "fitted on 500 held-out questions", Stance: skill.Supports})
	h.waitFor("Checks 1").openTab("Checks").resize(140, 40).showsInOrder(methodNext, "From 2 Method of 2403.00012v2", methodStart)
	h.press("w").idle().shows("2 Method")
	if !strings.Contains(h.styled, colours.Quoted().Render("The temperature is fitted on 500")) {
		t.Errorf("the sentence is not marked in the text:\n%s", h.frame())
	}
}

// readForACheck has made two searches, and shows the tuning paper's body.
func readForACheck(t *testing.T) (*harness, *rig.Rig) {
	h, r := begin(t, sample.Papers())
	addBodies(r)
	h.press("esc c").paste(tuningClaim + " at any temperature").press("enter").paste("expected error").press("enter").idle()
	return h.press("/ ctrl+u").paste("rlhf").press("enter").idle().press("w").idle().shows("Claim: " + tuningClaim), r
}

func TestCheckByHandQuotesTheBody(t *testing.T) {
	t.Parallel()
	h, r := readForACheck(t)
	h.findText("0.16").press("a a").shows("1 quote")
	h.goTo("method").press(`" j r`).shows("2 quotes").press("-").shows("1 quote").press("u").shows("2 quotes")
	h.press("esc esc esc").shows("Ready: v gives the verdict mixed").press("v enter").shows("Saved check 1 as mixed")

	c := storedCheck(t, r, "1")
	if len(c.Evidence) != 2 || c.Evidence[0].Section != "3 Results" || c.Evidence[1].Passage != methodStart+" "+methodNext {
		t.Fatalf("the evidence is %+v", c.Evidence)
	}
	h.showsInOrder("│ Model  Before  After", "│ Large  0.03    0.16")
	h.resize(140, 40).shows("From 3 Results of 2403.00012v2", "Small  0.05    0.11").lacks("Abstract of")
	h.press("]").shows(tuning+" · 2 Method", "From 2 Method", methodStart)
	if !strings.Contains(h.styled, colours.Quoted().Render(methodNext)) {
		t.Error("the quotation is not marked")
	}
	h.resize(80, 24).press("[ w").idle().shows("Table 1", "Large").lacks("Claim:")
}

func TestReadingTheBodyGoesOnTheTrail(t *testing.T) {
	t.Parallel()
	h, r := readForACheck(t)
	h.press("esc")
	trail, err := r.Service.Checks.Seen(t.Context(), storedCheck(t, r, "1"))
	if err != nil || len(trail.Passages) == 0 {
		t.Fatalf("the trail has no passage (%v)", err)
	}
	for _, p := range trail.Passages {
		if !strings.HasPrefix(p.Text, "Opening") {
			t.Errorf("%q was never on the screen", p.Text)
		}
	}
}

func TestBodyQuoteComesBackWithItsSection(t *testing.T) {
	t.Parallel()
	h, _ := readForACheck(t)
	h.goTo("conclusion").press("a a esc esc esc").resize(140, 40).shows("From 4 Conclusion")
	h.press("-").lacks("From 4 Conclusion").press("u").shows("From 4 Conclusion")
}
