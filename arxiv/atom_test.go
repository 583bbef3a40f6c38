package arxiv_test

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/testkit"
)

func readFile(t *testing.T, path string) []byte {
	t.Helper()
	body, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return body
}

func TestEveryLayoutGivesTheSameRecord(t *testing.T) {
	t.Parallel()
	want := arxiv.Page{Total: 42, Papers: []arxiv.Paper{{
		ID: mustID("math/0309901v2"), Title: "Kettles & knots with $n<3$", Abstract: "We boil knots. They hold.",
		Authors: []string{"Mei Lin", "Pál Erdős"}, Categories: []string{"math.GT", "math-ph"}, PrimaryCategory: "math.GT",
		Published: time.Date(2003, 9, 8, 7, 6, 5, 0, time.UTC), Updated: time.Date(2004, 1, 2, 3, 4, 5, 0, time.UTC),
		Comment: "9 pages", JournalRef: "J. Kettles 1", DOIs: []string{"10.1000/a", "10.1000/b"},
	}}}
	for _, layout := range []string{"old", "launch", "new"} {
		if got, err := arxiv.ParseFeed(readFile(t, "testdata/"+layout+".xml")); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", layout, got, err)
		}
	}
}

func TestControlCharactersAreDroppedFromRecords(t *testing.T) {
	t.Parallel()
	body := bytes.Replace(readFile(t, "testdata/new.xml"), []byte("Kettles &amp;"), []byte("Ket\x1b&#27;&#x7;\u009b\u202etles &amp;"), 1)
	if page, err := arxiv.ParseFeed(body); err != nil || !strings.HasPrefix(page.Papers[0].Title, "Kettles &") {
		t.Errorf("got %+v, %v", page, err)
	}
}

func TestWhatIsNoResultIsAnError(t *testing.T) {
	t.Parallel()
	refusal := func(fragment string) string {
		return `<feed><totalResults>1</totalResults><entry><id>https://arxiv.org/api/errors` + fragment +
			`</id><title>Error</title><summary>no good</summary></entry></feed>`
	}
	for _, c := range []struct {
		body string
		code arxiv.Code
		says string
	}{
		{refusal(""), arxiv.CodeBadQuery, "no good"},
		{refusal("#incorrect_id_format_for_x"), arxiv.CodeBadID, "no good"},
		{"Rate exceeded.", arxiv.CodeRateLimited, "throttling"},
		{" \n", arxiv.CodeParse, "empty"},
		{"<!DOCTYPE html><p>Sign in", arxiv.CodeParse, "web page"},
		{"<feed></feed>", arxiv.CodeParse, "no result count"},
		{"<rss><totalResults>0</totalResults></rss>", arxiv.CodeParse, "not a whole feed"},
		{"<feed><totalResults>0</totalResults>", arxiv.CodeParse, "not a whole feed"},
	} {
		_, err := arxiv.ParseFeed([]byte(c.body))
		wantError(t, err, c.code, c.says)
	}
}

func TestCapturedFeeds(t *testing.T) {
	t.Parallel()
	files, _ := filepath.Glob(filepath.Join(testkit.Data(t, "feeds"), "api-*"))
	if len(files) == 0 {
		t.Fatal("no captures")
	}
	failures := map[string]arxiv.Code{
		"api-new-error-bad-id.xml": arxiv.CodeBadID, "api-new-error-bad-start.xml": arxiv.CodeBadQuery, "api-rate-exceeded.txt": arxiv.CodeRateLimited,
	}
	for _, file := range files {
		body, name := readFile(t, file), filepath.Base(file)
		page, err := arxiv.ParseFeed(body)
		if codeOf(err) != failures[name] || err == nil && len(page.Papers) != bytes.Count(body, []byte("<entry")) {
			t.Errorf("%s: %d papers, %s %v", name, len(page.Papers), codeOf(err), err)
		}
		for _, p := range page.Papers {
			if p.ID.Version == 0 || p.Abstract == "" || len(p.Authors) == 0 || p.PrimaryCategory == "" || p.Published.IsZero() ||
				p.Updated.IsZero() || strings.Contains(p.Title+p.Abstract, "\n") {
				t.Errorf("%s: incomplete record %+v", name, p)
			}
		}
	}
}
