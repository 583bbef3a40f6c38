package core_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
)

func TestStatelessAndDemoKeepNothing(t *testing.T) {
	t.Parallel()
	for want, adjust := range map[string]func(*config.Config){
		"pace.lock": func(c *config.Config) { c.Stateless = true },
		"":          func(c *config.Config) { c.Demo = true },
	} {
		r := rig.New(t, nil, adjust)
		expect.Equal(t, "results", len(rig.Searched(t, r.Service, library.SearchArgs{MLOnly: true}).Papers), 10)
		expect.Equal(t, "the configured server was asked", len(r.Arxiv.Requests()) > 0, !r.Config.Demo)
		entries, _ := os.ReadDir(filepath.Dir(r.Config.Paths.Store))
		var names string
		for _, entry := range entries {
			names += entry.Name()
		}
		expect.Equal(t, "files", names, want)
	}
}
