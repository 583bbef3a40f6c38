// Package testkit holds what the tests of several packages share.
package testkit

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

// Root is the module's folder.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..")
}

// Data returns the path of a file in the real data set, which is not part of
// the project, and skips the test where it is absent.
func Data(tb testing.TB, name string) string {
	tb.Helper()
	dir := os.Getenv("PAPERSIFT_TESTDATA")
	if dir == "" {
		dir = filepath.Join(Root(), "..", "shared", "data")
	}
	path := filepath.Join(dir, name)
	if _, err := os.Stat(path); err != nil {
		tb.Skipf("needs the real data set: %s is absent (set PAPERSIFT_TESTDATA)", path)
	}
	return path
}
