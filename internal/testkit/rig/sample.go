package rig

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"os"
	"testing"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/library/snapshot"
	"github.com/papersift/papersift/internal/testkit"
	"github.com/papersift/papersift/internal/testkit/expect"
)

// RealLine is one of the real records, before it is parsed.
type RealLine struct {
	Index int
	ID    string
	JSON  []byte
}

// SomeRealPapers parses only the records that a test needs, since all of them take many seconds.
// It still reads them all, so the test is a [testkit.Bulk] one.
func SomeRealPapers(tb testing.TB, wanted func(RealLine) bool) (papers []arxiv.Paper) {
	tb.Helper()
	testkit.Bulk(tb)
	file, err := os.Open(testkit.Data(tb, "papers.jsonl.gz"))
	expect.NoError(tb, err)
	defer file.Close()
	text, err := gzip.NewReader(file)
	expect.NoError(tb, err)
	var chosen bytes.Buffer
	lines := bufio.NewScanner(text)
	lines.Buffer(nil, 1<<20)
	for index := 0; lines.Scan(); index++ {
		id, _, _ := bytes.Cut(bytes.TrimPrefix(lines.Bytes(), []byte(`{"id":"`)), []byte(`"`))
		if wanted(RealLine{index, string(id), lines.Bytes()}) {
			chosen.WriteString(lines.Text() + "\n")
		}
	}
	expect.NoError(tb, lines.Err())
	for batch, err := range snapshot.Batches(&chosen, 0) {
		expect.NoError(tb, err)
		papers = append(papers, batch.Papers...)
	}
	if len(papers) == 0 {
		tb.Fatal("no real record was chosen")
	}
	return papers
}
