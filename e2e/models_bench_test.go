//go:build unix

package e2e

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/model"
	"github.com/papersift/papersift/internal/testkit"
	"github.com/papersift/papersift/internal/testkit/rig"
)

// timedWithModels runs a command twice with the real models, and reports the time and the peak memory of each run.
func timedWithModels(b *testing.B, r *rig.Rig, stdin string, args ...string) {
	dir := testkit.Models(b, model.Encoder.Folder(), model.Judge.Folder())
	for _, run := range []string{"first", "again"} {
		cmd := command(b, r, args...)
		cmd.Env, cmd.Stdin = append(cmd.Env, "PAPERSIFT_MODEL_DIR="+dir), strings.NewReader(stdin)
		began := time.Now()
		peak, err := peakOf(b, cmd)
		succeed(b, err)
		b.ReportMetric(time.Since(began).Seconds(), "s-"+run)
		b.ReportMetric(peak, "MiB-"+run)
	}
}

func BenchmarkSearchByMeaning(b *testing.B) {
	const question = "how can a vision model learn from pictures without any labels"
	r := rig.New(b, rig.RealPapers(b)[:30_000])
	output(b, r, "search", question)
	timedWithModels(b, r, "", "search", question)
}

// BenchmarkHundredClaims cites 84 papers, and every claim is close enough to its paper to be judged.
func BenchmarkHundredClaims(b *testing.B) {
	table, err := os.ReadFile(testkit.Fixture("reversals.tsv"))
	succeed(b, err)
	var ids, claims []string
	for column := 1; column <= 2; column++ {
		for _, row := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
			cells := strings.Split(row, "\t")
			ids = append(ids, cells[0])
			claims = append(claims, fmt.Sprintf("%s (arXiv:%s).", strings.TrimSuffix(cells[column], "."), cells[0]))
		}
	}
	r := rig.New(b, slices.DeleteFunc(rig.RealPapers(b), func(p arxiv.Paper) bool { return !slices.Contains(ids, p.ID.Base) }))
	timedWithModels(b, r, strings.Join(claims[:100], "\n\n"), "verify", "--json")
}
