package benchmarks

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/model"
	"github.com/papersift/papersift/internal/store"
	"github.com/papersift/papersift/internal/testkit"
	"github.com/papersift/papersift/internal/testkit/rig"
)

// sharedOutputs is one cache for all of a benchmark's homes. Filling it takes
// most of a run, so PAPERSIFT_BENCH_OUTPUTS may name a file to keep it in.
func sharedOutputs(tb testing.TB) model.Cache {
	path := os.Getenv("PAPERSIFT_BENCH_OUTPUTS")
	if path == "" {
		path = filepath.Join(tb.TempDir(), "outputs.db")
	}
	outputs, err := store.Open(tb.Context(), path, time.Now)
	noError(tb, err)
	tb.Cleanup(func() { _ = outputs.Close() })
	return outputs
}

// withEncoder returns a rig on the same home, whose service has the real encoder.
func withEncoder(tb testing.TB, r *rig.Rig, outputs model.Cache) *rig.Rig {
	with := *r
	with.Outputs = outputs
	with.Service = with.Reopen(tb, func(c *config.Config) { c.ModelDir = testkit.Models(tb, model.Encoder.Folder()) })
	return &with
}

func realModel(tb testing.TB, spec model.Spec, outputs model.Cache) *model.Model {
	m := model.New(spec, testkit.Models(tb, spec.Folder()), outputs)
	tb.Cleanup(m.Close)
	return m
}
