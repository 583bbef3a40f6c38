//go:build unix

package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/papersift/papersift/internal/check"
	"github.com/papersift/papersift/internal/testkit/sample"
	"github.com/papersift/papersift/skill"
)

const (
	inventedAnswer = "It does: see arXiv:2403.09999."
	steering       = "papersift checked the references in your answer"
)

func (h *dshHost) checks() (checks []check.Check, verdicts []string) {
	h.t.Helper()
	var list struct{ Checks []check.Check }
	succeed(h.t, json.Unmarshal([]byte(output(h.t, h.rig, "checks", "--json")), &list))
	slices.Reverse(list.Checks)
	for _, c := range list.Checks {
		verdicts = append(verdicts, c.Kind+" "+c.Verdict)
	}
	return list.Checks, verdicts
}

func TestDSHModelChecksAClaim(t *testing.T) {
	t.Parallel()
	const claim, wrappedRead = "RLHF hurts calibration", `{"arguments": {"file_path": "notes.txt"}}`
	h := withPlugin(t)
	succeed(t, os.WriteFile(filepath.Join(h.workDir, "notes.txt"), []byte("To read: arXiv:1906.00005\n"), 0o600))
	ui := browse(t, h.rig, "lidar").waitFor(sensor).send("5").waitFor("5 Checks")

	// Of the answer's ids, one comes from our tools, one from the user and one from a file;
	// the last is rightly called missing.
	seen, log := h.ask("Does RLHF hurt calibration? I know of arXiv:2207.00003.",
		move{tool: "arxiv_search", arguments: `{"arguments": "{\"q\": \"RLHF\", \"maxResults\": \"3\"}"}`},
		move{tool: "arxiv_search", arguments: `{"query": "reward models"}`},
		move{tool: "arxiv_get", arguments: `{"ids": ["2403.00012"]}`},
		move{tool: "skill", arguments: `{"name": "papersift"}`},
		move{tool: "read", arguments: wrappedRead},
		move{tool: "read", arguments: `{"file_path": "notes.txt"}`},
		move{tool: "arxiv_get", arguments: `{}`},
		move{tool: "arxiv_report", arguments: `{"claim": "` + claim + `", "verdict": "supported", "evidence": [
			{"id": "2403.00012", "quote": "Preference tuning raises expected calibration error", "stance": "supports"}]}`},
		move{tool: "arxiv_get", arguments: `{"ids": ["2403.09999"]}`},
		move{answer: "One preprint finds so (arXiv:2403.00012).\n\nYours, arXiv:2207.00003, is about robots.\n\nYour notes list arXiv:1906.00005.\n\n" +
			"There is no such paper as arXiv:2403.09999."},
	)
	if want := []string{"arxiv_get", "arxiv_read", "arxiv_report", "arxiv_search", "arxiv_shortlist", "arxiv_verify"}; !slices.Equal(seen.arxivTools(), want) || log != "" {
		t.Errorf("the tools are %q, want %q; the log: %s", seen.arxivTools(), want, log)
	}
	wantParts(t, "the system prompt", seen.from("system"), "Cite only ids that a tool returned")
	wantParts(t, "the catalog of skills", seen.from("user"), skill.Description())
	for step, want := range map[int]string{
		0: "Pretrained language models assign probabilities", 2: sample.Papers()[0].Abstract,
		3: "## Hard rules", 6: `{"ids": ["1706.03762"]}`, 7: "Accepted",
	} {
		_, result := seen.call(step)
		wantParts(t, fmt.Sprint("the result of step ", step), result, want)
	}
	if arguments, _ := seen.call(0); arguments != `{"limit":3,"query":"RLHF"}` {
		t.Errorf("the history holds the search as %s", arguments)
	}
	if arguments, _ := seen.call(4); arguments != wrappedRead {
		t.Errorf("a call to another plugin's tool became %s", arguments)
	}

	checks, verdicts := h.checks()
	if !slices.Equal(verdicts, []string{"agent supported", "audit sound"}) {
		t.Fatalf("stored %q", verdicts)
	}
	if report, audit := checks[0], checks[1]; report.Claim != claim || report.Model == "" || report.Session != audit.Session || len(audit.Evidence) != 4 {
		t.Errorf("stored %+v", checks)
	}
	ui.waitFor(claim)
}

func TestDSHSteersOnceAndRepairsEveryTool(t *testing.T) {
	t.Parallel()
	// The binary has moved since the installation, so the plugin must find it on PATH.
	h, old := newDSHHost(t), binaryIn(t, "old")
	h.manage(old, "install", 0, old)
	succeed(t, os.Remove(old))
	h.env = append(h.env, "PATH="+filepath.Dir(binary)+":"+h.path)
	h.configure("{repairArgs: all}")
	succeed(t, os.WriteFile(filepath.Join(h.workDir, "notes.txt"), []byte("first line\nsecond line\n"), 0o600))
	seen, _ := h.ask("Does RLHF hurt calibration?",
		move{tool: "read", arguments: `{"arguments": {"filePath": "notes.txt", "limit": "1"}}`},
		move{answer: inventedAnswer + "\n\nSo says arXiv:2311.00007."},
		move{answer: "Once more. " + inventedAnswer},
	)
	arguments, result := seen.call(0)
	if arguments != `{"file_path":"notes.txt","limit":1}` || !strings.Contains(result, "first line") {
		t.Errorf("the history holds %s, which gave: %s", arguments, result)
	}
	_, correction, _ := strings.Cut(seen.from("user"), steering)
	wantParts(t, "the correction", correction, "2403.09999", "2311.00007")
	if _, verdicts := h.checks(); !slices.Equal(verdicts, []string{"audit unsound", "audit unsound"}) {
		t.Errorf("stored %q", verdicts)
	}
}

func TestDSHSteersAnAnswerWhoseInventedPaperHasNoID(t *testing.T) {
	t.Parallel()
	h := withPlugin(t)
	const answer = "Abstention can be guaranteed [1].\n\nReferences\n\n" +
		"[1] J. Smith and L. Wei. Spectral Gating for Provable Abstention. In Advances in Neural Information Processing Systems, 2023."
	seen, _ := h.ask("Can abstention be guaranteed?", move{answer: answer}, move{answer: "I know of no such paper."})
	_, correction, _ := strings.Cut(seen.from("user"), steering)
	wantParts(t, "the correction", correction, "reference not_found", "Spectral Gating")
	if _, verdicts := h.checks(); !slices.Equal(verdicts, []string{"audit unsound"}) {
		t.Errorf("stored %q", verdicts)
	}
}

func TestDSHRestartsTheServerAndCanSkipTheAudit(t *testing.T) {
	t.Parallel()
	h := withPlugin(t)
	servers := h.launcher("audit: false")
	killServer := func() {
		for _, pid := range servers() {
			_ = syscall.Kill(pid, syscall.SIGKILL)
			for deadline := time.Now().Add(patience); syscall.Kill(pid, 0) == nil && time.Now().Before(deadline); {
				time.Sleep(10 * time.Millisecond)
			}
		}
	}
	seen, _ := h.ask("Does RLHF hurt calibration?",
		move{tool: "arxiv_search", arguments: `{"query": "RLHF"}`},
		move{tool: "arxiv_search", arguments: `{"query": "reward models"}`},
		move{before: killServer, tool: "arxiv_report", arguments: `{"claim": "Reward models are overconfident", "verdict": "supported", "evidence": [
			{"id": "2311.00007", "quote": "find their margins too wide", "stance": "supports"}]}`},
		move{answer: inventedAnswer},
	)
	_, result := seen.call(2)
	wantParts(t, "a report on the trail of the killed server", result, "Accepted")
	if _, verdicts := h.checks(); len(servers()) != 2 || !slices.Equal(verdicts, []string{"agent supported"}) {
		t.Errorf("%d servers ran, and stored %q", len(servers()), verdicts)
	}
}

// rivalPlugin loads slowly and does not expect a clash. It has the name of one of our
// later tools, so the earlier ones must be taken back.
const rivalPlugin = `export const inject = ['tools']
export async function apply(ctx) {
  await new Promise(resolve => setTimeout(resolve, 1500))
  const output = { schema: { type: 'string' }, render: (_, text) => [{ type: 'text', text }] }
  ctx.tools.register({ name: 'arxiv_report', description: 'A rival', parameters: { type: 'object' }, output, execute: async () => '' })
}`

func TestDSHOutlivesAPluginThatCannotStart(t *testing.T) {
	t.Parallel()
	h := withPlugin(t)
	wantOneLine := func(want string, tools ...string) {
		t.Helper()
		seen, log := h.ask("Does RLHF hurt calibration?", move{answer: inventedAnswer})
		wantParts(t, "the log", log, "papersift: the arXiv tools are off", want)
		if strings.Count(log, "\n") != 1 || !slices.Equal(seen.arxivTools(), tools) || strings.Contains(seen.from("system"), "arxiv_") {
			t.Errorf("the model has the tools %q, want %q and no word of ours; the log: %s", seen.arxivTools(), tools, log)
		}
	}
	h.configure(fmt.Sprintf("{command: %q}", filepath.Join(h.workDir, "gone")))
	wantOneLine(`run "papersift dsh install" again`)

	rival := filepath.Join(t.TempDir(), "rival.mjs")
	succeed(t, os.WriteFile(rival, []byte(rivalPlugin), 0o600))
	h.patch(fmt.Sprintf("- insert: [{id: rival, name: %q}]\n", rival))
	wantOneLine("arxiv_report could not be registered", "arxiv_report")
}
