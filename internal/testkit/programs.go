package testkit

import (
	"os"
	"os/exec"
	"testing"
)

// Program returns the path of an outside program. Where it is absent the test
// is skipped, or fails if PAPERSIFT_REQUIRE_PROGRAMS is set, as it is in CI.
func Program(tb testing.TB, name string) string {
	tb.Helper()
	path, err := exec.LookPath(name)
	if err != nil && os.Getenv("PAPERSIFT_REQUIRE_PROGRAMS") != "" {
		tb.Fatalf("%s is required but not on PATH", name)
	}
	if err != nil {
		tb.Skipf("needs %s on PATH", name)
	}
	return path
}
