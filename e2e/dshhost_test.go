//go:build unix

package e2e

import (
	"context"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/papersift/papersift/internal/testkit"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
)

const hostPatience = 3 * time.Minute

// dshHost is the real DeepSeek Harness, with a home of its own.
type dshHost struct {
	t                  *testing.T
	rig                *rig.Rig
	dsh, home, workDir string
	path               string
	env                []string
}

func newDSHHost(t *testing.T) *dshHost {
	t.Helper()
	if testing.Short() {
		t.Skip("runs the real harness")
	}
	h := &dshHost{t: t, dsh: testkit.Program(t, "dsh"), rig: rig.New(t, sample.Papers()), home: t.TempDir(), workDir: t.TempDir()}
	h.path = strings.Join([]string{filepath.Dir(h.dsh), filepath.Dir(testkit.Program(t, "node")), filepath.Dir(testkit.Program(t, "pnpm")), "/usr/bin", "/bin"}, ":")
	noModel := httptest.NewServer(http.NotFoundHandler())
	t.Cleanup(noModel.Close)
	h.env = append(environment(t, h.rig), "PATH="+h.path, "DSH_HOME="+h.home, "DSH_TELEMETRY_DISABLED=1",
		"DEEPSEEK_API_KEY=unused", "DEEPSEEK_BASE_URL="+noModel.URL, "npm_config_offline=true", "npm_config_update_notifier=false",
		"NODE_COMPILE_CACHE="+filepath.Join(scratch, "node"))
	return h
}

var installOnce sync.Once

// withPlugin is a harness whose headless profile has the plugin. Its home is a copy, since installing takes a second.
func withPlugin(t *testing.T) *dshHost {
	t.Helper()
	installed := filepath.Join(scratch, "dsh")
	h := newDSHHost(t)
	installOnce.Do(func() {
		first := newDSHHost(t)
		first.env = append(first.env, "DSH_HOME="+installed)
		first.manage(binary, "install", 0, "installed and active")
	})
	succeed(t, os.CopyFS(h.home, os.DirFS(installed)))
	return h
}

func (h *dshHost) run(wantCode int, program string, args ...string) (stdout, stderr string) {
	h.t.Helper()
	ctx, cancel := context.WithTimeout(h.t.Context(), hostPatience)
	defer cancel()
	var out, log strings.Builder
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Env, cmd.Dir, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = h.env, h.workDir, &out, &log, patience
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != wantCode {
		h.t.Fatalf("%s %q: %v, want exit code %d\n%s%s", program, args, err, wantCode, &out, &log)
	}
	return out.String(), log.String()
}

// manage runs one action of the dsh command.
func (h *dshHost) manage(program, action string, wantCode int, want ...string) {
	h.t.Helper()
	stdout, stderr := h.run(wantCode, program, "dsh", action, "--profile", "headless")
	wantParts(h.t, "dsh "+action, stdout+stderr, want...)
}

func (h *dshHost) profileFile(name string) string {
	return filepath.Join(h.home, "profiles", "headless", name)
}

// patch replaces the user's own layer of the profile.
func (h *dshHost) patch(yaml string) {
	h.t.Helper()
	succeed(h.t, os.WriteFile(h.profileFile("cordis.patch.yml"), []byte(yaml), 0o600))
}

func (h *dshHost) configure(config string) {
	h.t.Helper()
	h.patch("- id: papersift\n  config: " + config + "\n")
}

// ask runs a task that must take exactly the script's steps and end in its last
// answer. It returns the model's last request and the harness's log.
func (h *dshHost) ask(task string, script ...move) (modelRequest, string) {
	h.t.Helper()
	model := &scriptedModel{tb: h.t, script: script}
	server := httptest.NewServer(model)
	defer server.Close()
	h.env = append(h.env, "DEEPSEEK_BASE_URL="+server.URL)
	answer, log := h.run(0, h.dsh, "--profile", "headless", task)
	requests := model.received()
	if len(requests) != len(script) || !strings.Contains(answer, script[len(script)-1].answer) {
		h.t.Fatalf("%d steps, want %d; the answer: %s\nthe log: %s\nthe last request: %+v", len(requests), len(script), answer, log, requests[max(len(requests)-1, 0):])
	}
	return requests[len(requests)-1], log
}

func wantParts(t *testing.T, what, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%s lacks %q:\n%s", what, part, text)
		}
	}
}
