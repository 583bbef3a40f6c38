package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
)

// onSmallDisk runs a script in a mount namespace of its own, where $PAPERSIFT_HOME is a file system of 2 MiB.
func onSmallDisk(t *testing.T, r *rig.Rig, dir, script string) ([]byte, error) {
	cmd := exec.Command("/bin/sh", "-c", `mount -t tmpfs -o size=2m tmpfs "$PAPERSIFT_HOME" || exit`+"\n"+script)
	cmd.Dir, cmd.Env = dir, append(environment(t, r), "PAPERSIFT_HOME="+t.TempDir(), "PATH="+filepath.Dir(binary)+":/usr/bin:/bin")
	cmd.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWNS,
		UidMappings: []syscall.SysProcIDMap{{HostID: os.Geteuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{HostID: os.Getegid(), Size: 1}},
	}
	return cmd.CombinedOutput()
}

func TestADiskWithNoSpaceLeft(t *testing.T) {
	t.Parallel()
	r, dir := rig.New(t, sample.Papers()), t.TempDir()
	if said, err := onSmallDisk(t, r, dir, ""); err != nil {
		t.Skipf("needs user namespaces: %v %s", err, said)
	}
	said, err := onSmallDisk(t, r, dir, fmt.Sprintf(`
		try() { name=$1; shift; echo "$name: $(papersift "$@" 2>&1; echo "exit $?")" | tr '\n' ' '; echo; }
		try keep shortlist add 2403.00012 --note 2403.00012
		cat /dev/zero > "$PAPERSIFT_HOME/filler" 2> /dev/null
		try full shortlist add 2311.00007 --note 2311.00007
		try export --demo shortlist export -o "$PAPERSIFT_HOME/new.md"
		rm "$PAPERSIFT_HOME/filler"
		try again shortlist add 2311.00007 --note 2311.00007
		try import library import %q
		cp "$PAPERSIFT_HOME"/library.db* .`, writeSnapshot(t, 2302, 20_000)))
	succeed(t, err)
	lines := strings.Split(string(said), "\n")
	for i, want := range [][]string{
		{"exit 0"},
		{"space", "nothing stored was lost", "exit 2"},
		{"no space left", "exit 2"},
		{"exit 0"},
		{"the disk is full", "nothing stored was lost", "exit 2"},
	} {
		wantParts(t, "the run", lines[i], want...)
	}
	wantSoundStore(t, filepath.Join(dir, "library.db"), "2403.00012", "2311.00007")
}

func TestAModelThatFillsTheDiskGivesTheSpaceBack(t *testing.T) {
	t.Parallel()
	r, dir := withRealHub(t, nil), t.TempDir()
	if said, err := onSmallDisk(t, r, dir, ""); err != nil {
		t.Skipf("needs user namespaces: %v %s", err, said)
	}
	said, err := onSmallDisk(t, r, dir, `papersift models get encoder; echo "exit $?"; papersift models && papersift shortlist add 2403.00012`)
	succeed(t, err)
	wantParts(t, "the run", string(said), "the disk is full, and the encoder needs 62 MB", "exit 2", "encoder\tpartial")
}
