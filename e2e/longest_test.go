//go:build unix

package e2e

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
	"github.com/papersift/papersift/internal/text/tex"
)

func bibliographyOf(papers []arxiv.Paper) *strings.Reader {
	var text strings.Builder
	for i, p := range papers {
		fmt.Fprintf(&text, "@misc{k%d, title = {%s},\n author = {%s and others},\n eprint = {%s}}\n",
			i, tex.Portable(p.Title), tex.Portable(p.Authors[0]), p.ID.Base)
	}
	return strings.NewReader(text.String())
}

func TestAVeryLongBibliographyHasWholeAbstractsInItsJSON(t *testing.T) {
	t.Parallel()
	p := sample.Paper("2402.00001", "Folding the Cache", strings.Repeat("It folds well. ", 20)+"The end.", "Ana Cruz", "Bo Tan")
	verify := command(t, rig.New(t, []arxiv.Paper{p}), "verify", "--all=false", "--json")
	verify.Stdin = bibliographyOf(slices.Repeat([]arxiv.Paper{p}, 10_001))
	said, err := verify.Output()
	succeed(t, err)
	var result struct {
		Citations []struct{ Paper struct{ Abstract string } }
	}
	succeed(t, json.Unmarshal(said, &result))
	whole := 0
	for _, c := range result.Citations {
		if c.Paper.Abstract == p.Abstract {
			whole++
		}
	}
	expect.Equal(t, "whole abstracts", whole, 10_001)
}

// BenchmarkLongestBibliography verifies 100,000 different papers whose records are cached. The target is 500 MiB.
func BenchmarkLongestBibliography(b *testing.B) {
	papers := rig.RealPapers(b)[:100_000]
	r := rig.New(b, papers)
	run := func() float64 {
		verify := command(b, r, "verify", "--all=false", "--json")
		verify.Stdin = bibliographyOf(papers)
		peak, err := peakOf(b, verify)
		if err != nil && verify.ProcessState.ExitCode() != 1 { // a few real names do not survive BibTeX
			b.Fatal(err)
		}
		return peak
	}
	b.Logf("with nothing cached: %.0f MiB", run())
	for b.Loop() {
		b.ReportMetric(run(), "MiB-peak")
	}
}
