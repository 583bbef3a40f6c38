//go:build unix

package e2e

import (
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
)

func TestEightProcessesMarkAndSearchAtOnce(t *testing.T) {
	t.Parallel()
	const processes, rounds, interval = 8, 3, 40 * time.Millisecond
	papers := sample.Numbered(processes * rounds)
	r := rig.New(t, papers, func(c *config.Config) { c.IntervalMS = int(interval.Milliseconds()) })
	succeed(t, r.Service.Close())
	succeed(t, os.Remove(r.Config.Paths.Store)) // they also race to create it
	var kept []string
	for _, p := range papers {
		kept = append(kept, p.ID.Base)
	}
	var all sync.WaitGroup
	for n := range processes {
		all.Go(func() {
			for _, p := range papers[n*rounds:][:rounds] {
				for _, args := range [][]string{keepWithNote(p.ID.Base), {"search", "--author", p.Authors[0]}} {
					if text, err := command(t, r, args...).CombinedOutput(); err != nil || strings.Contains(string(text), "locked") {
						t.Errorf("papersift %q: %v\n%s", args, err, text)
					}
				}
			}
		})
	}
	all.Wait()
	wantSoundStore(t, r.Config.Paths.Store, kept...)
	requests, closest := r.Arxiv.Requests(), time.Hour
	for i := 1; i < len(requests); i++ {
		closest = min(closest, requests[i].At.Sub(requests[i-1].At))
	}
	t.Logf("%d requests, the closest %s apart", len(requests), closest)
	if len(requests) < len(papers) || closest < interval || r.Arxiv.MaxInFlight() != 1 {
		t.Errorf("too few or too close, with %d at once", r.Arxiv.MaxInFlight())
	}
}
