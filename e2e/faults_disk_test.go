//go:build unix

package e2e

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
)

// after makes cmd run in a shell that has first run setup.
func after(setup string, cmd *exec.Cmd) *exec.Cmd {
	cmd.Path, cmd.Args = "/bin/sh", append([]string{"sh", "-c", setup + ` && exec "$@"`, "sh"}, cmd.Args...)
	return cmd
}

func wantRefusal(t *testing.T, cmd *exec.Cmd, parts ...string) {
	t.Helper()
	text, err := cmd.CombinedOutput()
	if err == nil || cmd.ProcessState == nil || !cmd.ProcessState.Exited() {
		t.Fatalf("%q: want a refusal, got %v\n%s", cmd.Args, err, text)
	}
	wantParts(t, "the refusal", strings.Join(strings.Fields(string(text)), " "), parts...)
}

func TestALimitOnFileSizeIsExplainedAndLosesNothing(t *testing.T) {
	t.Parallel()
	r := rig.New(t, sample.Papers())
	succeed(t, r.Service.Close())
	path := r.Config.Paths.Store
	succeed(t, os.Remove(path))
	refused := func(blocks int, args ...string) {
		wantRefusal(t, after(fmt.Sprint("ulimit -f ", blocks), command(t, r, args...)), path, "space", "nothing stored was lost")
	}
	refused(16, keepWithNote("2403.00012")...)
	output(t, r, keepWithNote("2403.00012")...)
	snapshot := writeSnapshot(t, 2302, 5000)
	refused(0, keepWithNote("2311.00007")...)
	refused(256, "library", "import", snapshot)
	wantSoundStore(t, path, "2403.00012")

	output(t, r, keepWithNote("2311.00007")...)
	output(t, r, "library", "import", snapshot)
	wantSoundStore(t, path, "2403.00012", "2311.00007")
	if n := queryStore(t, path, `SELECT count(*) FROM papers`)[0]; n != "5002" {
		t.Errorf("with space again, the library has %s papers", n)
	}
}

// unprivileged prepares runs for which permissions count, and returns their empty home.
func unprivileged(t *testing.T, r *rig.Rig) (home string, prepare func(args ...string) *exec.Cmd) {
	const nobody = 65534
	home, err := os.MkdirTemp("", "papersift-home")
	succeed(t, err)
	t.Cleanup(func() {
		succeed(t, os.Chmod(home, 0o700))
		succeed(t, os.RemoveAll(home))
	})
	prepare = func(args ...string) *exec.Cmd {
		cmd := command(t, r, args...)
		cmd.Env, cmd.Dir = append(cmd.Env, "PAPERSIFT_HOME="+home), home
		if os.Geteuid() == 0 {
			cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
		}
		return cmd
	}
	if os.Geteuid() == 0 {
		succeed(t, os.Chmod(filepath.Dir(binary), 0o711))
		if os.Chown(home, nobody, nobody) != nil || prepare("--version").Run() != nil {
			t.Skip("root cannot run the program as another user here")
		}
	}
	return home, prepare
}

func TestAReadOnlyHomeIsExplainedAndLosesNothing(t *testing.T) {
	t.Parallel()
	home, prepare := unprivileged(t, rig.New(t, sample.Papers()))
	path := filepath.Join(home, "library.db")
	for _, c := range []struct{ locked, id string }{{home, "2403.00012"}, {home, "2311.00007"}, {path, "2207.00003"}} {
		info, err := os.Stat(c.locked)
		succeed(t, err)
		succeed(t, os.Chmod(c.locked, info.Mode()&^0o200))
		wantRefusal(t, prepare(keepWithNote(c.id)...), path, "cannot be written", "PAPERSIFT_HOME")
		succeed(t, os.Chmod(c.locked, info.Mode()))
		if text, err := prepare(keepWithNote(c.id)...).CombinedOutput(); err != nil {
			t.Fatalf("with %s writable again: %v\n%s", c.locked, err, text)
		}
	}
	wantSoundStore(t, path, "2403.00012", "2311.00007", "2207.00003")
}

func TestTheUsersFilesArePrivateWhateverTheUmask(t *testing.T) {
	t.Parallel()
	r, home := rig.New(t, sample.Papers()), t.TempDir()
	cmd := after("umask 0", command(t, r, keepWithNote("2403.00012")...))
	cmd.Env = append(cmd.Env, "PAPERSIFT_HOME=", "HOME="+home)
	succeed(t, cmd.Run())
	var names []string
	succeed(t, filepath.WalkDir(home, func(path string, entry fs.DirEntry, err error) error {
		succeed(t, err)
		info, err := entry.Info()
		succeed(t, err)
		if mode := info.Mode(); path != home && mode != 0o600 && mode != fs.ModeDir|0o700 {
			t.Errorf("%s is %s", path, mode)
		}
		names = append(names, entry.Name())
		return nil
	}))
	if !slices.Contains(names, "library.db") || !slices.Contains(names, "pace.lock") {
		t.Errorf("the home holds %q", names)
	}
}
