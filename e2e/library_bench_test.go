package e2e

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/testkit/rig"
)

// writeCopies writes the papers several times over, under ids that count up from January 2015.
func writeCopies(b *testing.B, papers []arxiv.Paper, copies int) string {
	path := filepath.Join(b.TempDir(), "snapshot.jsonl")
	file, err := os.Create(path)
	check(b, err)
	out := bufio.NewWriter(file)
	for n := range copies * len(papers) {
		p, month := papers[n%len(papers)], n/10_000
		p.ID.Base = fmt.Sprintf("%02d%02d.%05d", 15+month/12, 1+month%12, 1+n%10_000)
		check(b, json.NewEncoder(out).Encode(paper.Paper{Paper: p}.View()))
	}
	check(b, out.Flush())
	check(b, file.Close())
	return path
}

func medianMS(runs int, do func(run int)) float64 {
	times := make([]time.Duration, runs)
	for i := range times {
		start := time.Now()
		do(i)
		times[i] = time.Since(start)
	}
	slices.Sort(times)
	return times[runs/2].Seconds() * 1000
}

// BenchmarkLibrarySize imports the real records once and ten times over, and then uses the library.
func BenchmarkLibrarySize(b *testing.B) {
	papers := rig.RealPapers(b)
	for _, copies := range []int{1, 10} {
		b.Run(fmt.Sprint("x", copies), func(b *testing.B) {
			r := rig.New(b, nil)
			importer := command(b, r, "library", "import", writeCopies(b, papers, copies))
			start, peak, done := time.Now(), 0.0, make(chan error, 1)
			check(b, importer.Start())
			go func() { done <- importer.Wait() }()
			for ; len(done) == 0; time.Sleep(200 * time.Millisecond) {
				if status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", importer.Process.Pid)); err == nil {
					_, line, _ := strings.Cut(string(status), "VmHWM:")
					var kib float64
					_, _ = fmt.Sscan(line, &kib) // absent once the process has ended
					peak = max(peak, kib/1024)
				}
			}
			check(b, <-done)
			b.ReportMetric(float64(copies*len(papers))/time.Since(start).Seconds(), "records/s")
			b.ReportMetric(peak, "MiB-import-peak")

			service := r.Reopen(b, func(c *config.Config) { c.Offline = true })
			stats, err := service.Stats(b.Context())
			check(b, err)
			b.ReportMetric(float64(stats.Bytes)/(1<<20), "MiB-disk")
			var terminals []*terminal
			b.ReportMetric(medianMS(21, func(int) { terminals = append(terminals, browseWide(b, r).waitFor("Type a query")) }), "ms-first-screen")
			for _, term := range terminals {
				term.send("\x03").exits(0)
			}
			b.ReportMetric(medianMS(201, func(run int) {
				_, err := service.Get(b.Context(), core.GetArgs{IDs: []string{fmt.Sprintf("1506.%05d", 1+run*37)}})
				check(b, err)
			}), "ms-lookup")
			queries := []string{"neural network", "speculative decoding", "graph", "kv cache compression", "reinforcement learning", "optical flow", "which papers study the calibration of reward models?"}
			b.ReportMetric(medianMS(5, func(int) {
				for _, query := range queries {
					_, err := service.Search(b.Context(), core.SearchArgs{Query: query})
					check(b, err)
				}
			})/float64(len(queries)), "ms-search")
			b.ReportMetric(0, "ns/op")
		})
	}
}
