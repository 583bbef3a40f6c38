//go:build unix

package e2e

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/testkit"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
)

// binaryIn gives the program a second name, in a folder that it makes.
func binaryIn(t *testing.T, folder string) string {
	t.Helper()
	parent, err := filepath.EvalSymlinks(t.TempDir())
	succeed(t, err)
	path := filepath.Join(parent, folder, "papersift")
	succeed(t, os.MkdirAll(filepath.Dir(path), 0o700))
	succeed(t, os.Link(binary, path))
	return path
}

func (h *dshHost) manifest() []byte {
	h.t.Helper()
	text, err := os.ReadFile(h.profileFile("package.json"))
	succeed(h.t, err)
	return text
}

func TestDSHInstallToUninstall(t *testing.T) {
	t.Parallel()
	h := newDSHHost(t)
	first, moved := binaryIn(t, "first"), binaryIn(t, "moved here")
	h.manage(first, "status", 1, "not installed", "papersift dsh install --profile headless")
	h.manage(first, "install", 0, "installed and active", first, "papersift models get")
	installed := h.manifest()

	succeed(t, os.Remove(first))
	h.manage(moved, "status", 1, "no longer at "+first)
	h.manage(moved, "install", 0, "installed and active", moved)
	if again := h.manifest(); !bytes.Equal(again, installed) {
		t.Errorf("installing again changed\n%s\nto\n%s", installed, again)
	}

	succeed(t, os.WriteFile(h.profileFile("node_modules/papersift-dsh/audit.js"), nil, 0o600))
	h.manage(moved, "status", 1, "another version")
	h.patch("- id: papersift\n  disabled: true\n")
	h.manage(moved, "status", 1, "row is disabled")
	h.patch("[]\n")

	for range 2 {
		h.manage(moved, "uninstall", 0, "not installed")
	}
	composed, _ := h.run(0, h.dsh, "--profile", "headless", "--dump-config")
	left, _ := filepath.Glob(filepath.Join(h.home, "papersift", "*"))
	if strings.Contains(composed+string(h.manifest()), "papersift") || len(left) > 0 {
		t.Errorf("left behind %q, or a trace in:\n%s\n%s", left, h.manifest(), composed)
	}
}

func TestDSHInstallMendsAnInertPlugin(t *testing.T) {
	t.Parallel()
	h := newDSHHost(t)
	// This pnpm does its work and then fails, as it does over another package's build script.
	dir := t.TempDir()
	succeed(t, os.WriteFile(filepath.Join(dir, "pnpm"), fmt.Appendf(nil, "#!/bin/sh\n'%s' \"$@\"\nexit 1\n", testkit.Program(t, "pnpm")), 0o700))
	h.env = append(h.env, "PATH="+dir+":"+h.path)
	h.manage(binary, "install", 0, "installed and active")

	unlisted := regexp.MustCompile(`,\s*"papersift-dsh"\s*]`).ReplaceAll(h.manifest(), []byte("]"))
	succeed(t, os.WriteFile(h.profileFile("package.json"), unlisted, 0o600))
	h.manage(binary, "status", 1, "installed but inert")
	h.manage(binary, "install", 0, "installed and active")
}

func TestDSHInstallSaysWhatIsMissing(t *testing.T) {
	t.Parallel()
	r, onlyDSH := rig.New(t, sample.Papers()), t.TempDir()
	succeed(t, os.WriteFile(filepath.Join(onlyDSH, "dsh"), []byte("#!/bin/sh\nexit 1\n"), 0o700))
	for _, c := range []struct{ program, path, want string }{
		{binary, t.TempDir(), "dsh is not on PATH: install DeepSeek Harness"},
		{binary, onlyDSH, "pnpm is not on PATH"},
		{binaryIn(t, "go-build123/exe"), onlyDSH, "go run deletes its binary"},
	} {
		h := &dshHost{t: t, home: t.TempDir(), workDir: t.TempDir()}
		h.env = append(environment(t, r), "PATH="+c.path, "DSH_HOME="+h.home)
		h.manage(c.program, "install", 2, c.want)
		if written, _ := os.ReadDir(h.home); len(written) > 0 {
			t.Errorf("%s, yet it wrote %v", c.want, written)
		}
	}
}
