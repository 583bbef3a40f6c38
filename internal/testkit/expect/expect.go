// Package expect holds the assertions that the tests of several packages share.
package expect

import (
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/fault"
)

// Equal reports a value that differs.
func Equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// Note reports notes that lack some words.
func Note(t testing.TB, notes []string, part string) {
	t.Helper()
	if !strings.Contains(strings.Join(notes, " "), part) {
		t.Errorf("notes %q lack %q", notes, part)
	}
}

// Failure reports an error of another code or status, or one that lacks some words.
func Failure(t testing.TB, err error, code string, outcome fault.Status, part string) {
	t.Helper()
	if gotCode, gotOutcome := fault.Classify(err); err == nil || gotCode != code || gotOutcome != outcome || !strings.Contains(err.Error(), part) {
		t.Errorf("got %s, exit %d: %v; want %s, exit %d, with %q", gotCode, gotOutcome, err, code, outcome, part)
	}
}

// NoError ends the test on an error.
func NoError(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
