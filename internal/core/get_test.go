package core_test

import (
	"strings"
	"testing"
	"time"

	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/testkit/rig"
)

func TestGetAnswersEveryGoodIDInOrder(t *testing.T) {
	r := rig.New(t, shelf())
	for _, source := range []core.Source{core.FromArxiv, core.FromCache} {
		got := fetched(t, r.Service, "2401.00006v2 nonsense arXiv:2401.00003 2401.00006v1 2401.09999 2401.00001v9 2401.00003 2603.00001")
		expect(t, "source", got.Source, source)
		expect(t, "papers", digits(got.Records), "636")
		expect(t, "titles", got.Papers[0].Title+", "+got.Papers[2].Title, "Second title, First title")
		expect(t, "missing", strings.Join(got.Missing, " "), "nonsense 2401.09999 2401.00001v9 2603.00001")
		expect(t, "requested", got.Requested, 7)
		expect(t, "outcome", got.Outcome(), core.Wrong)
		expect(t, "requests", len(r.Arxiv.Requests()), 1)
		for _, note := range []string{"no paper 2401.09999", "no v9; the latest is 2401.00001v1", "2401.00006 appears withdrawn", "may not be indexed"} {
			expectNote(t, got.Notes, note)
		}
	}
}

func TestGetFailsWhenNothingIsLeft(t *testing.T) {
	r := rig.New(t, shelf())
	get := func(s *core.Service, ids ...string) error {
		_, err := s.Get(t.Context(), core.GetArgs{IDs: ids})
		return err
	}
	expectFailure(t, get(r.Service), core.CodeInvalidArgs, core.BadInput, "no id")
	expectFailure(t, get(r.Service, "nonsense"), "ARXIV_BAD_ID", core.BadInput, "nonsense")
	expectFailure(t, get(r.Service, "nonsense", "2401.09999"), "ARXIV_NOT_FOUND", core.Wrong, "2401.09999")
	expectFailure(t, get(r.Reopen(t, goOffline), "2401.00001"), "ARXIV_UNREACHABLE", core.Unanswered, "could not check")
}

func TestGetSegments(t *testing.T) {
	r := rig.New(t, shelf())
	args := core.GetArgs{IDs: []string{"2401.00001"}, MaxChars: 20}
	for _, want := range []string{"We boil water. ", "It gets hot."} {
		args.Segment++
		got, err := r.Service.Get(t.Context(), args)
		if err != nil || got.Papers[0].Abstract != want || got.Papers[0].SegmentsTotal != 2 || !got.Papers[0].AbstractTruncated {
			t.Errorf("segment %d: %+v, %v", args.Segment, got.Papers, err)
		}
	}
	args.Segment++
	_, err := r.Service.Get(t.Context(), args)
	expectFailure(t, err, core.CodeInvalidArgs, core.BadInput, "the last is 2")
}

func TestRecordsAndAbsencesExpire(t *testing.T) {
	r := rig.New(t, shelf())
	fetched(t, r.Service, "2401.00001 2401.00007")
	revised := invented(1, "Revised", "quant-ph", "John Smith")
	revised.ID.Version = 2
	r.Arxiv.Add(revised, invented(7, "Late", "cs.LG", "Mei Lin"))

	expect(t, "at once", digits(fetched(t, r.Service, "2401.00001 2401.00007").Records), "1")
	r.Clock.Advance(23 * time.Hour)
	expect(t, "the absent paper, after an announcement", digits(fetched(t, r.Service, "2401.00007").Records), "7")
	expect(t, "within a day", fetched(t, r.Service, "2401.00001").Papers[0].ID, "2401.00001v1")
	r.Clock.Advance(time.Hour)
	expect(t, "after a day", fetched(t, r.Service, "2401.00001").Papers[0].ID, "2401.00001v2")
}

func TestAPaperThatTurnsUpIsNoLongerCalledAbsent(t *testing.T) {
	r := rig.New(t, shelf())
	fetched(t, r.Service, "2401.00001 2401.00007")
	r.Arxiv.Add(invented(7, "Latecomer", "cs.LG", "Mei Lin"))
	searched(t, r.Service, core.SearchArgs{Query: "latecomer"})
	expect(t, "papers", digits(fetched(t, r.Service, "2401.00007").Records), "7")
}
