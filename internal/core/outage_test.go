package core_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/testkit/rig"
)

// endCooldown forgets the shared pacing state.
func endCooldown(t *testing.T, r *rig.Rig) {
	if err := os.Remove(r.Config.Paths.Lock); err != nil {
		t.Fatal(err)
	}
}

func TestAnOutageIsNeverAnAnswer(t *testing.T) {
	for _, fault := range standin.Faults() {
		if fault == standin.BadRequest {
			continue // arXiv's own refusal is no outage
		}
		t.Run(string(fault), func(t *testing.T) {
			t.Parallel()
			r := rig.New(t, shelf())
			fetched(t, r.Service, "2401.00001")
			r.Clock.Advance(48 * time.Hour)
			r.Arxiv.FailAlways(fault)
			s := r.Reopen(t, func(c *config.Config) {
				if c.MaxBytes = 1 << 20; fault == standin.Stall || fault == standin.Trickle {
					c.TimeoutMS = 50
				}
			})
			_, getErr := s.Get(t.Context(), core.GetArgs{IDs: []string{"2401.00003"}})
			endCooldown(t, r)
			_, searchErr := s.Search(t.Context(), core.SearchArgs{Query: "dropout"})
			_, idErr := s.Search(t.Context(), core.SearchArgs{Query: "2401.00003"})
			for _, err := range []error{getErr, searchErr, idErr} {
				if _, outcome := core.Classify(err); outcome != core.Unanswered {
					t.Errorf("exit %d: %v", outcome, err)
				}
			}

			fallback := searched(t, s, core.SearchArgs{Query: "kettles"})
			expect(t, "fallback", digits(fallback.Records)+" "+string(fallback.Source), "1 library")
			expectNote(t, fallback.Notes, "only the local library")
			got := fetched(t, s, "2401.00001 2401.00003")
			expect(t, "stale, missing, unchecked", fmt.Sprint(got.Source, got.Missing, got.Unchecked), "library[] [2401.00003]")
			expect(t, "outcome", got.Outcome(), core.Unanswered)
			expectNote(t, got.Notes, "not confirmed by arXiv")

			r.Arxiv.FailAlways(standin.Healthy)
			endCooldown(t, r)
			expect(t, "get afterwards", fetched(t, r.Service, "2401.00003").Source, core.FromArxiv)
			for _, query := range []string{"dropout", "kettles"} {
				result := searched(t, r.Service, core.SearchArgs{Query: query})
				expect(t, query+" afterwards", fmt.Sprint(result.Source, " ", result.Returned), "arxiv 1")
			}
		})
	}
}

func TestARefusedQueryIsNotAnsweredFromTheLibrary(t *testing.T) {
	r, _ := stockedRig(t)
	r.Arxiv.Fail(standin.BadRequest)
	_, err := r.Service.Search(t.Context(), core.SearchArgs{Query: "kettles"})
	expectFailure(t, err, "ARXIV_BAD_QUERY", core.BadInput, "refused")
}

func TestAShortPageIsNotServedFromTheCache(t *testing.T) {
	r, args := rig.New(t, shelf()), core.SearchArgs{Query: "quantum"}
	r.Arxiv.Fail(standin.ShortPage)
	expect(t, "total", searched(t, r.Service, args).Total, 3)
	expect(t, "returned when asked again", searched(t, r.Service, args).Returned, 3)
}

func TestARerunAsksOnlyForWhatWasLost(t *testing.T) {
	var papers []arxiv.Paper
	var ids string
	for n := 1; n <= 400; n++ {
		papers = append(papers, invented(n, "Paper", "cs.LG", "Mei Lin"))
		ids += papers[n-1].ID.Base + " "
	}
	r := rig.New(t, papers)
	r.Arxiv.Fail(standin.Healthy, standin.Reset, standin.Reset)
	first := fetched(t, r.Service, ids)
	if first.Returned == 0 || first.Returned+len(first.Unchecked) != 400 || first.Outcome() != core.Unanswered {
		t.Fatalf("returned %d, unchecked %d, missing %d", first.Returned, len(first.Unchecked), len(first.Missing))
	}
	expect(t, "returned by the rerun", fetched(t, r.Service, ids).Returned, 400)
	expect(t, "ids asked for again", r.Arxiv.Requests()[3].Query.Get("id_list"), strings.Join(first.Unchecked, ","))
}

func TestCancellationIsNoOutage(t *testing.T) {
	r, _ := stockedRig(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	paced := r.Reopen(t, func(c *config.Config) { c.IntervalMS = 3_600_000 })
	_, err := paced.Search(arxiv.OnWait(ctx, func(time.Duration) { cancel() }), core.SearchArgs{Query: "kettles"})
	expectFailure(t, err, core.CodeCancelled, core.Interrupted, "")
}

func TestStatelessAndDemoKeepNothing(t *testing.T) {
	for want, adjust := range map[string]func(*config.Config){
		"pace.lock": func(c *config.Config) { c.Stateless = true },
		"":          func(c *config.Config) { c.Demo = true },
	} {
		r := rig.New(t, nil, adjust)
		expect(t, "results", searched(t, r.Service, core.SearchArgs{MLOnly: true}).Returned, 10)
		expect(t, "the configured server was asked", len(r.Arxiv.Requests()) > 0, !r.Config.Demo)
		entries, _ := os.ReadDir(filepath.Dir(r.Config.Paths.Store))
		var names string
		for _, entry := range entries {
			names += entry.Name()
		}
		expect(t, "files", names, want)
	}
}
