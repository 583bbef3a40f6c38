//go:build unix

package e2e

import (
	"os"
	"testing"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/core"
)

func TestLiveScholarCountsAndListsCitations(t *testing.T) {
	t.Parallel()
	if os.Getenv("PAPERSIFT_LIVE") == "" {
		t.Skip("set PAPERSIFT_LIVE to " + arxiv.DefaultAPIURL + " to ask Semantic Scholar")
	}
	cfg, err := config.Load(os.Getenv)
	succeed(t, err)
	cfg.Stateless = true
	service, err := core.Open(t.Context(), cfg, core.Options{Version: "test"})
	succeed(t, err)
	defer service.Close()
	answered := func(err error) {
		if arxiv.HasCode(err, arxiv.CodeRateLimited) {
			t.Skip(err)
		}
		succeed(t, err)
	}

	const attention, absent = "1706.03762", "1706.99999"
	impacts, err := service.Catalogs.Impacts(t.Context(), []string{attention, absent})
	answered(err)
	if got := impacts[attention]; got == nil || got.Citations < 10_000 || got.Venue == "" || impacts[absent] != nil {
		t.Errorf("got %+v and %+v", got, impacts[absent])
	}
	citing, err := service.Catalogs.Citing(t.Context(), arxiv.ID{Base: attention}, 5)
	answered(err)
	if len(citing.Papers) != 5 || citing.Papers[0].Title == "" || citing.Total < 10_000 {
		t.Errorf("got %+v", citing)
	}
}
