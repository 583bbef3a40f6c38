package standin

import (
	"encoding/xml"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/papersift/papersift/arxiv"
)

func fixtures() []arxiv.Paper {
	return []arxiv.Paper{
		{
			ID: arxiv.ID{Base: "2001.90001", Version: 2}, Title: "Mosses of the Northern Bogs",
			Abstract: "We count self-seeding mosses & ferns where pH < 4.", Authors: []string{"Inés Marlowe", "Tor van Lund"},
			Categories: []string{"cs.LG", "stat.ML"}, Published: at("2020-01-10 12:00:30"), Updated: at("2023-05-01 09:00:00"),
			Comment: "Accepted at Fieldwork 2023", JournalRef: "Wetland Letters 4", DOIs: []string{"10.5555/Moss(1)", "10.5555/b"},
		},
		{
			ID: arxiv.ID{Base: "2001.90001", Version: 1}, Title: "Draft on Liverworts", Authors: []string{"Inés Marlowe"},
			Categories: []string{"cs.LG"}, Published: at("2020-01-10 12:00:30"), Updated: at("2020-01-10 12:00:30"),
		},
		{
			ID: arxiv.ID{Base: "2102.90002", Version: 1}, Title: `Ferns and $\alpha$-Diversity`,
			Abstract: "A café study of one moss, seeding, and Darwin's ferns. 苔の研究", Authors: []string{"Tor Marlowe"},
			Categories: []string{"cs.CL", "cs.LG"}, Published: at("2021-02-03 08:00:00"), Updated: at("2021-02-03 08:00:00"),
		},
		{ID: arxiv.ID{Base: "math-ph/0203901"}, Title: "Lichen Growth", Categories: []string{"math-ph"}},
	}
}

// numbered returns n papers with consecutive ids.
func numbered(n int) []arxiv.Paper {
	papers := make([]arxiv.Paper, n)
	for i := range papers {
		papers[i] = arxiv.Paper{ID: arxiv.ID{Base: fmt.Sprintf("2201.%d", 90001+i)}, Title: "Peat", Categories: []string{"cs.LG"}}
	}
	return papers
}

func at(text string) time.Time {
	t, err := time.Parse(time.DateTime, text)
	if err != nil {
		panic(err)
	}
	return t
}

func clockAt(text string) func() time.Time {
	return func() time.Time { return at(text) }
}

func get(s *Server, target string) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	s.ServeHTTP(w, httptest.NewRequest(http.MethodGet, target, nil))
	return w
}

func decode[T any](tb testing.TB, w *httptest.ResponseRecorder) T {
	tb.Helper()
	var v T
	if err := xml.Unmarshal(w.Body.Bytes(), &v); err != nil {
		tb.Fatalf("status %d: %v in\n%s", w.Code, err, w.Body)
	}
	return v
}

type feed struct {
	status  int
	Total   int `xml:"totalResults"`
	Entries []struct {
		ID      string `xml:"id"`
		Title   string `xml:"title"`
		Summary string `xml:"summary"`
	} `xml:"entry"`
}

func ask(tb testing.TB, s *Server, parameters string) feed {
	tb.Helper()
	w := get(s, "/api/query?"+parameters)
	f := decode[feed](tb, w)
	f.status = w.Code
	return f
}

func (f feed) ids() string {
	var ids []string
	for _, e := range f.Entries {
		ids = append(ids, strings.TrimPrefix(e.ID, "http://arxiv.org/abs/"))
	}
	return strings.Join(ids, " ")
}
