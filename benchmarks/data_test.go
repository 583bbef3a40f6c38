package benchmarks

import (
	"encoding/json"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/testkit"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/verify/cite"
)

// The real data takes seconds to load and to index, so each part is made once and shared.
var shared struct {
	loading, reading, serving sync.Once

	papers    []arxiv.Paper
	covered   map[string]bool
	documents []cite.Document
	server    *standin.Server
}

// usesRealData starts a test that is too slow for -short.
func usesRealData(t *testing.T) {
	if testing.Short() {
		t.Skip("reads the real data")
	}
	t.Parallel()
}

// realPapers returns the real records, which must not be changed, and the set of their ids.
func realPapers(tb testing.TB) ([]arxiv.Paper, map[string]bool) {
	testkit.Data(tb, "papers.jsonl.gz")
	shared.loading.Do(func() {
		shared.papers, shared.covered = rig.RealPapers(tb), map[string]bool{}
		for _, p := range shared.papers {
			shared.covered[p.ID.Base] = true
		}
	})
	return shared.papers, shared.covered
}

// realRig is a new home, with a stand-in that serves every real record at arXiv and at the other catalogs.
func realRig(tb testing.TB) *rig.Rig {
	papers, _ := realPapers(tb)
	path, documents := testkit.Data(tb, "published.jsonl.gz"), realDocuments(tb)
	shared.serving.Do(func() {
		published, err := standin.LoadPublished(path)
		noError(tb, err)
		shared.server = standin.New(withCitedVersions(papers, documents))
		shared.server.Publish(published...)
		shared.server.BuildIndex()
	})
	// The stand-in answers one request at a time, so a test may wait while it builds an index for another.
	return later(rig.On(tb, shared.server, func(c *config.Config) { c.TimeoutMS = 300_000 }))
}

// rigOf serves only some of the real records.
func rigOf(tb testing.TB, papers []arxiv.Paper) *rig.Rig { return later(rig.New(tb, papers)) }

// later sets the clock past every real record.
func later(r *rig.Rig) *rig.Rig {
	r.Clock.Set(r.Clock.Now().AddDate(0, 9, 0))
	return r
}

func realDocuments(tb testing.TB) []cite.Document {
	path := testkit.Data(tb, "citations")
	shared.reading.Do(func() {
		var err error
		shared.documents, err = cite.Files{}.ReadPath(tb.Context(), path)
		noError(tb, err)
	})
	return shared.documents
}

func jsonLines[T any](tb testing.TB, name string) (all []T) {
	var lines io.Reader
	if strings.HasSuffix(name, ".gz") {
		lines = unpacked(tb, name)
	} else {
		file, err := os.Open(testkit.Data(tb, name))
		noError(tb, err)
		defer file.Close()
		lines = file
	}
	for decoder := json.NewDecoder(lines); decoder.More(); {
		var item T
		noError(tb, decoder.Decode(&item))
		all = append(all, item)
	}
	return all
}

func noError(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// withCitedVersions gives a record whose version is unknown the highest one
// cited. The stand-in would call it v1, and so deny versions that do exist.
func withCitedVersions(papers []arxiv.Paper, documents []cite.Document) []arxiv.Paper {
	highest := map[string]int{}
	for _, d := range documents {
		for _, ref := range d.References {
			highest[ref.ID.Base] = max(highest[ref.ID.Base], ref.ID.Version)
		}
	}
	papers = slices.Clone(papers)
	for i, p := range papers {
		if p.ID.Version == 0 {
			papers[i].ID.Version = highest[p.ID.Base]
		}
	}
	return papers
}
