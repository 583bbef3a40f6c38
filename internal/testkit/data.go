// Package testkit holds what the tests of several packages share.
package testkit

import (
	"cmp"
	"compress/gzip"
	"hash/crc32"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/text/words"
)

// Root is the module's folder.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..")
}

// Data returns the path of a file in the real data set, which is not part of
// the project. Where it is absent the test is skipped, or fails if
// PAPERSIFT_REQUIRE_DATA is set, as it is in CI.
func Data(tb testing.TB, name string) string {
	tb.Helper()
	dir := os.Getenv("PAPERSIFT_TESTDATA")
	if dir == "" {
		dir = filepath.Join(Root(), "..", "shared", "data")
	}
	path := filepath.Join(dir, name)
	if _, err := os.Stat(path); err != nil {
		skipOrFail(tb, "PAPERSIFT_REQUIRE_DATA", "needs the real data set: "+path+" is absent (set PAPERSIFT_TESTDATA)")
	}
	return path
}

// Bulk leaves out of short runs, and so of the race detector's, a test that gives much input to sequential code.
func Bulk(tb testing.TB) {
	tb.Helper()
	if testing.Short() {
		tb.Skip("works through much input")
	}
}

// Program returns the path of an outside program. Where it is absent the test
// is skipped, or fails if PAPERSIFT_REQUIRE_PROGRAMS is set, as it is in CI.
func Program(tb testing.TB, name string) string {
	tb.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		skipOrFail(tb, "PAPERSIFT_REQUIRE_PROGRAMS", "needs "+name+" on PATH")
	}
	return path
}

func skipOrFail(tb testing.TB, requiredBy, why string) {
	tb.Helper()
	if os.Getenv(requiredBy) != "" {
		tb.Fatal(why)
	}
	tb.Skip(why)
}

// Unzipped returns the content of a gzipped file.
func Unzipped(tb testing.TB, path string) []byte {
	tb.Helper()
	file, err := os.Open(path)
	expect.NoError(tb, err)
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	expect.NoError(tb, err)
	data, err := io.ReadAll(unzipped)
	expect.NoError(tb, err)
	return data
}

// Fixture returns the path of a file in the project's own testdata folder.
func Fixture(name string) string { return filepath.Join(Root(), "testdata", name) }

// PDFCache is where all tests keep the PDF reader's compiled code, from one run to the next.
func PDFCache() string { return filepath.Join(Root(), ".ci", "pdfium") }

// GrammarCases runs a test on the project's table of queries, and on the one
// from arXiv's own parser. A row is the query, the verdict and the reading.
func GrammarCases(t *testing.T, test func(t *testing.T, query, verdict, reading string)) {
	run := func(t *testing.T, path string) {
		table, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		rows := strings.Split(strings.TrimSpace(string(table)), "\n")[1:]
		if len(rows) == 0 {
			t.Fatalf("%s has no cases", path)
		}
		for _, row := range rows {
			cells := strings.Split(row, "\t")
			test(t, cells[0], cells[1], cells[2])
		}
	}
	t.Run("ours", func(t *testing.T) { run(t, Fixture("grammar.tsv")) })
	t.Run("real", func(t *testing.T) { run(t, Data(t, "grammar-cases.tsv")) })
}

// Models returns the folder that holds the real models. Where the named one is absent
// the test is skipped, or fails if PAPERSIFT_REQUIRE_MODELS is set, as it is in CI.
func Models(tb testing.TB, folders ...string) string {
	tb.Helper()
	dir := cmp.Or(os.Getenv("PAPERSIFT_TESTMODELS"), filepath.Join(Root(), ".ci", "models"))
	for _, folder := range folders {
		if _, err := os.Stat(filepath.Join(dir, folder, "model.safetensors")); err != nil {
			skipOrFail(tb, "PAPERSIFT_REQUIRE_MODELS", "needs the real model "+folder+": run PAPERSIFT_MODEL_DIR="+dir+" papersift models get")
		}
	}
	return dir
}

// HeldOut reports the fifth of all titles, and of all styles' names, that the tagger is never trained on.
func HeldOut(name string) bool {
	return crc32.ChecksumIEEE([]byte(strings.Join(words.Split(name), "")))%5 == 0
}
