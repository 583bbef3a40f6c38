package e2e

import (
	"bytes"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/cite"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
)

func TestVerifyRefusesTooMuchInput(t *testing.T) {
	r := rig.New(t, sample.Papers())
	cmd := command(t, r, "verify")
	cmd.Stdin = bytes.NewReader(append([]byte("arXiv:2403.00012"), bytes.Repeat([]byte(" "), cite.MaxBytes)...))
	said, _ := cmd.CombinedOutput()
	if code := cmd.ProcessState.ExitCode(); code != 2 || !strings.Contains(string(said), "limit of 32 MiB") || len(r.Arxiv.Requests()) > 0 {
		t.Errorf("exit code %d after %d requests: %s", code, len(r.Arxiv.Requests()), said)
	}
}
