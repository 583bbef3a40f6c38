package arxiv_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/testkit/rig"
)

func TestRealRecordsThatAppearWithdrawn(t *testing.T) {
	t.Parallel()
	want := ids(`0704.0525 0704.0615 0704.0644 0704.0840 0906.3336 1511.03650 1512.08982 1608.04062 1805.02682 2101.10016 physics/9802032`)
	mayBeWithdrawn := func(l rig.RealLine) bool {
		text := bytes.ToLower(l.JSON)
		return bytes.Contains(text, []byte("withdr")) || bytes.Contains(text, []byte("retract")) || l.Index%50 == 0
	}
	for _, p := range rig.SomeRealPapers(t, mayBeWithdrawn) {
		if got := p.Standing(); (got == arxiv.Withdrawn) != slices.Contains(want, p.ID.Latest()) {
			t.Errorf("%s is called %s: %q, %.160q", p.ID, got, p.Comment, p.Abstract)
		}
	}
}
