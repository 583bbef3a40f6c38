package catalog

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/progress"
	"github.com/papersift/papersift/internal/testkit"
	"github.com/papersift/papersift/internal/testkit/expect"
)

func captured(t *testing.T, name string) []byte {
	data, err := os.ReadFile(testkit.Data(t, "services/"+name))
	expect.NoError(t, err)
	return data
}

// answering has every service answer every request alike.
func answering(t *testing.T, status int, body []byte) *Catalogs {
	return servedBy(t, func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(status)
		_, _ = w.Write(body)
	})
}

func servedBy(t *testing.T, handler http.HandlerFunc) *Catalogs {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	cfg := config.Default()
	cfg.Demo, cfg.IntervalMS = true, 0
	for _, address := range cfg.Addresses() {
		*address = server.URL
	}
	return New(cfg, nil, nil, "test")
}

func TestEveryCapturedRecordOfCrossrefIsPlainText(t *testing.T) {
	t.Parallel()
	paths, _ := filepath.Glob(filepath.Join(testkit.Data(t, "services"), "crossref-[bisw]*.json"))
	works := map[string]paper.Work{}
	for _, path := range paths {
		body := strings.TrimSpace(string(captured(t, filepath.Base(path))))
		var whole struct{ Message json.RawMessage }
		if strings.Contains(path, "crossref-work") && json.Unmarshal([]byte(body), &whole) == nil {
			body = "[" + string(whole.Message) + "]"
		}
		if body[0] == '[' {
			body = `{"message": {"total-results": 1, "items": ` + body + `}}`
		}
		found, err := answering(t, http.StatusOK, []byte(body)).crossrefWorks(t.Context(), "query", "x", 1)
		expect.NoError(t, err)
		for _, w := range found {
			works[filepath.Base(path)] = w
			if text := w.Title + w.Venue; w.DOI == "" || strings.ContainsAny(text, "<\n") || strings.Contains(text, "&amp;") || strings.Contains(text, "  ") {
				t.Errorf("%s gives %+v", path, w)
			}
		}
	}
	expect.Equal(t, "files with records", len(works), len(paths)-1)
	retracted := works["crossref-work-retracted.json"]
	expect.Equal(t, "the retracted work", fmt.Sprint(retracted.Retracted, " ", retracted.Year, " ", retracted.Title[:5]), "true 1998 Ileal")
	expect.Equal(t, "the copy", works["crossref-work-bogus-copy.json"].Kind, paper.Posted)
}

func TestEveryCapturedAnswerOfDBLPParses(t *testing.T) {
	t.Parallel()
	rows := map[string][]row{}
	for _, name := range strings.Fields("by-doi published-version records-adam records-suffixes title-none title-range") {
		var err error
		rows[name], err = answering(t, http.StatusOK, captured(t, "dblp-"+name+".json")).query(t.Context(), "")
		expect.NoError(t, err)
		expect.Equal(t, name+" has rows", len(rows[name]) > 0, name != "title-none")
	}
	adam := recordsIn(rows["records-adam"])["https://dblp.org/rec/journals/corr/KingmaB14"]
	expect.Equal(t, "Adam", fmt.Sprintf("%s; %q; %s %d; %s; DOI %q", adam.Title, adam.Authors, adam.Venue, adam.Year, adam.Kind, adam.DOI),
		`Adam: A Method for Stochastic Optimization; ["Diederik P. Kingma" "Jimmy Ba"]; ICLR (Poster) 2015; conference; DOI ""`)
	for _, w := range recordsIn(rows["records-suffixes"]) {
		if len(w.Authors) == 0 || strings.ContainsAny(strings.Join(w.Authors, ""), "0123456789") {
			t.Errorf("%s is by %q", w.URL, w.Authors)
		}
	}
}

func TestTheCapturedAnswerOfDOIOrg(t *testing.T) {
	t.Parallel()
	dois := strings.Fields(`10.1109/cvpr.2016.90 10.48550/arxiv.1706.03762 10.1162/tacl_a_00276
		10.1162/tacl\_a\_00276 10.1109/cvpr.2016.999999 10.99999/nonexistent-prefix`)
	answers, err := answering(t, http.StatusOK, captured(t, "doiorg-ra-batch.json")).fetchAgencies(t.Context(), dois)
	expect.NoError(t, err)
	var agencies []string
	for _, doi := range dois {
		agencies = append(agencies, answers[doi].Agency)
	}
	expect.Equal(t, "agencies", fmt.Sprint(len(answers), agencies), "6 [Crossref DataCite Crossref   ]")
}

func TestACapturedRefusalIsAnOutage(t *testing.T) {
	t.Parallel()
	for name, status := range map[string]int{
		"crossref-400.json":             http.StatusBadRequest,
		"crossref-404.txt":              http.StatusNotFound,
		"crossref-429-2016.html":        http.StatusTooManyRequests,
		"crossref-agency.json":          http.StatusOK,
		"doiorg-handle.json":            http.StatusOK,
		"dblp-bot-challenge-start.html": http.StatusOK,
	} {
		for _, probe := range answering(t, status, captured(t, name)).Probes() {
			if err := probe.Ask(t.Context()); !arxiv.Unavailable(err) {
				t.Errorf("%s from %s gives %v", name, probe.Name, err)
			}
		}
	}
}

func TestCrossrefIsAskedNoSoonerThanItAllows(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name          string
		status        int
		limit, period string
		requests      int32
		second        string // in the second call's error, or the wait that it names
	}{
		{"its usual pace", http.StatusOK, "5", "1s", 2, ""},
		{"no headers", http.StatusOK, "", "", 2, ""},
		{"a limit of none", http.StatusOK, "0", "1s", 2, ""},
		{"a slower pace", http.StatusOK, "2", "60s", 1, "asked for 30s between requests"},
		{"a ban", http.StatusForbidden, "", "", 1, "stays away for 24 hours"},
	} {
		var requests atomic.Int32
		crossref := servedBy(t, func(w http.ResponseWriter, _ *http.Request) {
			requests.Add(1)
			w.Header().Set("x-rate-limit-limit", c.limit)
			w.Header().Set("x-rate-limit-interval", c.period)
			w.WriteHeader(c.status)
			_, _ = w.Write([]byte("{}"))
		}).crossref
		_ = crossref.get(t.Context(), "/works", new(any))
		ctx, stop := context.WithCancelCause(t.Context())
		err := crossref.get(progress.OnWait(ctx, func(w progress.Wait) {
			if strings.Contains(w.For, "between") {
				stop(errors.New(w.For))
			}
		}), "/works", new(any))
		err = cmp.Or(context.Cause(ctx), err)
		stop(nil)
		expect.Equal(t, c.name+": requests", requests.Load(), c.requests)
		if c.second == "" {
			expect.NoError(t, err)
		} else if !strings.Contains(fmt.Sprint(err), c.second) {
			t.Errorf("%s gives %v", c.name, err)
		}
	}
}

func TestARealParserAcceptsOurSPARQL(t *testing.T) {
	t.Parallel()
	roqet := testkit.Program(t, "roqet")
	parses := func(query string) error {
		return exec.Command(roqet, "--quiet", "--dryrun", "--warnings=0", "--input=sparql11-query", "--exec="+query).Run()
	}
	var branches []string
	for _, title := range []string{knownTitle, `"Why Should I Trust You?": Explaining {\em Any} Classifier`, `$\alpha$-Divergences, \ \\ and "quotes"`, "Zzz", "深度学习"} {
		branches = slices.Concat(branches, openingBranches(title), wordBranches(title))
	}
	expect.NoError(t, parses(titleQuery(branches)))
	expect.NoError(t, parses(recordQuery([]string{"https://dblp.org/rec/conf/cvpr/HeZRS16", "https://dblp.org/rec/journals/corr/abs-1412-6980"})))
	if parses(titleQuery([]string{`?pub dblp:title "unclosed`})) == nil {
		t.Error("the parser accepts anything")
	}
}

func TestARangeEndsAtALetterThatHasANext(t *testing.T) {
	t.Parallel()
	for title, want := range map[string]string{
		"Attention Is All You Need": `>= "attention is all you need" && ?t < "attention is all you neee"`,
		"Élan: A Quiz":              `>= "elan: a qui" && ?t < "elan: a quj"`,
		"Learning to Fold Laundry with Soft Hands: 12 Lessons": `>= "learning to fold laundry with soft hands" && ?t < "learning to fold laundry with soft handt"`,
	} {
		if got := openingBranches(title); len(got) != 1 || !strings.Contains(got[0], want) {
			t.Errorf("%s gives %q", title, got)
		}
	}
}
