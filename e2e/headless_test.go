//go:build unix

package e2e

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
)

// A query would stall a command on a terminal that never answers.
func TestCommandsAskTheTerminalNothing(t *testing.T) {
	t.Parallel()
	styleOrErase := regexp.MustCompile(`\x1b\[[0-9;]*[mJK]`)
	r := rig.New(t, sample.Papers())
	output(t, r, "shortlist", "add", "2207.00003")
	for line, want := range map[string]string{
		"search calibration": "CATEGORY  TITLE", "get 2403.00012": tuning, "shortlist": "★ 2207.00003v1",
		"shortlist export": "@misc{", "--version": "papersift 1.2.3", "--help": "Usage:",
	} {
		term := onTerminal(t, command(t, r, strings.Fields(line)...), terminalOptions{mute: true}).exits(0)
		if text := styleOrErase.ReplaceAllString(term.bytes(), ""); strings.Contains(text, "\x1b") || !strings.Contains(text, want) {
			t.Errorf("%s: want %q and no escape but styles, got %q", line, want, text)
		}
	}
}

func TestInterruptEndsAWaitingCommand(t *testing.T) {
	t.Parallel()
	r := rig.New(t, sample.Papers())
	r.Arxiv.FailAlways(standin.Stall)
	term := onTerminal(t, command(t, r, "search", "lidar"), terminalOptions{})
	for deadline := time.Now().Add(patience); len(r.Arxiv.Requests()) == 0; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("arXiv was never asked")
		}
	}
	term.send("\x03").exits(130)
}
