package triage

import (
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/rank"
	"github.com/papersift/papersift/ui/internal/kit"
)

// The tiny encoder ends in one round, so this cannot be reached through keys.
func TestSettlingStopsWhenARoundGetsNoFurther(t *testing.T) {
	l := NewList(kit.NewEnv(t.Context(), nil, kit.Keymap{}, true), func(*paper.Paper) bool { return true })
	l.Settle(&library.Pool{}, rank.ByWords)
	for round, left := range []int{230, 220, 210, 210} { // examples come first, and so no paper is reached
		if len(l.settling.waiting) == 0 {
			t.Fatalf("it stopped before round %d", round)
		}
		l.endRound(l.settling.waiting[0], library.Settled{Fused: rank.Fused{Left: left, Pending: true}})
	}
	requests := l.Requests()
	if said, _ := requests[len(requests)-1].(meaningStopped); len(l.settling.waiting) > 0 || !strings.Contains(string(said), "cannot store") {
		t.Errorf("%d pools wait, and it said %q", len(l.settling.waiting), said)
	}
}
