package library_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/report/view"
	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
)

func TestArxivAndTheLibraryAnswerAlike(t *testing.T) {
	t.Parallel()
	r, _ := rig.Stocked(t)
	offline := r.Reopen(t, rig.Offline)
	for _, c := range []struct {
		args library.SearchArgs
		want string
	}{
		{library.SearchArgs{Query: "quantum computing", Limit: new(1)}, "1"},
		{library.SearchArgs{Query: "quantum computing", Match: "terms"}, "21"},
		{library.SearchArgs{Query: "papers showing that dropout hurts calibration"}, "4"},
		{library.SearchArgs{Query: "uso de Inteligência Artificial (modelos"}, "5"},
		{library.SearchArgs{Query: "gravity", Field: "title"}, "3"},
		{library.SearchArgs{Query: "gravity", Field: "abstract"}, "4"},
		{library.SearchArgs{Query: "gravity", Sort: "relevance"}, "34"},
		{library.SearchArgs{Query: "quantum", Sort: "updated"}, "132"},
		{library.SearchArgs{Query: "quantum", Order: "ascending", Offset: 1, Limit: new(1)}, "2"},
		{library.SearchArgs{Query: "quantum", MLOnly: true}, "2"},
		{library.SearchArgs{AnyOf: []string{"kettle", "quantum shadows"}}, "21"},
		{library.SearchArgs{Authors: []string{"John Smith"}}, "1"},
		{library.SearchArgs{Authors: []string{"Smith, J."}}, "31"},
		{library.SearchArgs{Authors: []string{"Doe", "Smith"}}, "2"},
		{library.SearchArgs{Authors: []string{"pal erdos", "Lukasz Sorensen"}}, "4"},
		{library.SearchArgs{Authors: []string{"Łukasz Sørensen"}}, "4"},
		{library.SearchArgs{Authors: []string{"O'Brien"}}, "5"},
		{library.SearchArgs{Categories: []string{"cs"}}, "542"},
		{library.SearchArgs{Categories: []string{"hep-th,cs"}, MLOnly: true}, "42"},
		{library.SearchArgs{From: "2024-01-03", To: "2024/01/03"}, "3"},
		{library.SearchArgs{To: "2024-01-02"}, "21"},
		{library.SearchArgs{Query: "quantum ANDNOT (au:Doe OR cat:hep-*)"}, "1"},
		{library.SearchArgs{Query: "ti:quantum ANDNOT ti:gravity"}, "21"},
		{library.SearchArgs{Query: "NOT quantum"}, "654"},
		{library.SearchArgs{Query: "ti:calib* OR id:2401.00001"}, "41"},
		{library.SearchArgs{Query: "co:pages AND jr:teapot AND doi:10.1000/tea"}, "3"},
		{library.SearchArgs{Query: "submittedDate:[20240102 TO 20240103]"}, "32"},
		{library.SearchArgs{Query: "https://arxiv.org/abs/2401.00004"}, "4"},
		{library.SearchArgs{Query: "zebras"}, ""},
	} {
		c.args.Sort = cmp.Or(c.args.Sort, "submitted")
		asked := len(r.Arxiv.Requests())
		local := rig.Searched(t, offline, c.args)
		expect.Equal(t, "requests while offline", len(r.Arxiv.Requests()), asked)
		expect.Equal(t, "offline source", local.Source, library.FromLibrary)
		remote := rig.Searched(t, r.Service, c.args)
		if rig.Digits(remote.Papers) != c.want || rig.Digits(local.Papers) != c.want || local.Total != remote.Total || local.Strategy != remote.Strategy {
			t.Errorf("%s: arXiv gave %q, and the library %q by %s; want %q", remote.SearchQuery, rig.Digits(remote.Papers), rig.Digits(local.Papers), local.Strategy, c.want)
		}
	}
}

func TestIndexAndSQLSyntaxIsOnlyText(t *testing.T) {
	t.Parallel()
	r, _ := rig.Stocked(t)
	offline := r.Reopen(t, rig.Offline)
	for _, query := range []string{`kettles' OR_1=1 --`, `NEAR(quantum gravity)`, `{title}: gravity`, `cat:[a-z]*`, `doi:%`, `au:"x') OR ('1'='1"`} {
		if result := rig.Searched(t, offline, library.SearchArgs{Query: query}); result.Total > 0 {
			expect.Equal(t, query, result.Strategy, library.StrategyRanked) // no stricter step matched
		}
	}
	pieces := rapid.SampledFrom([]string{
		"quantum", "J", " ", " ", `"`, "'", "*", "?", "^", "-", "+", ",", ";", "%", "(", ")", "{", "[", "\x00", "\u0301", "＂", "＊",
		" AND ", " OR ", " NOT ", "NEAR", "ti:", "au:", "cat:", "id:", "rn:",
	})
	text := rapid.Map(rapid.SliceOfN(pieces, 0, 7), func(parts []string) string { return strings.Join(parts, "") })
	rapid.Check(t, func(rt *rapid.T) {
		_, err := offline.Library.Search(t.Context(), library.SearchArgs{Query: text.Draw(rt, "query"), Authors: rapid.SliceOfN(text, 0, 1).Draw(rt, "authors")})
		if code, _ := fault.Classify(err); err != nil && code != "ARXIV_BAD_QUERY" {
			rt.Fatal(err)
		}
	})
}

func TestSearchResultShape(t *testing.T) {
	t.Parallel()
	r := rig.New(t, rig.Shelf())
	result := rig.Searched(t, r.Service, library.SearchArgs{Query: "kettles quantum", Limit: new(1), AbstractChars: new(18)})
	expect.Equal(t, "summary", result.Summary(), "Results 1-1 of 1 from arXiv, with all the words.")
	expect.Equal(t, "abstract", view.OfSearch(result, paper.Paper.View).Papers[0].Abstract, "We boil water.…")
	expect.Equal(t, "truncated", view.OfSearch(result, paper.Paper.View).Papers[0].AbstractTruncated, true)
	expect.Equal(t, "whole abstract", result.Papers[0].Abstract, "We boil water. It gets hot.")
	expect.Equal(t, "User-Agent", r.Arxiv.Requests()[0].Header.Get("User-Agent"), "papersift/test")

	text, _ := json.Marshal(view.OfSearch(rig.Searched(t, r.Service, library.SearchArgs{Query: "zebras", Limit: new(9999)}), paper.Paper.View))
	expect.Equal(t, "null in "+string(text), strings.Contains(string(text), "null"), false)
	expect.Equal(t, "clamped limit", r.Arxiv.Requests()[2].Query.Get("max_results"), "50")
	expect.Equal(t, "limit 0", len(rig.Searched(t, r.Service, library.SearchArgs{Query: "quantum", Limit: new(0)}).Papers), 1)
}

func TestABadSearchSendsNothing(t *testing.T) {
	t.Parallel()
	r := rig.New(t, rig.Shelf())
	for part, args := range map[string]library.SearchArgs{
		"nothing to search": {}, "position 6": {Query: "ti:x (y"}, "from: ": {From: "soon"}, "ambiguous": {To: "01/02/2024"},
		"negative": {Query: "2401.00001", Offset: -1},
	} {
		_, err := r.Service.Library.Search(t.Context(), args)
		expect.Failure(t, err, "ARXIV_BAD_QUERY", fault.BadInput, part)
	}
	expect.Equal(t, "requests", len(r.Arxiv.Requests()), 0)
}

func TestASearchIsCachedUntilItCanChange(t *testing.T) {
	t.Parallel()
	friday := time.Date(2026, 3, 13, 15, 0, 0, 0, time.UTC)
	for name, c := range map[string]struct {
		start time.Time
		wait  time.Duration
		want  library.Source
	}{
		"before the announcement": {friday.AddDate(0, 0, -1), 9*time.Hour - time.Second, library.FromCache},
		"at the announcement":     {friday.AddDate(0, 0, -1), 9 * time.Hour, library.FromArxiv},
		"within a day":            {friday, 23 * time.Hour, library.FromCache},
		"after a day":             {friday, 24 * time.Hour, library.FromArxiv},
		"the clock went back":     {friday, -time.Hour, library.FromArxiv},
	} {
		r, args := rig.New(t, rig.Shelf()), library.SearchArgs{Query: "dropout hurts calibration"}
		r.Clock.Set(c.start)
		rig.Searched(t, r.Service, args)
		r.Clock.Advance(c.wait)
		again := rig.Searched(t, r.Reopen(t), args)
		expect.Equal(t, name, again.Source, c.want)
		expect.Equal(t, name+": no further request", len(r.Arxiv.Requests()) == 2, c.want == library.FromCache)
		expect.Equal(t, name+": papers", rig.Digits(again.Papers), "4")
	}
}

func TestACachedPageAnswersOnlyWhatItCovers(t *testing.T) {
	t.Parallel()
	r := rig.New(t, rig.Shelf())
	for _, c := range []struct {
		args   library.SearchArgs
		want   string
		source library.Source
	}{
		{library.SearchArgs{Limit: new(2)}, "32", library.FromArxiv},
		{library.SearchArgs{Limit: new(1)}, "3", library.FromCache},
		{library.SearchArgs{Limit: new(5)}, "321", library.FromArxiv},
		{library.SearchArgs{Limit: new(50)}, "321", library.FromCache},
		{library.SearchArgs{Offset: 2}, "1", library.FromArxiv},
		{library.SearchArgs{Order: "ascending"}, "123", library.FromArxiv},
	} {
		c.args.Query, c.args.Sort = "quantum", "submitted"
		result := rig.Searched(t, r.Service, c.args)
		expect.Equal(t, "papers", rig.Digits(result.Papers), c.want)
		expect.Equal(t, "source of "+c.want, result.Source, c.source)
	}
}

func TestRefreshPassesTheCacheAndRenewsIt(t *testing.T) {
	t.Parallel()
	r := rig.New(t, rig.Shelf())
	state := func(s *core.Service) string {
		got := rig.Fetched(t, s, "2401.00001 2401.00007")
		return fmt.Sprint(got.Papers[0].Title, got.Missing, rig.Searched(t, s, library.SearchArgs{Query: "zebras"}).Total)
	}
	before := state(r.Service)
	r.Arxiv.Add(rig.Invented(1, "Renamed", "cs.LG", "Mei Lin"), rig.Invented(7, "Zebras", "cs.LG", "Mei Lin"))
	expect.Equal(t, "cached", state(r.Service), before)
	expect.Equal(t, "refreshed", state(r.Reopen(t, rig.Refresh)), "Renamed[] 1")
	asked := len(r.Arxiv.Requests())
	expect.Equal(t, "afterwards", state(r.Service), "Renamed[] 1")
	expect.Equal(t, "requests", len(r.Arxiv.Requests()), asked)
}

func TestAnEmptyStepIsNotCachedAsAbsence(t *testing.T) {
	t.Parallel()
	r := rig.New(t, rig.Shelf())
	r.Arxiv.Fail(standin.EmptyFeed)
	for _, match := range []string{"auto", "phrase"} {
		result := rig.Searched(t, r.Service, library.SearchArgs{Query: "quantum gravity", Match: match, Limit: new(1)})
		expect.Equal(t, match, rig.Digits(result.Papers), "3")
	}
}
