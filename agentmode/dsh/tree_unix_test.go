//go:build unix

package dsh

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/papersift/papersift/internal/testkit/expect"
)

func TestStoppingDSHEndsAllThatItStarted(t *testing.T) {
	dir := t.TempDir()
	pipe := filepath.Join(dir, "pipe")
	expect.NoError(t, syscall.Mkfifo(pipe, 0o600))
	script := "#!/bin/sh\n( (sleep 20; echo survived) >\"$1\" & wait ) &\nwait\n"
	expect.NoError(t, os.WriteFile(filepath.Join(dir, "dsh"), []byte(script), 0o700))
	t.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))

	ctx, cancel := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() {
		_, err := profile{}.dsh(ctx, pipe)
		ended <- err
	}()
	grandchild, err := os.Open(pipe) // returns once the grandchild has opened it
	expect.NoError(t, err)
	defer grandchild.Close()
	cancel()
	said, err := io.ReadAll(grandchild)
	expect.NoError(t, err)
	expect.Equal(t, "the grandchild's words", string(said), "")
	expect.Equal(t, "cancelled", errors.Is(<-ended, context.Canceled), true)
}
