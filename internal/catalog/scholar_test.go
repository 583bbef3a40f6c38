package catalog_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/catalog"
	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/progress"
	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/testkit"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
)

var citedPaper = arxiv.ID{Base: "2311.00007", Version: 1}

func withCiters(t *testing.T, adjust ...func(*config.Config)) *rig.Rig {
	r := rig.New(t, sample.Papers(), adjust...)
	r.Arxiv.Cite(citedPaper.Base,
		standin.Citer{Published: standin.Published{Title: "Only a\x1b[2J Title"}},
		standin.Citer{ID: "2403.00012"},
	)
	r.Arxiv.Cite("2403.00012", standin.Citer{ID: "2207.00003"})
	return r
}

func TestImpactsTakeOneRequestAndLastADay(t *testing.T) {
	t.Parallel()
	r := withCiters(t)
	ids := []string{"2311.00007", "2207.00003", "2101.09999"}
	for i, requests := range []int{1, 1, 2} {
		impacts, err := r.Reopen(t).Catalogs.Impacts(t.Context(), ids)
		expect.NoError(t, err)
		expect.Equal(t, "citations", impacts[ids[0]].Citations, 2)
		expect.Equal(t, "venue", impacts[ids[0]].Venue, "ICLR")
		expect.Equal(t, "a preprint's venue", impacts[ids[1]].Venue, "")
		expect.Equal(t, "an unknown paper", impacts[ids[2]], nil)
		expect.Equal(t, fmt.Sprint("requests after round ", i), len(r.Arxiv.Requests()), requests)
		r.Clock.Advance(13 * time.Hour)
	}
}

func TestABatchOfUnknownPapersIsNoFailure(t *testing.T) {
	t.Parallel()
	impacts, err := withCiters(t).Service.Catalogs.Impacts(t.Context(), []string{"2101.09999"})
	expect.NoError(t, err)
	expect.Equal(t, "answers", len(impacts), 1)
}

func TestCitersComeMostCitedFirstAsPlainText(t *testing.T) {
	t.Parallel()
	r := withCiters(t)
	citing, err := r.Service.Catalogs.Citing(t.Context(), citedPaper, 10)
	expect.NoError(t, err)
	expect.Equal(t, "total", citing.Total, 2)
	expect.Equal(t, "first", citing.Papers[0].ID, "2403.00012")
	expect.Equal(t, "arXiv's own DOI", citing.Papers[0].DOI, "")
	expect.Equal(t, "an escape in a title", strings.Contains(citing.Papers[1].Title, "\x1b"), false)
	expect.Equal(t, "requests", len(r.Arxiv.Requests()), 1)
}

func TestCitersArePaged(t *testing.T) {
	t.Parallel()
	r := rig.New(t, sample.Papers())
	for i := range 10_050 {
		r.Arxiv.Cite(citedPaper.Base, standin.Citer{Published: standin.Published{Title: fmt.Sprint("Study ", i)}})
	}
	r.Arxiv.Fail(standin.Healthy, standin.Forbidden, standin.Forbidden)
	citing, err := r.Service.Catalogs.Citing(t.Context(), citedPaper, 1500)
	expect.NoError(t, err)
	expect.Equal(t, "papers before the failure", len(citing.Papers), 1000)
	expect.Note(t, citing.Notes, "The rest could not be listed")
	expect.Note(t, citing.Notes, "more than 1,000")

	for _, limit := range []int{1500, catalog.MostCiters} {
		citing, err = r.Service.Catalogs.Citing(t.Context(), citedPaper, limit)
		expect.NoError(t, err)
		expect.Equal(t, "total", citing.Total, 10_050)
		expect.Equal(t, "last", citing.Papers[len(citing.Papers)-1].Title, fmt.Sprint("Study ", limit-1))
		expect.Equal(t, "more", citing.More, limit == 1500)
		expect.Note(t, citing.Notes, "most cited of only the newest")
	}
}

func TestNoFailureOfScholarReadsAsNoCitations(t *testing.T) {
	t.Parallel()
	for _, fault := range standin.Faults() {
		t.Run(string(fault), func(t *testing.T) {
			r := withCiters(t, func(c *config.Config) { c.TimeoutMS = 150 })
			r.Arxiv.SetRetryAfter("0")
			r.Arxiv.FailUnder(standin.ScholarPath, fault)
			impacts, err := r.Service.Catalogs.Impacts(t.Context(), []string{citedPaper.Base})
			if !arxiv.Unavailable(err) || len(impacts) > 0 {
				t.Errorf("counts: %v, %v", impacts, err)
			}
			if fault == standin.ShortPage { // a page does not say how long it should be
				return
			}
			if citing, err := r.Service.Catalogs.Citing(t.Context(), citedPaper, 10); !arxiv.Unavailable(err) {
				t.Errorf("citers: %v, %v", citing, err)
			}
		})
	}
}

func TestABusyScholarHoldsUpNoOtherService(t *testing.T) {
	t.Parallel()
	r := withCiters(t)
	r.Arxiv.SetRetryAfter("30")
	r.Arxiv.Fail(standin.TooManyRequests)
	_, err := r.Service.Catalogs.Citing(t.Context(), citedPaper, 10)
	expect.Failure(t, err, "ARXIV_RATE_LIMITED", fault.Unanswered, "is busy, as it often is; try again in 30s, or ask it for an API key")
	expect.NoError(t, r.Service.Library.Ping(t.Context()))
}

func TestScholarIsTriedAgainWithinSeconds(t *testing.T) {
	t.Parallel()
	r := withCiters(t)
	r.Arxiv.Fail(standin.TooManyRequests)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var wait time.Duration
	_, err := r.Service.Catalogs.Citing(progress.OnWait(ctx, func(w progress.Wait) {
		wait = max(wait, w.Expected)
		if wait > 0 {
			cancel()
		}
	}), citedPaper, 10)
	if !errors.Is(err, context.Canceled) || wait > 3*time.Second {
		t.Errorf("got %v, and a wait of %s", err, wait)
	}
}

func TestRefreshPassesTheStoredAnswers(t *testing.T) {
	t.Parallel()
	r := withCiters(t)
	for _, s := range []*core.Service{r.Service, r.Reopen(t, rig.Refresh), r.Service} {
		_, err := s.Catalogs.Citing(t.Context(), citedPaper, 10)
		expect.NoError(t, err)
	}
	expect.Equal(t, "requests", len(r.Arxiv.Requests()), 2)
}

func TestTheKeyGoesOnlyToScholar(t *testing.T) {
	t.Setenv("S2_KEY", "sesame")
	r := withCiters(t, func(c *config.Config) { c.ScholarKeyEnv = "S2_KEY" })
	for _, probe := range append(r.Service.Catalogs.Probes(), r.Service.Catalogs.ScholarProbe()) {
		expect.NoError(t, probe.Ask(t.Context()))
	}
	for _, request := range r.Arxiv.Requests() {
		expect.Equal(t, "key for "+request.Path, request.Header.Get("X-Api-Key") == "sesame", strings.HasPrefix(request.Path, standin.ScholarPath))
	}

	before := len(r.Arxiv.Requests())
	moved := httptest.NewServer(http.RedirectHandler(r.Config.ScholarURL, http.StatusTemporaryRedirect))
	defer moved.Close()
	err := r.Reopen(t, func(c *config.Config) { c.ScholarURL = moved.URL }).Catalogs.ScholarProbe().Ask(t.Context())
	expect.Failure(t, err, "ARXIV_HTTP_ERROR", fault.Unanswered, "not followed")
	expect.Equal(t, "requests", len(r.Arxiv.Requests()), before)
}

// scholarSaying answers every request with one real response.
func scholarSaying(t *testing.T, name string, status int) *catalog.Catalogs {
	body, err := os.ReadFile(testkit.Data(t, "services/"+name))
	expect.NoError(t, err)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", "0")
		w.WriteHeader(status)
		_, _ = w.Write(body)
	}))
	t.Cleanup(server.Close)
	return rig.New(t, sample.Papers(), func(c *config.Config) { c.ScholarURL = server.URL }).Service.Catalogs
}

func TestRealScholarResponsesParse(t *testing.T) {
	t.Parallel()
	impacts, err := scholarSaying(t, "s2-batch-one-null.json", http.StatusOK).Impacts(t.Context(), []string{"a", "b", "c", "d"})
	expect.NoError(t, err)
	if impacts["a"] != nil || impacts["b"].Citations == 0 || impacts["d"] == nil {
		t.Errorf("the batch gave %v", impacts)
	}

	citing, err := scholarSaying(t, "s2-citations.json", http.StatusOK).Citing(t.Context(), citedPaper, 3)
	expect.NoError(t, err)
	expect.Equal(t, "citers", len(citing.Papers), 3)
	expect.Equal(t, "more", citing.More, true)
	onArxiv := 0
	for _, c := range citing.Papers {
		if c.Title == "" || c.Year == 0 || c.URL == "" || len(c.Authors) == 0 {
			t.Errorf("incomplete: %+v", c)
		}
		if c.ID != "" {
			onArxiv++
		}
	}
	expect.Equal(t, "some have an arXiv id", onArxiv > 0, true)

	for status, code := range map[int]arxiv.Code{400: arxiv.CodeHTTP, 404: arxiv.CodeNotFound, 429: arxiv.CodeRateLimited} {
		_, err := scholarSaying(t, fmt.Sprintf("s2-%d.json", status), status).Citing(t.Context(), citedPaper, 3)
		expect.Equal(t, fmt.Sprint(err), arxiv.HasCode(err, code), true)
	}
}
