package suggest_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/inbox/suggest"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
)

// shelf is papers 1 to 4 on kettles, 5 on lids, 6 on moss, and five on animals.
func shelf(t *testing.T) *rig.Rig {
	var papers []arxiv.Paper
	for i, text := range []string{
		"Copper Kettles: boiling water in copper kettles",
		"Whistling Kettles: steam whistles of boiling kettles",
		"Steel Kettles: boiling water in steel kettles",
		"Electric Kettles: boiling water in electric kettles",
		"Lids: hinges for lids keep steam",
		"Moss: lichen and moss on roofs",
		"Ants: ants", "Bees: bees", "Cats: cats", "Dogs: dogs", "Eels: eels",
	} {
		title, abstract, _ := strings.Cut(text, ": ")
		p := rig.Invented(i+1, title, "cs.CL", []string{"Ada Lund", "Bo van Dijk"}[i%2])
		p.Abstract = abstract
		papers = append(papers, p)
	}
	return rig.New(t, papers)
}

func mark(t *testing.T, r *rig.Rig, m paper.Mark, ids string) {
	t.Helper()
	r.Clock.Advance(time.Second)
	_, err := r.Service.Library.Mark(t.Context(), rig.Fetched(t, r.Service, ids).Papers, library.Change{Mark: &m})
	expect.NoError(t, err)
}

func suggested(t *testing.T, s *core.Service, limit int) suggest.Suggestions {
	t.Helper()
	found, err := s.Suggestions.Suggest(t.Context(), limit)
	expect.NoError(t, err)
	return found
}

func why(s suggest.Suggestions, id string) string { return strings.Join(s.Why[id], "; ") }

// requests counts those since an earlier one.
func requests(r *rig.Rig, since int) (toArxiv, toScholar int) {
	for _, request := range r.Arxiv.Requests()[since:] {
		if strings.HasPrefix(request.Path, standin.ScholarPath) {
			toScholar++
		} else {
			toArxiv++
		}
	}
	return toArxiv, toScholar
}

func TestAQuestionAloneGivesSuggestions(t *testing.T) {
	t.Parallel()
	r := shelf(t)
	_, err := r.Service.Suggestions.Suggest(t.Context(), 20)
	expect.Failure(t, err, "INVALID_ARGS", fault.BadInput, "--question")
	_, err = r.Service.Library.NewProject(t.Context(), library.ProjectChange{Name: new("roofs"), Question: new("What grows on roofs?")})
	expect.NoError(t, err)
	found := suggested(t, r.Service, 20)
	expect.Equal(t, "the papers", rig.Digits(found.Papers), "6")
	expect.Equal(t, "why", why(found, "2401.00006"), "has words of your question")
	expect.Equal(t, "likely", found.Likely, -1)
	expect.Equal(t, "requests", fmt.Sprint(requests(r, 0)), "1 0")
}

func TestDecidedPapersAreLearntFromAndLeftOut(t *testing.T) {
	t.Parallel()
	r := shelf(t)
	mark(t, r, paper.Kept, "2401.00001 2401.00002 2401.00003")
	found := suggested(t, r.Service, 20)
	expect.Equal(t, "the papers", rig.Digits(found.Papers), "45")
	expect.Equal(t, "why", why(found, "2401.00005"), "close to “Whistling Kettles”")
	expect.Equal(t, "likely", found.Likely, -1)
	mark(t, r, paper.Dismissed, "2401.00007 2401.00008 2401.00009 2401.00010 2401.00011")
	expect.Equal(t, "likely after five dismissals", suggested(t, r.Service, 20).Likely, 1)

	before := len(r.Arxiv.Requests())
	suggested(t, r.Service, 20)
	expect.Equal(t, "requests with the same marks", fmt.Sprint(requests(r, before)), "0 0")

	mark(t, r, paper.Dismissed, "2401.00004")
	found = suggested(t, r.Reopen(t, rig.Offline), 20)
	expect.Equal(t, "offline", rig.Digits(found.Papers), "5")
	expect.Note(t, found.Notes, "Offline")
	expect.Equal(t, "the yield leaves out what was not suggested", found.Yield.String(), "kept 0 of 1 so far")
}

func TestCitationsBringPapersThatWordsDoNot(t *testing.T) {
	t.Parallel()
	r := shelf(t)
	r.Arxiv.Cite("2401.00006", standin.Citer{ID: "2401.00001"}, standin.Citer{ID: "2401.00002"})
	r.Arxiv.Cite("2401.00002", standin.Citer{ID: "2401.00005"})
	r.Arxiv.Cite("2401.00001", standin.Citer{ID: "2401.00004"})
	r.Arxiv.Cite("2401.00003", standin.Citer{ID: "2401.00004"})
	mark(t, r, paper.Kept, "2401.00001 2401.00002 2401.00003")
	before := len(r.Arxiv.Requests())
	found := suggested(t, r.Service, 20)
	expect.Equal(t, "requests", fmt.Sprint(requests(r, before)), "4 2")
	for id, want := range map[string]string{
		"2401.00006": "cited by 2 of your papers",
		"2401.00005": "cites van Dijk 2024; close to",
		"2401.00004": "cites Lund 2024 and 1 more; close to",
	} {
		if got := why(found, id); !strings.HasPrefix(got, want) {
			t.Errorf("%s: %q, want %q", id, got, want)
		}
	}
}

func TestABusyScholarLeavesTheRest(t *testing.T) {
	t.Parallel()
	r := shelf(t)
	r.Arxiv.FailUnder(standin.ScholarPath, standin.Unavailable)
	mark(t, r, paper.Kept, "2401.00001")
	found := suggested(t, r.Service, 20)
	expect.Equal(t, "papers", len(found.Papers), 3)
	expect.Note(t, found.Notes, "citation links are missing")
}

func TestAnOutageIsNotAnEmptyList(t *testing.T) {
	t.Parallel()
	r := shelf(t)
	mark(t, r, paper.Kept, "2401.00001")
	r.Arxiv.FailAlways(standin.Unavailable)
	_, err := r.Service.Suggestions.Suggest(t.Context(), 20)
	expect.Equal(t, "the outage", arxiv.Unavailable(err), true)
}

func TestTheListGoesOnPastAPageOfResults(t *testing.T) {
	t.Parallel()
	var papers []arxiv.Paper
	for n := range 450 {
		p := rig.Invented(1, fmt.Sprint("Kettles ", n), "cs.CL", "Ada Lund")
		p.ID.Base, p.Abstract = fmt.Sprintf("2401.%05d", n+1), "Boiling water."
		papers = append(papers, p)
	}
	r := rig.New(t, papers)
	_, err := r.Service.Library.NewProject(t.Context(), library.ProjectChange{Name: new("tea"), Question: new("kettles")})
	expect.NoError(t, err)
	var last suggest.Suggestions
	for _, want := range []int{200, 200, 50, 0} {
		last = suggested(t, r.Service, 200)
		expect.Equal(t, "suggestions", len(last.Papers), want)
		r.Clock.Advance(time.Second)
		_, err := r.Service.Library.Mark(t.Context(), slices.Clone(last.Papers), library.Change{Mark: new(paper.Dismissed)})
		expect.NoError(t, err)
	}
	expect.Equal(t, "the yield", last.Yield.String(), "kept 0 of the first 20, 0 of the last 20")
}

func TestWhatAKeptDraftCitesIsNotSent(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("compiles the PDF reader")
	}
	r, path := shelf(t), filepath.Join(t.TempDir(), "draft.pdf")
	page := standin.PDF("# Secret Kettles of the North", "# 1 Introduction", strings.Repeat("Green tea steeps slowly [1]. ", 12),
		"# References", "[1] A. Lund. Moss. arXiv:2401.00006, 2024.")
	expect.NoError(t, os.WriteFile(path, page, 0o600))
	draft, err := r.Service.FullText.OpenFile(t.Context(), path)
	expect.NoError(t, err)
	_, err = r.Service.Library.Mark(t.Context(), []paper.Paper{{Paper: draft}}, library.Change{Mark: new(paper.Kept)})
	expect.NoError(t, err)
	suggested(t, r.Service, 20)
	expect.Equal(t, "requests", fmt.Sprint(requests(r, 0)), "0 0")

	rig.Fetched(t, r.Service, "2401.00006")
	expect.Equal(t, "one that is stored is still suggested", rig.Digits(suggested(t, r.Service, 20).Papers), "6")
}
