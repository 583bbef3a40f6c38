package ui

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/sample"
	"github.com/papersift/papersift/ui/internal/action"
)

func TestThePaletteFindsActionsByWhatTheyDo(t *testing.T) {
	t.Parallel()
	h, _ := beginOnResults(t)
	for typed, want := range map[string]action.Action{
		"back up": action.Backup, "bkp": action.Backup, "export bib": action.Export, "bibtex": action.CopyBibTeX,
		"new pro": action.NewProject, "add a tag": action.Tags, "verify bibliography": action.VerifyKept,
		"simil": action.Similar, "highlights": action.Passages, "shortlist": action.ToShortlist, "citations": action.Counts,
		"download": action.SavePDF, "remove from shortlist": action.Unmark, "copy citation": action.CopyBibTeX, "cited by": action.CitedBy,
		"back": action.Back, "save search": action.Follow, "csv": action.Export, "rename project": action.Rename,
	} {
		h.press(":").write(typed).shows("▌ " + want.Help).press("esc")
	}
	h.press(":").write("dismiss and").shows("▌ dismiss and advance                 x").press("enter").hasStored(0, 1)
	for typed, command := range map[string]string{"add a DOI": "shortlist add DOI", "import bib": "shortlist add FILE", "restore": "restore FILE"} {
		h.choose(typed).shows("In a shell, run: papersift " + command)
	}
	h.press(":").write("verdict").shows("Nothing matches")
}

func TestTheFirstScreenLeadsToTheHelpAndThePalette(t *testing.T) {
	t.Parallel()
	h, _ := begin(t, sample.Papers())
	h.shows("keeps a paper", "new project").lacks("Checks")
	h.press("?").shows("The main keys here").press(":").shows("What do you want to do?").press("esc")
	h.write("ti:why?").shows("/ ti:why?").press("ctrl+p").shows("What do you want to do?").press("esc").shows("/ ti:why?")
}

func TestTheHelpOpensOnADozenKeysOfThisScreen(t *testing.T) {
	t.Parallel()
	h, r := beginOnResults(t)
	addBodies(r)
	h.press("?").shows("keep and advance", "find any action", "ti:bert").lacks("copy the id").press("space space").shows("copy the id").press("esc")
	h.press("enter").idle().press("?").shows("highlight a sentence", "find in the text").lacks("ti:bert")
	h.shows("a screen down", "back, or stop").press("G").lacks("ti:bert", "syntax")
	h.press("esc H ?").shows("pick the next", "with a remark").lacks("a line down")
}

func TestTheChecksTabAppearsWithACheck(t *testing.T) {
	t.Parallel()
	h, r := beginOnResults(t)
	h.press("tab tab tab tab").lacks("Checks").shows("5 hits").press("5").shows("5 Checks").press("1").lacks("Checks")
	newAgent(t, r).check(tuningClaim, supportFromAbstract)
	h.waitFor("5 Checks 1")
}

func TestFromAQuestionToABibliographyAndABackup(t *testing.T) {
	t.Parallel()
	h, r := begin(t, sample.Papers())
	addBodies(r)
	h.choose("new project").paste("Does RLHF hurt calibration?").press("enter").shows("calibration").press("ctrl+u").write("thesis").press("enter").idle()
	h.shows("▸ thesis", "suggested").selects(tuning).press("enter").idle().press("H enter s esc").idle().press("s").idle()
	h.choose("verify bib").idle().shows("kept papers.bib", "2 verified")
	bib := filepath.Join(t.TempDir(), "mine.bib")
	h.press("3 e ctrl+u").paste(bib).press("enter").idle().choose("verify bib").idle().lacks("kept papers.bib").shows("2 verified")
	h.choose("rename").write("2").press("enter").idle().shows("▸ thesis2").press("2").idle()
	file := filepath.Join(t.TempDir(), "work.json")
	h.choose("backup").press("ctrl+u").paste(file).press("enter").idle().shows("Wrote")
	saved, err := os.ReadFile(file)
	expect.NoError(t, err)
	for _, want := range []string{"Does RLHF hurt calibration?", "Opening 1.", "2403.00012"} {
		expect.Equal(t, "the backup has "+want, strings.Contains(string(saved), want), true)
	}
	h.choose("question").press("ctrl+u").write("lidar sensor").press("enter").idle().selects(sensor)
}

func TestANameIsFollowedAsAnAuthor(t *testing.T) {
	t.Parallel()
	h, _ := beginOnResults(t)
	for typed, kind := range map[string]string{
		"Tri Dao": "author", "Aäron van den Oord": "author", "Y. LeCun": "author",
		"Speculative Decoding": "search", "tri dao kernels": "search", "Mamba": "search",
	} {
		h.press("F").paste(typed).shows("▌ the " + kind).press("esc")
	}
}

func TestAQuestionShowsTheSentenceThatAnswersIt(t *testing.T) {
	t.Parallel()
	h, _ := begin(t, sample.Papers())
	h.search("does the effect get smaller with an ensemble, I am unsure?").shows("“The effect is smaller when").lacks("lacks")
}
