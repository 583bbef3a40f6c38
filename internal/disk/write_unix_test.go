//go:build unix

package disk

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/papersift/papersift/internal/progress"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// write is for a Saver that knows nothing.
func write(path string, data []byte) error {
	_, err := Saver{}.Write(context.Background(), path, data)
	return err
}

func checkFile(t *testing.T, path, want string, mode fs.FileMode) {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	info, err := os.Lstat(path)
	must(t, err)
	if string(data) != want || info.Mode() != mode {
		t.Errorf("%s holds %q with mode %v, want %q with %v", path, data, info.Mode(), want, mode)
	}
}

func TestWriteModes(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "refs.bib")
	must(t, write(path, []byte("first")))
	checkFile(t, path, "first", 0o600)
	must(t, os.Chmod(path, 0o664))
	must(t, write(path, []byte("2nd")))
	checkFile(t, path, "2nd", 0o664)
}

func TestWriteFollowsLinks(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.MkdirAll("a/b", 0o700))
	must(t, os.Symlink("a/b", "short"))
	must(t, os.Symlink("../refs.bib", "a/b/link"))
	for _, text := range []string{"through a dangling link", "through a live one"} {
		must(t, write("short/link", []byte(text)))
		checkFile(t, "a/refs.bib", text, 0o600)
	}
}

func TestWriteWritesIntoAPipe(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "pipe")
	must(t, syscall.Mkfifo(path, 0o600))
	pipe, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	must(t, err)
	defer pipe.Close()
	must(t, write(path, []byte("text")))
	got := make([]byte, 4)
	if _, err := pipe.Read(got); err != nil || string(got) != "text" {
		t.Errorf("read %q, %v", got, err)
	}
}

func TestWriteAppendsToRedirectedOutput(t *testing.T) {
	path := filepath.Join(t.TempDir(), "log")
	must(t, write(path, []byte("old ")))
	log, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	must(t, err)
	defer log.Close()
	stdout := os.Stdout
	os.Stdout = log
	err = write(path, []byte("new"))
	os.Stdout = stdout
	must(t, err)
	checkFile(t, path, "old new", 0o600)
}

func TestWriteFailures(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.Mkdir("folder", 0o700))
	must(t, os.Symlink("loop", "loop"))
	for _, path := range []string{"folder", "loop", "absent/refs.bib", "absent/", ""} {
		if err := write(path, nil); err == nil || !strings.Contains(err.Error(), path) || strings.Contains(err.Error(), ".tmp") {
			t.Errorf("write(%q) = %v", path, err)
		}
	}
	if err := write("absent/refs.bib", nil); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("error = %v, want fs.ErrNotExist", err)
	}
	if (Saver{}).replace(target{path: "folder"}, copying(strings.NewReader("")), func() error { return nil }) == nil {
		t.Error("a folder was replaced")
	}
	if left, _ := os.ReadDir("."); len(left) != 2 {
		t.Errorf("left behind: %v", left)
	}
}

func TestAPipeThatIsNotReadCanBeGivenUp(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "pipe")
	must(t, syscall.Mkfifo(path, 0o600))
	pipe, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	must(t, err)
	defer pipe.Close()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	ctx = progress.OnWait(ctx, func(progress.Wait) { cancel() })
	_, err = Saver{}.Write(ctx, path, make([]byte, 4<<20))
	if !errors.Is(err, context.Canceled) || !strings.Contains(err.Error(), "only a part") {
		t.Errorf("got %v", err)
	}
}
