package suggest_test

import (
	"strings"
	"testing"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/inbox/suggest"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
)

func onKettles(t *testing.T) *rig.Rig {
	var papers []arxiv.Paper
	for i, title := range []string{"Copper Kettles", "Whistling Teapots", "Copper Roofs", "Whistling Kettles and Teapots", "Moss"} {
		p := rig.Invented(i+1, title, "cs.CL", "Ada Lund")
		p.Abstract = "It is about " + title + "."
		papers = append(papers, p)
	}
	return rig.New(t, papers)
}

func similar(t *testing.T, s *core.Service, ids string) library.SearchResult {
	t.Helper()
	result, err := s.Suggestions.Like(t.Context(), suggest.LikeArgs{IDs: strings.Fields(ids), Limit: 10})
	expect.NoError(t, err)
	return result
}

func TestSimilarTakesSeveralPapersAndAsksArxivInANewHome(t *testing.T) {
	t.Parallel()
	r := onKettles(t)
	for _, source := range []library.Source{library.FromArxiv, library.FromCache} {
		result := similar(t, r.Service, "arXiv:2401.00001v1 2401.00002v9 2401.00001")
		expect.Equal(t, "the papers", rig.Digits(result.Papers), "43")
		expect.Equal(t, "the source", result.Source, source)
		expect.Equal(t, "requests", len(r.Arxiv.Requests()), 2)
	}
	offline := similar(t, r.Reopen(t, rig.Offline), "2401.00003")
	expect.Equal(t, "offline", rig.Digits(offline.Papers), "1")
	expect.Note(t, offline.Notes, "Offline")
	expect.Equal(t, "the summary", offline.Summary(), "The 1 closest paper in the papers seen before.")
	expect.Equal(t, "requests", len(r.Arxiv.Requests()), 2)
}

func TestSimilarNamesAnExampleThatItLacks(t *testing.T) {
	t.Parallel()
	r := onKettles(t)
	for _, s := range []*core.Service{r.Service, r.Reopen(t, rig.Offline)} {
		for _, id := range []string{"2401.00099", "tea"} {
			_, err := s.Suggestions.Like(t.Context(), suggest.LikeArgs{IDs: []string{"2401.00001", id}, Limit: 2})
			if err == nil || !strings.Contains(err.Error(), id) {
				t.Errorf("%s: got %v", id, err)
			}
		}
		_, err := s.Suggestions.Like(t.Context(), suggest.LikeArgs{IDs: []string{""}, Limit: 2})
		expect.Equal(t, "no id fails", err != nil, true)
	}
}

func TestSimilarRefusesAnExampleWithNoSubject(t *testing.T) {
	t.Parallel()
	p := rig.Invented(1, "The", "cs.CL", "Ada Lund")
	p.Abstract = "It is."
	_, err := rig.New(t, []arxiv.Paper{p}).Service.Suggestions.Like(t.Context(), suggest.LikeArgs{IDs: []string{"2401.00001"}, Limit: 10})
	expect.Failure(t, err, "INVALID_ARGS", fault.BadInput, "name another paper")
}

func TestSimilarInAnOutage(t *testing.T) {
	t.Parallel()
	r := onKettles(t)
	rig.Fetched(t, r.Service, "2401.00001 2401.00003 2401.00005")
	r.Arxiv.FailAlways(standin.Unavailable)
	result := similar(t, r.Service, "2401.00001")
	expect.Equal(t, "from the library", rig.Digits(result.Papers), "3")
	expect.Note(t, result.Notes, "arXiv could not answer")
	_, err := r.Service.Suggestions.Like(t.Context(), suggest.LikeArgs{IDs: []string{"2401.00005"}, Limit: 10})
	expect.Equal(t, "with nothing there, the outage", arxiv.Unavailable(err), true)
}
