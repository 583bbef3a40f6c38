package benchmarks

import (
	"fmt"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/testkit/rig"
)

// BenchmarkSync has 20,000 real papers kept in ten projects, one in ten with a note and two tags, and two machines.
func BenchmarkSync(b *testing.B) {
	const projects, each = 10, 2000
	ctx, folder := b.Context(), b.TempDir()
	shared := func(c *config.Config) { c.Offline, c.SyncFolder = true, folder }
	laptop, desktop := rig.New(b, nil, shared), rig.New(b, nil, shared)
	var papers []paper.Paper
	for _, record := range rig.SomeRealPapers(b, func(line rig.RealLine) bool { return line.Index%5 == 0 })[:projects*each] {
		papers = append(papers, paper.Paper{Paper: record})
	}
	mark := func(papers []paper.Paper, change library.Change) {
		_, err := laptop.Service.Library.Mark(ctx, papers, change)
		noError(b, err)
	}
	for i, some := range slices.Collect(slices.Chunk(papers, each)) {
		_, err := laptop.Service.Library.NewProject(ctx, library.ProjectChange{Name: new(fmt.Sprint("project ", i))})
		noError(b, err)
		mark(some, library.Change{Mark: new(paper.Kept)})
		mark(some[:each/10], library.Change{AddNote: "Compare its second experiment with ours.", AddTags: []string{"baseline", "to read"}})
	}
	var file string
	timed := func(r *rig.Rig) float64 { // as a new process would
		service := r.Reopen(b)
		defer service.Close()
		start := time.Now()
		synced, err := service.Backups.Sync(ctx)
		noError(b, err)
		file = synced.File
		return time.Since(start).Seconds() * 1000
	}
	took := map[string][]float64{"first-write": {timed(laptop)}, "first-merge": {timed(desktop)}}
	for n := 0; b.Loop(); n++ {
		mark(papers[:1], library.Change{AddNote: fmt.Sprint("Thought ", n)})
		took["send-one"] = append(took["send-one"], timed(laptop))
		took["take-one"] = append(took["take-one"], timed(desktop))
		took["hear-back"] = append(took["hear-back"], timed(laptop))
		took["nothing-new"] = append(took["nothing-new"], timed(laptop))
	}
	for name, times := range took {
		slices.Sort(times)
		b.ReportMetric(times[len(times)/2], "ms/"+name)
	}
	info, err := os.Stat(file)
	noError(b, err)
	b.ReportMetric(float64(info.Size())/1e6, "MB/file")
}
