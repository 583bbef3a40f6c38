package library_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
)

func highlighted(t *testing.T, l *library.Library, id string) (all []paper.Highlight, summary string) {
	t.Helper()
	all, err := l.Highlights(t.Context(), id)
	expect.NoError(t, err)
	for _, h := range all {
		summary += fmt.Sprintf("%s: %s; ", h.Text, h.Note)
	}
	return all, summary
}

func TestAHighlightIsKnownByItsWordsAndLosesNoRemark(t *testing.T) {
	t.Parallel()
	ctx, l := t.Context(), rig.New(t, rig.Shelf()).Service.Library
	for _, h := range []paper.Highlight{{Text: "Tea is hot.", Note: "first", Section: "1 Tea"}, {Text: "Cups crack."}, {Text: "tea  is hot", Note: "second"}} {
		h.ID = "2401.00001"
		expect.NoError(t, l.SaveHighlight(ctx, h))
	}
	all, summary := highlighted(t, l, "2401.00001v1")
	expect.Equal(t, "the highlights", summary+all[0].Section, "Tea is hot.: second; Cups crack.: ; 1 Tea")

	expect.NoError(t, l.RemoveHighlight(ctx, all[0]))
	_, left := highlighted(t, l, "2401.00001")
	expect.Equal(t, "after a removal", left, "Cups crack.: ; ")
	earlier, err := l.EarlierNotes(ctx, "2401.00001")
	expect.NoError(t, err)
	expect.Equal(t, "the history", earlier[0].Note+" "+earlier[1].Note, "second first")

	expect.NoError(t, l.SaveHighlight(ctx, all[0]))
	_, back := highlighted(t, l, "2401.00001")
	expect.Equal(t, "after the undo", back, summary)
}

func TestAHighlightedPaperOutlastsClearing(t *testing.T) {
	t.Parallel()
	r, _ := rig.Stocked(t)
	ctx, l := t.Context(), r.Service.Library
	expect.NoError(t, l.SaveHighlight(ctx, paper.Highlight{ID: "2401.00002", Text: "Tea"}))
	expect.NoError(t, l.Clear(ctx))
	stats, err := l.Stats(ctx)
	expect.NoError(t, err)
	expect.Equal(t, "papers left", stats.Papers, 1)
	expect.Equal(t, "kept", len(shortlisted(t, r.Service)), 0)
}

func TestBadHighlightsAreRefused(t *testing.T) {
	t.Parallel()
	l := rig.New(t, rig.Shelf()).Service.Library
	long := strings.Repeat("a", paper.MaxNoteChars+1)
	for want, h := range map[string]paper.Highlight{"nothing to highlight": {Text: " "}, "mark less": {Text: long}, "shorten it": {Text: "Tea", Note: long}} {
		h.ID = "2401.00001"
		expect.Failure(t, l.SaveHighlight(t.Context(), h), fault.CodeInvalidArgs, fault.BadInput, want)
	}
}

func TestTheLastHighlightedPaperComesFirst(t *testing.T) {
	t.Parallel()
	ctx, l := t.Context(), rig.New(t, rig.Shelf()).Service.Library
	for i, id := range []string{"2401.00002", "2401.00003", "2401.00001", "2401.00003"} {
		expect.NoError(t, l.SaveHighlight(ctx, paper.Highlight{ID: id, Text: fmt.Sprint("Tea ", i)}))
	}
	papers, err := l.Highlighted(ctx)
	expect.NoError(t, err)
	expect.Equal(t, "the papers", rig.Digits(papers), "312")
	expect.Equal(t, "the first one's highlights", len(papers[0].Highlights), 2)
}
