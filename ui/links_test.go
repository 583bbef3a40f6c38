package ui

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
)

const linked = "As Table 1 shows, margins matter [2, 1]."

func beginOnLinks(t *testing.T) (*harness, *rig.Rig) {
	h, r := begin(t, sample.Papers())
	r.Arxiv.SetBody("html", "2403.00012", article(tuning,
		section(1, "Introduction"), paragraph(linked+" "+introEnd), filler("Opening", 20),
		section(2, "Results"), tabular("Table 1: Error by size.", "| Model | Before | After |", largeRow), filler("Finding", 12),
		bibliographyOf(
			"R. Taishen and B. Zeeuwen. A history of nothing at all. Journal of Invented Robots, 2022.",
			sample.Papers()[1].Authors[0]+". "+sample.Papers()[1].Title+". In Proceedings of ICML, 2024.",
		)))
	return h.search("2403.00012").press("w").idle(), r
}

func TestALinkIsPreviewedFollowedAndRetraced(t *testing.T) {
	t.Parallel()
	h, _ := beginOnLinks(t)
	before := h.frame()
	h.press("l").shows(linked, "Error by size", "0.16").press("enter").startsWith("2 Results").lacks(linked)
	if after := h.press("esc").frame(); after != before {
		t.Errorf("before:\n%s\nafter:\n%s", before, after)
	}
	h.press("esc").lacks(linked)
}

func TestACitedPaperIsFoundByItsTitleAndKept(t *testing.T) {
	t.Parallel()
	h, r := beginOnLinks(t)
	cited := sample.Papers()[1]
	before := len(r.Arxiv.Requests())
	h.press("l j").idle().shows(cited.Title, cited.ID.Base).press("s").shows("★ kept").hasStored(1, 0)
	h.press("j").shows("A history of nothing", "Not found on arXiv").press("x").shows("no record to act on").hasStored(1, 0)
	expect.Equal(t, "requests for both", len(r.Arxiv.Requests())-before, 1)
	h.press("enter").startsWith("References").press("esc").shows(linked)
}

func TestAnOutageIsNoMissingReference(t *testing.T) {
	t.Parallel()
	h, r := beginOnLinks(t)
	r.Arxiv.FailAlways(standin.BadGateway)
	h.press("l j j").idle().shows("may well be on arXiv").lacks("Not found")
}

func TestTheListOfReferencesIsFilteredByACitation(t *testing.T) {
	t.Parallel()
	h, _ := beginReading(t)
	h.press("L").idle().press("/").paste("Taishen et al., 2022").press("enter").shows("1 of 4", sensor)
}

func TestARealCitationFindsItsEntry(t *testing.T) {
	t.Parallel()
	h := launch(t, withRealBodies(t).Service, Options{Query: "2305.18290v2"}).press("w").idle().press("L").idle()
	h.press("/").paste("Korbak et al., 2022").press("enter").shows("1 of 49", "On reinforcement learning and distribution matching")
}

func TestAHighlightStaysAndOutlastsANewVersion(t *testing.T) {
	t.Parallel()
	h, r := beginOnLinks(t)
	stored := func() (texts []string) {
		all, err := r.Service.Library.Highlights(t.Context(), "2403.00012")
		expect.NoError(t, err)
		for _, h := range all {
			texts = append(texts, h.Text+h.Note)
		}
		return texts
	}
	h.press("H enter H j n").write("key").press("enter").idle()
	expect.Equal(t, "the highlights", fmt.Sprint(stored()), "["+linked+" "+introEnd+"key]")
	h.press("H -").idle().press("u esc").idle()
	expect.Equal(t, "after an undo", len(stored()), 2)

	revised := sample.Papers()[0]
	revised.ID.Version++
	r.Arxiv.Add(revised)
	r.Arxiv.SetBody("html", revised.ID.String(), article(tuning, section(1, "Opening"), paragraph("A new start. "+introEnd), filler("Opening", 20)))
	h = launch(t, r.Reopen(t), Options{Query: revised.ID.String()}).press("w").idle()
	h.shows("lacks the words of 1 highlight").lacks("key").press("H j").shows("key")
}

func TestWhatAnOwnFileCitesIsSentOnlyOnRequest(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("compiles the PDF reader")
	}
	r, path := rig.New(t, sample.Papers()), filepath.Join(t.TempDir(), "draft.pdf")
	page := standin.PDF("# Secret Kettles of the North", "# 1 Introduction", strings.Repeat("Green tea steeps slowly [1]. ", 12),
		"# References", "[1] D. Akinmoro. Reward models are overconfident. Journal of Tea, 2023.")
	expect.NoError(t, os.WriteFile(path, page, 0o600))
	h := launch(t, r.Service, Options{File: path})
	h.press("L").idle().press("esc l").idle().shows("looks this file's references up")
	expect.Equal(t, "requests", len(r.Arxiv.Requests()), 0)
	h.press("ctrl+r").idle().shows("2311.00007")
}
