package library_test

import (
	"strings"
	"testing"
	"time"

	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
)

func TestGetAnswersEveryGoodIDInOrder(t *testing.T) {
	t.Parallel()
	r := rig.New(t, rig.Shelf())
	for _, source := range []library.Source{library.FromArxiv, library.FromCache} {
		got := rig.Fetched(t, r.Service, "2401.00006v2 nonsense arXiv:2401.00003 2401.00006v1 2401.09999 2401.00001v9 2401.00003 2603.00001")
		expect.Equal(t, "source", got.Source, source)
		expect.Equal(t, "papers", rig.Digits(got.Papers), "636")
		expect.Equal(t, "titles", got.Papers[0].Title+", "+got.Papers[2].Title, "Second title, First title")
		expect.Equal(t, "missing", strings.Join(got.Missing, " "), "nonsense 2401.09999 2401.00001v9 2603.00001")
		expect.Equal(t, "requested", got.Requested, 7)
		expect.Equal(t, "outcome", got.Outcome(), fault.Wrong)
		expect.Equal(t, "requests", len(r.Arxiv.Requests()), 1)
		for _, note := range []string{"no paper 2401.09999", "no v9; the latest is 2401.00001v1", "2401.00006 appears withdrawn", "may not be indexed"} {
			expect.Note(t, got.Notes, note)
		}
	}
}

func TestGetFailsWhenNothingIsLeft(t *testing.T) {
	t.Parallel()
	r := rig.New(t, rig.Shelf())
	get := func(s *core.Service, ids ...string) error {
		_, err := s.Library.Get(t.Context(), library.GetArgs{IDs: ids})
		return err
	}
	expect.Failure(t, get(r.Service), fault.CodeInvalidArgs, fault.BadInput, "no id")
	expect.Failure(t, get(r.Service, "nonsense"), "ARXIV_BAD_ID", fault.BadInput, "nonsense")
	expect.Failure(t, get(r.Service, "nonsense", "2401.09999"), "ARXIV_NOT_FOUND", fault.Wrong, "2401.09999")
	expect.Failure(t, get(r.Reopen(t, rig.Offline), "2401.00001"), "ARXIV_UNREACHABLE", fault.Unanswered, "could not check")
}

func TestGetSegments(t *testing.T) {
	t.Parallel()
	r := rig.New(t, rig.Shelf())
	args := library.GetArgs{IDs: []string{"2401.00001"}, MaxChars: 20}
	for _, want := range []string{"We boil water. ", "It gets hot."} {
		args.Segment++
		got, err := r.Service.Library.Get(t.Context(), args)
		expect.NoError(t, err)
		if s := got.Segment(got.Papers[0]); s.Text != want || s.Total != 2 || !s.Partial() {
			t.Errorf("segment %d: %+v", args.Segment, s)
		}
	}
	args.Segment++
	_, err := r.Service.Library.Get(t.Context(), args)
	expect.Failure(t, err, fault.CodeInvalidArgs, fault.BadInput, "the last is 2")
}

func TestRecordsAndAbsencesExpire(t *testing.T) {
	t.Parallel()
	r := rig.New(t, rig.Shelf())
	rig.Fetched(t, r.Service, "2401.00001 2401.00007")
	revised := rig.Invented(1, "Revised", "quant-ph", "John Smith")
	revised.ID.Version = 2
	r.Arxiv.Add(revised, rig.Invented(7, "Late", "cs.LG", "Mei Lin"))

	expect.Equal(t, "at once", rig.Digits(rig.Fetched(t, r.Service, "2401.00001 2401.00007").Papers), "1")
	r.Clock.Advance(23 * time.Hour)
	expect.Equal(t, "the absent paper, after an announcement", rig.Digits(rig.Fetched(t, r.Service, "2401.00007").Papers), "7")
	expect.Equal(t, "within a day", rig.Fetched(t, r.Service, "2401.00001").Papers[0].ID.String(), "2401.00001v1")
	r.Clock.Advance(time.Hour)
	expect.Equal(t, "after a day", rig.Fetched(t, r.Service, "2401.00001").Papers[0].ID.String(), "2401.00001v2")
}

func TestAPaperThatTurnsUpIsNoLongerCalledAbsent(t *testing.T) {
	t.Parallel()
	r := rig.New(t, rig.Shelf())
	rig.Fetched(t, r.Service, "2401.00001 2401.00007")
	r.Arxiv.Add(rig.Invented(7, "Latecomer", "cs.LG", "Mei Lin"))
	rig.Searched(t, r.Service, library.SearchArgs{Query: "latecomer"})
	expect.Equal(t, "papers", rig.Digits(rig.Fetched(t, r.Service, "2401.00007").Papers), "7")
}
