//go:build unix

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/testkit"
	"github.com/papersift/papersift/internal/testkit/sample"
)

func TestTheBridgeWithEventsOfBothShapes(t *testing.T) {
	t.Parallel()
	h := newDSHHost(t)
	h.env = append(h.env, "PAPERSIFT="+binary)
	script := filepath.Join(testkit.Root(), "e2e", "testdata", "bridge", "bridge.test.mjs")
	report, _ := h.run(0, testkit.Program(t, "node"), "--test", "--test-reporter=tap", script)
	wantParts(t, "node's report", report, "# pass 9")
}

// launcher makes the plugin start the server through a script, and returns what lists the servers so far.
func (h *dshHost) launcher(config string) (servers func() []int) {
	path := filepath.Join(h.t.TempDir(), "launcher")
	succeed(h.t, os.WriteFile(path, fmt.Appendf(nil, "#!/bin/sh\necho $$ >>\"$0.pids\"\nexec '%s' \"$@\"\n", binary), 0o700))
	h.configure(fmt.Sprintf("{%s, command: %q}", config, path))
	return func() (pids []int) {
		text, _ := os.ReadFile(path + ".pids")
		for line := range strings.FieldsSeq(string(text)) {
			if pid, err := strconv.Atoi(line); err == nil {
				pids = append(pids, pid)
			}
		}
		return pids
	}
}

func TestDSHReplacesAHungServer(t *testing.T) {
	t.Parallel()
	h := withPlugin(t)
	servers := h.launcher("audit: true")
	seen, _ := h.ask("What is known about lidar?",
		move{tool: "arxiv_search", arguments: `{"query": "lidar"}`, before: func() { _ = syscall.Kill(servers()[0], syscall.SIGSTOP) }},
		move{tool: "arxiv_search", arguments: `{"query": "lidar"}`},
		move{answer: "Little."},
	)
	for step, want := range []string{"did not respond", "2207.00003"} {
		_, result := seen.call(step)
		wantParts(t, fmt.Sprint("the result of step ", step), result, want)
	}
	for _, pid := range servers() {
		if syscall.Kill(pid, 0) == nil {
			_ = syscall.Kill(pid, syscall.SIGKILL)
			t.Errorf("server %d of %v was left behind", pid, servers())
		}
	}
}

func TestDSHModelFindsRelatedPapers(t *testing.T) {
	t.Parallel()
	h := withPlugin(t)
	h.rig.Arxiv.Cite("2311.00007", standin.Citer{ID: "2403.00012"})
	seen, _ := h.ask("What does it build on?",
		move{tool: "arxiv_search", arguments: `{"like": "2403.00012"}`},
		move{answer: "On arXiv:2311.00007."},
	)
	_, result := seen.call(0)
	wantParts(t, "the result", result, "Why: cited by Oskvold 2024", "1 citation; venue: ICLR", "from Semantic Scholar")
}

func TestDSHShowsTheModelAllThatCountsAsRead(t *testing.T) {
	t.Parallel()
	h := withPlugin(t)
	h.rig.Arxiv.Add(sample.Numbered(50)...)
	seen, _ := h.ask("Do widgets stack?",
		move{tool: "arxiv_get", arguments: fiftyIDs},
		move{tool: "arxiv_report", arguments: reportOnWidget(50)},
		move{answer: "I have more to read."},
	)
	_, result := seen.call(0)
	shown := len(paperLine.FindAllString(result, -1))
	wantParts(t, "the first result", result, fmt.Sprintf("Only the first %d fit", shown), fmt.Sprintf(`{"ids":["2301.%05dv1"`, shown+1))
	_, result = seen.call(1)
	wantParts(t, "the report's result", result, "- unread:")
}

// The desktop app of 0.2 adds a plugin with a pnpm of its own, and will not print its configuration.
func TestDSHInstallsIntoDesktopUnderATildeHome(t *testing.T) {
	t.Parallel()
	h := newDSHHost(t)
	onlyDSH, user := t.TempDir(), t.TempDir()
	script := fmt.Appendf(nil, "#!/bin/sh\ncase \"$*\" in *--dump-config*) echo refused >&2; exit 1;; esac\nPATH='%s' exec '%s' \"$@\"\n", h.path, h.dsh)
	succeed(t, os.WriteFile(filepath.Join(onlyDSH, "dsh"), script, 0o700))
	h.env = append(h.env, "PATH="+onlyDSH, "HOME="+user, "DSH_HOME=~/harness")
	manage := func(code int, action, want string) {
		t.Helper()
		said, _ := h.run(code, binary, "dsh", action, "--profile", "desktop")
		wantParts(t, action, said, want)
	}
	manage(0, "install", "installed and active")
	patch := filepath.Join(user, "harness", "profiles", "desktop", "cordis.patch.yml")
	succeed(t, os.WriteFile(patch, []byte("- id: other\n  disabled: true\n- id: papersift\n  # disabled: true\n"), 0o600))
	manage(0, "status", "installed and active")
	succeed(t, os.WriteFile(patch, []byte("- id: papersift\n  disabled: true\n"), 0o600))
	manage(1, "status", "row is disabled")
	manage(0, "uninstall", "not installed")
	if stray, _ := os.ReadDir(h.workDir); len(stray) > 0 {
		t.Errorf("the working folder got %v", stray)
	}
}
