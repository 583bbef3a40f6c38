package disk_test

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/disk"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/testkit"
)

func put(t *testing.T, path, content string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

func expectContent(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); string(got) != want {
		t.Errorf("%s holds %q (%v), want %q", path, got, err, want)
	}
}

func TestWhenABackupIsMade(t *testing.T) {
	t.Chdir(t.TempDir())
	saver := disk.Saver{Ledger: t.TempDir()}
	for _, step := range []struct{ user, data, backup string }{
		{"", "one", ""},
		{"", "two", ""},
		{"edited", "three", "refs.bib.bak"},
		{"four", "four", ""},
		{"two", "five", "refs.bib.2.bak"}, // ours once, but not the last
	} {
		if step.user != "" {
			put(t, "refs.bib", step.user)
		}
		backup, err := saver.Write(t.Context(), "refs.bib", []byte(step.data))
		if err != nil || backup != step.backup {
			t.Fatalf("%+v: got %q, %v", step, backup, err)
		}
		expectContent(t, "refs.bib", step.data)
		if backup != "" {
			expectContent(t, backup, step.user)
		}
	}
}

func TestNothingIsReplacedWithoutItsBackup(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), strings.Repeat("n", 254)) // leaves no room for ".bak"
	put(t, path, "mine")
	if _, err := (disk.Saver{}).Write(t.Context(), path, []byte("new")); err == nil || !strings.Contains(err.Error(), "no copy") {
		t.Errorf("got %v", err)
	}
	expectContent(t, path, "mine")
}

func TestAHardLinkToOurOwnFileIsRefused(t *testing.T) {
	t.Chdir(t.TempDir())
	put(t, "library.db", "marks")
	if err := os.Link("library.db", "refs.bib"); err != nil {
		t.Fatal(err)
	}
	saver := disk.Saver{Protected: map[string]string{"library.db": "library"}}
	if _, err := saver.Write(t.Context(), "refs.bib", nil); err == nil || !strings.Contains(err.Error(), "own library") {
		t.Errorf("got %v", err)
	}
}

func TestUpdateKeepsAnEditMadeMeanwhile(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "package.json")
	put(t, path, "edited")
	if err := (disk.Saver{}).Update(path, []byte("as read"), []byte("as read, and more")); err == nil {
		t.Error("no error")
	}
	expectContent(t, path, "edited")
}

func TestNoOtherPackageWritesFiles(t *testing.T) {
	t.Parallel()
	writes := regexp.MustCompile(`os\.(WriteFile|Create|CreateTemp|OpenFile|Rename)\(`)
	// The library, the lock and the models are written in place, each by its owner.
	owners := regexp.MustCompile(`(^|/)(disk|store|pace|model|scripts|testkit)/|sharedpace|_test\.go$|^\.`)
	module, seen := os.DirFS(testkit.Root()), 0
	err := fs.WalkDir(module, ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || owners.MatchString(path) {
			return err
		}
		seen++
		source, err := fs.ReadFile(module, path)
		if call := writes.Find(source); call != nil {
			t.Errorf("%s calls %s", path, call)
		}
		return err
	})
	if err != nil || seen == 0 {
		t.Errorf("%d files were read: %v", seen, err)
	}
}

func TestAWriteThatFailsMidwayLeavesNothingAndKeepsItsCause(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	unreadable := fault.Storef("the source is damaged")
	err := disk.Saver{}.UpdateWith(filepath.Join(folder, "backup.json"), nil, func(w io.Writer) error {
		_, _ = io.WriteString(w, "the first half")
		return unreadable
	})
	if left, _ := os.ReadDir(folder); err != unreadable || len(left) > 0 {
		t.Errorf("got %v, and %v is left", err, left)
	}
}
