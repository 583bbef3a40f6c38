package arxiv_test

import (
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/standin"
)

// corpora has the first witness, lacks it, and has only the paper that is looked for.
func corpora() map[string][]arxiv.Paper {
	return map[string][]arxiv.Paper{
		"arXiv":     append(library(), record("1706.03762v7", "Attention Is All You Need", 1, "cs.CL", "Ashish Vaswani")),
		"a mirror":  library(),
		"one paper": library()[2:3],
	}
}

func TestAbsenceIsBelievedOfAnyWorkingServer(t *testing.T) {
	t.Parallel()
	for name, papers := range corpora() {
		server, options := serve(t, papers)
		got, err := arxiv.NewClient(options).Lookup(t.Context(), ids("2401.09999"))
		if err != nil || len(got.Found) > 0 || !slices.Equal(got.Missing, ids("2401.09999")) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
		found, err := arxiv.NewClient(options).Search(t.Context(), arxiv.Query{Text: "zebras need attention", Match: "terms"})
		if err != nil || found.Total+len(found.Papers) > 0 {
			t.Errorf("%s: found %+v, %v", name, found, err)
		}
		if n := len(server.Requests()); name == "arXiv" && n != 4 {
			t.Errorf("%d requests, want two for each", n)
		}
	}
}

func TestEmptyFeedsAreNeverAbsence(t *testing.T) {
	t.Parallel()
	for name, papers := range corpora() {
		// Each bit of pattern fails one of the first requests.
		for pattern := range 1 << 4 {
			start := func() *arxiv.Client {
				server, options := serve(t, papers)
				for i := range 4 {
					server.Fail([]standin.Fault{standin.Healthy, standin.EmptyFeed}[pattern>>i&1])
				}
				return arxiv.NewClient(options)
			}
			passes := pattern <= 1
			got, err := start().Lookup(t.Context(), ids("2401.00003"))
			if len(got.Missing) > 0 || len(got.Found) != 1 && (passes || !arxiv.Unavailable(err)) {
				t.Errorf("%s, %04b: got %+v, %v", name, pattern, got, err)
			}
			found, err := start().Search(t.Context(), arxiv.Query{Text: "gravity"})
			if numbers(found.Papers) != "3" && (passes || !arxiv.Unavailable(err)) {
				t.Errorf("%s, %04b: found %q, %v", name, pattern, numbers(found.Papers), err)
			}
		}
	}
}

func TestAHarvestThatBreaksOffIsAnError(t *testing.T) {
	t.Parallel()
	for _, fault := range []standin.Fault{standin.EmptyFeed, standin.EmptyPage} {
		server, options := serve(t, library())
		server.SetOAIPageSize(2)
		client := arxiv.NewClient(options)
		first, err := client.Harvest(t.Context(), "cs", time.Time{}, "")
		if err != nil || first.Token == "" {
			t.Fatalf("got %+v, %v", first, err)
		}
		server.FailAlways(fault)
		_, err = client.Harvest(t.Context(), "cs", time.Time{}, first.Token)
		wantError(t, err, arxiv.CodeParse, "OAI-PMH")
	}
}

func TestAVersionedOldStyleIDFailsNoOther(t *testing.T) {
	t.Parallel()
	server, options := serve(t, append(library(), record("adap-org/9303002v2", "Sand", 1, "nlin.AO")))
	failing := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.Contains(r.URL.RawQuery, "002v") {
			server.Fail(standin.ServerError)
		}
		server.ServeHTTP(w, r)
	}))
	defer failing.Close()
	options.APIURL = failing.URL + "/api/query"
	got, err := arxiv.NewClient(options).Lookup(t.Context(), ids("adap-org/9303002v1 2401.00006v1 adap-org/9303002v2 adap-org/9303002v3 hep-th/9901002v1"))
	if err != nil || !slices.Equal(got.Missing, ids("adap-org/9303002v3 hep-th/9901002v1")) {
		t.Fatalf("got %+v, %v", got, err)
	}
	for asked, want := range map[string]string{"adap-org/9303002v1": "adap-org/9303002v2", "adap-org/9303002v2": "adap-org/9303002v2", "2401.00006v1": "2401.00006v1"} {
		if id := got.Found[mustID(asked)].ID.String(); id != want {
			t.Errorf("%s gave %s, want %s", asked, id, want)
		}
	}
}
