//go:build unix

package e2e

import (
	"fmt"
	"slices"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
)

// BenchmarkSpawnToToolList times from the start of the server to its list of tools. The targets are 70 ms and 35 MiB.
func BenchmarkSpawnToToolList(b *testing.B) {
	r, peak := rig.New(b, sample.Papers()), 0.0
	var times []time.Duration
	for b.Loop() {
		start := time.Now()
		c := serveMCP(b, r)
		c.tools()
		times, peak = append(times, time.Since(start)), max(peak, memoryMiB(b, c.cmd.Process.Pid, "VmHWM"))
		succeed(b, c.Close())
	}
	reportTimes(b, times)
	b.ReportMetric(peak, "MiB-peak")
}

// BenchmarkToolDefinitions measures the tools' names, descriptions and input schemas. The target is 5,000 bytes.
func BenchmarkToolDefinitions(b *testing.B) {
	c, size := serveMCP(b, rig.New(b, sample.Papers())), 0
	for b.Loop() {
		size = c.definitionBytes()
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(size), "bytes")
}

// BenchmarkSearchText measures the text of ten results, on real records. The target is 6,500 characters.
func BenchmarkSearchText(b *testing.B) {
	c := serveMCP(b, rig.New(b, rig.RealPapers(b)))
	var sizes []int
	for b.Loop() {
		for _, query := range []string{
			"language models", "reinforcement learning", "diffusion", "graph neural networks", "calibration",
			"transformer attention", "quantum", "retrieval", "training data", "image segmentation",
		} {
			result := c.call("", "arxiv_search", fmt.Sprintf(`{"query": %q}`, query), "Results 1-10 ")
			sizes = append(sizes, utf8.RuneCountInString(resultText(result)))
		}
	}
	slices.Sort(sizes)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(sizes[len(sizes)/2]), "chars-median")
	b.ReportMetric(float64(slices.Max(sizes)), "chars-most")
}
