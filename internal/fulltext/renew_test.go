package fulltext_test

import (
	"strings"
	"testing"
	"time"

	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/fulltext"
	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/store"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
)

func sourceOf(t *testing.T, s *core.Service) string {
	t.Helper()
	text, err := read(t, s)
	expect.NoError(t, err)
	return text.Source
}

func TestHTMLIsTriedAgainLater(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("compiles the PDF reader")
	}
	for _, fault := range []standin.Fault{standin.LoginPage, standin.Truncated} {
		r := serving(t, sample.Article(tuning), tuningPDF(), inMemory)
		r.Arxiv.Fail(fault, standin.Healthy, fault)
		for range 3 {
			expect.Equal(t, "while it fails", sourceOf(t, r.Service), "pdf")
		}
		expect.Equal(t, "requests", paths(r), "/html/2403.00012v2 /pdf/2403.00012v2 /html/2403.00012v2")
		r.Clock.Advance(time.Hour)
		expect.Equal(t, "an hour later", sourceOf(t, r.Service), "html")
	}

	r := serving(t, nil, tuningPDF(), inMemory)
	expect.Equal(t, "with no HTML", sourceOf(t, r.Service), "pdf")
	r.Arxiv.SetBody("html", "2403.00012v2", sample.Article(tuning))
	r.Clock.Advance(6 * 24 * time.Hour)
	expect.Equal(t, "within the week", sourceOf(t, r.Service), "pdf")
	r.Clock.Advance(24 * time.Hour)
	expect.Equal(t, "after it", sourceOf(t, r.Service), "html")
}

func TestRefreshNeverTradesATextForAWorseOne(t *testing.T) {
	t.Parallel()
	r := serving(t, sample.Article(tuning), tuningPDF())
	sourceOf(t, r.Service)
	expect.NoError(t, r.Service.FullText.SetPlace(t.Context(), tuning.ID, 3))
	refreshing := r.Reopen(t, rig.Refresh)

	r.Arxiv.Fail(standin.LoginPage)
	text, err := read(t, refreshing)
	expect.NoError(t, err)
	expect.Equal(t, "source", text.Source, "html")
	expect.Note(t, text.Notes, "fetched earlier")

	text, err = read(t, refreshing)
	expect.NoError(t, err)
	expect.Equal(t, "notes", len(text.Notes), 0)
	expect.Equal(t, "requests", len(r.Arxiv.Requests()), 3)
	place, _ := r.Service.FullText.Place(t.Context(), tuning.ID)
	expect.Equal(t, "place", place, 3)
}

func TestATextWithTheOldFormulasIsRenewed(t *testing.T) {
	t.Parallel()
	const old = `{"source": "html", "sections": [{"title": "Rewards", "level": 1, "end": 1}], "passages": [{"kind": "paragraph", "text": "So it is β log (a)/(b) here."}]}`
	r := serving(t, sample.Page(tuning, filler+sample.Section("2", "Rewards", `So it is <math alttext="\beta\log\frac{a}{b}"></math> here.`)), nil)
	s, err := store.Open(t.Context(), r.Config.Paths.Store, time.Now)
	expect.NoError(t, err)
	defer s.Close()
	expect.NoError(t, s.SaveBody(t.Context(), tuning.ID.String(), "text1", []byte(old)))
	rig.Fetched(t, r.Service, tuning.ID.String())
	expectText := func(s *core.Service, want string, requests int) fulltext.Selection {
		t.Helper()
		got, err := s.FullText.Select(t.Context(), fulltext.Args{ID: tuning.ID.String(), Section: "Rewards"})
		expect.NoError(t, err)
		expect.Note(t, []string{listed(got.Selected)}, want)
		expect.Equal(t, "requests for the page", strings.Count(paths(r), "/html/"), requests)
		return got
	}
	expect.Note(t, expectText(r.Reopen(t, offline), "β log (a)/(b)", 0).Notes, "may lack brackets")

	r.Arxiv.Fail(standin.LoginPage)
	expectText(r.Service, "β log (a)/(b)", 1)
	expectText(r.Service, "β log (a)/(b)", 1)

	r.Clock.Advance(time.Hour)
	expectText(r.Service, "β log(a/b)", 2)
	renewed := expectText(r.Service, "β log(a/b)", 2)
	_, found := renewed.Quoting("it is β log (a)/(b) here")
	expect.Equal(t, "an old quotation is found", found, true)
}
