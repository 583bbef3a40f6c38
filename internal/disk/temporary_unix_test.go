//go:build unix

package disk

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestAWriteRemovesOnlyAbandonedTemporaryFiles(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	live, release, err := createTemporary(folder)
	if err != nil {
		t.Fatal(err)
	}
	defer release()
	defer live.Close()
	for _, name := range []string{".papersift-1.tmp", "papersift-1.tmp"} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte("half"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if _, err := (Saver{}).Write(t.Context(), filepath.Join(folder, "refs.bib"), []byte("new")); err != nil {
		t.Fatal(err)
	}
	got, _ := filepath.Glob(filepath.Join(folder, "*"))
	if want := []string{live.Name(), filepath.Join(folder, "papersift-1.tmp"), filepath.Join(folder, "refs.bib")}; !slices.Equal(got, want) {
		t.Errorf("the folder has %q, want %q", got, want)
	}
}
