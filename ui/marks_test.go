package ui

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/testkit/sample"
	"github.com/papersift/papersift/ui/internal/kit"
)

// stored reads the papers with a mark from the library, not from the screen.
func (h *harness) stored(mark paper.Mark) []paper.Paper {
	h.tb.Helper()
	papers, err := h.service.Library.Marked(h.tb.Context(), nil, mark)
	if err != nil {
		h.tb.Fatal(err)
	}
	return papers
}

func (h *harness) hasStored(kept, dismissed int) *harness {
	h.tb.Helper()
	if k, d := len(h.stored(paper.Kept)), len(h.stored(paper.Dismissed)); k != kept || d != dismissed {
		h.tb.Fatalf("the library has %d kept and %d dismissed, want %d and %d", k, d, kept, dismissed)
	}
	return h
}

func TestKeepDismissAndUndo(t *testing.T) {
	t.Parallel()
	h, _ := beginOnResults(t)
	h.press("s x").selects(sensor).shows("★ "+tuning, "✗ "+reward, "Shortlist 1").hasStored(1, 1)
	h.press("g -").lacks("★").hasStored(0, 1)
	h.press("u").shows("★ "+tuning).hasStored(1, 1)
	h.press("u").selects(reward).lacks("✗").hasStored(1, 0)
	h.press("u").selects(tuning).lacks("★", "Shortlist 1").hasStored(0, 0)
	h.press("u").shows("Nothing to undo")
}

func TestKeysFasterThanTheDiskApplyInOrder(t *testing.T) {
	t.Parallel()
	h, _ := beginOnResults(t)
	for key := range strings.FieldsSeq("s x s u X") {
		h.deliver(keyPress(key))
	}
	h.idle().shows("★ "+tuning, "✗ "+sensor).hasStored(1, 4)
}

func TestUndoRestores500Papers(t *testing.T) {
	t.Parallel()
	h, _ := begin(t, sample.Numbered(501))
	h.search("widgets").press("s")
	for range 10 {
		h.press("G").idle()
	}
	h.press("X").shows("Dismissed 500 papers").hasStored(1, 500)
	h.press("u").lacks("✗").hasStored(1, 0)
}

func TestHideDismissed(t *testing.T) {
	t.Parallel()
	h, _ := beginOnResults(t)
	h.press("x h").lacks(tuning).selects(reward).shows("dismissed hidden", "1 of 4")
	h.press("x").selects(sensor).shows("1 of 3")
	h.press("u").selects(reward)
	h.press("X").shows("You have dismissed every result.")
	h.press("h").shows("✗ " + tuning)
}

func TestNotes(t *testing.T) {
	t.Parallel()
	h, _ := beginOnResults(t)
	h.press("s k n").write("quite sound").press("ctrl+j").paste("see §3\rand §4").press("enter").shows("quite sound", "see §3")
	h.press("n").write(" unwanted").press("esc").lacks("unwanted")
	if note := h.stored(paper.Kept)[0].Note; note != "quite sound\nsee §3\nand §4" {
		t.Errorf("stored %q", note)
	}
	h.press("u").lacks("quite sound").hasStored(1, 0)
}

func TestOversizedPasteIsRefused(t *testing.T) {
	t.Parallel()
	h, _ := beginOnResults(t)
	h.press("n").write("mine").paste(strings.Repeat("z", 20_000+1)).shows("over the limit", "mine").lacks("zzz")
}

func TestTags(t *testing.T) {
	t.Parallel()
	h, _ := beginOnResults(t)
	h.press("s k t").write("#rlhf, to read, RLHF").press("enter").shows("#rlhf #to read")
	h.press("t").paste(", "+strings.Repeat("z", 61)).press("enter").shows("over the limit", "Tags for", "zzz")
	if tags := h.stored(paper.Kept)[0].Tags; !slices.Equal(tags, []string{"rlhf", "to read"}) {
		t.Errorf("stored %q", tags)
	}
}

func TestAnotherProcessMarksAppear(t *testing.T) {
	t.Parallel()
	h, r := beginOnResults(t)
	other := r.Reopen(t)
	h.press("s")
	got, err := other.Library.Keep(t.Context(), library.KeepArgs{IDs: []string{"2207.00003"}})
	if err != nil {
		t.Fatal(err)
	}
	h.waitFor("★ " + sensor).waitFor("Shortlist 2").selects(reward)

	if _, err := other.Library.Mark(t.Context(), got.Papers, library.Change{Mark: new(paper.Dismissed)}); err != nil {
		t.Fatal(err)
	}
	h.openTab("Shortlist").waitFor("1 kept").lacks(sensor)
}

func TestAJobThatPanicsLeavesTheProgramRunning(t *testing.T) {
	t.Parallel()
	h, _ := beginOnResults(t)
	h.send(kit.Job(func(context.Context) kit.Outcome { panic("out of glue") }))
	h.idle().shows("out of glue").press("s").shows("Shortlist 1")
}
