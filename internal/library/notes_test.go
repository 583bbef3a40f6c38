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

func TestWritingOnAnUndecidedPaperKeepsIt(t *testing.T) {
	t.Parallel()
	r, papers := rig.Stocked(t)
	for _, change := range []library.Change{{Note: new("a")}, {AddNote: "a"}, {Tags: &[]string{"a"}}, {AddTags: []string{"a"}}} {
		for from, want := range map[paper.Mark]paper.Mark{paper.Unmarked: paper.Kept, paper.Proposed: paper.Kept, paper.Dismissed: paper.Dismissed} {
			changed(t, r.Service, papers[:1], library.Change{Mark: &from})
			edits := changed(t, r.Service, papers[:1], change)
			expect.Equal(t, "the mark", edits[0].After.Mark, want)
			undone, err := r.Service.Library.Undo(t.Context(), edits)
			expect.NoError(t, err)
			expect.Equal(t, "the mark after undo", undone[0].After.Mark, from)
		}
	}
	edits := changed(t, r.Service, papers[1:2], library.Change{Note: new(" "), Tags: &[]string{}})
	expect.Equal(t, "after writing nothing", edits[0].After.Mark, paper.Unmarked)
}

func TestUndoLeavesALaterMark(t *testing.T) {
	t.Parallel()
	r, papers := rig.Stocked(t)
	edits := changed(t, r.Service, papers[:1], library.Change{Mark: new(paper.Dismissed)})
	changed(t, r.Reopen(t), papers[:1], library.Change{Mark: new(paper.Kept)})
	undone, err := r.Service.Library.Undo(t.Context(), edits)
	expect.NoError(t, err)
	expect.Equal(t, "the mark", undone[0].After.Mark, paper.Kept)
	expect.Note(t, []string{undone[0].Conflict}, "changed elsewhere")
}

func TestAFullNoteTakesNoMoreButAMergeDropsNothing(t *testing.T) {
	t.Parallel()
	r, papers := rig.Stocked(t)
	theirs, mine := strings.Repeat("t", paper.MaxNoteChars), strings.Repeat("m", paper.MaxNoteChars)
	changed(t, r.Service, papers[1:2], library.Change{Note: &theirs})
	_, err := r.Service.Library.Mark(t.Context(), papers[:2], library.Change{AddNote: "more"})
	expect.Failure(t, err, fault.CodeInvalidArgs, fault.BadInput, "the note on 2401.00002 would be over the limit")
	expect.Equal(t, "kept", rig.Digits(shortlisted(t, r.Service)), "2")

	merged := changed(t, r.Service, papers[1:2], library.Change{Note: &mine, BaseNote: new("")})[0].After.Note
	expect.Equal(t, "both", merged == mine+"\n\n"+theirs, true)
	changed(t, r.Service, papers[1:2], library.Change{Note: new(merged[1:]), BaseNote: &merged})
	changed(t, r.Service, papers[1:2], library.Change{AddTags: []string{"long"}})
}

func TestAnImportDropsNothingInSilence(t *testing.T) {
	t.Parallel()
	r := rig.New(t, rig.Shelf())
	long := strings.Repeat("k", 61)
	got, err := r.Service.Library.Keep(t.Context(), library.KeepArgs{
		Entries: []library.Incoming{
			{Entry: paper.Entry{Arxiv: "2401.00001"}, Notes: []string{"arXiv:2401.00001 [cs]\nRating: 5"}, Tags: []string{"a, " + long}},
			{Entry: paper.Entry{Arxiv: "2401.00002"}, Notes: []string{strings.Repeat("n", 200_001)}},
		},
	})
	expect.NoError(t, err)
	expect.Equal(t, "note and tags", fmt.Sprint(got.Papers[0].Note, got.Papers[0].Tags), "Rating: 5\n\nKeywords: "+long+"[a]")
	expect.Note(t, got.Notes, "The note on 2401.00002 was not taken")
}
