package ui

import (
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
)

// beginAbout shows the sentences of the paper that a new check is about.
func beginAbout(t *testing.T, claim string) (*harness, *rig.Rig) {
	h, r := begin(t, sample.Papers())
	r.Arxiv.SetBody("html", "2403.00012", sample.Article(sample.Papers()[0]))
	return h.press("esc c").paste(claim + " (arXiv:2403.00012)").press("enter").idle(), r
}

func TestCheckStartsFromAVerifiedSentence(t *testing.T) {
	t.Parallel()
	h, r := begin(t, sample.Papers())
	h.verify("An opening line. Reward models give margins that are too wide (arXiv:2311.00007).").press("c esc")
	if h.activeTab() != "Verify" {
		t.Errorf("cancelling led to %s", h.activeTab())
	}
	h.press("c").shows("About 2311.00007v1").press("enter").idle().shows("✓ Restate", "their margins too wide").lacks("Widen")
	h.press("a").shows("Ready").press("v enter").shows("Saved check 1 as supported", "2311.00007v1, "+reward)
	if claim := storedCheck(t, r, "1").Claim; !strings.HasPrefix(claim, "Reward models give margins that are too wide") || strings.Contains(claim, "2311") {
		t.Errorf("the claim is %q", claim)
	}
}

func TestAPaperThatDoesNotSaySo(t *testing.T) {
	t.Parallel()
	h, r := beginAbout(t, "Tuning takes ninety accelerators")
	h.resize(140, 50).shows("does not say so", "the abstract only").press("w").idle().press("esc").shows("1 Introduction")
	h.press("v enter").shows("Saved check 1 as no evidence", "the abstract, and passages of", "Closest")
	if c := storedCheck(t, r, "1"); c.About != "2403.00012" || c.Read.Sections[0] != "1 Introduction" {
		t.Errorf("got %+v", c)
	}
	h.press("w").idle().shows("T outline")
}

func TestACheckAboutOnePaperResumesOnIt(t *testing.T) {
	t.Parallel()
	h, r := beginAbout(t, "Tuning raises calibration error to 0.31")
	h.press("/").shows("This check is about one paper").press("r esc").shows("1 unfinished")
	h = launch(t, r.Reopen(t, rig.Offline), Options{}).waitFor("Checks 1").openTab("Checks").resize(140, 50)
	h.press("enter").idle().selects("Preference tuning raises").press("v enter").shows("as contradicted", "number 0.31 is in no quotation")
}

func TestAnIDInTheClaimNamesItsPaper(t *testing.T) {
	t.Parallel()
	h, r := begin(t, sample.Papers())
	h.press("esc c").paste("2403.09999 uses lidar").shows("About 2403.09999").press("enter").idle()
	h.shows("2403.09999 could not be fetched").press("a w v enter").shows("Not yet.").press("esc x").shows("Discarded check 1")

	h.press("c").paste("Nobody has repeated 2403.00012").press("tab").shows("About the field").press("enter").shows("Widen")
	if about := storedCheck(t, r, "2").About; about != "" {
		t.Errorf("it is about %q", about)
	}
}

func TestAQuoteOnAnotherSubjectIsRefusedByHandToo(t *testing.T) {
	t.Parallel()
	h, r := beginAbout(t, "Robots align cameras with lidar")
	h.resize(140, 50).press("a").shows("Take it out (- on its sentence)", "seems to be").press("v enter").shows("Not yet")
	h.press("-").shows("does not say so")
	if c := storedCheck(t, r, "1"); c.Verdict != "" || len(c.Evidence) != 0 {
		t.Errorf("got %+v", c)
	}
}
