package core_test

import (
	"cmp"
	"encoding/json"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/testkit/rig"
)

func TestArxivAndTheLibraryAnswerAlike(t *testing.T) {
	r, _ := stockedRig(t)
	offline := r.Reopen(t, goOffline)
	for _, c := range []struct {
		args core.SearchArgs
		want string
	}{
		{core.SearchArgs{Query: "quantum computing", Limit: new(1)}, "1"},
		{core.SearchArgs{Query: "quantum computing", Match: "terms"}, "21"},
		{core.SearchArgs{Query: "papers showing that dropout hurts calibration"}, "4"},
		{core.SearchArgs{Query: "uso de Inteligência Artificial (modelos"}, "5"},
		{core.SearchArgs{Query: "gravity", Field: "title"}, "3"},
		{core.SearchArgs{Query: "gravity", Field: "abstract"}, "4"},
		{core.SearchArgs{Query: "gravity", Sort: "relevance"}, "34"},
		{core.SearchArgs{Query: "quantum", Sort: "updated"}, "132"},
		{core.SearchArgs{Query: "quantum", Order: "ascending", Offset: 1, Limit: new(1)}, "2"},
		{core.SearchArgs{Query: "quantum", MLOnly: true}, "2"},
		{core.SearchArgs{AnyOf: []string{"kettle", "quantum shadows"}}, "21"},
		{core.SearchArgs{Authors: []string{"John Smith"}}, "1"},
		{core.SearchArgs{Authors: []string{"Smith, J."}}, "31"},
		{core.SearchArgs{Authors: []string{"Doe", "Smith"}}, "2"},
		{core.SearchArgs{Authors: []string{"pal erdos", "Lukasz Sorensen"}}, "4"},
		{core.SearchArgs{Authors: []string{"Łukasz Sørensen"}}, "4"},
		{core.SearchArgs{Authors: []string{"O'Brien"}}, "5"},
		{core.SearchArgs{Categories: []string{"cs"}}, "542"},
		{core.SearchArgs{Categories: []string{"hep-th,cs"}, MLOnly: true}, "42"},
		{core.SearchArgs{From: "2024-01-03", To: "2024/01/03"}, "3"},
		{core.SearchArgs{To: "2024-01-02"}, "21"},
		{core.SearchArgs{Query: "quantum ANDNOT (au:Doe OR cat:hep-*)"}, "1"},
		{core.SearchArgs{Query: "ti:quantum ANDNOT ti:gravity"}, "21"},
		{core.SearchArgs{Query: "NOT quantum"}, "654"},
		{core.SearchArgs{Query: "ti:calib* OR id:2401.00001"}, "41"},
		{core.SearchArgs{Query: "co:pages AND jr:teapot AND doi:10.1000/tea"}, "3"},
		{core.SearchArgs{Query: "submittedDate:[20240102 TO 20240103]"}, "32"},
		{core.SearchArgs{Query: "https://arxiv.org/abs/2401.00004"}, "4"},
		{core.SearchArgs{Query: "zebras"}, ""},
	} {
		c.args.Sort = cmp.Or(c.args.Sort, "submitted")
		asked := len(r.Arxiv.Requests())
		local := searched(t, offline, c.args)
		expect(t, "requests while offline", len(r.Arxiv.Requests()), asked)
		expect(t, "offline source", local.Source, core.FromLibrary)
		remote := searched(t, r.Service, c.args)
		if digits(remote.Records) != c.want || digits(local.Records) != c.want || local.Total != remote.Total || local.Strategy != remote.Strategy {
			t.Errorf("%s: arXiv gave %q, and the library %q by %s; want %q", remote.SearchQuery, digits(remote.Records), digits(local.Records), local.Strategy, c.want)
		}
	}
}

func TestIndexAndSQLSyntaxIsOnlyText(t *testing.T) {
	r, _ := stockedRig(t)
	offline := r.Reopen(t, goOffline)
	for _, query := range []string{`kettles' OR_1=1 --`, `NEAR(quantum gravity)`, `{title}: gravity`, `cat:[a-z]*`, `doi:%`, `au:"x') OR ('1'='1"`} {
		if result := searched(t, offline, core.SearchArgs{Query: query}); result.Total > 0 {
			expect(t, query, result.Strategy, core.StrategyRanked) // no stricter step matched
		}
	}
	pieces := rapid.SampledFrom([]string{
		"quantum", "J", " ", " ", `"`, "'", "*", "?", "^", "-", "+", ",", ";", "%", "(", ")", "{", "[", "\x00", "\u0301", "＂", "＊",
		" AND ", " OR ", " NOT ", "NEAR", "ti:", "au:", "cat:", "id:", "rn:",
	})
	text := rapid.Map(rapid.SliceOfN(pieces, 0, 7), func(parts []string) string { return strings.Join(parts, "") })
	rapid.Check(t, func(rt *rapid.T) {
		_, err := offline.Search(t.Context(), core.SearchArgs{Query: text.Draw(rt, "query"), Authors: rapid.SliceOfN(text, 0, 1).Draw(rt, "authors")})
		if code, _ := core.Classify(err); err != nil && code != "ARXIV_BAD_QUERY" {
			rt.Fatal(err)
		}
	})
}

func TestSearchResultShape(t *testing.T) {
	r := rig.New(t, shelf())
	result := searched(t, r.Service, core.SearchArgs{Query: "kettles quantum", AbstractChars: new(18)})
	expect(t, "summary", result.Summary(), "Results 1-1 of 1 from arXiv; approximate match (all words).")
	expect(t, "abstract", result.Papers[0].Abstract, "We boil water.…")
	expect(t, "truncated", result.Papers[0].AbstractTruncated, true)
	expect(t, "whole abstract", result.Records[0].Abstract, "We boil water. It gets hot.")
	expect(t, "User-Agent", r.Arxiv.Requests()[0].Header.Get("User-Agent"), "papersift/test")

	text, _ := json.Marshal(searched(t, r.Service, core.SearchArgs{Query: "zebras", Limit: new(9999)}))
	expect(t, "null in "+string(text), strings.Contains(string(text), "null"), false)
	expect(t, "clamped limit", r.Arxiv.Requests()[2].Query.Get("max_results"), "50")
	expect(t, "limit 0", searched(t, r.Service, core.SearchArgs{Query: "quantum", Limit: new(0)}).Returned, 1)
}

func TestABadSearchSendsNothing(t *testing.T) {
	r := rig.New(t, shelf())
	for part, args := range map[string]core.SearchArgs{
		"nothing to search": {}, "position 6": {Query: "ti:x (y"}, "from: ": {From: "soon"}, "ambiguous": {To: "01/02/2024"},
		"negative": {Query: "2401.00001", Offset: -1},
	} {
		_, err := r.Service.Search(t.Context(), args)
		expectFailure(t, err, "ARXIV_BAD_QUERY", core.BadInput, part)
	}
	expect(t, "requests", len(r.Arxiv.Requests()), 0)
}

func TestASearchIsCachedUntilItCanChange(t *testing.T) {
	friday := time.Date(2026, 3, 13, 15, 0, 0, 0, time.UTC)
	for name, c := range map[string]struct {
		start time.Time
		wait  time.Duration
		want  core.Source
	}{
		"before the announcement": {friday.AddDate(0, 0, -1), 9*time.Hour - time.Second, core.FromCache},
		"at the announcement":     {friday.AddDate(0, 0, -1), 9 * time.Hour, core.FromArxiv},
		"within a day":            {friday, 23 * time.Hour, core.FromCache},
		"after a day":             {friday, 24 * time.Hour, core.FromArxiv},
		"the clock went back":     {friday, -time.Hour, core.FromArxiv},
	} {
		r, args := rig.New(t, shelf()), core.SearchArgs{Query: "dropout hurts calibration"}
		r.Clock.Set(c.start)
		searched(t, r.Service, args)
		r.Clock.Advance(c.wait)
		again := searched(t, r.Reopen(t), args)
		expect(t, name, again.Source, c.want)
		expect(t, name+": no further request", len(r.Arxiv.Requests()) == 3, c.want == core.FromCache)
		expect(t, name+": papers", digits(again.Records), "4")
	}
}

func TestACachedPageAnswersOnlyWhatItCovers(t *testing.T) {
	r := rig.New(t, shelf())
	for _, c := range []struct {
		args   core.SearchArgs
		want   string
		source core.Source
	}{
		{core.SearchArgs{Limit: new(2)}, "32", core.FromArxiv},
		{core.SearchArgs{Limit: new(1)}, "3", core.FromCache},
		{core.SearchArgs{Limit: new(5)}, "321", core.FromArxiv},
		{core.SearchArgs{Limit: new(50)}, "321", core.FromCache},
		{core.SearchArgs{Offset: 2}, "1", core.FromArxiv},
		{core.SearchArgs{Order: "ascending"}, "123", core.FromArxiv},
	} {
		c.args.Query, c.args.Sort = "quantum", "submitted"
		result := searched(t, r.Service, c.args)
		expect(t, "papers", digits(result.Records), c.want)
		expect(t, "source of "+c.want, result.Source, c.source)
	}
}
