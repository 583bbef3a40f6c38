//go:build unix

package e2e

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/testkit/rig"
)

// writeCopies writes the papers several times over, under ids that count up from January 2015.
func writeCopies(b *testing.B, papers []arxiv.Paper, copies int) string {
	path := filepath.Join(b.TempDir(), "snapshot.jsonl")
	file, err := os.Create(path)
	succeed(b, err)
	out := bufio.NewWriter(file)
	for n := range copies * len(papers) {
		p, month := papers[n%len(papers)], n/10_000
		p.ID.Base = fmt.Sprintf("%02d%02d.%05d", 15+month/12, 1+month%12, 1+n%10_000)
		succeed(b, json.NewEncoder(out).Encode(paper.Paper{Paper: p}.View()))
	}
	succeed(b, out.Flush())
	succeed(b, file.Close())
	return path
}

// importCopies returns a rig whose library the binary has filled, and reports how that went.
func importCopies(b *testing.B, papers []arxiv.Paper, copies int) *rig.Rig {
	r := rig.New(b, nil, func(c *config.Config) { c.Offline = true })
	importer := command(b, r, "library", "import", writeCopies(b, papers, copies))
	start := time.Now()
	peak, err := peakOf(b, importer)
	succeed(b, err)
	b.ReportMetric(float64(copies*len(papers))/time.Since(start).Seconds(), fmt.Sprint("records/s-x", copies))
	b.ReportMetric(peak, fmt.Sprint("MiB-import-peak-x", copies))
	stats, err := r.Service.Library.Stats(b.Context())
	succeed(b, err)
	b.ReportMetric(float64(stats.Bytes)/(1<<20), fmt.Sprint("MiB-disk-x", copies))
	return r
}

// BenchmarkLibrarySize imports the real records once and ten times over, and
// then uses the two libraries in turn, so that other load falls on both alike.
func BenchmarkLibrarySize(b *testing.B) {
	papers := rig.RealPapers(b)
	rigs := map[int]*rig.Rig{1: importCopies(b, papers, 1), 10: importCopies(b, papers, 10)}
	compare := func(name string, runs int, do func(r *rig.Rig, run int) (cleanUp func())) {
		times := map[int][]time.Duration{}
		for run := range runs {
			for copies, r := range rigs {
				start := time.Now()
				cleanUp := do(r, run)
				times[copies] = append(times[copies], time.Since(start))
				if cleanUp != nil {
					cleanUp()
				}
			}
		}
		for copies, all := range times {
			slices.Sort(all)
			b.ReportMetric(all[runs/2].Seconds()*1000, fmt.Sprintf("ms-%s-x%d", name, copies))
		}
	}
	compare("first-screen", 21, func(r *rig.Rig, _ int) func() {
		term := browseWide(b, r).waitFor("Type a query")
		return func() { term.send("\x03").exits(0) }
	})
	compare("lookup", 1001, func(r *rig.Rig, run int) func() {
		_, err := r.Service.Library.Get(b.Context(), library.GetArgs{IDs: []string{fmt.Sprintf("15%02d.%05d", 1+run%11, 1+run*9)}})
		succeed(b, err)
		return nil
	})
	compare("seven-searches", 7, func(r *rig.Rig, _ int) func() {
		for _, query := range []string{
			"neural network", "speculative decoding", "graph", "kv cache compression", "reinforcement learning", "optical flow",
			"which papers study the calibration of reward models?",
		} {
			_, err := r.Service.Library.Search(b.Context(), library.SearchArgs{Query: query})
			succeed(b, err)
		}
		return nil
	})
	b.ReportMetric(0, "ns/op")
}
