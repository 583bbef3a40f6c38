package ui

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
)

// BenchmarkKeyPress times Update and View with 5,000 papers in the list. The target is 8 ms.
func BenchmarkKeyPress(b *testing.B) {
	r := rig.New(b, nil)
	var papers []paper.Paper
	for _, record := range sample.Numbered(5000) {
		papers = append(papers, paper.Paper{Paper: record})
	}
	if _, err := r.Service.Library.Mark(b.Context(), papers, library.Change{Mark: new(paper.Kept)}); err != nil {
		b.Fatal(err)
	}
	for _, c := range []struct{ name, first, keys string }{
		{"move", "", "j"}, {"jump", "", "G g"}, {"sort", "", "S"}, {"filter", "/ g l u", "e backspace"},
	} {
		b.Run(c.name, func(b *testing.B) {
			h := launch(b, r.Service, Options{}).resize(140, 40).openTab("Shortlist").shows("1 of 5000").press(c.first)
			timeKeys(b, h, c.keys)
		})
	}
}

// timeKeys times Update and View for each of some keys in turn.
func timeKeys(b *testing.B, h *harness, names string) {
	keys := strings.Fields(names)
	var times []time.Duration
	for b.Loop() {
		key, start := keyPress(keys[len(times)%len(keys)]), time.Now()
		h.model.Update(key)
		h.model.View()
		times = append(times, time.Since(start))
	}
	reportTimes(b, times)
}

func reportTimes(b *testing.B, times []time.Duration) {
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "ms-median")
	b.ReportMetric(times[len(times)*95/100].Seconds()*1000, "ms-p95")
}
