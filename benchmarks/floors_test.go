package benchmarks

import "testing"

// A floor is a rate, with a margin below the figure in docs/benchmarks.md: it catches
// a regression, and rewards no special case. Records are drawn with a seed that was not used in development.

func (t tally) rate(tb testing.TB, name string) float64 {
	tb.Helper()
	if t.tries == 0 {
		tb.Fatalf("%s: nothing was measured", name)
	}
	tb.Logf("%s: %d of %d", name, t.hits, t.tries)
	return float64(t.hits) / float64(t.tries)
}

func (t tally) atLeast(tb testing.TB, name string, floor float64) {
	tb.Helper()
	if rate := t.rate(tb, name); rate < floor {
		tb.Errorf("%s: %.3f is below %.3f", name, rate, floor)
	}
}

func (t tally) atMost(tb testing.TB, name string, limit float64) {
	tb.Helper()
	if rate := t.rate(tb, name); rate > limit {
		tb.Errorf("%s: %.3f is above %.3f", name, rate, limit)
	}
}

// All of these citations were seen in development, so their margins are the widest.
func TestAccuracyOnRealCitations(t *testing.T) {
	usesRealData(t)
	a := measureAccuracy(t)
	a.fakes.atLeast(t, "fakes flagged", 0.88)
	a.found.atLeast(t, "ids found", 0.98)
	a.errors.atMost(t, "real citations with an error", 0.01)
	a.warnings.atMost(t, "real citations with a warning", 0.045)
}

func TestAccuracyInEveryStyle(t *testing.T) {
	usesRealData(t)
	a := measureStyles(t, 100)
	a.right.atLeast(t, "sound citations verified", 0.99)
	a.warned.atMost(t, "sound citations with a warning", 0.01)
	a.wrong.atLeast(t, "false citations called a mismatch", 0.98)
}

func TestAccuracyOnClaims(t *testing.T) {
	usesRealData(t)
	a := measureClaims(t, 100)
	a.wrongFigures.atLeast(t, "wrong figures flagged", 0.78)
	a.wrongNames.atLeast(t, "wrong names flagged", 0.78)
	a.sound.atMost(t, "sound claims flagged", 0.01)
}

func TestTrueSentencesFromBodiesAreNotFlagged(t *testing.T) {
	usesRealData(t)
	quoteBodies(t, 3).atMost(t, "true sentences from bodies flagged", 0.01)
}

func TestAccuracyOnLabelledReferences(t *testing.T) {
	usesRealData(t)
	s := measureReferences(t, true)
	s.flagged.atLeast(t, "fakes flagged", 0.93)
	s.verified.atLeast(t, "real entries verified", 0.95)
	s.doubted.atMost(t, "real entries flagged", 0.03)
	s.errors.atMost(t, "real entries with an error", 0.01)
}
