package benchmarks

import "testing"

// The floors are the figures in docs/benchmarks.md. Raise them with the figures.

func (t tally) atLeast(tb testing.TB, name string, hits, tries int) {
	tb.Helper()
	if t.hits < hits || t.tries < tries {
		tb.Errorf("%s: %d of %d; the floor is %d of %d", name, t.hits, t.tries, hits, tries)
	}
}

func (t tally) atMost(tb testing.TB, name string, hits, tries int) {
	tb.Helper()
	if t.hits > hits || t.tries < tries {
		tb.Errorf("%s: %d of %d; the limit is %d of %d", name, t.hits, t.tries, hits, tries)
	}
}

func TestAccuracyOnRealCitations(t *testing.T) {
	if testing.Short() {
		t.Skip("loads every real record")
	}
	a := measureAccuracy(t)
	a.fakes.atLeast(t, "fakes flagged", 26, 26)
	a.venueFakes.atLeast(t, "false venues flagged", 6, 21)
	a.found.atLeast(t, "ids found", 535, 536)
	a.errors.atMost(t, "real citations with an error", 3, 707)
	a.warnings.atMost(t, "real citations with a warning", 19, 707)
}

func TestAccuracyInEveryStyle(t *testing.T) {
	if testing.Short() {
		t.Skip("loads every real record")
	}
	a := measureStyles(t)
	a.right.atLeast(t, "sound citations verified", 2100, 2100)
	a.warned.atMost(t, "sound citations with a warning", 0, 2100)
	a.wrong.atLeast(t, "false citations called a mismatch", 2095, 2100)
}

func TestAccuracyOnClaims(t *testing.T) {
	if testing.Short() {
		t.Skip("loads every real record")
	}
	a := measureClaims(t, 100)
	a.wrongFigures.atLeast(t, "wrong figures flagged", 85, 100)
	a.wrongNames.atLeast(t, "wrong names flagged", 85, 100)
	a.sound.atMost(t, "sound claims flagged", 2, 400)
	a.fromBodies.atMost(t, "true sentences from bodies flagged", 10, 2000)
}
