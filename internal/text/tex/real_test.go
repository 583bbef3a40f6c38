package tex

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"os"
	"regexp"
	"strings"
	"testing"
	"unicode"

	"github.com/papersift/papersift/internal/testkit"
)

// realTexts returns the titles, abstracts and names that may hold TeX.
func realTexts(t *testing.T) []string {
	testkit.Bulk(t)
	f, err := os.Open(testkit.Data(t, "papers.jsonl.gz"))
	if err != nil {
		t.Fatal(err)
	}
	defer f.Close()
	unzipped, err := gzip.NewReader(f)
	if err != nil {
		t.Fatal(err)
	}
	var texts []string
	lines := bufio.NewScanner(unzipped)
	lines.Buffer(nil, 1<<20)
	for lines.Scan() {
		if !bytes.ContainsAny(lines.Bytes(), `\$~`) {
			continue
		}
		var record struct {
			Title, Abstract string
			Authors         []string
		}
		if err := json.Unmarshal(lines.Bytes(), &record); err != nil {
			t.Fatal(err)
		}
		for _, s := range append(record.Authors, record.Title, record.Abstract) {
			if strings.ContainsAny(s, `\$~`) {
				texts = append(texts, s)
			}
		}
	}
	if err := lines.Err(); err != nil {
		t.Fatal(err)
	}
	return texts
}

func TestRealRecords(t *testing.T) {
	t.Parallel()
	// Words between spaces, of a length that is rare in maths and colour names.
	proseWord := regexp.MustCompile(` [a-z]{5,} `)
	texts, unconverted := realTexts(t), 0
	for _, s := range texts {
		got := ToUnicode(s)
		if strings.ContainsFunc(got, unicode.IsControl) {
			t.Errorf("control character in %q", got)
		}
		if strings.Contains(got, `\`) {
			unconverted++
		}
		for _, word := range proseWord.FindAllString(s, -1) {
			if !strings.Contains(got, strings.TrimSpace(word)) {
				t.Errorf("%q is missing from %#q", word, got)
			}
		}
	}
	t.Logf("%d of %d texts keep a backslash", unconverted, len(texts))
	if unconverted*100 > len(texts)*6 {
		t.Error("more than 6% keep a backslash")
	}
}
