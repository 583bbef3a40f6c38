package core_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/testkit/rig"
)

// invented is paper 2401.0000n, submitted late on day n of January 2024.
func invented(n int, title, category string, authors ...string) arxiv.Paper {
	at := time.Date(2024, 1, n, 23, 30, 0, 0, time.UTC)
	return arxiv.Paper{
		ID: arxiv.ID{Base: fmt.Sprintf("2401.%05d", n), Version: 1}, Title: title, Abstract: "We boil water. It gets hot.",
		Authors: authors, Categories: []string{category}, PrimaryCategory: category, Published: at, Updated: at,
	}
}

func shelf() []arxiv.Paper {
	papers := []arxiv.Paper{
		invented(1, "Quantum computing with kettles", "quant-ph", "John Smith"),
		invented(2, "Computing quantum shadows", "cs.LG", "John Doe", "Ada Smith"),
		invented(3, "Quantum gravity", "hep-th", "J. Smith"),
		invented(4, "Dropout and calibration", "cs.CL", "Pál Erdős", "Łukasz Sørensen"),
		invented(5, "Uso de Inteligência Artificial: modelos", "cs.DB", "Inês O'Brien"),
		invented(6, "First title", "math.GT", "Mei Lin"),
		invented(6, "Second title", "math.GT", "Mei Lin"),
	}
	papers[0].Updated = papers[0].Updated.AddDate(1, 0, 0)
	papers[2].Comment, papers[2].JournalRef, papers[2].DOIs = "12 pages", "Teapot Letters 1", []string{"10.1000/tea"}
	papers[3].Abstract = "Gravity is not involved."
	papers[6].ID.Version, papers[6].Comment = 2, "This paper has been withdrawn"
	return papers
}

// stockedRig has the whole shelf in its library, and returns the latest versions in order.
func stockedRig(t *testing.T, adjust ...func(*config.Config)) (*rig.Rig, []paper.Paper) {
	r := rig.New(t, shelf(), adjust...)
	return r, fetched(t, r.Reopen(t, func(c *config.Config) { c.TimeoutMS = 20_000 }), "2401.00001 2401.00002 2401.00003 2401.00004 2401.00005 2401.00006").Records
}

func goOffline(c *config.Config) { c.Offline = true }

func fetched(t *testing.T, s *core.Service, ids string) core.GetResult {
	t.Helper()
	result, err := s.Get(t.Context(), core.GetArgs{IDs: strings.Fields(ids)})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func searched(t *testing.T, s *core.Service, args core.SearchArgs) core.SearchResult {
	t.Helper()
	result, err := s.Search(t.Context(), args)
	if err != nil {
		t.Fatalf("%+v: %v", args, err)
	}
	return result
}

// digits names papers by the last digit of their ids, in order.
func digits(papers []paper.Paper) string {
	var s string
	for _, p := range papers {
		s += p.ID.Base[len(p.ID.Base)-1:]
	}
	return s
}

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func expectNote(t *testing.T, notes []string, part string) {
	t.Helper()
	if !strings.Contains(strings.Join(notes, " "), part) {
		t.Errorf("notes %q lack %q", notes, part)
	}
}

func expectFailure(t *testing.T, err error, code string, outcome core.Outcome, part string) {
	t.Helper()
	if gotCode, gotOutcome := core.Classify(err); err == nil || gotCode != code || gotOutcome != outcome || !strings.Contains(err.Error(), part) {
		t.Errorf("got %s, exit %d: %v; want %s, exit %d, with %q", gotCode, gotOutcome, err, code, outcome, part)
	}
}
