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
	"github.com/papersift/papersift/internal/standin"
)

// TestLiveArxivAgreesWithTheStandIn uses the network, as only the live tests do. It
// loads the stand-in with a few of arXiv's records, and asks both the same things.
func TestLiveArxivAgreesWithTheStandIn(t *testing.T) {
	address := os.Getenv("PAPERSIFT_LIVE")
	if address == "" {
		t.Skip("set PAPERSIFT_LIVE to " + arxiv.DefaultAPIURL + " to compare arXiv with the stand-in")
	}
	cfg, err := config.Load(os.Getenv)
	check(t, err)
	live := arxiv.NewClient(arxiv.Options{APIURL: address, Contact: cfg.Contact, Pacer: arxiv.NewPacer(cfg.Paths.Lock, arxiv.Interval)})
	attention := arxiv.ID{Base: "1706.03762"}
	ids := []arxiv.ID{attention, {Base: "hep-th/9711200"}, {Base: "1207.7214"}, {Base: "1706.03762", Version: 99}, {Base: "1706.99999"}}
	real, err := live.Lookup(t.Context(), ids)
	check(t, err)
	server := httptest.NewServer(standin.New(slices.Collect(maps.Values(real.Found))))
	defer server.Close()
	local := arxiv.NewClient(arxiv.Options{APIURL: server.URL + "/api/query", Pacer: arxiv.NewPacer("", 0)})
	ours, err := local.Lookup(t.Context(), ids)
	check(t, err)
	if !slices.Equal(real.Missing, ids[3:]) || !slices.Equal(ours.Missing, real.Missing) {
		t.Errorf("arXiv lacks %v and the stand-in %v; want %v", real.Missing, ours.Missing, ids[3:])
	}

	first, last, err := arxiv.ParseDate("2017-06-12", time.Now())
	check(t, err)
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
			check(t, err)
			finds[i] = slices.ContainsFunc(result.Papers, func(p arxiv.Paper) bool { return p.ID.Latest() == attention })
			strategies[i] = result.Strategy
		}
		if finds[0] != finds[1] || finds[0] && strategies[0] != strategies[1] {
			t.Errorf("%+v: arXiv, then the stand-in: finds it %v, by %v", q, finds, strategies)
		}
	}
}
