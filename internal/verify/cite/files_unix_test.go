//go:build unix

package cite

import (
	"context"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/papersift/papersift/internal/progress"
)

func TestAWaitForInputIsNamedAndCanBeGivenUp(t *testing.T) {
	t.Parallel()
	pipe := filepath.Join(t.TempDir(), "pipe")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var named string
	_, err := Files{}.ReadPath(progress.OnWait(ctx, func(w progress.Wait) {
		named += w.For
		cancel()
	}), pipe)
	if err != context.Canceled || named != "the content of "+pipe {
		t.Errorf("waited for %q, and got %v", named, err)
	}
}
