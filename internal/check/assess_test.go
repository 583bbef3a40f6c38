package check_test

import (
	"fmt"
	"testing"

	"github.com/papersift/papersift/internal/check"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/store"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
)

func noting(base, text string) check.Assessment {
	return check.Assessment{Note: &paper.NoteEdit{Base: base, Text: text}}
}

func TestTwoProcessesKeepBothNotesOnACheck(t *testing.T) {
	t.Parallel()
	r := rig.New(t, sample.Papers())
	mine, theirs := r.Service.Checks, r.Reopen(t).Checks
	id := succeeded(mine.Start(t.Context(), "A claim", ""))(t).ID
	assess := func(cs *check.Checks, a check.Assessment, want string) check.Assessment {
		t.Helper()
		got := succeeded(cs.Assess(t.Context(), id, a))(t)
		expect.Equal(t, "note", fmt.Sprint(got.Note, " ", got.BothKept), want)
		return got.Undo
	}
	assess(mine, assess(mine, noting("", "a"), "a false"), " false")
	assess(theirs, noting("", "theirs"), "theirs false")
	undo := assess(mine, noting("", "mine"), "mine\n\ntheirs true")
	assess(theirs, noting("mine\n\ntheirs", "newer"), "newer false")
	assess(mine, undo, "newer\n\ntheirs true")
}

func TestANoteOutlivesADiscardAndALaterAudit(t *testing.T) {
	t.Parallel()
	r := rig.New(t, sample.Papers())
	checks, c := r.Service.Checks, converse(t, r, "a").read("2403.00012")
	const answer = "See arXiv:2403.00012."
	c.audited(answer)
	succeeded(checks.Assess(t.Context(), "1", noting("", "on the audit")))(t)
	succeeded(checks.Start(t.Context(), "A claim", ""))(t)
	succeeded(checks.Assess(t.Context(), "2", noting("", "half done")))(t)

	discarded := succeeded(checks.Discard(t.Context(), "2"))(t)
	s := succeeded(store.Open(t.Context(), r.Config.Paths.Store, r.Clock.Now))(t)
	defer s.Close()
	expect.Note(t, []string{fmt.Sprint(succeeded(s.EarlierNotes(t.Context()))(t))}, "half done")
	c.audited(answer)
	expect.NoError(t, checks.Restore(t.Context(), discarded))
	for id, want := range map[string]string{"1": "on the audit", "2": "half done", "3": ""} {
		expect.Equal(t, "check "+id, succeeded(checks.Get(t.Context(), id))(t).Note, want)
	}
}
