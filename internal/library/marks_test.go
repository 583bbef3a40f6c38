package library_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/export"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
)

func changed(t *testing.T, s *core.Service, papers []paper.Paper, change library.Change) []library.Edit {
	t.Helper()
	edits, err := s.Library.Mark(t.Context(), papers, change)
	if err != nil {
		t.Fatal(err)
	}
	return edits
}

func shortlisted(t *testing.T, s *core.Service, tags ...string) []paper.Paper {
	t.Helper()
	papers, err := s.Library.Marked(t.Context(), tags, paper.Kept)
	if err != nil {
		t.Fatal(err)
	}
	return papers
}

func TestMarksBelongToThePaperNotTheVersion(t *testing.T) {
	t.Parallel()
	r := rig.New(t, rig.Shelf())
	if _, err := r.Service.Library.Keep(t.Context(), library.KeepArgs{IDs: []string{"2401.00006v1"}, Tags: []string{"#Knots #read, knots"}, Note: new(" one\r\ntwo\x1b ")}); err != nil {
		t.Fatal(err)
	}
	p := rig.Searched(t, r.Reopen(t), library.SearchArgs{Query: "second title"}).Papers[0]
	expect.Equal(t, "the later version", fmt.Sprintf("%s %s %q %q", p.ID, p.Mark, p.Note, p.Tags), `2401.00006v2 kept "one\ntwo" ["Knots" "read"]`)
	expect.Equal(t, "by both tags", rig.Digits(shortlisted(t, r.Service, "KNOTS", "read")), "6")
	expect.Equal(t, "by another tag too", rig.Digits(shortlisted(t, r.Service, "knots", "other")), "")

	removed, missing, err := r.Reopen(t, rig.Offline).Library.Remove(t.Context(), []string{"2401.00006v2", "2401.00006", "2401.00001"})
	if err != nil || rig.Digits(removed) != "6" || fmt.Sprint(missing) != "[2401.00001]" || len(shortlisted(t, r.Service)) > 0 {
		t.Errorf("removed %q, missing %v, %v", rig.Digits(removed), missing, err)
	}
	expect.Equal(t, "the note after removal", rig.Fetched(t, r.Service, "2401.00006").Papers[0].Note, "one\ntwo")
}

func TestUndoRestoresFiveHundredPapers(t *testing.T) {
	t.Parallel()
	r := rig.New(t, rig.Shelf())
	var papers []paper.Paper
	for n := 1; n <= 500; n++ {
		papers = append(papers, paper.Paper{Paper: rig.Invented(n, "Paper", "cs.LG", "Mei Lin")})
	}
	for _, i := range []int{7, 3, 5} {
		changed(t, r.Service, papers[i:i+1], library.Change{Mark: new(paper.Kept), Note: new("mine"), AddTags: []string{"old"}})
		r.Clock.Advance(time.Minute)
	}
	before := shortlisted(t, r.Service)
	expect.Equal(t, "order", rig.Digits(before), "648")
	edits := changed(t, r.Service, papers, library.Change{Mark: new(paper.Dismissed), Note: new(""), Tags: &[]string{"new"}})
	expect.Equal(t, "kept after the slip", len(shortlisted(t, r.Service)), 0)
	if _, err := r.Service.Library.Undo(t.Context(), edits); err != nil {
		t.Fatal(err)
	}
	if after, err := r.Service.Library.Marked(t.Context(), nil, paper.Kept, paper.Dismissed); err != nil || !reflect.DeepEqual(after, before) {
		t.Errorf("%d papers have marks after undo, %v", len(after), err)
	}
}

func TestTwoInstancesKeepEachOthersWork(t *testing.T) {
	t.Parallel()
	r, papers := rig.Stocked(t)
	other := r.Reopen(t)
	edits := changed(t, r.Service, papers[:1], library.Change{Mark: new(paper.Kept), AddTags: []string{"mine"}})
	seen, _ := r.Service.Library.Revision(t.Context())
	changed(t, other, papers[:2], library.Change{Note: new("theirs"), AddTags: []string{"theirs"}})
	changed(t, other, papers[1:2], library.Change{Mark: new(paper.Kept)})
	expect.Equal(t, "closing", other.Close(), nil)
	if now, err := r.Service.Library.Revision(t.Context()); err != nil || now <= seen {
		t.Errorf("the revision went from %d to %d, %v", seen, now, err)
	}
	if _, err := r.Service.Library.Undo(t.Context(), edits); err != nil {
		t.Fatal(err)
	}
	expect.Equal(t, "kept", rig.Digits(shortlisted(t, r.Service)), "21")
	p := rig.Fetched(t, r.Service, "2401.00001").Papers[0]
	expect.Equal(t, "note and tags", fmt.Sprint(p.Note, p.Tags), "theirs[theirs]")
}

func TestAnOversizedChangeMarksNothing(t *testing.T) {
	t.Parallel()
	r, papers := rig.Stocked(t)
	for _, change := range []library.Change{{Note: new(strings.Repeat("x", 20_000+1))}, {AddTags: []string{strings.Repeat("x", 61)}}} {
		change.Mark = new(paper.Kept)
		_, err := r.Service.Library.Mark(t.Context(), papers, change)
		expect.Failure(t, err, fault.CodeInvalidArgs, fault.BadInput, "over the limit")
	}
	expect.Equal(t, "kept", len(shortlisted(t, r.Service)), 0)
}

func TestCitationKeysAreUniqueAndNeverChange(t *testing.T) {
	t.Parallel()
	r := rig.New(t, rig.Shelf())
	twin := func(n int, title string) []paper.Paper {
		return []paper.Paper{{Paper: rig.Invented(n, title, "cs.LG", "Mei Lin")}}
	}
	keep := func(papers []paper.Paper) string {
		return changed(t, r.Service, papers, library.Change{Mark: new(paper.Kept)})[0].After.Key
	}
	expect.Equal(t, "first", keep(twin(9, "Kettles")), "lin2024kettles")
	expect.Equal(t, "second", keep(twin(8, "Kettles again")), "lin2024kettlesb")
	changed(t, r.Service, twin(9, "Kettles"), library.Change{Mark: new(paper.Unmarked)})
	text, err := r.Reopen(t).Library.Export(t.Context(), export.BibTeX, twin(7, "Kettles once more"), export.Options{})
	if err != nil || !strings.Contains(string(text), "{lin2024kettlesc,") {
		t.Errorf("the third, exported without being kept: %s, %v", text, err)
	}
	expect.Equal(t, "the third, kept", keep(twin(7, "Kettles once more")), "lin2024kettlesc")
	expect.Equal(t, "the first, retitled and kept again", keep(twin(9, "Teapots")), "lin2024kettles")
}

func TestOneIDCitedManyTimesIsOnePaper(t *testing.T) {
	t.Parallel()
	r := rig.New(t, rig.Shelf())
	got, err := r.Service.Library.Keep(t.Context(), library.KeepArgs{IDs: slices.Repeat([]string{"2401.00001", "arXiv:2401.00001"}, 10_001)})
	expect.NoError(t, err)
	expect.Equal(t, "kept", rig.Digits(got.Papers), "1")
}
