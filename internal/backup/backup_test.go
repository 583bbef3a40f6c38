package backup_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/papersift/papersift/internal/check"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
)

func busyHome(t *testing.T) home {
	h := newHome(t, "")
	h.change(1, library.Change{Note: new("a first thought")})
	h.change(1, library.Change{Note: new("Ask Inés.\nSee <§3>."), AddTags: []string{"thesis", "already read"}})
	h.mark(2, paper.Kept)
	h.mark(3, paper.Dismissed)
	h.keepEntry(saucers, "on saucers", "/papers/saucers.pdf")
	h.decide("checked by hand")
	must(h.Checks.Start(ctx, "Kettles learn", ""))
	must(h.Inbox.AddFollow(ctx, library.SearchArgs{Categories: []string{"cs.LG"}}))
	must(h.Library.NewProject(ctx, library.ProjectChange{Name: new("Grant"), Question: new("Why tea?")}))
	h.keepEntry(published, "")
	must(h.Library.UseProject(ctx, "default"))
	return h
}

func TestARestoredHomeHasAllTheWorkOffline(t *testing.T) {
	t.Parallel()
	old, r := busyHome(t), rig.New(t, shelf())
	data := old.backup()
	fresh := home{r.Reopen(t, rig.Offline), r}.restore(data)
	wantAlike(t, old, fresh)
	expect.Equal(t, "the bibliography", fresh.bibliography(), old.bibliography())
	expect.Equal(t, "changes by restoring again", len(must(fresh.Backups.Restore(ctx, "work.json", data)).Changed), 0)
	expect.Equal(t, "edits in a backup of the restored home", bytes.Count(fresh.backup(), []byte(`"subject"`)), bytes.Count(data, []byte(`"subject"`)))

	abstract := shelf()[0].Abstract
	expect.Equal(t, "an abstract is in the backup", bytes.Contains(data, []byte(abstract)), false)
	expect.Equal(t, "the abstract once arXiv is asked", home{r.Service, r}.paper(1).Abstract, abstract)
}

func TestWhichMarkWins(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		first, second, want paper.Mark
		skew                time.Duration
		hasSeen             bool
	}{
		"the later":                        {paper.Kept, paper.Dismissed, paper.Dismissed, time.Hour, false},
		"by the clocks":                    {paper.Kept, paper.Dismissed, paper.Kept, -time.Hour, false},
		"one that has seen the other":      {paper.Kept, paper.Dismissed, paper.Dismissed, -time.Hour, true},
		"a removal":                        {paper.Kept, paper.Unmarked, paper.Unmarked, -time.Hour, true},
		"the user's over a later proposal": {paper.Dismissed, paper.Proposed, paper.Dismissed, time.Hour, false},
	} {
		a, b := newHome(t, ""), newHome(t, "")
		b.rig.Clock.Advance(c.skew)
		a.mark(1, c.first)
		if c.hasSeen {
			meet(a, b)
		}
		b.mark(1, c.second)
		meet(a, b)
		expect.Equal(t, name, [2]paper.Mark{a.paper(1).Mark, b.paper(1).Mark}, [2]paper.Mark{c.want, c.want})
	}
}

func TestNotesAndTagsEditedApart(t *testing.T) {
	t.Parallel()
	a, b := newHome(t, ""), newHome(t, "")
	b.rig.Clock.Advance(time.Hour)
	a.change(1, library.Change{AddNote: "shared", AddTags: []string{"old", "tea"}})
	first := a.backup()
	b.restore(first)
	a.change(1, library.Change{AddNote: "from a", Tags: &[]string{"tea"}})
	b.change(1, library.Change{AddNote: "from b", AddTags: []string{"new"}})
	meet(a, b)
	expect.Equal(t, "the note", b.paper(1).Note, "shared\n\nfrom a\n\nfrom b")
	expect.Equal(t, "the tags", fmt.Sprint(b.paper(1).Tags), "[tea new]")
	expect.Note(t, b.told(), "now has both texts")
	expect.Equal(t, "notices told twice", len(b.told()), 0)

	a.change(1, library.Change{Note: new("tidied")})
	meet(a, b)
	expect.Equal(t, "what an old backup has that is outdated", must(b.Backups.Restore(ctx, "work.json", first)).Outdated, 2)
	expect.Equal(t, "the note once it is replaced", b.paper(1).Note, "tidied")
	wantAlike(t, a, b)
}

func TestOneKeyForThreePapersInAnyOrder(t *testing.T) {
	t.Parallel()
	var homes []home
	var files [][]byte
	for n := 1; n <= 3; n++ {
		h := newHome(t, "")
		h.rig.Clock.Advance(time.Duration(n) * time.Hour)
		h.mark(n, paper.Kept)
		homes, files = append(homes, h), append(files, h.backup())
	}
	homes[0].restore(files[1], files[2])
	homes[1].restore(files[2], files[0])
	homes[2].restore(files[0], files[1])
	wantAlike(t, append(homes, newHome(t, "").restore(files[2], files[1], files[0]))...)
	expect.Equal(t, "the first paper's key", homes[2].paper(1).Key, "lin2024kettles")
	expect.Equal(t, "notices where no key changed", len(homes[0].told()), 0)
	expect.Note(t, homes[2].told(), "from lin2024kettles to "+homes[2].paper(3).Key+", because lin2024kettles is the key of 2401.00001")
}

func TestAnImportedKeyGoesBeforeOneThatWeMade(t *testing.T) {
	t.Parallel()
	a, b := newHome(t, ""), newHome(t, "")
	b.rig.Clock.Advance(time.Hour)
	a.change(4, library.Change{AddNote: "on the preprint"})
	b.keepEntry(published, "on the article")
	meet(a, b)
	wantAlike(t, a, b)
	kept := must(b.Library.Marked(ctx, nil, paper.Kept))
	expect.Equal(t, "the papers", fmt.Sprint(len(kept), " ", kept[0].ID.Base, " ", kept[0].Key), "1 2401.00004 Okoro24")
	expect.Equal(t, "the note", kept[0].Note, "on the preprint\n\non the article")
	expect.Note(t, a.told(), "from okoro2024theory to Okoro24")
	expect.Equal(t, "the old key's paper", must(a.Library.Get(ctx, library.GetArgs{IDs: []string{"ref:okoro2024theory"}})).Papers[0].Key, "Okoro24")
}

func TestTwoWorksImportedUnderOneKeyStayApart(t *testing.T) {
	t.Parallel()
	a, b := newHome(t, ""), newHome(t, "")
	b.rig.Clock.Advance(time.Hour)
	a.keepEntry(saucers, "on saucers")
	b.keepEntry(spoons, "on spoons")
	meet(a, b)
	wantAlike(t, a, b)
	kept := must(a.Library.Marked(ctx, nil, paper.Kept))
	expect.Equal(t, "papers", len(kept), 2)
	expect.Equal(t, "the earlier", kept[1].Key+kept[1].Title+kept[1].Note, "smith"+saucers.Title()+"on saucers")
	expect.Equal(t, "the later", kept[0].Title+kept[0].Note, spoons.Title()+"on spoons")
	expect.Note(t, b.told(), "from smith to "+kept[0].Key)
	expect.Equal(t, "notices where no key changed", len(a.told()), 0)
}

func TestOneWorkImportedUnderTwoKeysIsOnePaper(t *testing.T) {
	t.Parallel()
	a, b := newHome(t, ""), newHome(t, "")
	a.keepEntry(saucers, "from a")
	b.keepEntry(entry("Smith2024", saucers.Title(), "Smith", "10.5555/saucers"), "from b")
	meet(a, b)
	wantAlike(t, a, b)
	expect.Equal(t, "papers", len(must(a.Library.Marked(ctx, nil, paper.Kept))), 1)
	for _, part := range []string{"{smith,", "{Smith2024,", "from a", "from b"} {
		expect.Note(t, []string{a.bibliography()}, part)
	}
	expect.Note(t, a.told(), "from smith to Smith2024, to agree with another library; a BibTeX export still has the entry smith too")
}

func TestAnEntryWithACorrectedTitleIsOnePaper(t *testing.T) {
	t.Parallel()
	a, b := newHome(t, ""), newHome(t, "")
	b.rig.Clock.Advance(time.Hour)
	a.keepEntry(entry("smith", "Saucers Throuhg the Ages", "Smith", ""), "from a")
	b.keepEntry(saucers, "from b")
	meet(a, b)
	wantAlike(t, a, b)
	kept := must(a.Library.Marked(ctx, nil, paper.Kept))
	expect.Equal(t, "papers", len(kept), 1)
	expect.Equal(t, "the paper", kept[0].Key+" "+kept[0].Title, "smith "+saucers.Title())
	expect.Equal(t, "the note", kept[0].Note, "from a\n\nfrom b")
	expect.Note(t, a.told(), "the entry smith was imported in two forms")
}

func TestChecksKeepTheirNumbersAndBothNotes(t *testing.T) {
	t.Parallel()
	a, b := newHome(t, ""), newHome(t, "")
	must(a.Checks.Start(ctx, "Kettles learn", ""))
	must(b.Checks.Start(ctx, "Teapots pour", ""))
	meet(a, b)
	must(a.Checks.Assess(ctx, "1", check.Assessment{Note: &paper.NoteEdit{Text: "from a"}}))
	b.rig.Clock.Advance(time.Hour)
	must(b.Checks.Assess(ctx, "2", check.Assessment{Note: &paper.NoteEdit{Text: "from b"}}))
	must(b.Checks.Discard(ctx, "1"))
	meet(a, b)
	wantAlike(t, a, b)
	c := must(a.Checks.Get(ctx, "1"))
	expect.Equal(t, "check 1", c.Claim+": "+c.Note, "Kettles learn: from a\n\nfrom b")
	expect.Equal(t, "checks", len(must(a.Checks.List(ctx, -1))), 1)
	expect.Equal(t, "the next number", must(a.Checks.Start(ctx, "Cups hold", "")).ID, "3")
}

func TestProjectsThatClash(t *testing.T) {
	t.Parallel()
	a, b := newHome(t, ""), newHome(t, "")
	must(a.Library.NewProject(ctx, library.ProjectChange{Name: new("thesis")}))
	must(b.Library.ChangeProject(ctx, "default", library.ProjectChange{Name: new("Thesis")}))
	meet(a, b)
	expect.Note(t, b.told(), `one is now "Thesis-2"`)
	meet(a, b)
	must(a.Library.RemoveProject(ctx, "thesis"))
	must(b.Library.UseProject(ctx, "thesis"))
	must(b.Library.RemoveProject(ctx, "Thesis-2"))
	meet(a, b)
	wantAlike(t, a, b)
	notices := b.told()
	expect.Note(t, notices, `so "Thesis-2" is back`)
	expect.Note(t, notices, `the current project, "thesis", was removed`)
	expect.Equal(t, "the current project", must(b.Library.Project(ctx)).Name, "Thesis-2")
}

func TestAFileThatIsNotSoundChangesNothing(t *testing.T) {
	t.Parallel()
	good := string(busyHome(t).backup())
	withoutIDs := regexp.MustCompile(`,"id":"[0-9a-f]{16}"`).ReplaceAllString(good, "")
	h := newHome(t, "")
	before := h.view()
	for _, c := range [][2]string{
		{"", "ends too early"},
		{good[:len(good)/2], "ends too early"},
		{good[:len(good)/2] + "\x00\x00" + good[len(good)/2:], "is damaged at line"},
		{strings.Replace(good, "Ask Inés", "Ask Inez", 1), `in its notes, item 1, on "2401.00001", does not match its "id"`},
		{strings.Replace(withoutIDs, `"mark":"kept"`, `"mark":"keep"`, 1), "is not what marks look like"},
		{strings.Replace(good, `"version": 1`, `"version": 2`, 1), "newer papersift"},
		{strings.Replace(good, `"notes": [`, `"doodles": [`, 1), `it has "doodles"`},
		{`{"papers": []}`, "is not a backup"},
		{"@article{k}", "is not a backup"},
	} {
		_, err := h.Backups.Restore(ctx, "work.json", []byte(c[0]))
		expect.Failure(t, err, fault.CodeInvalidArgs, fault.BadInput, c[1])
	}
	expect.Equal(t, "the library", h.view(), before)

	h.restore([]byte(strings.Replace(withoutIDs, "Ask Inés", "Ask Inez", 1)))
	expect.Equal(t, "a note that was edited by hand", h.paper(1).Note, "Ask Inez.\nSee <§3>.")
}

func TestAFileThatAnotherProgramRewroteIsTheSame(t *testing.T) {
	t.Parallel()
	h := busyHome(t)
	var content any
	succeed(json.Unmarshal(h.backup(), &content))
	data := append([]byte("\uFEFF"), must(json.MarshalIndent(content, "", "\t"))...)
	wantAlike(t, h, newHome(t, "").restore(data))
}
