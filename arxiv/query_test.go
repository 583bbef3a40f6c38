package arxiv_test

import (
	"encoding/xml"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/papersift/papersift/arxiv"
)

func TestPlanSteps(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		query arxiv.Query
		want  []string
	}{
		{arxiv.Query{Text: "dropout"}, []string{`phrase all:dropout`}},
		{arxiv.Query{Text: "dropout helps the kettle", Field: "title"}, []string{
			`phrase ti:"dropout helps the kettle"`, `terms (ti:dropout AND (ti:helps AND ti:kettle))`, `keywords (ti:dropout AND ti:kettle)`}},
		{arxiv.Query{Text: "Is dropout calibrated?"}, []string{`terms (all:"Is dropout calibrated" OR (all:dropout AND all:calibrated))`}},
		{arxiv.Query{Text: `“wet dogs” in SU(2)`, Match: "terms", Field: "abstract"}, []string{`terms (abs:"wet dogs" AND abs:"SU(2)")`}},
		{arxiv.Query{Text: "papers on WHO data", Match: "keywords"}, []string{`keywords (all:WHO AND all:data)`}},
		{arxiv.Query{Text: "cats AND dogs", Match: "phrase"}, []string{`phrase all:"cats AND dogs"`}},
		{arxiv.Query{Text: "calibrat* nets"}, []string{`terms (all:calibrat* AND all:nets)`}},
		{arxiv.Query{Text: "ti:x OR ti:y"}, []string{`raw ti:x OR ti:y`}},
		{arxiv.Query{Text: "ti:x OR ti:y", Categories: []string{"math.IT"}}, []string{`raw ((ti:x OR ti:y) AND cat:cs.IT)`}},
		{arxiv.Query{AnyOf: []string{"LLM", " ", "language model", "LLM"}, Within: []string{"stat"}}, []string{
			`phrase ((all:LLM OR all:"language model") AND (cat:stat OR cat:stat.*))`}},
		{arxiv.Query{Authors: []string{"Ada K. Lin", "J. Smith"}}, []string{`phrase (au:"Ada Lin" AND (au:"J Smith" OR au:Smith,J))`}},
	} {
		plan, err := c.query.Plan()
		var got []string
		for _, step := range plan.Steps {
			got = append(got, string(step.Strategy)+" "+step.Expr.String())
		}
		if err != nil || !slices.Equal(got, c.want) {
			t.Errorf("%+v:\n got %q, %v\nwant %q", c.query, got, err, c.want)
		}
	}
}

func TestPlanRefusals(t *testing.T) {
	t.Parallel()
	for why, query := range map[string]arxiv.Query{
		"nothing to search for": {Text: " \t", Authors: []string{""}},
		"no word that arXiv":    {Text: "of the ?!"},
		"the synonym":           {AnyOf: []string{"the"}},
		"has no letters":        {Authors: []string{"..."}},
		"did you mean cs.LG":    {Categories: []string{"cs.ML"}},
		"sort cannot be":        {Text: "x", Sort: "newest"},
		"field cannot be":       {Text: "x", Field: "body"},
		"cannot be negative":    {Text: "x", Offset: -1},
		"the limit is 2000":     {Text: strings.Repeat("é", 2001)},
		"at most 50":            {AnyOf: make([]string, 51)},
		"swap them":             {From: time.Unix(2e9, 0), To: time.Unix(1e9, 0)},
	} {
		_, err := query.Plan()
		wantError(t, err, arxiv.CodeBadQuery, why)
	}
}

func TestSearch(t *testing.T) {
	t.Parallel()
	first, last, _ := arxiv.ParseDate("2024-01-03", time.Time{})
	for _, c := range []struct {
		query    arxiv.Query
		want     string
		strategy arxiv.Strategy
		requests int
	}{
		{arxiv.Query{Text: "quantum computing"}, "1", "phrase", 1},
		{arxiv.Query{Text: "quantum computing", Match: "terms", Sort: "submitted"}, "21", "terms", 1},
		{arxiv.Query{Text: "calibration dropout"}, "4", "terms", 2},
		{arxiv.Query{Text: "dropout hurts calibration"}, "4", "keywords", 3},
		{arxiv.Query{Text: "Quantum gravity?"}, "3", "phrase", 1},
		{arxiv.Query{Text: "quantum computing", Offset: 1}, "", "phrase", 1},
		{arxiv.Query{Text: "quantum", Sort: "submitted", Order: "ascending", Offset: 1, Limit: 1}, "2", "phrase", 1},
		{arxiv.Query{Authors: []string{"John Smith"}}, "1", "phrase", 1},
		{arxiv.Query{Authors: []string{"J. Smith"}, Sort: "submitted"}, "31", "phrase", 1},
		{arxiv.Query{Categories: []string{"cs"}, Sort: "submitted"}, "542", "phrase", 1},
		{arxiv.Query{Text: "quantum", From: first, To: last}, "3", "phrase", 1},
		{arxiv.Query{From: last, Sort: "updated"}, "65", "phrase", 1},
		{arxiv.Query{Text: "uso de Inteligência Artificial (modelos"}, "5", "phrase", 1},
		{arxiv.Query{Text: "ti:gravity OR ti:dropout", Categories: []string{"cs.CL"}}, "4", "raw", 1},
	} {
		server, options := serve(t, library())
		result, err := arxiv.NewClient(options).Search(t.Context(), c.query)
		if n := len(server.Requests()); err != nil || numbers(result.Papers) != c.want || result.Strategy != c.strategy || n != c.requests {
			t.Errorf("%+v: got %q by %s in %d requests, %v; want %q by %s in %d",
				c.query, numbers(result.Papers), result.Strategy, n, err, c.want, c.strategy, c.requests)
		}
	}
}

func TestSearchKeepsWithinArxivsLimits(t *testing.T) {
	t.Parallel()
	server, options := serve(t, library())
	client := arxiv.NewClient(options)
	_, err := client.Search(t.Context(), arxiv.Query{Text: "quantum", Offset: arxiv.Window})
	wantError(t, err, arxiv.CodeBadQuery, "only the first")
	_, err = client.Search(t.Context(), arxiv.Query{Text: strings.Repeat("量", 1000)})
	wantError(t, err, arxiv.CodeBadQuery, "too long")
	if _, err := client.Search(t.Context(), arxiv.Query{Text: "quantum", Offset: arxiv.Window - 3, Limit: 50}); err != nil {
		t.Errorf("the last page: %v", err)
	}
	if n := len(server.Requests()); n != 1 {
		t.Errorf("%d requests, want only the last", n)
	}
}

func awkwardText(extra ...string) *rapid.Generator[string] {
	pieces := append([]string{
		"cats", "Dogs", "the", "why", "é", "量", "7", " ", " ", " ", `"`, `\`, "(", ")", "[", "]", "*", "?", ":", "_", "-", "+", "&", "%",
		"$", ",", ".", "'", "“", "\n", "\x00", "AND", "OR", "NOT", "TO", "ti:", "title:", "au:",
	}, extra...)
	return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 10), func(parts []string) string { return strings.Join(parts, "") })
}

// readBack returns the stand-in's bracketed reading of an expression.
func readBack(t *rapid.T, apiURL string, expr arxiv.Expr) string {
	response, err := http.Get(apiURL + "?search_query=" + url.QueryEscape(expr.String()))
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	var feed struct {
		Link struct {
			Href string `xml:"href,attr"`
		} `xml:"link"`
	}
	if err := xml.Unmarshal(body, &feed); err != nil || response.StatusCode != http.StatusOK {
		t.Fatalf("%s got HTTP %d, %v", expr, response.StatusCode, err)
	}
	link, err := url.Parse(feed.Link.Href)
	if err != nil {
		t.Fatal(err)
	}
	return link.Query().Get("search_query")
}

func TestAnyPlainTextIsReadAsIntended(t *testing.T) {
	t.Parallel()
	_, options := serve(t, library())
	rapid.Check(t, func(t *rapid.T) {
		plan, err := arxiv.Query{
			Text:    awkwardText().Draw(t, "text"),
			AnyOf:   rapid.SliceOfN(awkwardText(), 0, 1).Draw(t, "synonyms"),
			Authors: rapid.SliceOfN(awkwardText(" J "), 0, 1).Draw(t, "authors"),
			Match:   rapid.SampledFrom([]string{"auto", "phrase", "terms"}).Draw(t, "match"),
		}.Plan()
		if err != nil && codeOf(err) != arxiv.CodeBadQuery {
			t.Fatalf("error %v has code %q", err, codeOf(err))
		}
		for _, step := range plan.Steps {
			if step.Strategy == arxiv.StrategyRaw {
				continue
			}
			// The reading has no outer brackets, and quotes only the values that hold a space.
			want := step.Expr.String()
			if step.Expr.Op != "" {
				want = want[1 : len(want)-1]
			}
			if got := readBack(t, options.APIURL, step.Expr); strings.ReplaceAll(got, `"`, "") != strings.ReplaceAll(want, `"`, "") {
				t.Fatalf("%s was read as %s", step.Expr, got)
			}
		}
	})
}
