package library_test

import (
	"context"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/progress"
	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
)

// endCooldown forgets the shared pacing state.
func endCooldown(t *testing.T, r *rig.Rig) {
	if err := os.Remove(r.Config.Paths.Lock); err != nil {
		t.Fatal(err)
	}
}

func TestAnOutageIsNeverAnAnswer(t *testing.T) {
	for _, failure := range standin.Faults() {
		if failure == standin.BadRequest {
			continue // arXiv's own refusal is no outage
		}
		t.Run(string(failure), func(t *testing.T) {
			t.Parallel()
			r := rig.New(t, rig.Shelf())
			rig.Fetched(t, r.Service, "2401.00001")
			r.Clock.Advance(48 * time.Hour)
			r.Arxiv.FailAlways(failure)
			s := r.Reopen(t, func(c *config.Config) {
				c.MaxBytes = 1 << 20
				if failure == standin.Stall || failure == standin.Trickle {
					c.TimeoutMS = 50
				}
			})
			_, getErr := s.Library.Get(t.Context(), library.GetArgs{IDs: []string{"2401.00003"}})
			endCooldown(t, r)
			_, searchErr := s.Library.Search(t.Context(), library.SearchArgs{Query: "dropout"})
			_, idErr := s.Library.Search(t.Context(), library.SearchArgs{Query: "2401.00003"})
			for _, err := range []error{getErr, searchErr, idErr} {
				if _, outcome := fault.Classify(err); outcome != fault.Unanswered {
					t.Errorf("exit %d: %v", outcome, err)
				}
			}

			fallback := rig.Searched(t, s, library.SearchArgs{Query: "kettles"})
			expect.Equal(t, "fallback", rig.Digits(fallback.Papers)+" "+string(fallback.Source), "1 library")
			expect.Note(t, fallback.Notes, "only the papers seen before")
			got := rig.Fetched(t, s, "2401.00001 2401.00003")
			expect.Equal(t, "stale, missing, unchecked", fmt.Sprint(got.Source, got.Missing, got.Unchecked), "library[] [2401.00003]")
			expect.Equal(t, "outcome", got.Outcome(), fault.Unanswered)
			expect.Note(t, got.Notes, "not confirmed by arXiv")

			r.Arxiv.FailAlways(standin.Healthy)
			endCooldown(t, r)
			expect.Equal(t, "get afterwards", rig.Fetched(t, r.Service, "2401.00003").Source, library.FromArxiv)
			for _, query := range []string{"dropout", "kettles"} {
				result := rig.Searched(t, r.Service, library.SearchArgs{Query: query})
				expect.Equal(t, query+" afterwards", fmt.Sprint(result.Source, " ", len(result.Papers)), "arxiv 1")
			}
		})
	}
}

func TestARefusedQueryIsNotAnsweredFromTheLibrary(t *testing.T) {
	t.Parallel()
	r, _ := rig.Stocked(t)
	r.Arxiv.Fail(standin.BadRequest)
	_, err := r.Service.Library.Search(t.Context(), library.SearchArgs{Query: "kettles"})
	expect.Failure(t, err, "ARXIV_BAD_QUERY", fault.BadInput, "refused")
}

func TestAShortPageIsNotServedFromTheCache(t *testing.T) {
	t.Parallel()
	r, args := rig.New(t, rig.Shelf()), library.SearchArgs{Query: "quantum"}
	r.Arxiv.Fail(standin.ShortPage)
	expect.Equal(t, "total", rig.Searched(t, r.Service, args).Total, 3)
	expect.Equal(t, "returned when asked again", len(rig.Searched(t, r.Service, args).Papers), 3)
}

func TestARerunAsksOnlyForWhatWasLost(t *testing.T) {
	t.Parallel()
	var papers []arxiv.Paper
	var ids string
	for n := 1; n <= 400; n++ {
		papers = append(papers, rig.Invented(n, "Paper", "cs.LG", "Mei Lin"))
		ids += papers[n-1].ID.Base + " "
	}
	r := rig.New(t, papers)
	r.Arxiv.Fail(standin.Healthy, standin.Reset, standin.Reset)
	first := rig.Fetched(t, r.Service, ids)
	if len(first.Papers) == 0 || len(first.Papers)+len(first.Unchecked) != 400 || first.Outcome() != fault.Unanswered {
		t.Fatalf("returned %d, unchecked %d, missing %d", len(first.Papers), len(first.Unchecked), len(first.Missing))
	}
	expect.Equal(t, "returned by the rerun", len(rig.Fetched(t, r.Service, ids).Papers), 400)
	expect.Equal(t, "ids asked for again", r.Arxiv.Requests()[3].Query.Get("id_list"), strings.Join(first.Unchecked, ","))
}

func TestCancellationIsNoOutage(t *testing.T) {
	t.Parallel()
	r, _ := rig.Stocked(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	paced := r.Reopen(t, func(c *config.Config) { c.IntervalMS = 3_600_000 })
	_, err := paced.Library.Search(progress.OnWait(ctx, func(progress.Wait) { cancel() }), library.SearchArgs{Query: "kettles"})
	expect.Failure(t, err, fault.CodeCancelled, fault.Interrupted, "")
}
