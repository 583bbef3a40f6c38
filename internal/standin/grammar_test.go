package standin

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/testkit"
)

func TestGrammar(t *testing.T) {
	t.Parallel()
	for query, want := range map[string]string{
		`moss lichen fern`:                     `(all:moss OR (all:lichen OR all:fern))`,
		`ti:moss lichen`:                       `(ti:moss OR all:lichen)`,
		`title: (moss au:lund fern) bog`:       `((ti:moss OR (au:lund OR ti:fern)) OR all:bog)`,
		`Abs:moss`:                             `all:Abs:moss`,
		`moss ANDNOT fern AND bog`:             `(all:moss ANDNOT (all:fern AND all:bog))`,
		`moss and fern`:                        `(all:moss OR (all:and OR all:fern))`,
		`moss OR NOT fern`:                     `(all:moss ANDNOT all:fern)`,
		`moss OR AND fern`:                     `(all:moss AND all:fern)`,
		`NOT moss`:                             `(NOT all:moss)`,
		`abs:"peat (dry)" "bog`:                `(abs:"peat (dry)" OR all:bog)`,
		`GL(3)`:                                `(all:GL OR all:3)`,
		`au:van_dorn`:                          `au:"van dorn"`,
		`ti:peat_bog AND au:lund`:              `(ti:peat_bog AND au:"peat bog")`,
		`lastUpdatedDate:[2019 TO 202002]`:     `submittedDate:"201901010000 TO 202002292359"`,
		`submittedDate:[20190304 TO 20190305]`: `submittedDate:"201903040000 TO 201903052359"`,
		`(moss`:                                ``,
		`moss)`:                                ``,
		`moss AND ()`:                          ``,
		`OR moss`:                              ``,
		`moss AND ti:`:                         ``,
		`abs:AND`:                              ``,
		`au:"M\"oller"`:                        ``,
	} {
		got := ""
		if tree := parse(rewrite(query)); tree != nil {
			got = tree.String()
		}
		if got != want {
			t.Errorf("%s parsed as %q, want %q", query, got, want)
		}
	}
}

func TestGrammarAgreesWithArxiv(t *testing.T) {
	t.Parallel()
	s := New(fixtures())
	testkit.GrammarCases(t, func(t *testing.T, query, verdict, reading string) {
		want, note, _ := strings.Cut(reading, "  # ")
		got, status := rewrite(query), http.StatusOK
		if verdict == "reject" {
			_, want, _ = strings.Cut(strings.TrimSuffix(want, ")"), "after rewriting to: ")
			status = http.StatusBadRequest
		} else if tree := parse(got); tree != nil {
			got = tree.String()
		}
		if strings.Contains(note, "HTTP 500") {
			status = http.StatusInternalServerError
		}
		if got != want {
			t.Errorf("%s gave %s, want %s", query, got, want)
		}
		if code := get(s, "/api/query?search_query="+url.QueryEscape(query)).Code; code != status {
			t.Errorf("%s answered %d, want %d", query, code, status)
		}
	})
}

func FuzzQuery(f *testing.F) {
	for _, seed := range []string{`ti:"a b" AND (c* OR au:d,e)`, `NOT $x$ "`, `submittedDate:[2020 TO 202101]`, "a\xff?\\*"} {
		f.Add(seed)
	}
	s := New(fixtures())
	f.Fuzz(func(t *testing.T, query string) {
		if len(query) > 1000 {
			t.Skip("too long for a request line")
		}
		got := ask(t, s, "search_query="+url.QueryEscape(query))
		if got.status == http.StatusOK && len(got.Entries) != min(got.Total, defaultPageSize) {
			t.Errorf("%q gave %d entries of %d", query, len(got.Entries), got.Total)
		}
	})
}
