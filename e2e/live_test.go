//go:build unix

package e2e

import (
	"maps"
	"net/http/httptest"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/internal/verify/cite"
	"github.com/papersift/papersift/internal/verify/judge"
)

// TestLiveArxivAgreesWithTheStandIn uses the network, as only the live tests do. It
// loads the stand-in with a few of arXiv's records, and asks both the same things.
func TestLiveArxivAgreesWithTheStandIn(t *testing.T) {
	t.Parallel()
	address := os.Getenv("PAPERSIFT_LIVE")
	if address == "" {
		t.Skip("set PAPERSIFT_LIVE to " + arxiv.DefaultAPIURL + " to compare arXiv with the stand-in")
	}
	cfg, err := config.Load(os.Getenv)
	succeed(t, err)
	live := arxiv.NewClient(arxiv.Options{APIURL: address, Contact: cfg.Contact, Pacer: arxiv.NewPacer(cfg.Paths.Lock, arxiv.Interval)})
	attention := arxiv.ID{Base: "1706.03762"}
	ids := []arxiv.ID{attention, {Base: "hep-th/9711200"}, {Base: "1207.7214"}, {Base: "1706.03762", Version: 99}, {Base: "1706.99999"}}
	real, err := live.Lookup(t.Context(), ids)
	succeed(t, err)
	server := httptest.NewServer(standin.New(slices.Collect(maps.Values(real.Found))))
	defer server.Close()
	local := arxiv.NewClient(arxiv.Options{APIURL: server.URL + "/api/query", Pacer: arxiv.NewPacer("", 0)})
	ours, err := local.Lookup(t.Context(), ids)
	succeed(t, err)
	if !slices.Equal(real.Missing, ids[3:]) || !slices.Equal(ours.Missing, real.Missing) {
		t.Errorf("arXiv lacks %v and the stand-in %v; want %v", real.Missing, ours.Missing, ids[3:])
	}

	first, last, err := arxiv.ParseDate("2017-06-12", time.Now())
	succeed(t, err)
	for _, q := range []arxiv.Query{
		{Text: "attention is all you need", Field: "title"},
		{Text: "recurrence transformers dispensing"},
		{Text: "ti:attention ANDNOT ti:need"},
		{Authors: []string{"Noam Shazeer"}},
		{Authors: []string{"N. Shazeer"}},
		{Authors: []string{"Noam Vaswani"}},
		{Categories: []string{"cs"}, AnyOf: []string{"machine translation", "dark matter"}},
		{Categories: []string{"hep-th"}, Text: "attention"},
	} {
		q.From, q.To, q.Limit = first, last, 200
		var finds [2]bool
		var strategies [2]arxiv.Strategy
		for i, client := range []*arxiv.Client{live, local} {
			result, err := client.Search(t.Context(), q)
			succeed(t, err)
			finds[i] = slices.ContainsFunc(result.Papers, func(p arxiv.Paper) bool { return p.ID.Latest() == attention })
			strategies[i] = result.Strategy
		}
		if finds[0] != finds[1] || finds[0] && strategies[0] != strategies[1] {
			t.Errorf("%+v: arXiv, then the stand-in: finds it %v, by %v", q, finds, strategies)
		}
	}
}

// TestLiveCatalogsKnowFamousWorks has entries that only one service can settle each.
func TestLiveCatalogsKnowFamousWorks(t *testing.T) {
	t.Parallel()
	if os.Getenv("PAPERSIFT_LIVE") == "" {
		t.Skip("set PAPERSIFT_LIVE to ask doi.org, Crossref and dblp")
	}
	cfg, err := config.Load(os.Getenv)
	succeed(t, err)
	cfg.Stateless = true
	service, err := core.Open(t.Context(), cfg, core.Options{Version: "test"})
	succeed(t, err)
	defer service.Close()
	const resnet = "author = {He, Kaiming and others}, booktitle = {CVPR}, year = 2016, title = {Deep Residual "
	for entry, want := range map[string]judge.Status{
		resnet + "Learning for Image Recognition}":                                   judge.Verified,
		resnet + "Learnings for Image Recognition}":                                  judge.Verified,
		resnet + "Learning for Image Recognition}, doi = {10.1109/CVPR.2016.999999}": judge.Mismatch,
		"title = {Deep learning}, doi = {10.1038/nature14539}":                       judge.Verified,
		"title = {Molecular structure of nucleic acids: a structure for deoxyribose nucleic acid}, " +
			"author = {Watson, J. D. and Crick, F. H. C.}, journal = {Nature}, year = 1953": judge.Verified,
	} {
		documents := []cite.Document{cite.Read("live.bib", "@article{a, "+entry+"}")}
		v, err := service.Verifier.VerifyWith(t.Context(), documents, verify.Options{All: true})
		succeed(t, err)
		if c := v.Citations[0]; c.Status != want {
			t.Errorf("%s: got %s, want %s; %s %v", entry, c.Status, want, c.Reason, c.Findings)
		}
	}
}
