//go:build unix

package e2e

import (
	"bufio"
	"regexp"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/testkit"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
)

func withBodies(r *rig.Rig) *rig.Rig {
	for _, p := range sample.Papers() {
		r.Arxiv.SetBody("html", p.ID.Base, sample.Article(p))
	}
	return r
}

func TestAWaitBetweenPapersIsNamedAndCanBeInterrupted(t *testing.T) {
	t.Parallel()
	r := withBodies(rig.New(t, sample.Papers()))
	output(t, r, "get", "2403.00012", "2207.00003")
	r.Config.IntervalMS = config.Default().IntervalMS
	output(t, r, "read", "2403.00012")
	onTerminal(t, command(t, r, "read", "2207.00003"), terminalOptions{}).waitFor("s, as arXiv asks").send("\x03").exits(130)

	logged := command(t, r, "read", "2207.00003")
	log, err := logged.StderrPipe()
	succeed(t, err)
	succeed(t, logged.Start())
	line, _ := bufio.NewReader(log).ReadString('\n')
	succeed(t, logged.Process.Kill())
	_ = logged.Wait()
	wantParts(t, "a log", line, "s, as arXiv asks\n")
	if requests := r.Arxiv.Requests(); len(requests) != 2 {
		t.Errorf("got the requests %+v", requests)
	}
}

func TestReadPagesInTheTerminalsOwnColours(t *testing.T) {
	t.Parallel()
	r := withBodies(rig.New(t, sample.Papers()))
	for pager, want := range map[string]string{testkit.Program(t, "sed") + " s/Large/Paged/": "Paged", "no-such-pager": "Large"} {
		cmd := command(t, r, "read", "2403.00012")
		cmd.Env = append(cmd.Env, "PAGER="+pager)
		shown := onTerminal(t, cmd, terminalOptions{mute: true}).waitForBytes("Fenwicker").exits(0).bytes()
		if !strings.Contains(shown, want) || strings.Contains(shown, "## ") || regexp.MustCompile(`[34]8;[25];`).MatchString(shown) {
			t.Errorf("with %s, got %q", pager, shown)
		}
	}
}

func TestAMissInAPDFProvesLittle(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("compiles the PDF reader")
	}
	r := rig.New(t, sample.Papers())
	r.Arxiv.SetBody("pdf", "2311.00007", standin.PDF("# Reward Models Are Overconfident", "# 1 Introduction",
		strings.Repeat("A margin is the gap between two rewards. ", 6)+"It is wider than the votes of people warrant."))
	cmd := command(t, r, "verify", "--full-text")
	cmd.Stdin = strings.NewReader(`It says "it is wider than the votes of people warrant" (arXiv:2311.00007).` + "\n\n" +
		`It says "margins are narrower than anyone had ever hoped" (arXiv:2311.00007).`)
	said, err := cmd.Output()
	succeed(t, err)
	wantParts(t, "the report", string(said), "in the section “1 Introduction”", "this proves little")
}

func TestDSHModelSettlesAClaimFromATable(t *testing.T) {
	t.Parallel()
	const row = "| Large | 0.03 | 0.16 |"
	report := move{tool: "arxiv_report", arguments: `{"claim": "The large model's error rises to 0.16", "about": "2403.00012", "verdict": "supported",
		"evidence": [{"id": "2403.00012", "quote": "` + row + `", "stance": "supports"}]}`}
	h := withPlugin(t)
	withBodies(h.rig)
	seen, _ := h.ask("How far does the large model's error rise?",
		report,
		move{tool: "arxiv_read", arguments: `{"arxiv_id": "2403.00012", "question": "error of the large model"}`},
		report,
		move{answer: "It rises to 0.16, as one preprint reports in its first table (arXiv:2403.00012)."},
	)
	for step, want := range map[int]string{0: "Not accepted", 1: "> " + row, 2: "passages of “2 Results”"} {
		_, result := seen.call(step)
		wantParts(t, "a tool's result", result, want)
	}
	checks, verdicts := h.checks()
	if strings.Join(verdicts, ", ") != "agent supported, audit sound" {
		t.Fatalf("stored %q", verdicts)
	}
	if e := checks[0].Evidence[0]; e.Section != "2 Results" || e.Sentence != row || !strings.HasPrefix(e.Passage, "| Model | Before | After |") {
		t.Errorf("stored %+v", e)
	}
}
