package arxiv_test

import (
	"net/http"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/standin"
)

func TestAuthorsAreFoundHoweverTheyAreAbbreviated(t *testing.T) {
	t.Parallel()
	_, options := serve(t, []arxiv.Paper{
		record("2401.00001", "A", 1, "cs.LG", "Ming-Wei Chang"), record("2401.00002", "B", 2, "cs.LG", "Jascha Sohl-Dickstein"),
		record("2401.00003", "C", 3, "cs.LG", "Cathy O'Neil"), record("2401.00004", "D", 4, "cs.LG", "Łukasz van der Berg"),
		record("2401.00005", "E", 5, "cs.LG", "Tao Chang", "Wei Li"), record("2401.00006", "F", 6, "cs.LG", "Lei Wei"),
		record("2401.00007", "G", 7, "cs.LG", "Andrew Ng"), record("2401.00008", "H", 8, "cs.LG", "Nina Andrew", "Yves Andrew"),
	})
	for want, spellings := range map[string][]string{
		"1": {"M.-W. Chang", "M-W Chang", "Chang, M.-W.", "M.W. Chang", "Chang MW", "Chang MI", "m. chang", "Ming-Wei Chang", "M.‑W. Chang"},
		"2": {"J. Sohl-Dickstein", "Sohl-Dickstein, J.", "J Sohl–Dickstein", "J. Sohl Dickstein"},
		"7": {"A. NG", "NG A", "Andrew NG", "Andrew Y. NG"},
		"3": {"C. O'Neil", "C. O’Neil", "O'Neil C"},
		"4": {"Ł. van der Berg", "van der Berg, L."},
		"5": {"Wei LI"},
	} {
		for _, name := range spellings {
			got, err := arxiv.NewClient(options).Search(t.Context(), arxiv.Query{Authors: []string{name}})
			if err != nil || numbers(got.Papers) != want {
				t.Errorf("%s, sent as %s: found %q, %v", name, got.Request.Expr, numbers(got.Papers), err)
			}
		}
	}
}

func TestSignsThatArxivTakesForWildcards(t *testing.T) {
	t.Parallel()
	_, options := serve(t, []arxiv.Paper{record("2401.00001", "Free *-algebras", 1, "math.OA"), record("2401.00002", "Is it safe ? A study", 2, "cs.CR")})
	response, err := http.Get(options.APIURL + "?search_query=" + url.QueryEscape(`all:"*-algebras"`))
	if err != nil || response.Body.Close() != nil || response.StatusCode != http.StatusInternalServerError {
		t.Fatalf("the stand-in is kinder than arXiv: %v, %v", response, err)
	}
	client := arxiv.NewClient(options)
	for _, c := range []struct {
		query arxiv.Query
		want  string
	}{
		{arxiv.Query{Text: "*-algebras"}, "1"}, {arxiv.Query{Text: `"free *-algebras" papers`}, "1"}, {arxiv.Query{AnyOf: []string{"*-algebras"}}, "1"},
		{arxiv.Query{Text: "Is it safe ? A study"}, "2"}, {arxiv.Query{Text: "Is it safe ? A study", Match: "phrase"}, "2"}, {arxiv.Query{Text: "? safe"}, "2"},
	} {
		if got, err := client.Search(t.Context(), c.query); err != nil || numbers(got.Papers) != c.want {
			t.Errorf("%+v: found %q, %v", c.query, numbers(got.Papers), err)
		}
	}
	_, err = client.Search(t.Context(), arxiv.Query{Text: `"*-algebras" AND free`})
	wantError(t, err, arxiv.CodeBadQuery, "even in quotes")
}

func TestAnIgnoredDateSortIsMadeGoodWithANote(t *testing.T) {
	t.Parallel()
	server, options := serve(t, library())
	search := func(order string) (string, bool) {
		got, err := arxiv.NewClient(options).Search(t.Context(), arxiv.Query{Text: "quantum", Sort: "submitted", Order: order})
		if err != nil {
			t.Fatal(err)
		}
		return numbers(got.Papers), strings.Contains(strings.Join(got.Notes, " "), "sorted here")
	}
	if got, noted := search("ascending"); got != "123" || noted {
		t.Errorf("a sound answer: %s, noted %t", got, noted)
	}
	server.IgnoreSort()
	if got, noted := search("ascending"); got != "123" || !noted {
		t.Errorf("an unsorted answer: %s, noted %t", got, noted)
	}
}

func TestAHarvestFromADayThatArxivRefuses(t *testing.T) {
	t.Parallel()
	server, options := serve(t, library())
	client := arxiv.NewClient(options)
	page, err := client.Harvest(t.Context(), "hep-th", time.Date(1999, 1, 1, 0, 0, 0, 0, time.UTC), "")
	if err != nil || numbers(page.Papers) != "3" {
		t.Errorf("too early: got %q, %v", numbers(page.Papers), err)
	}
	server.Announce(time.Now().UTC(), library()[2])
	page, err = client.Harvest(t.Context(), "hep-th", time.Now().AddDate(0, 1, 0), "")
	if err != nil || numbers(page.Papers) != "3" || len(server.Requests()) != 3 {
		t.Errorf("too late: got %q, %v after %d requests", numbers(page.Papers), err, len(server.Requests()))
	}
}

func TestQueuedCallersShareAnOutage(t *testing.T) {
	t.Parallel()
	for fault, most := range map[standin.Fault]int{standin.Stall: 1, standin.BadGateway: 2, standin.Reset: 2} {
		for _, lock := range []string{"", lockPath(t)} {
			t.Run(string(fault), func(t *testing.T) {
				t.Parallel()
				server, options := serve(t, library())
				options.Timeout, options.Pacer = time.Second, arxiv.NewPacer(lock, 500*time.Millisecond)
				// The pause after this lets every caller queue. One that came after the first failure would rightly retry.
				if err := ping(t.Context(), options); err != nil {
					t.Fatal(err)
				}
				server.FailAlways(fault)
				var calls sync.WaitGroup
				for range 12 {
					own := options
					if lock != "" { // as from another process
						own.Pacer = arxiv.NewPacer(lock, 500*time.Millisecond)
					}
					calls.Go(func() {
						if err := ping(t.Context(), own); !arxiv.Unavailable(err) || strings.Contains(err.Error(), "suspended") {
							t.Errorf("%s: got %v", fault, err)
						}
					})
				}
				calls.Wait()
				if n := len(server.Requests()) - 1; n > most {
					t.Errorf("%s: %d requests, want %d", fault, n, most)
				}
			})
		}
	}
}

func TestATimeoutStartsACooldownForEveryProcess(t *testing.T) {
	t.Parallel()
	server, options := serve(t, library())
	lock := lockPath(t)
	options.Timeout, options.Pacer = time.Second, arxiv.NewPacer(lock, 0)
	server.Fail(standin.Stall)
	wantError(t, ping(t.Context(), options), arxiv.CodeTimeout, "did not answer within")
	awaitRequests(t, server, 1)

	options.Pacer = arxiv.NewPacer(lock, 0)
	wantError(t, ping(t.Context(), options), arxiv.CodeTimeout, "may be throttling; try again in")
	if n := len(server.Requests()); n != 1 {
		t.Errorf("%d requests, want 1", n)
	}
}
