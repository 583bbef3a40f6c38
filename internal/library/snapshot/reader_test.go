package snapshot

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/testkit"
)

const (
	kaggleLine = `{"id":"0704.0001","authors":"P. Erd\\H{o}s and Bo Wu Jr","title":"Hot\n  kettles","comments":"3 pages","journal-ref":"Tea 1","doi":null,` +
		`"categories":"hep-ph cs.LG","abstract":"  We boil.\n","authors_parsed":[["Erdős","P.",""],["Wu","Bo","Jr"]],` +
		`"versions":[{"version":"v1","created":"Mon, 2 Apr 2007 19:18:42 GMT"},{"version":"v2","created":"Tue, 24 Jul 2007 20:10:27 GMT"}]}`
	plainLine = `{"id":"0704.0001","version":"v2","authors":["P. Erdős","Bo Wu Jr"],"title":"Hot kettles","comment":"3 pages","journal_ref":"Tea 1",` +
		`"categories":["hep-ph","cs.LG"],"abstract":"We boil.","published":"2007-04-02T19:18:42Z","updated":"2007-07-24T20:10:27Z"}`
)

func readAll(text string, skip int) (all Batch, err error) {
	for batch, failure := range Batches(strings.NewReader(text), skip) {
		all.Papers, all.Bad, err = append(all.Papers, batch.Papers...), append(all.Bad, batch.Bad...), failure
	}
	return all, err
}

func gzipped(text string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return out.String()
}

func TestBothShapesGiveTheSameRecord(t *testing.T) {
	t.Parallel()
	text := "\ufeff" + kaggleLine + ",\r\n\r\n" + plainLine
	for _, file := range []string{text, gzipped(text)} {
		got, err := readAll(file, 0)
		if err != nil || len(got.Papers) != 2 || !reflect.DeepEqual(got.Papers[0], got.Papers[1]) || got.Papers[0].ID.String() != "0704.0001v2" || got.Papers[0].Published.IsZero() {
			t.Errorf("got %+v, %v", got, err)
		}
	}
}

func TestBadLinesAreNamedAndSkipped(t *testing.T) {
	t.Parallel()
	bad := []string{"tea", "null", `{"id":"tea","title":"T"}`, `{"id":"2401.00001"}`,
		`{"id":"2401.00001","title":"T","published":"01/02/2024"}`, `{"id":"2401.00001","title":"T","version":1.5}`,
		`{"id":"2401.00001","title":"T","authors":7}`, strings.Repeat("x", 2*maxLineBytes)}
	got, err := readAll(strings.Join(bad, "\n")+"\n"+plainLine+"\n"+plainLine[:40], 0)
	if err != nil || len(got.Papers) != 1 || len(got.Bad) != len(bad)+1 || !strings.HasPrefix(got.Bad[len(bad)], "line 10: ") {
		t.Errorf("got %d papers, %q, %v", len(got.Papers), got.Bad, err)
	}
}

func TestEveryRealRecordIsRead(t *testing.T) {
	t.Parallel()
	testkit.Bulk(t)
	file, err := os.Open(testkit.Data(t, "papers.jsonl.gz"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	papers, lines := 0, 0
	for batch, err := range Batches(file, 0) {
		if err != nil || len(batch.Bad) > 0 {
			t.Fatalf("%q, %v", batch.Bad, err)
		}
		papers, lines = papers+len(batch.Papers), batch.Lines
	}
	if papers == 0 || papers != lines {
		t.Errorf("%d papers in %d lines", papers, lines)
	}
}

func TestSkippingAndBreakingOff(t *testing.T) {
	t.Parallel()
	var text strings.Builder
	for n := 1; n <= 2500; n++ {
		fmt.Fprintf(&text, `{"id":"2401.%05d","title":"Kettle %d"}`+"\n", n, n)
	}
	if got, err := readAll(text.String(), 1200); err != nil || len(got.Papers) != 1300 || got.Papers[0].ID.Base != "2401.01201" {
		t.Errorf("after line 1200: %d papers, %v", len(got.Papers), err)
	}
	whole := gzipped(text.String())
	if got, err := readAll(whole[:len(whole)/2], 0); !strings.Contains(fmt.Sprint(err), "breaks off") || len(got.Papers) == 0 || len(got.Bad) > 0 {
		t.Errorf("half a gzip file: %d papers, %q, %v", len(got.Papers), got.Bad, err)
	}
	if _, err := readAll("PK\x03\x04", 0); !strings.Contains(fmt.Sprint(err), "unzip") {
		t.Errorf("a zip archive: %v", err)
	}
}
