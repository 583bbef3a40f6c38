package links_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/inbox/links"
	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/store"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
)

const tuning, reward, sensor = "2403.00012", "2311.00007", "2207.00003"

// linksOf also returns the store, which is a second connection to the service's library.
func linksOf(tb testing.TB, r *rig.Rig, s *core.Service) (*links.Links, *store.Store) {
	library, err := store.Open(tb.Context(), r.Config.Paths.Store, r.Clock.Now)
	expect.NoError(tb, err)
	tb.Cleanup(func() { _ = library.Close() })
	return links.New(s.Catalogs, s.FullText, library), library
}

func named(ids ...string) (papers []arxiv.Paper) {
	for _, id := range ids {
		papers = append(papers, arxiv.Paper{ID: arxiv.ID{Base: id}})
	}
	return papers
}

func cited(t *testing.T, l *links.Links, ids ...string) string {
	t.Helper()
	all, err := l.Cited(t.Context(), named(ids...))
	expect.NoError(t, err)
	return strings.TrimPrefix(fmt.Sprint(all), "map")
}

func withLinks(t *testing.T, adjust ...func(*config.Config)) (*rig.Rig, *links.Links) {
	r := rig.New(t, sample.Papers(), adjust...)
	r.Arxiv.Cite(reward, standin.Citer{ID: tuning})
	l, _ := linksOf(t, r, r.Service)
	return r, l
}

func TestOneRequestGivesReferencesAndCounts(t *testing.T) {
	t.Parallel()
	r, l := withLinks(t)
	r.Arxiv.Refer(tuning, standin.Citer{ID: reward}, standin.Citer{ID: tuning},
		standin.Citer{Published: standin.Published{Title: "A Book", Year: 1998, DOI: "10.5555/BOOK"}},
		standin.Citer{Published: standin.Published{Title: "Only a Title"}})
	r.Arxiv.Withhold(sensor)
	ids := []string{tuning, reward, sensor, "2101.09999", "doi:10.5555/unknown", "ref:private"}
	expect.Equal(t, "before", cited(t, l, ids...), "[]")
	for range 2 {
		expect.NoError(t, l.Ask(t.Context(), named(ids...)))
	}
	another, _ := linksOf(t, r, r.Reopen(t, rig.Offline))
	expect.Equal(t, "cited", cited(t, another, ids...), "[2311.00007:[] 2403.00012:[2311.00007 doi:10.5555/book]]")

	known, err := r.Service.Catalogs.KnownImpacts(t.Context(), []string{reward, "2105.00009"})
	expect.NoError(t, err)
	expect.Equal(t, "known impacts", len(known), 1)
	impacts, err := r.Service.Catalogs.Impacts(t.Context(), ids)
	expect.NoError(t, err)
	expect.Equal(t, "impact", *impacts[reward], *known[reward])
	expect.Equal(t, "citations", impacts[reward].Citations, 1)
	expect.Equal(t, "requests", len(r.Arxiv.Requests()), 1)

	r.Clock.Advance(48 * time.Hour)
	expect.NoError(t, l.Ask(t.Context(), named(tuning, "ref:private")))
	expect.Equal(t, "requests for a list that is stored", len(r.Arxiv.Requests()), 1)
	expect.NoError(t, l.Ask(t.Context(), named(sensor)))
	expect.Equal(t, "requests for one that was withheld", len(r.Arxiv.Requests()), 2)
}

func TestRefreshAsksAgainAndStillGivesTheAnswer(t *testing.T) {
	t.Parallel()
	r, l := withLinks(t, rig.Refresh)
	for range 2 {
		expect.NoError(t, l.Ask(t.Context(), named(tuning)))
	}
	expect.Equal(t, "cited", cited(t, l, tuning), "[2403.00012:[2311.00007]]")
	expect.Equal(t, "requests", len(r.Arxiv.Requests()), 2)
}

func TestWhatDoesNotFitWaitsForTheNextRequest(t *testing.T) {
	t.Parallel()
	for each, want := range map[int][]int{1: {80, 100}, 150: {66, 100}} {
		papers := sample.Numbered(100)
		r := rig.New(t, papers)
		for _, p := range papers {
			for i := range each {
				r.Arxiv.Refer(p.ID.Base, standin.Citer{Published: standin.Published{Year: 2000, DOI: fmt.Sprint("10.5555/", i)}})
			}
		}
		l, _ := linksOf(t, r, r.Service)
		for round, known := range want {
			expect.NoError(t, l.Ask(t.Context(), papers))
			all, err := l.Cited(t.Context(), papers)
			expect.NoError(t, err)
			expect.Equal(t, "papers", len(all), known)
			for _, p := range papers[:known] {
				expect.Equal(t, "references of "+p.ID.Base, len(all[p.ID.Base]), each)
			}
			expect.Equal(t, "requests", len(r.Arxiv.Requests()), round+1)
		}
	}
}

func TestNoFailureReadsAsNoReferences(t *testing.T) {
	for _, f := range standin.Faults() {
		t.Run(string(f), func(t *testing.T) {
			t.Parallel()
			r, l := withLinks(t, func(c *config.Config) { c.TimeoutMS = 150 })
			r.Arxiv.SetRetryAfter("0")
			r.Arxiv.FailUnder(standin.ScholarPath, f)
			if err := l.Ask(t.Context(), named(tuning, reward)); !arxiv.Unavailable(err) {
				t.Errorf("got %v", err)
			}
			expect.Equal(t, "cited", cited(t, l, tuning, reward), "[]")
		})
	}
}

func TestOddIdsInAnAnswerAreReadOrLeftOut(t *testing.T) {
	t.Parallel()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `[{"references": [null, {"externalIds": null}, {"externalIds": {"ArXiv": "none", "DOI": "no doi"}},
			{"externalIds": {"DOI": "10.48550/arXiv.2207.00003"}}, {"externalIds": {"ArXiv": "hep-th/9108004v2", "CorpusId": 7}}]}]`)
	}))
	defer server.Close()
	_, l := withLinks(t, func(c *config.Config) { c.ScholarURL = server.URL })
	expect.NoError(t, l.Ask(t.Context(), named(tuning)))
	expect.Equal(t, "cited", cited(t, l, tuning), "[2403.00012:[2207.00003 hep-th/9108004]]")
}

// read serves a text with these references, and reads it.
func read(t *testing.T, r *rig.Rig, id string, references ...string) {
	p, err := r.Service.FullText.Record(t.Context(), id)
	expect.NoError(t, err)
	r.Arxiv.SetBody("html", p.ID.Base, sample.Page(p, sample.Section("1", "Introduction", strings.Repeat("Forecasts are too sure. ", 20))+
		`<section class="ltx_bibliography"><ul><li class="ltx_bibitem">`+strings.Join(references, `</li><li class="ltx_bibitem">`)+`</li></ul></section>`))
	_, err = r.Service.FullText.Read(t.Context(), p)
	expect.NoError(t, err)
}

func TestATextServesWhileTheServiceIsBusy(t *testing.T) {
	t.Parallel()
	r, l := withLinks(t)
	read(t, r, tuning,
		"C. Yarrowby. Perfect calibration for free. arXiv:2105.00009v1, 2021.",
		"Ruoxin Taishen and Bram Zeeuwen. A survey of sensor calibration. In Proceedings of ICRA, 2023.",
		"Ada Fenwicker. Reward models are overconfident. Harbour Press, 1998.",
		"M. Lin. Boiling water. Teapot Letters, 1(2):3-4, 2001. doi:10.5555/TEA.1")
	r.Arxiv.SetRetryAfter("30")
	r.Arxiv.FailUnder(standin.ScholarPath, standin.TooManyRequests)
	expect.Failure(t, l.Ask(t.Context(), named(tuning)), "ARXIV_RATE_LIMITED", fault.Unanswered, "is busy")
	expect.Equal(t, "cited", cited(t, l, tuning), "[2403.00012:[2105.00009 doi:10.5555/tea.1]]")

	rig.Fetched(t, r.Service, sensor+" "+reward)
	requests := len(r.Arxiv.Requests())
	expect.Equal(t, "with a title and a namesake in the library", cited(t, l, tuning, sensor), "[2403.00012:[2105.00009 2207.00003 doi:10.5555/tea.1]]")
	expect.Equal(t, "requests", len(r.Arxiv.Requests()), requests)
}

func TestAWorkInBothSourcesCountsOnce(t *testing.T) {
	t.Parallel()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `[{"references": [{"externalIds": {"ArXiv": "2207.00003", "DOI": "10.5555/Tea.1"}}, {"externalIds": {"ArXiv": "2105.00009"}}]}]`)
	}))
	defer server.Close()
	r, l := withLinks(t, func(c *config.Config) { c.ScholarURL = server.URL })
	read(t, r, tuning, "C. Yarrowby. Perfect calibration for free. arXiv:2105.00009, 2021.", "D. Akinmoro. Rewards. arXiv:2311.00007, 2023.",
		"M. Lin. Boiling water. Teapot Letters, 1(2):3-4, 2001. doi:10.5555/tea.1")
	expect.NoError(t, l.Ask(t.Context(), named(tuning)))
	expect.Equal(t, "cited", cited(t, l, tuning), "[2403.00012:[2105.00009 2207.00003 2311.00007]]")
}
