package ui

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
	"github.com/papersift/papersift/ui/internal/action"
)

func TestHighlightsAreListedEditedAndLeadBack(t *testing.T) {
	t.Parallel()
	h, r := beginReading(t)
	h.press("esc *").idle().shows("Nothing is highlighted yet")
	for _, made := range []paper.Highlight{{Text: methodNext, Note: "Ask Inés"}, {Text: "Words that are gone."}} {
		made.ID, made.Version = "2403.00012", 2
		expect.NoError(t, r.Service.Library.SaveHighlight(t.Context(), made))
	}
	h.waitFor("2 highlights in 1 paper").shows("Ask Inés", "Words that are gone.")
	h.press("enter").idle().shows("Detail 1.").press("esc").shows("2 highlights")

	h.press("n").write(" soon").press("enter").idle().shows("Ask Inés soon")
	h.press("-").idle().shows("1 highlight in").lacks("Ask Inés")
	h.press("u").idle().showsInOrder("Ask Inés soon", "Words that are gone.")
	h.press("u").idle().shows("Ask Inés").lacks("soon")

	h.press("/").write("finding").idle().shows("0 highlights", "1 paper searched", "3 Results")
	h.press("enter -").shows("is no highlight").press("enter").idle().shows("Finding 2.").lacks("searched")
	h.press("esc esc").shows("2 highlights").press("* esc").lacks("2 highlights")
}

// readRepeats opens a paper that has the same sentence at the start of two sections, which are screens apart.
func readRepeats(t *testing.T) (h *harness, r *rig.Rig, stored func() []paper.Highlight) {
	r, path := rig.New(t, nil), filepath.Join(t.TempDir(), "draft.pdf")
	lines := []string{"# Secret Kettles of the North", "# 1 Introduction", "Tea is hot. Early words follow."}
	for range 12 {
		lines = append(lines, strings.Repeat("Green leaves steep slowly. ", 12))
	}
	expect.NoError(t, os.WriteFile(path, standin.PDF(append(lines, "# 2 Method", "Tea is hot. Late words follow.")...), 0o600))
	return launch(t, r.Service, Options{File: path}).resize(140, 20).shows("Early words"), r, func() (all []paper.Highlight) {
		papers, err := r.Service.Library.Highlighted(t.Context())
		expect.NoError(t, err)
		for _, p := range papers {
			all = append(all, p.Highlights...)
		}
		return all
	}
}

func TestARepeatedSentenceHasAHighlightAtEachPlace(t *testing.T) {
	t.Parallel()
	h, _, stored := readRepeats(t)
	h.findText("Tea is hot").press("H n").write("first").press("enter").idle().press("N H enter").idle()
	all := stored()
	expect.Equal(t, "highlights", len(all), 2)
	expect.Equal(t, "their places", all[0].Section+all[0].Note+all[1].Section+all[1].Note, "1 Introductionfirst2 Method")

	h.press("*").idle().press("space")
	expect.Equal(t, "hints for esc", strings.Count(h.frame(), "esc back"), 1)
	h.press("G enter").idle().shows("Late words").lacks("Early words")
	h.press("u").idle()
	all = stored()
	expect.Equal(t, "highlights after the undo", len(all), 1)
	expect.Equal(t, "its remark", all[0].Note, "first")
}

func TestTheReaderKeepsARemarkThatWasWrittenElsewhere(t *testing.T) {
	t.Parallel()
	h, r, stored := readRepeats(t)
	elsewhere := func(remark string) {
		other := stored()[0]
		other.Note = remark
		expect.NoError(t, r.Service.Library.SaveHighlight(t.Context(), other))
	}
	h.findText("Tea is hot").press("H enter").idle().press("H n").write("mine")
	elsewhere("theirs")
	h.press("enter").idle()
	expect.Equal(t, "merged", stored()[0].Note, "mine\n\ntheirs")
	h.press("u").idle().press("u").idle()
	expect.Equal(t, "after undoing the remark and the highlight", stored()[0].Note, "theirs")
}

func TestAnOwnPDFOpensInTheReader(t *testing.T) {
	t.Parallel()
	r, path := rig.New(t, sample.Papers()), filepath.Join(t.TempDir(), "my draft.pdf")
	expect.NoError(t, os.WriteFile(path, standin.PDF("# Secret Kettles of the North", "# 1 Introduction", strings.Repeat("Green tea steeps slowly. ", 12),
		"# References", "[1] D. Akinmoro. Reward models are overconfident. arXiv:2311.00007, 2023."), 0o600))
	h := launch(t, r.Service, Options{File: path}).shows("Green tea steeps")
	h.press(h.model.Keys.Label(action.Similar)).shows("would send words")
	expect.Equal(t, "requests", len(r.Arxiv.Requests()), 0)
	h.press("A").idle().shows("1 verified")

	h.press("esc s").idle()
	kept, err := r.Service.Library.Marked(t.Context(), nil, paper.Kept)
	expect.NoError(t, err)
	expect.Equal(t, "the kept paper's file", kept[0].PDF(), path)
}
