//go:build unix

package cite

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/papersift/papersift/internal/progress"
)

func TestAWaitForInputIsNamedAndCanBeGivenUp(t *testing.T) {
	folder := t.TempDir()
	pipe, pdf := filepath.Join(folder, "pipe"), filepath.Join(folder, "paper.pdf")
	err := errors.Join(
		syscall.Mkfifo(pipe, 0o600),
		os.WriteFile(pdf, []byte("%PDF-1.7"), 0o600),
		os.WriteFile(filepath.Join(folder, "pdftotext"), []byte("#!/bin/sh\nexec sleep 50\n"), 0o700),
	)
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", folder+":"+os.Getenv("PATH"))
	for path, want := range map[string]string{pipe: "the content of " + pipe, pdf: "pdftotext"} {
		ctx, cancel := context.WithCancel(t.Context())
		var named string
		_, err := ReadPath(progress.OnWait(ctx, func(w progress.Wait) {
			named += w.For
			cancel()
		}), path)
		cancel()
		if err != context.Canceled || named != want {
			t.Errorf("%s: waited for %q, and got %v", path, named, err)
		}
	}
}
