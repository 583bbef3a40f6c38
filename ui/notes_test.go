package ui

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/testkit/expect"
)

const tuningID = "2403.00012"

func addElsewhere(t *testing.T, other *core.Service, note string, tags ...string) {
	t.Helper()
	_, err := other.Library.Keep(t.Context(), library.KeepArgs{IDs: []string{tuningID}, Tags: tags, Note: &note})
	expect.NoError(t, err)
}

func (h *harness) earlierNotes() (texts []string) {
	earlier, err := h.service.Library.EarlierNotes(h.tb.Context(), tuningID)
	expect.NoError(h.tb, err)
	for _, e := range earlier {
		texts = append(texts, e.Why+": "+e.Note)
	}
	return texts
}

func TestSavingAnEditorThatWasOpenMeanwhileKeepsBothTexts(t *testing.T) {
	t.Parallel()
	h, r := beginOnResults(t)
	h.press("n").write("mine")
	addElsewhere(t, r.Reopen(t), "theirs")
	h.press("enter").shows("both texts are kept", "mine", "theirs")
	expect.Equal(t, "the note", h.stored(paper.Kept)[0].Note, "mine\n\ntheirs")
}

func TestUndoKeepsANewerNote(t *testing.T) {
	t.Parallel()
	h, r := beginOnResults(t)
	h.press("n").write("mine").press("enter")
	addElsewhere(t, r.Reopen(t), "theirs")
	h.press("u").shows("both texts are kept")
	expect.Equal(t, "the note", h.stored(paper.Kept)[0].Note, "mine\n\ntheirs")
}

func TestTagsChangedMeanwhileAreKept(t *testing.T) {
	t.Parallel()
	h, r := beginOnResults(t)
	h.press("t").write("mine")
	addElsewhere(t, r.Reopen(t), "", "theirs")
	h.press("enter").shows("both changes are kept", "#mine #theirs")
	addElsewhere(t, r.Reopen(t), "", "later")
	h.press("u").shows("both changes are kept", "#theirs #later").lacks("#mine")
}

func TestWhatTheEditorOrUndoRemovesIsInTheHistory(t *testing.T) {
	t.Parallel()
	h, _ := beginOnResults(t)
	h.press("n").write("one").press("enter n ctrl+u").write("two").press("enter u u")
	expect.Equal(t, "history", strings.Join(h.earlierNotes(), "; "), "deleted: one; replaced: two; replaced: one")
}

func TestTextLeftInAnEditorIsInTheHistory(t *testing.T) {
	t.Parallel()
	for name, leave := range map[string]string{"open": "", "put aside": "esc", "refused": "enter", "refused and put aside": "enter esc"} {
		t.Run(name, func(t *testing.T) {
			h, _ := beginOnResults(t)
			text := "half a thought"
			h.press("n").write(text)
			if strings.HasPrefix(leave, "enter") {
				more := strings.Repeat(" and more", 20_000/9)
				h.paste(more)
				text += more
			}
			h.press(leave)
			h.close()
			expect.Equal(t, "in the history", strings.Join(h.earlierNotes(), "; ") == "unsaved: "+text, true)
		})
	}
}

func TestADraftGainsWhatWasAddedMeanwhile(t *testing.T) {
	t.Parallel()
	h, r := beginOnResults(t)
	h.press("n").write("mine").press("esc")
	addElsewhere(t, r.Reopen(t), "theirs")
	h.waitFor("theirs").press("n enter")
	expect.Equal(t, "the note", h.stored(paper.Kept)[0].Note, "mine\n\ntheirs")
}

func TestANoteOrATagKeepsAnUndecidedPaper(t *testing.T) {
	t.Parallel()
	h, _ := beginOnResults(t)
	h.press("n").write("sound").press("enter").shows("Kept · Saved the note", "★ "+tuning)
	h.press("j t").write("odd").press("enter").shows("★ "+reward).hasStored(2, 0)
	h.press("u").hasStored(1, 0)
}

func TestNotesOnDismissedPapersCanBeFoundAndExported(t *testing.T) {
	t.Parallel()
	h, _ := beginOnResults(t)
	h.press("x k n").write("flawed").press("enter j x s").hasStored(1, 2)
	h.openTab("Shortlist").shows("1 kept", "h shows 1 more with notes").lacks(tuning)
	h.press("h").showsInOrder(sensor, "✗ "+tuning).lacks(reward)
	path := filepath.Join(t.TempDir(), "all.md")
	h.press("e ctrl+u").paste(path).shows("with your notes and tags").press("enter").shows("Wrote 2 papers")
	text, err := os.ReadFile(path)
	expect.NoError(t, err)
	expect.Equal(t, "has the note", strings.Contains(string(text), "flawed"), true)
}

func TestWhatIsMadeForSharingHasNoNotes(t *testing.T) {
	t.Parallel()
	h, r := beginOnResults(t)
	addElsewhere(t, r.Service, "secret", "secret")
	h.waitFor("#secret").press("Y").idle()
	texts := []string{h.desktop.copied[0]}
	for i, name := range []string{"cited.bib", "a.bib", "a.ris", "a.csl.json"} {
		path := filepath.Join(t.TempDir(), name)
		h.press(map[bool]string{true: "C", false: "e ctrl+u"}[i == 0]).paste(path).press("enter")
		text, err := os.ReadFile(path)
		expect.NoError(t, err)
		texts = append(texts, string(text))
	}
	for _, text := range texts {
		if !strings.Contains(text, tuningID) || strings.Contains(text, "secret") {
			t.Errorf("got %q", text)
		}
	}
}

func TestAnExportOverAFullerOneSaysWhatGoes(t *testing.T) {
	t.Parallel()
	h, _ := beginOnResults(t)
	path := filepath.Join(t.TempDir(), "refs.bib")
	h.press("s s s e ctrl+u").paste(path).press("enter")
	full, err := os.ReadFile(path)
	expect.NoError(t, err)
	h.press("g V e ctrl+u").paste(path).press("enter").shows("replace it and drop 2 entries")
	h.press("down enter").shows("Dropped 2 entries", "refs.bib.bak")
	backup, err := os.ReadFile(path + ".bak")
	expect.NoError(t, err)
	expect.Equal(t, "the backup", string(backup), string(full))
}

func TestTagsGoToThePaperThatANoteTookOutOfTheInbox(t *testing.T) {
	t.Parallel()
	h, _ := beginOnInbox(t)
	h.press("n").write("sticky").press("enter").lists(kettles, drift, zebras)
	h.press("t").write("craft").press("enter").hasStored(1, 0)
	kept := h.stored(paper.Kept)[0]
	expect.Equal(t, "the kept paper", kept.Title+" "+kept.Note+" "+paper.HashTags(kept.Tags), glue+" sticky #craft")
}
