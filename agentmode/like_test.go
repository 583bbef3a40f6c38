package agentmode

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/report/view"
	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
)

func citingRig(t *testing.T) (*rig.Rig, core.Trail) {
	r := rig.New(t, sample.Papers())
	r.Arxiv.Cite("2311.00007", standin.Citer{ID: "2403.00012"})
	return r, r.Service.Trail("a", "")
}

// saying makes a call whose text must have every part.
func saying(t *testing.T, trail core.Trail, tool, arguments string, parts ...string) Result {
	t.Helper()
	result, err := Call(t.Context(), trail, tool, []byte(arguments))
	expect.NoError(t, err)
	for _, part := range parts {
		if !strings.Contains(result.Text, part) {
			t.Errorf("%s: want %q in\n%s", arguments, part, result.Text)
		}
	}
	return result
}

func idsListed(r Result) (ids []string) {
	for _, p := range r.Value.(*view.Search).Papers {
		ids = append(ids, p.ID)
	}
	return ids
}

func TestLikeSaysWhyAndLeavesCountsForTheOtherTools(t *testing.T) {
	t.Parallel()
	r, trail := citingRig(t)
	if text := saying(t, trail, "arxiv_search", `{"query": "reward models"}`).Text; strings.Contains(text, "Scholar") {
		t.Errorf("nothing is known yet, and got %s", text)
	}
	for _, request := range r.Arxiv.Requests() {
		expect.Equal(t, "a plain search asks Semantic Scholar", strings.HasPrefix(request.Path, standin.ScholarPath), false)
	}
	const figures = "> 1 citation; venue: ICLR\n"
	found := saying(t, trail, "arxiv_search", `{"like": "2403.00012"}`, "> Why: cited by Oskvold 2024", figures, scholarCredit).Value.(*view.Search)
	p := found.Papers[slices.IndexFunc(found.Papers, func(p paper.View) bool { return p.ID == "2311.00007v1" })]
	expect.Equal(t, "the structured form", fmt.Sprint(p.Why[0], " ", *p.Citations, " ", p.Venue), "cited by Oskvold 2024 1 ICLR")
	expect.Note(t, found.Notes, scholarCredit)

	requests := len(r.Arxiv.Requests())
	saying(t, trail, "arxiv_search", `{"query": "reward models"}`, figures, scholarCredit)
	saying(t, trail, "arxiv_get", `{"id": "2311.00007"}`, figures, scholarCredit)
	saying(t, trail, "arxiv_shortlist", `{"propose": {"id": "2311.00007", "reason": "Apt"}}`, figures, scholarCredit)
	expect.Equal(t, "requests", len(r.Arxiv.Requests()), requests)
}

func TestLikeWorksWhileScholarIsBusy(t *testing.T) {
	t.Parallel()
	r, trail := citingRig(t)
	r.Arxiv.SetRetryAfter("30")
	r.Arxiv.FailUnder(standin.ScholarPath, standin.TooManyRequests)
	saying(t, trail, "arxiv_search", `{"like": ["2403.00012"]}`, "2311.00007v1", "> Why: close to", "Semantic Scholar is busy")
}

func TestLikeIsPagedAndFiltered(t *testing.T) {
	t.Parallel()
	_, trail := citingRig(t)
	like := func(more string, parts ...string) []string {
		return idsListed(saying(t, trail, "arxiv_search", `{"like": ["2403.00012"], `+more+`}`, parts...))
	}
	all := like(`"sort": "relevance", "field": "all"`)
	paged := append(like(`"limit": 2`, "These are 1-2.", "repeat with offset 2"), like(`"offset": 2`)...)
	expect.Equal(t, "two pages", fmt.Sprint(paged), fmt.Sprint(all))
	like(`"offset": 900`, "past their end")
	for filter, want := range map[string]string{
		`"categories": ["cs.RO"]`:                            "[2207.00003v1]",
		`"categories": ["cs.RO"], "offset": 1`:               "[]",
		`"authors": ["Akinmoro"]`:                            "[2311.00007v1]",
		`"any_of": ["lidar", "zebras"]`:                      "[2207.00003v1]",
		`"from": "2022", "to": "2022"`:                       "[2207.00003v1]",
		`"any_of": ["lidar"], "ml_only": true, "to": "2001"`: "[]",
	} {
		expect.Equal(t, filter, fmt.Sprint(like(filter, "The filters were applied only to")), want)
	}
}

func TestLikeRefusesWhatItCannotApply(t *testing.T) {
	t.Parallel()
	r, trail := citingRig(t)
	for more, want := range map[string]string{
		`"sort": "submitted", "field": "title"`: "field and sort cannot go with like",
		`"match": "phrase"`:                     "match cannot go",
		`"order": "ascending"`:                  "order cannot go",
		`"query": "au:Akinmoro"`:                "arXiv's syntax",
		`"query": "2311.00007"`:                 "put every id in like",
		`"categories": ["cs.ZZ"]`:               "cs.ZZ",
		`"from": "soon"`:                        "from:",
		`"offset": -1`:                          "negative",
	} {
		if _, err := Call(t.Context(), trail, "arxiv_search", []byte(`{"like": ["2403.00012"], `+more+`}`)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v", more, err)
		}
	}
	expect.Equal(t, "requests", len(r.Arxiv.Requests()), 0)
	if _, err := Call(t.Context(), trail, "arxiv_search", []byte(`{"like": "2403.00012, 2403.99999"}`)); !strings.Contains(fmt.Sprint(err), "2403.99999") {
		t.Errorf("with a missing paper, got %v", err)
	}
}

func TestLikeCountsAsASearchOnTheTrail(t *testing.T) {
	t.Parallel()
	_, trail := citingRig(t)
	const report = `{"claim": "Reward models are overconfident", "verdict": "supported",
		"evidence": [{"id": "2311.00007", "quote": "find their margins too wide", "stance": "supports"}]}`
	saying(t, trail, "arxiv_search", `{"like": ["2403.00012"], "abstract_chars": 30}`)
	saying(t, trail, "arxiv_report", report, "and 1 counted", "- unread:")
	saying(t, trail, "arxiv_search", `{"like": ["arXiv:2403.00012v2"], "abstract_chars": 0}`)
	saying(t, trail, "arxiv_report", report, "and 1 counted")
	saying(t, trail, "arxiv_search", `{"like": ["2207.00003"], "query": "reward models"}`)
	saying(t, trail, "arxiv_report", report, "Accepted")
}
