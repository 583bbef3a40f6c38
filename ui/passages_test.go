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
