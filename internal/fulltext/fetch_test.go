package fulltext_test

import (
	"bytes"
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/fulltext"
	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/testkit"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
)

var tuning = sample.Papers()[0]

func tuningPDF() []byte {
	return standin.PDF("# "+tuning.Title, "# Abstract", tuning.Abstract,
		"# 1 Introduction", strings.Repeat("Forecasts are often too sure of themselves. ", 8),
		"# References", "[1] D. Akinmoro. Reward Models Are Overconfident. arXiv:2311.00007.")
}

// serving has the page and the PDF that are not nil.
func serving(t *testing.T, page, pdf []byte, adjust ...func(*config.Config)) *rig.Rig {
	r := rig.New(t, sample.Papers(), adjust...)
	if page != nil {
		r.Arxiv.SetBody("html", "2403.00012v2", page)
	}
	if pdf != nil {
		r.Arxiv.SetBody("pdf", "2403.00012v2", pdf)
	}
	return r
}

func paths(r *rig.Rig) string {
	var all []string
	for _, request := range r.Arxiv.Requests() {
		all = append(all, request.Path)
	}
	return strings.Join(all, " ")
}

func offline(c *config.Config) { c.Offline = true }

// inMemory shares the compiled PDF reader between tests, where each home would make its own.
func inMemory(c *config.Config) { c.Stateless = true }

func read(t *testing.T, s *core.Service) (*fulltext.Text, error) {
	return s.FullText.Read(t.Context(), tuning)
}

func TestAPaperIsFetchedOnceAndThenReadsOffline(t *testing.T) {
	t.Parallel()
	r := serving(t, sample.Article(tuning), nil)
	var readers sync.WaitGroup
	for range 4 {
		readers.Go(func() {
			if _, err := read(t, r.Service); err != nil {
				t.Error(err)
			}
		})
	}
	readers.Wait()
	expect.NoError(t, r.Service.FullText.SetPlace(t.Context(), tuning.ID, 3))

	later := r.Reopen(t, offline)
	text, err := read(t, later)
	expect.NoError(t, err)
	expect.Equal(t, "sections", len(text.Sections), 4)
	expect.Equal(t, "requests", paths(r), "/html/2403.00012v2")
	place, err := later.FullText.Place(t.Context(), tuning.ID)
	expect.NoError(t, err)
	expect.Equal(t, "place", place, 3)

	expect.NoError(t, r.Service.Library.Clear(t.Context()))
	_, err = read(t, later)
	expect.Failure(t, err, "ARXIV_UNREACHABLE", fault.Unanswered, "2403.00012v2 has not been fetched")
}

func TestStatelessKeepsNoText(t *testing.T) {
	t.Parallel()
	r := serving(t, sample.Article(tuning), nil)
	_, err := read(t, r.Reopen(t, inMemory))
	expect.NoError(t, err)
	_, err = read(t, r.Reopen(t, offline))
	expect.Failure(t, err, "ARXIV_UNREACHABLE", fault.Unanswered, "has not been fetched")
}

func TestHTMLThatIsNotThePaperFallsBackToThePDF(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("compiles the PDF reader")
	}
	whole := sample.Article(tuning)
	for why, page := range map[string][]byte{
		"has no HTML":               nil,
		"stops before":              sample.Page(tuning, `<div class="ltx_keywords">`+strings.Repeat("calibration, ", 30)+`</div>`),
		"has another text":          sample.Article(sample.Paper("2401.00001", "Formatting Instructions", "Use this template.")),
		"conversion to HTML failed": []byte(`<div class="ltx_page_main">It went wrong.</div>`),
		"authors' own markup":       []byte("<h1>" + tuning.Title + "</h1>" + tuning.Abstract),
		"cut short":                 whole[:bytes.Index(whole, []byte("Conclusion"))],
		"captcha":                   []byte("<title>arXiv reCAPTCHA</title>"),
	} {
		r := serving(t, page, tuningPDF(), inMemory)
		text, err := read(t, r.Service)
		expect.NoError(t, err)
		expect.Equal(t, why, text.Source+" "+paths(r), "pdf /html/2403.00012v2 /pdf/2403.00012v2")
		expect.Note(t, text.Notes, why)
		expect.Equal(t, "its outline", outline(text), "Front matter; Abstract; 1 Introduction")
		expect.Equal(t, "its reference", text.References[0].ID, "2311.00007")
	}
}

func TestNoFullTextIsOnlyWhatArxivSays(t *testing.T) {
	t.Parallel()
	_, err := read(t, serving(t, nil, nil).Service)
	expect.Failure(t, err, fault.CodeNoFullText, fault.Wrong, "no HTML of this version, and arXiv has no PDF of 2403.00012v2")
	if !testing.Short() {
		_, err = read(t, serving(t, nil, standin.PDF("7"), inMemory).Service)
		expect.Failure(t, err, fault.CodeNoFullText, fault.Wrong, "as with a scan")
	}
}

func TestAnOutageIsNeverNoFullTextAndIsNotKept(t *testing.T) {
	for _, failure := range standin.Faults() {
		if failure == standin.EmptyPage || failure == standin.EmptyFeed || failure == standin.ShortPage { // those are of feeds
			continue
		}
		t.Run(string(failure), func(t *testing.T) {
			t.Parallel()
			quick := func(c *config.Config) { c.TimeoutMS, c.MaxBytes = 100, 1<<16 }
			forHTML := serving(t, sample.Article(tuning), nil, quick)
			forHTML.Arxiv.Fail(failure)
			if failure == standin.Reset || failure == standin.ServerError || failure == standin.BadGateway {
				forHTML.Arxiv.Fail(failure) // those are tried again
			}
			forPDF := serving(t, nil, tuningPDF(), quick)
			forPDF.Arxiv.Fail(standin.Healthy)
			forPDF.Arxiv.FailAlways(failure)
			for _, r := range []*rig.Rig{forHTML, forPDF} {
				_, err := read(t, r.Service)
				code, status := fault.Classify(err)
				if err == nil || status != fault.Unanswered || !strings.HasPrefix(code, "ARXIV_") {
					t.Errorf("after %s: got %s, %v", paths(r), code, err)
				}
				later := r.Reopen(t, offline)
				_, textErr := read(t, later)
				_, pdfErr := later.FullText.PDF(t.Context(), tuning.ID)
				if textErr == nil || pdfErr == nil {
					t.Errorf("after %s, something was kept", paths(r))
				}
			}
		})
	}
}

func TestARefusalEndsAllFetching(t *testing.T) {
	t.Parallel()
	r := serving(t, sample.Article(tuning), tuningPDF())
	r.Arxiv.Fail(standin.Forbidden)
	_, err := read(t, r.Service)
	expect.Failure(t, err, "ARXIV_HTTP_ERROR", fault.Unanswered, "403")
	lock := r.Config.LockOf("papers")
	for _, s := range []*core.Service{r.Service, r.Reopen(t), r.Reopen(t, inMemory)} {
		_, err = s.FullText.PDF(t.Context(), sample.Papers()[1].ID)
		expect.Failure(t, err, "ARXIV_HTTP_ERROR", fault.Unanswered, "(HTTP 403), and asking again counts as abuse, so papersift stays away for 24 hours")
		expect.Failure(t, err, "ARXIV_HTTP_ERROR", fault.Unanswered, "delete "+lock)
	}
	expect.Failure(t, r.Reopen(t).FullText.Ban(), "ARXIV_HTTP_ERROR", fault.Unanswered, "delete "+lock)
	expect.Equal(t, "requests", paths(r), "/html/2403.00012v2")

	expect.NoError(t, os.Remove(lock))
	expect.NoError(t, r.Service.FullText.Ban())
	_, err = read(t, r.Service)
	expect.NoError(t, err)
}

func TestARedirectIsFollowedOnlyToAPaper(t *testing.T) {
	t.Parallel()
	for target, code := range map[string]string{
		"/abs/2403.00012": fault.CodeNoFullText,
		"/src/2403.00012": fault.CodeNoFullText,
		"/sign-in":        "ARXIV_PARSE_ERROR",
	} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path == target {
				t.Errorf("%s was asked for", target)
			}
			http.Redirect(w, r, target, http.StatusTemporaryRedirect)
		}))
		_, err := read(t, serving(t, nil, nil, func(c *config.Config) { c.PaperURL = server.URL }).Service)
		got, _ := fault.Classify(err)
		expect.Equal(t, target, got, code)
		server.Close()
	}
}

// noNetwork fails the test in place of sending anything.
type noNetwork struct{ *testing.T }

func (n noNetwork) RoundTrip(r *http.Request) (*http.Response, error) {
	n.Errorf("%s was asked for", r.URL)
	return nil, errors.ErrUnsupported
}

func TestAMirrorOfTheAPINeverLeadsToTheRealHost(t *testing.T) {
	t.Parallel()
	cfg := serving(t, nil, nil).Config
	cfg.PaperURL = config.DefaultPaperURL
	s, err := core.Open(t.Context(), cfg, core.Options{HTTP: &http.Client{Transport: noNetwork{t}}})
	expect.NoError(t, err)
	defer s.Close()
	_, err = read(t, s)
	expect.Failure(t, err, "INVALID_ARGS", fault.BadInput, "set paper_url too")
}

func TestDownloadKeepsTheUsersFile(t *testing.T) {
	t.Parallel()
	r := serving(t, nil, tuningPDF())
	folder := t.TempDir()
	const annotated = "%PDF- with my notes"
	expect.NoError(t, os.WriteFile(filepath.Join(folder, "2403.00012v2.pdf"), []byte(annotated), 0o600))
	content := func(path string) string {
		data, err := os.ReadFile(path)
		expect.NoError(t, err)
		return string(data)
	}
	path, backup, err := r.Service.FullText.Download(t.Context(), tuning, folder)
	expect.NoError(t, err)
	expect.Equal(t, "the file", content(path), string(tuningPDF()))
	expect.Equal(t, "the copy", content(backup), annotated)

	_, backup, err = r.Service.FullText.Download(t.Context(), tuning, folder)
	expect.NoError(t, err)
	expect.Equal(t, "a copy of our own file, and the requests", backup+paths(r), "/pdf/2403.00012v2")

	_, err = r.Config.Saver().Write(t.Context(), r.Config.LockOf("papers"), nil)
	expect.Failure(t, err, "INVALID_ARGS", fault.BadInput, "pacing lock")
}

func TestHTMLThatLacksSectionsFallsBackToThePDF(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("compiles the PDF reader")
	}
	page, err := os.ReadFile(testkit.Fixture("html-sections-missing.html"))
	expect.NoError(t, err)
	for _, page := range [][]byte{
		bytes.ReplaceAll(page, []byte("Attention Is All You Need"), []byte(tuning.Title)),
		sample.Page(tuning, filler+sample.Section("2", "Method")+sample.Section("3", "Results")),
		sample.Page(tuning, filler+sample.Section("2", "Method", `It is tried in Section <a href="#S4.SS1">4.1</a>.`)),
	} {
		text, err := read(t, serving(t, page, tuningPDF(), inMemory).Service)
		expect.NoError(t, err)
		expect.Equal(t, "source", text.Source, "pdf")
		expect.Note(t, text.Notes, "lacks some of the paper's sections")

		text, err = read(t, serving(t, page, nil, inMemory).Service)
		expect.NoError(t, err)
		expect.Note(t, text.Notes, "lacks some of the paper's sections, and arXiv has no PDF")
	}
}
