package ui

import (
	"strings"
	"testing"
	"time"

	"github.com/papersift/papersift/internal/testkit"
	"github.com/papersift/papersift/internal/testkit/rig"
)

// largestPage is 2.2 MB of HTML.
const largestPage = "2402.07043"

func withRealBodies(tb testing.TB) *rig.Rig {
	tb.Helper()
	folder := testkit.Data(tb, "fulltext")
	r := rig.New(tb, nil)
	if err := r.Arxiv.LoadBodies(folder); err != nil {
		tb.Fatal(err)
	}
	return r
}

// BenchmarkFullText reads the largest page, from the store and from the stand-in.
// The targets are 300 ms to open it, and 8 ms for a key.
func BenchmarkFullText(b *testing.B) {
	r := withRealBodies(b)
	reading := func(b *testing.B) *harness {
		return launch(b, r.Service, Options{Query: largestPage}).resize(140, 40).press("w").idle().press("g").shows("T outline")
	}
	for name, stored := range map[string]bool{"open": true, "fetch-and-open": false} {
		b.Run(name, func(b *testing.B) {
			h := reading(b)
			var times []time.Duration
			for b.Loop() {
				h.press("esc")
				if !stored {
					if err := r.Service.Library.Clear(b.Context()); err != nil {
						b.Fatal(err)
					}
				}
				start := time.Now()
				h.press("w").waitFor("T outline")
				times = append(times, time.Since(start))
			}
			reportTimes(b, times)
		})
	}
	for _, c := range []struct{ name, first, keys string }{
		{"page", "", strings.Repeat("space ", 40) + "g"},
		{"jump", "", "G g } } }"},
		{"find", "/ t h e enter", "G N g / enter"},
		{"next-match", "/ t h e enter", "N"},
		{"outline", "", "T down esc"},
		{"skim", "", "z"},
		{"pick", `} } "`, "j j space k k b"},
	} {
		b.Run(c.name, func(b *testing.B) { timeKeys(b, reading(b).press(c.first), c.keys) })
	}
}
