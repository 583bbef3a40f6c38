package ui

import (
	"os"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
)

func TestANoteAndTagsGoToWhatWasJustKept(t *testing.T) {
	t.Parallel()
	h, _ := beginOnResults(t)
	h.resize(140, 40).press("s").selects(reward).shows("note on the kept one")
	h.press("n").shows("Note on 2403.00012 “"+tuning, "Pretrained language models").write("good").press("enter")
	h.press("t").write("rlhf").press("enter").selects(reward).lacks("the kept one")
	kept := h.stored(paper.Kept)[0]
	expect.Equal(t, "the kept paper", kept.Note+" "+paper.HashTags(kept.Tags), "good #rlhf")

	h.press("n").shows("Note on 2311.00007").write("first").press("enter")
	h.press("s n").shows("Note on 2207.00003").press("esc s n esc n").shows("Note on 2207.00003").press("esc")
	h.press("s j n").shows("Note on 2001.00021")
}

func TestTheLastPaperOfTheInboxCanBeAnnotated(t *testing.T) {
	t.Parallel()
	h, _ := beginOnInbox(t)
	h.press("x x x s").shows("Nothing is left").press("n").write("last").press("enter")
	expect.Equal(t, "the note", h.stored(paper.Kept)[0].Note, "last")
}

func TestTagsAreCompleted(t *testing.T) {
	t.Parallel()
	h, _ := beginOnResults(t)
	h.press("t").write("Reading group, rlhf").press("enter j t").shows("Reading group, rlhf")
	h.write("re").press("tab tab").shows(" Reading group, rlhf,").press("tab enter").shows("#Reading group #rlhf")
}

func TestSeveralPapersAtOnce(t *testing.T) {
	t.Chdir(t.TempDir())
	h, _ := beginOnResults(t)
	h.press("t").write("old").press("enter V j V").shows("2 selected").press("t esc").shows("2 selected")
	h.press("t").write("new").press("enter").shows("Tagged 2 papers").lacks("selected")
	h.press("g").shows("#old #new").hasStored(2, 0)
	h.press("V V s").hasStored(3, 0).press("t").shows("Add tags to 2 papers").press("esc u").hasStored(2, 0)
	h.press("g V V k V y").idle()
	expect.Equal(t, "copied", h.desktop.copied[0], "2403.00012")

	h.press("g V V e").replaceField("two.csv").shows("Wrote 2 papers")
	h.press("V esc").lacks("selected")
}

func TestAnExportOfSelectedPapersHasWholeAbstracts(t *testing.T) {
	t.Chdir(t.TempDir())
	r := withShortlist(t, 200)
	h := launch(t, r.Service, Options{}).openTab("Shortlist").press("V G")
	removeElsewhere(t, r)
	h.waitFor("Shortlist 199").press("e").replaceField("one.ris").shows("Wrote 1 paper")
	expect.Equal(t, "sentences", strings.Count(readFile(t, "one.ris"), "In trial"), 11)
}

func withShortlist(t *testing.T, count int) *rig.Rig {
	r := rig.New(t, sample.Papers())
	var papers []paper.Paper
	for _, record := range sample.Numbered(count) {
		papers = append(papers, paper.Paper{Paper: record})
	}
	_, err := r.Service.Library.Mark(t.Context(), papers, library.Change{Mark: new(paper.Kept)})
	expect.NoError(t, err)
	return r
}

func removeElsewhere(t *testing.T, r *rig.Rig) {
	_, _, err := r.Reopen(t).Library.Remove(t.Context(), []string{"2301.00100"})
	expect.NoError(t, err)
}

func TestALongShortlistIsCountedBeforeItIsLoaded(t *testing.T) {
	t.Parallel()
	h := launchAtOnce(t, withShortlist(t, 200).Service, Options{})
	h.deliver(keyPress("tab"))
	h.deliver(keyPress("tab"))
	early, _, _ := strings.Cut(h.waitFor("1 of 40 loaded").shows("Shortlist 200", "200 kept").frame(), "2301.")
	h.idle().shows("1 of 200", early)
}

func TestCiteAddsToTheBibliography(t *testing.T) {
	t.Chdir(t.TempDir())
	const mine = "@article{theirs, title = {Reward models are overconfident}, author = {Akinmoro, D.}}\n"
	expect.NoError(t, os.WriteFile("refs.bib", []byte(mine), 0o600))
	h, _ := beginOnResults(t, func(c *config.Config) { c.Bibliography = "refs.bib" })
	h.press("j").waitFor("in your bibliography as theirs").press("C").idle().shows("Already in refs.bib")
	h.press("g V V C").idle().shows("Added “" + tuning + "” to refs.bib").press("g").waitFor("as oskvold2024calibration")
	expect.Equal(t, "copied", strings.Join(h.desktop.copied, " "), `\cite{theirs} \cite{theirs,oskvold2024calibration}`)
	expect.Equal(t, "the old text leads", strings.HasPrefix(readFile(t, "refs.bib"), mine), true)
}

func TestCiteAsksOnceWhereNoBibliographyIsNamed(t *testing.T) {
	t.Chdir(t.TempDir())
	h, _ := beginOnResults(t)
	h.press("C").replaceField("paper.tex").shows("only to a BibTeX file").replaceField("new.bib").press("j C").idle()
	expect.Equal(t, "entries", strings.Count(readFile(t, "new.bib"), "\n}"), 2)
}
