package inbox_test

import (
	"fmt"
	"testing"

	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/skill"
)

func TestTheInboxLearnsFromMarks(t *testing.T) {
	t.Parallel()
	r := following(t, category("cs.CL"))
	for i, title := range []string{"Steel kettles", "Moss", "Lidar maps", "Copper kettles", "Tin kettles", "Iron kettles", "Lidar beams"} {
		p := rig.Submission(fmt.Sprintf("2603.0000%d", i+1), 9, "cs.CL")
		p.Title, p.Abstract = title, ""
		r.Arxiv.Announce(rig.March(10), p)
	}
	refreshed(t, r, 10)
	listed := func(newestFirst bool) (papers []paper.Paper) {
		inbox, err := r.Service.Inbox.List(t.Context(), newestFirst)
		expect.NoError(t, err)
		for _, item := range inbox.Items {
			papers = append(papers, item.Paper)
		}
		return papers
	}
	dismiss := library.Change{Mark: new(paper.Dismissed)}
	_, err := r.Service.Library.Mark(t.Context(), listed(true)[:1], dismiss)
	expect.NoError(t, err)
	keep(t, r.Service, "2603.00006", "2603.00005")
	expect.Equal(t, "with too little to learn from", rig.Digits(listed(false)), "4321")
	keep(t, r.Service, "2603.00004")
	expect.Equal(t, "ranked", rig.Digits(listed(false)), "123")
	expect.Equal(t, "newest first", rig.Digits(listed(true)), "321")
	items := inboxOf(t, r.Service)
	expect.Equal(t, "words", fmt.Sprint(items[0].For, items[2].Against), "[kettles] [lidar]")

	edits, err := r.Service.Library.Mark(t.Context(), listed(false), dismiss)
	expect.NoError(t, err)
	expect.Equal(t, "all dismissed, and harvested again", refreshed(t, r, 13), "")
	_, err = r.Service.Library.Undo(t.Context(), edits)
	expect.NoError(t, err)
	expect.Equal(t, "undone", rig.Digits(listed(false)), "123")
}

func TestClearingLeavesMarksChecksAndTheInbox(t *testing.T) {
	t.Parallel()
	r, papers := rig.Stocked(t)
	s, ctx := r.Service, t.Context()
	_, err := s.Inbox.AddFollow(ctx, category("cs.CL"))
	expect.NoError(t, err)
	r.Arxiv.Add(rig.Submission("2603.00009", 10, "cs.CL"))
	refreshed(t, r, 10)
	keep(t, s, "2401.00003")
	check, err := s.Checks.Start(ctx, "Water gets hot.", "")
	expect.NoError(t, err)
	before, err := s.Checks.Quote(ctx, check.ID, skill.Passage{Paper: papers[0].Paper}, "We boil water.", "supports")
	expect.NoError(t, err)

	expect.NoError(t, s.Library.Clear(ctx))
	st, err := s.Library.Stats(ctx)
	expect.Equal(t, "papers, kept, follows, checks", fmt.Sprint(st.Papers, st.Kept, st.Follows, st.Checks, err), "2 1 1 1 <nil>")
	after, err := s.Checks.Get(ctx, check.ID)
	expect.NoError(t, err)
	expect.Equal(t, "evidence", fmt.Sprint(after.Evidence), fmt.Sprint(before.Evidence))
	expect.Equal(t, "inbox", len(inboxOf(t, s)), 1)
	expect.Equal(t, "offline", rig.Digits(rig.Searched(t, r.Reopen(t, rig.Offline), library.SearchArgs{Query: "quantum"}).Papers), "3")
	expect.Equal(t, "online", rig.Searched(t, s, library.SearchArgs{Query: "quantum"}).Total, 3)
}

func TestTheInboxIsRankedByMeaningOnlyWhenAskedToWait(t *testing.T) {
	t.Parallel()
	r := following(t, category("cs.CL")).InstallModels(t)
	for i := range 9 {
		p := rig.Submission(fmt.Sprintf("2603.0000%d", i+1), 9, "cs.CL")
		p.Title = fmt.Sprint(i*7919, " kettles")
		r.Arxiv.Announce(rig.March(10), p)
	}
	refreshed(t, r, 10)
	keep(t, r.Service, "2603.00001", "2603.00002", "2603.00003")
	contents, err := r.Service.Inbox.Contents(t.Context(), nil)
	expect.NoError(t, err)
	atOnce, err := r.Service.Inbox.ListAtOnce(t.Context(), contents, false)
	expect.NoError(t, err)
	waited, err := r.Service.Inbox.List(t.Context(), false)
	expect.NoError(t, err)
	newest, err := r.Service.Inbox.List(t.Context(), true)
	expect.NoError(t, err)
	expect.Equal(t, "ranked by", fmt.Sprintln(atOnce.RankedBy, waited.RankedBy, newest.RankedBy), "words meaning words\n")
	settled := atOnce.Pool.Settle(t.Context(), 0)
	expect.Equal(t, "items", len(waited.Items), 6)
	for i, item := range waited.Items {
		expect.Equal(t, "a place", item.ID, settled.Papers[i].ID)
		expect.Equal(t, "its score", item.Value, atOnce.Items[i].Value)
	}
}
