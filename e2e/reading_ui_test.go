//go:build unix

package e2e

import (
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/testkit/rig"
)

func TestReadAPaperOnATerminal(t *testing.T) {
	t.Parallel()
	r := rig.New(t, nil)
	term := browse(t, r, "2403.90012").waitFor("enter read")
	term.send("w").waitFor("1 Introduction")
	term.send("/largest\r").waitFor("match 1 of 1").send("\"\r").waitFor("Quoted into the note")
	term.send("s").waitFor("★ " + tuning)
	term.send("L").waitFor("1 paper · 1 with no record").send("w")
	term.waitFor("A reward model turns the gap").waitFor("T outline") // a half-drawn list still has the last text's keys
	term.send("\x1b").waitFor("References of").send("\x1b").waitFor("match 1 of 1")
	term.resize(140, 40).waitFor("┬").send("Tconc\r").waitFor("▌ 4 Conclusion")
	term.send("q").exits(0)

	if kept := output(t, r, "shortlist", "--json"); !strings.Contains(kept, "most for the largest model. (2403.90012v") {
		t.Errorf("the note lacks the quotation:\n%s", kept)
	}
	again := browse(t, r, "--offline", "2403.90012").waitFor("enter read")
	again.send("w").waitFor("where you left off").waitFor("4 Conclusion · 100%").send("q").exits(0)
}
