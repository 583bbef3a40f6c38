package core_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/export"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/testkit/rig"
)

func changed(t *testing.T, s *core.Service, papers []paper.Paper, change core.Change) []core.Edit {
	t.Helper()
	edits, err := s.Mark(t.Context(), papers, change)
	if err != nil {
		t.Fatal(err)
	}
	return edits
}

func shortlisted(t *testing.T, s *core.Service, tags ...string) []paper.Paper {
	t.Helper()
	papers, err := s.Marked(t.Context(), tags, paper.Kept)
	if err != nil {
		t.Fatal(err)
	}
	return papers
}

func TestMarksBelongToThePaperNotTheVersion(t *testing.T) {
	r := rig.New(t, shelf())
	if _, err := r.Service.Keep(t.Context(), []string{"2401.00006v1"}, []string{"#Knots #read, knots"}, new(" one\r\ntwo\x1b ")); err != nil {
		t.Fatal(err)
	}
	p := searched(t, r.Reopen(t), core.SearchArgs{Query: "second title"}).Papers[0]
	expect(t, "the later version", fmt.Sprintf("%s %s %q %q", p.ID, p.Mark, p.Note, p.Tags), `2401.00006v2 kept "one\ntwo" ["Knots" "read"]`)
	expect(t, "by both tags", digits(shortlisted(t, r.Service, "KNOTS", "read")), "6")
	expect(t, "by another tag too", digits(shortlisted(t, r.Service, "knots", "other")), "")

	removed, missing, err := r.Reopen(t, goOffline).Remove(t.Context(), []string{"2401.00006v2", "2401.00006", "2401.00001"})
	if err != nil || digits(removed) != "6" || fmt.Sprint(missing) != "[2401.00001]" || len(shortlisted(t, r.Service)) > 0 {
		t.Errorf("removed %q, missing %v, %v", digits(removed), missing, err)
	}
	expect(t, "the note after removal", fetched(t, r.Service, "2401.00006").Papers[0].Note, "one\ntwo")
}

func TestUndoRestoresFiveHundredPapers(t *testing.T) {
	r := rig.New(t, shelf())
	var papers []paper.Paper
	for n := 1; n <= 500; n++ {
		papers = append(papers, paper.Paper{Paper: invented(n, "Paper", "cs.LG", "Mei Lin")})
	}
	for _, i := range []int{7, 3, 5} {
		changed(t, r.Service, papers[i:i+1], core.Change{Mark: new(paper.Kept), Note: new("mine"), AddTags: []string{"old"}})
		r.Clock.Advance(time.Minute)
	}
	before := shortlisted(t, r.Service)
	expect(t, "order", digits(before), "648")
	edits := changed(t, r.Service, papers, core.Change{Mark: new(paper.Dismissed), Note: new(""), Tags: &[]string{"new"}})
	expect(t, "kept after the slip", len(shortlisted(t, r.Service)), 0)
	if _, err := r.Service.Undo(t.Context(), edits); err != nil {
		t.Fatal(err)
	}
	if after, err := r.Service.Marked(t.Context(), nil, paper.Kept, paper.Dismissed, paper.Unmarked); err != nil || !reflect.DeepEqual(after, before) {
		t.Errorf("%d papers have marks after undo, %v", len(after), err)
	}
}

func TestTwoInstancesKeepEachOthersWork(t *testing.T) {
	r, papers := stockedRig(t)
	other := r.Reopen(t)
	edits := changed(t, r.Service, papers[:1], core.Change{Mark: new(paper.Kept), AddTags: []string{"mine"}})
	seen, _ := r.Service.Revision(t.Context())
	changed(t, other, papers[:2], core.Change{Note: new("theirs"), AddTags: []string{"theirs"}})
	changed(t, other, papers[1:2], core.Change{Mark: new(paper.Kept)})
	expect(t, "closing", other.Close(), nil)
	if now, err := r.Service.Revision(t.Context()); err != nil || now <= seen {
		t.Errorf("the revision went from %d to %d, %v", seen, now, err)
	}
	if _, err := r.Service.Undo(t.Context(), edits); err != nil {
		t.Fatal(err)
	}
	expect(t, "kept", digits(shortlisted(t, r.Service)), "2")
	p := fetched(t, r.Service, "2401.00001").Papers[0]
	expect(t, "note and tags", fmt.Sprint(p.Note, p.Tags), "theirs[theirs]")
}

func TestAnOversizedChangeMarksNothing(t *testing.T) {
	r, papers := stockedRig(t)
	for _, change := range []core.Change{{Note: new(strings.Repeat("x", 20_000+1))}, {AddTags: []string{strings.Repeat("x", 61)}}} {
		change.Mark = new(paper.Kept)
		_, err := r.Service.Mark(t.Context(), papers, change)
		expectFailure(t, err, core.CodeInvalidArgs, core.BadInput, "over the limit")
	}
	expect(t, "kept", len(shortlisted(t, r.Service)), 0)
}

func TestCitationKeysAreUniqueAndNeverChange(t *testing.T) {
	r := rig.New(t, shelf())
	twin := func(n int, title string) []paper.Paper {
		return []paper.Paper{{Paper: invented(n, title, "cs.LG", "Mei Lin")}}
	}
	keep := func(papers []paper.Paper) string {
		return changed(t, r.Service, papers, core.Change{Mark: new(paper.Kept)})[0].After.Key
	}
	expect(t, "first", keep(twin(9, "Kettles")), "lin2024kettles")
	expect(t, "second", keep(twin(8, "Kettles again")), "lin2024kettlesb")
	changed(t, r.Service, twin(9, "Kettles"), core.Change{Mark: new(paper.Unmarked)})
	text, err := r.Reopen(t).Export(t.Context(), export.BibTeX, twin(7, "Kettles once more"))
	if err != nil || !strings.Contains(string(text), "{lin2024kettlesc,") {
		t.Errorf("the third, exported without being kept: %s, %v", text, err)
	}
	expect(t, "the third, kept", keep(twin(7, "Kettles once more")), "lin2024kettlesc")
	expect(t, "the first, retitled and kept again", keep(twin(9, "Teapots")), "lin2024kettles")
}
