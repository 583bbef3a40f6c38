package ui

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
)

func TestOneKeyOpensTheTextFromEveryTab(t *testing.T) {
	t.Parallel()
	for name, reach := range map[string]func(*harness, *rig.Rig){
		"Search":    func(h *harness, _ *rig.Rig) { h.search("rlhf") },
		"Shortlist": func(h *harness, _ *rig.Rig) { h.search("rlhf").press("s").openTab("Shortlist") },
		"Verify":    func(h *harness, _ *rig.Rig) { h.verify("arXiv:2403.00012") },
		"Inbox": func(h *harness, r *rig.Rig) {
			r.Clock.Set(sample.Papers()[0].Published.AddDate(0, 0, 1))
			h.search("rlhf").press("F enter").idle().openTab("Inbox").idle()
		},
		"Checks": func(h *harness, r *rig.Rig) {
			newAgent(h.tb.(*testing.T), r).check(tuningClaim, supportFromAbstract)
			h.waitFor("Checks 1").openTab("Checks")
		},
	} {
		t.Run(name, func(t *testing.T) {
			h, r := begin(t, sample.Papers())
			addBodies(r)
			reach(h, r)
			before := h.press("g").idle().frame()
			if asked := bodyRequests(r); len(asked) > 0 {
				t.Fatalf("fetched ahead of a request: %q", asked)
			}
			h.press("w").idle().shows("Maren Oskvold", "Opening 1.")
			if after := h.press("esc").frame(); after != before {
				t.Errorf("before:\n%s\nafter:\n%s", before, after)
			}
			h.press("w").idle().shows("Opening 1.")
			if asked := bodyRequests(r); !slices.Equal(asked, []string{"/html/2403.00012v2"}) {
				t.Errorf("asked for %q", asked)
			}
		})
	}
}

func TestPagingShowsEveryParagraph(t *testing.T) {
	t.Parallel()
	h, _ := beginReading(t)
	read := h.frame()
	for pages := 0; !strings.Contains(h.frame(), "100%") && pages < 20; pages++ {
		read += h.press("space").frame()
	}
	for i := range 20 {
		if !strings.Contains(read, fmt.Sprintf("Detail %d.", i+1)) {
			t.Errorf("paragraph %d was never on the screen", i+1)
		}
	}
	end := h.shows("[4] P. Hartigane").frame()
	if h.press("space j").frame() != end || h.press("g G").frame() != end {
		t.Errorf("the end moved:\n%s", h.frame())
	}
	h.press("g").startsWith(tuning).wheel(tea.MouseWheelDown, "Opening 1.").startsWith("1 Introduction")
}

func TestOutline(t *testing.T) {
	t.Parallel()
	h, _ := beginReading(t)
	h.press("T").showsInOrder("Go to a section", "2 Method", "3 Results", "4 Conclusion").press("down enter").startsWith("2 Method")
	h.press("}").startsWith("3 Results").press("j j j {").startsWith("3 Results").press("{").startsWith("2 Method")
	h.press("T").paste("zebras").shows("Nothing matches.").press("esc")
	h.goTo("4").startsWith("4 Conclusion").shows("4 Conclusion · 100%")
	h.resize(140, 40).selects("4 Conclusion").click("2 Method").startsWith("2 Method").selects("2 Method")
}

func TestFindInTheText(t *testing.T) {
	t.Parallel()
	h, _ := beginReading(t)
	h.findText("TEMPERATURE").shows("match 1 of 2", "temperature is fitted")
	if !strings.Contains(h.styled, colours.Match.Reverse(true).Render("temperature")) {
		t.Error("the match is not marked")
	}
	h.press("N").shows("match 2 of 2", conclusion).press("N").shows("match 1 of 2", "Went round").press("P").shows("match 2 of 2")
	h.goTo("results").press("P").shows("match 1 of 2").goTo("results").press("N").shows("match 2 of 2")
	h.press("esc").lacks("match 2").shows(conclusion).press("g / enter").shows("match 1 of 2")
	h.findText("0.16").shows("Large", "match 1 of 1").findText("zeppelin").shows("is not in the text", "Large").lacks("match 1")
}

func TestPlaceOutlastsResizesAndRuns(t *testing.T) {
	t.Parallel()
	h, r := beginReading(t)
	h.goTo("method").press("j j j j j j j j").startsWith("Detail 2.")
	for _, size := range [][2]int{{30, 10}, {1, 1}, {200, 60}} {
		h.resize(size[0], size[1]).resize(80, 24).startsWith("Detail 2.")
	}
	h.resize(140, 40).startsWith("Detail 2.").press("esc w").idle().startsWith("Detail 2.").shows("where you left off")

	storedPlace := func() int {
		place, _ := r.Service.FullText.Place(t.Context(), sample.Papers()[0].ID)
		return place
	}
	before := storedPlace()
	h.goTo("results").until("the place to be stored with no further key", func() bool { return storedPlace() > before })
	offline := launch(t, r.Reopen(t, rig.Offline), Options{Query: "2403.00012"})
	offline.press("w").idle().startsWith("3 Results").press("g esc w").idle().startsWith(tuning)
}

func TestSkim(t *testing.T) {
	t.Parallel()
	h, _ := beginReading(t)
	h.goTo("method").resize(100, 40).press("z").showsInOrder("skim", introEnd[:20], "Table 1: Error", conclusion).lacks("Opening 1.", "Detail")
	h.findText("ten bins").shows("not in the skim view")
	h.press("z").startsWith("2 Method")
	h.press("z } } z").startsWith("3 Results").shows("Large")
	h.press("esc j w").idle().press("z").shows("Margin")
}

func TestDecidingWhileReading(t *testing.T) {
	t.Parallel()
	h, _ := beginReading(t)
	h.goTo("method").press("s").shows("★ "+tuning).hasStored(1, 0)
	h.press("t").paste("rlhf").press("enter n").paste("Ten bins only.").press("enter").startsWith("2 Method")
	h.press("g").shows("#rlhf", "Ten bins only.").press("x").hasStored(0, 1).press("u").shows("★ " + tuning)
	h.press("esc").selects("★ " + tuning)
}

func TestWaitIsShownAndCanBeStopped(t *testing.T) {
	t.Parallel()
	h, r := begin(t, sample.Papers())
	addBodies(r)
	h.search("calibration").press("S").idle() // the slow run finds these in the cache
	slow := r.Reopen(t, func(c *config.Config) { c.IntervalMS = 15_000 })
	h = launch(t, slow, Options{Query: "calibration"}).press("S").idle().press("w").idle()
	h.press("esc j w").waitFor("next request in").shows("Fetching the full text", "every 15 s")
	h.press("s").hasStored(1, 0).press("esc").idle().selects(reward).lacks("next request")
	if asked := bodyRequests(r); len(asked) != 1 {
		t.Errorf("asked for %q", asked)
	}
}

func TestOutageIsNotCalledNoFullText(t *testing.T) {
	t.Parallel()
	h, r := beginOnResults(t)
	addBodies(r)
	r.Arxiv.FailAlways(standin.BadGateway)
	h.press("w").idle().shows("may well exist", "502", "try again").lacks("no full text")

	offline := launch(t, r.Reopen(t, rig.Offline), Options{Query: "2403.00012"})
	offline.press("w").idle().shows("You are offline").lacks("no full text")
}

func TestRetryAfterACaptcha(t *testing.T) {
	t.Parallel()
	h, r := beginOnResults(t)
	r.Arxiv.SetBody("html", "2403.00012", []byte("<title>arXiv reCAPTCHA</title>"))
	h.press("w").idle().shows("may well exist", "captcha").lacks("no full text")
	addBodies(r)
	h.press("ctrl+r").idle().shows("Opening 1.")
}

func TestPaperWithNoText(t *testing.T) {
	t.Parallel()
	h, _ := beginOnResults(t)
	h.press("w").idle().shows("has no full text", "no HTML", "no PDF").press("j space T z L esc").selects(tuning)
}

func TestTextFromAPDFSaysSo(t *testing.T) {
	if testing.Short() {
		t.Skip("compiles the PDF reader")
	}
	t.Parallel()
	h, r := beginOnResults(t)
	lines := slices.Repeat([]string{"We tune each model and measure its calibration again, at length."}, 30)
	r.Arxiv.SetBody("pdf", "2403.00012", standin.PDF(append([]string{tuning}, lines...)...))
	h.press("w").idle().shows("from the PDF", "arXiv has no HTML", "We tune each model")
	h.press("G").shows("from the PDF").lacks("has no HTML").press("L").shows("No list of references")
}

func TestSavingThePDF(t *testing.T) {
	t.Chdir(t.TempDir())
	h, r := beginReading(t)
	h.press("d enter").idle().shows("was not saved", "no PDF")

	pdf := standin.PDF(tuning)
	r.Arxiv.SetBody("pdf", "2403.00012", pdf)
	if err := os.WriteFile("2403.00012v2.pdf", []byte("annotated"), 0o600); err != nil {
		t.Fatal(err)
	}
	h.press("d enter").idle().shows("The old file is now", "Saved 2403.00012v2.pdf")
	h.press("esc d").paste("papers").press("enter").idle().shows("Saved papers")
	for _, path := range []string{"2403.00012v2.pdf", "papers/2403.00012v2.pdf"} {
		if saved, err := os.ReadFile(path); !bytes.Equal(saved, pdf) {
			t.Errorf("%s holds %q (%v)", path, saved, err)
		}
	}

	r.Arxiv.FailAlways(standin.Stall)
	h.press("j d enter").shows("PDF: fetching").press("d").shows("2311.00007 is on its way").press("down enter").idle().lacks("PDF:", "not saved")
}

func TestBodyCannotSteerTheTerminal(t *testing.T) {
	t.Parallel()
	const hostile = "start&#27;[2J\x1b]0;title\a\u009b31m\b\u202e\t end of it"
	h, r := beginOnResults(t)
	r.Arxiv.SetBody("html", "2403.00012", article(tuning,
		section(1, "Conclusion "+hostile), "<p>"+hostile+"</p>", `<div class="ltx_listing">`+hostile+"</div>",
		tabular(hostile, hostile+"|"+hostile, "a|b"), filler("More", 3), bibliographyOf(hostile)))
	h.resize(140, 40).press("w").idle()
	for _, keys := range []string{"g", "T", "esc z", `z g " "`, "n", "esc L", "A"} {
		text := styleSequence.ReplaceAllString(h.press(keys).idle().styled, "")
		if strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) }) {
			t.Fatalf("after %s a control character is on the screen: %q", keys, text)
		}
		if keys != "A" {
			h.shows("start")
		}
	}
}
