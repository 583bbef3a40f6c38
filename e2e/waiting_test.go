//go:build unix

package e2e

import (
	"database/sql"
	"fmt"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
)

func awaitRequests(t *testing.T, r *rig.Rig, n int) {
	t.Helper()
	for start := time.Now(); len(r.Arxiv.Requests()) < n; time.Sleep(time.Millisecond) {
		if time.Since(start) > patience {
			t.Fatalf("request %d never came", n)
		}
	}
}

func started(t *testing.T, cmd *exec.Cmd) *exec.Cmd {
	t.Helper()
	succeed(t, cmd.Start())
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
	return cmd
}

func TestParallelCallsShareAStall(t *testing.T) {
	t.Parallel()
	r := rig.New(t, sample.Papers(), func(c *config.Config) { c.TimeoutMS = 4000 })
	r.Arxiv.FailAlways(standin.Stall)
	c := serveMCP(t, r)
	var calls sync.WaitGroup
	for i := range 12 {
		calls.Go(func() {
			c.call("", "arxiv_search", fmt.Sprintf(`{"query": "topic%d"}`, i), "ARXIV_TIMEOUT: arXiv did not answer")
		})
	}
	calls.Wait()
	if n := len(r.Arxiv.Requests()); n != 1 {
		t.Errorf("%d requests, want 1", n)
	}
	r.Arxiv.FailAlways(standin.Healthy)
	c.call("", "arxiv_search", `{"query": "lidar"}`, "may be throttling; try again in")
}

func TestAWaitNamesTheSuspendedProcessAndEnds(t *testing.T) {
	t.Parallel()
	r := rig.New(t, sample.Papers(), func(c *config.Config) { c.TimeoutMS = 3000 })
	r.Arxiv.Fail(standin.Stall)
	sync := started(t, command(t, r, "library", "sync", "cs"))
	awaitRequests(t, r, 1)
	succeed(t, sync.Process.Signal(syscall.SIGSTOP))
	holder := fmt.Sprintf("another papersift (process %d)", sync.Process.Pid)

	onScreen := onTerminal(t, command(t, r, "get", "2403.00012"), terminalOptions{width: 120, height: 24})
	inPipe := command(t, r, "get", "2403.00012")
	said, _ := inPipe.CombinedOutput()
	wantParts(t, "the log", string(said), "waiting for "+holder, "suspended; resume or end it")
	if inPipe.ProcessState.ExitCode() != 3 {
		t.Errorf("exit code %d", inPipe.ProcessState.ExitCode())
	}
	onScreen.waitForBytes("waiting for " + holder).exits(3)

	// Once resumed, the sync does not take its own absence for arXiv's.
	time.Sleep(time.Second)
	succeed(t, sync.Process.Signal(syscall.SIGCONT))
	succeed(t, sync.Wait())
}

func TestAWaitForTheLibrarySaysSo(t *testing.T) {
	t.Parallel()
	r := rig.New(t, sample.Papers())
	ui := browse(t, r, "lidar").waitFor(sensor)
	db, err := sql.Open("sqlite", r.Config.Paths.Store+"?_txlock=immediate&_pragma=busy_timeout(30000)")
	succeed(t, err)
	defer db.Close()
	other, err := db.Begin()
	succeed(t, err)

	const cause = "waiting for another process to finish writing"
	add := onTerminal(t, command(t, r, "shortlist", "add", "2403.00012"), terminalOptions{}).waitFor(cause)
	ui.send("s").waitFor(cause)
	succeed(t, other.Rollback())
	add.exits(0)
	ui.waitFor("Kept").until("the notice to go", func() bool { return !strings.Contains(ui.screen(), cause) })
}

func TestASyncSitsOutThePauseThatArxivAsksFor(t *testing.T) {
	t.Parallel()
	r := rig.New(t, sample.Papers())
	r.Arxiv.SetOAIPageSize(2)
	r.Arxiv.SetRetryAfter("300") // longer than any other command would wait
	r.Arxiv.Fail(standin.Healthy, standin.Unavailable)
	sync := onTerminal(t, command(t, r, "library", "sync", "cs", "--from", "2000"), terminalOptions{width: 120, height: 24})
	sync.waitFor("which asked for a pause of").send("\x03").exits(130)
	requests := r.Arxiv.Requests()
	if from := requests[0].Query.Get("from"); from != "2005-09-16" || len(requests) != 2 {
		t.Errorf("%d requests, the first from %s", len(requests), from)
	}
}
