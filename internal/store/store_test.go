package store

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/disk"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/paper"
)

func openStore(t *testing.T, path string) *Store {
	t.Helper()
	s, err := Open(t.Context(), path, time.Now)
	noError(t, err)
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func noError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func numbered(n int) arxiv.Paper {
	return arxiv.Paper{ID: arxiv.ID{Base: fmt.Sprintf("2401.%05d", n), Version: 1}, Title: "Kettles", Authors: []string{"Mei Lin"}}
}

func keepPaper(_ int, m *paper.Marks) (string, error) {
	m.Mark = paper.Kept
	return "", nil
}

func TestOpenCreatesAPrivateFile(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "a b#c%20é", "library.db")
	first := openStore(t, path)
	noError(t, first.Add(t.Context(), []arxiv.Paper{numbered(1)}))
	noError(t, first.Close())
	if n, err := openStore(t, path).Stats(t.Context()); n.Papers != 1 || err != nil {
		t.Errorf("reopened: %d papers, %v", n.Papers, err)
	}
	if info, err := os.Stat(path); err != nil || info.Size() == 0 || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("got %v, %v", info, err)
	}
}

func TestAnUnusableStoreIsLeftUntouched(t *testing.T) {
	t.Parallel()
	execute := func(statement string) func(*testing.T, string, []byte) {
		return func(t *testing.T, path string, _ []byte) {
			db := connect(disk.FileURL(path), 1)
			_, err := db.Exec(statement)
			noError(t, errors.Join(err, db.Close()))
		}
	}
	rewrite := func(change func([]byte) []byte) func(*testing.T, string, []byte) {
		return func(t *testing.T, path string, data []byte) { noError(t, os.WriteFile(path, change(data), 0o600)) }
	}
	for name, c := range map[string]struct {
		spoil func(t *testing.T, path string, data []byte)
		want  string
	}{
		"newer":              {execute(`PRAGMA user_version = 9999`), "newer papersift"},
		"foreign":            {execute(`PRAGMA application_id = 0; PRAGMA user_version = 0`), "another program's"},
		"foreign, versioned": {execute(`PRAGMA application_id = 7; PRAGMA user_version = 9999`), "another program's"},
		"text":               {rewrite(func([]byte) []byte { return bytes.Repeat([]byte("my notes\n"), 99) }), "damaged"},
		"cut short":          {rewrite(func(b []byte) []byte { return b[:len(b)/2] }), "damaged"},
		"overwritten":        {rewrite(func(b []byte) []byte { return append(b[:4096], bytes.Repeat([]byte{0xa5}, len(b)-4096)...) }), "damaged"},
	} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "library.db")
			s := openStore(t, path)
			_, err := s.EditMarks(t.Context(), []arxiv.Paper{numbered(1)}, keepPaper)
			noError(t, errors.Join(err, s.Close()))
			sound, _ := os.ReadFile(path)
			c.spoil(t, path, sound)
			before, _ := os.ReadFile(path)

			_, err = Open(t.Context(), path, time.Now)
			if fault.KindOf(err) != fault.Store || !strings.Contains(err.Error(), c.want) || !strings.Contains(err.Error(), path) {
				t.Errorf("got %v, want %q and the path", err, c.want)
			}
			if after, _ := os.ReadFile(path); !bytes.Equal(before, after) {
				t.Error("the file was changed")
			}
		})
	}
}

func TestCancellationDoesNotEmptyAStoreInMemory(t *testing.T) {
	t.Parallel()
	s := openStore(t, "")
	noError(t, s.Add(t.Context(), []arxiv.Paper{numbered(1)}))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, _ = s.Stats(ctx)
	_ = s.Remember(ctx, "x")
	if n, err := s.Stats(t.Context()); n.Papers != 1 || err != nil {
		t.Errorf("%d papers, %v", n.Papers, err)
	}
}

// Each child creates or opens the store, marks papers, and dies without closing it.
func TestProcessesWriteAtOnceAndLoseNothing(t *testing.T) {
	t.Parallel()
	const processes, each = 4, 10
	if path := os.Getenv("WRITER_STORE"); path != "" {
		n, _ := strconv.Atoi(os.Getenv("WRITER_NUMBER"))
		s := openStore(t, path)
		for i := range each {
			_, err := s.EditMarks(t.Context(), []arxiv.Paper{numbered(1 + n*each + i), numbered(999)}, func(_ int, m *paper.Marks) (string, error) {
				m.Mark, m.Note = paper.Kept, m.Note+"x"
				return "", nil
			})
			noError(t, err)
		}
		os.Exit(7)
	}
	path := filepath.Join(t.TempDir(), "library.db")
	var children []*exec.Cmd
	for n := range processes {
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env, child.Stdout = append(os.Environ(), "WRITER_STORE="+path, fmt.Sprint("WRITER_NUMBER=", n)), os.Stdout
		noError(t, child.Start())
		children = append(children, child)
	}
	for _, child := range children {
		if err := child.Wait(); child.ProcessState.ExitCode() != 7 {
			t.Errorf("a writer failed: %v", err)
		}
	}
	kept, err := openStore(t, path).Marked(t.Context(), paper.Kept)
	noError(t, err)
	keys, edits := map[string]bool{}, 0
	for _, p := range kept {
		keys[p.Key], edits = true, edits+len(p.Note)
	}
	if want := processes * each; len(kept) != want+1 || len(keys) != want+1 || edits != 2*want {
		t.Errorf("%d papers with %d keys and %d edits, after %d writes of two papers", len(kept), len(keys), edits, want)
	}
}

func TestHistoryIsBoundedAndWithoutRepeats(t *testing.T) {
	t.Parallel()
	s := openStore(t, "")
	for i := range historyLength + 5 {
		noError(t, s.Remember(t.Context(), strconv.Itoa(i)))
	}
	noError(t, s.Remember(t.Context(), "100"))
	got, err := s.History(t.Context())
	if err != nil || len(got) != historyLength || got[0] != "100" || got[len(got)-1] != "5" {
		t.Errorf("got %v, %v", got, err)
	}
}
