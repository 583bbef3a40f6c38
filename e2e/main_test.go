package e2e

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/papersift/papersift/internal/testkit"
	"github.com/papersift/papersift/internal/testkit/rig"
)

var (
	scratch string // a folder that all the tests share
	binary  string // the program under test, alone in its folder
)

func TestMain(m *testing.M) {
	if err := buildAndRun(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func buildAndRun(m *testing.M) (err error) {
	if scratch, err = os.MkdirTemp("", "papersift-e2e"); err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	binary = filepath.Join(scratch, "bin", "papersift")
	if runtime.GOOS == "windows" {
		binary += ".exe"
	}
	build := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-s -w -X main.version=1.2.3", "-o", binary, ".")
	build.Dir, build.Env = testkit.Root(), append(os.Environ(), "CGO_ENABLED=0") // as a release is built
	if output, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("building papersift: %w\n%s", err, output)
	}
	// These tests mostly wait for another process, so more of them fit than there are cores.
	if err := flag.Set("test.parallel", strconv.Itoa(2*runtime.GOMAXPROCS(0))); err != nil {
		return err
	}
	m.Run()
	return nil
}

// listSources makes go test's cache depend on the program's sources. The cache
// sees the folders that a test lists, but not what a child process reads.
var listSources = sync.OnceValue(func() error {
	return filepath.WalkDir(testkit.Root(), func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules") {
			return fs.SkipDir
		}
		return err
	})
})

// environment is all that the program inherits. Its PATH holds no browser and no clipboard tool.
func environment(tb testing.TB, r *rig.Rig) []string {
	tb.Helper()
	if err := listSources(); err != nil {
		tb.Fatal(err)
	}
	return append(r.Env(), "PATH="+filepath.Dir(binary), "HOME="+tb.TempDir(), "TERM=xterm-256color", "LANG=C.UTF-8")
}

// command prepares a run of the program against the rig, in an empty folder.
func command(tb testing.TB, r *rig.Rig, args ...string) *exec.Cmd {
	tb.Helper()
	cmd := exec.Command(binary, args...)
	cmd.Env, cmd.Dir = environment(tb, r), tb.TempDir()
	return cmd
}

// output runs a command that must succeed, and returns its stdout.
func output(tb testing.TB, r *rig.Rig, args ...string) string {
	tb.Helper()
	var stderr strings.Builder
	cmd := command(tb, r, args...)
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil {
		tb.Fatalf("papersift %q: %v\n%s", args, err, &stderr)
	}
	return string(stdout)
}
