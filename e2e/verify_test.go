//go:build unix

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/testkit/rig"
)

func TestVerifyShowsVerdictsAsTheyComeAndCtrlCKeepsThem(t *testing.T) {
	t.Parallel()
	r := rig.New(t, nil)
	r.Arxiv.FailUnder(standin.DBLPPath, standin.Stall)
	name := filepath.Join(t.TempDir(), "refs.bib")
	succeed(t, os.WriteFile(name, []byte(`@misc{a, title = {Reward Models Are Overconfident}, eprint = {2405.90021}}
@article{b, title = {Folding Laundry with Soft Robot Hands}, author = {Dana Roe}, year = 2020}`), 0o600))

	term := onTerminal(t, command(t, r, "verify", name), terminalOptions{width: 160, height: 24})
	term.waitFor("mismatch 2405.90021").waitFor("1 of 2 papers judged").waitFor("asking dblp").waitFor(" s left")
	term.send("\x03").exits(130)
	term.waitFor("2 citations: 1 mismatch, 1 unchecked").waitFor("a repeat goes on")
	if screen := term.screen(); strings.Count(screen, "mismatch 2405.90021") != 1 || strings.Contains(screen, "judged so far") {
		t.Errorf("the report did not replace the passing lines:\n%s", screen)
	}
}
