package arxiv_test

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/pace"
	"github.com/papersift/papersift/internal/progress"
	"github.com/papersift/papersift/internal/standin"
)

// TestMain doubles as the child process of the pacing tests.
func TestMain(m *testing.M) {
	job := os.Getenv("PACED_CHILD")
	if job == "" {
		os.Exit(m.Run())
	}
	net.DefaultResolver = &net.Resolver{PreferGo: true, Dial: func(context.Context, string, string) (net.Conn, error) {
		return nil, errors.New("tests look up no names")
	}}
	var address, lock string
	var interval time.Duration
	var requests int
	_, err := fmt.Sscanf(job, "%q %q %d %d", &address, &lock, &interval, &requests)
	options := arxiv.Options{APIURL: address, Pacer: arxiv.NewPacer(lock, interval)}
	for ; err == nil && requests > 0; requests-- {
		err = ping(context.Background(), options)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func startChild(t *testing.T, address, lock string, interval time.Duration, requests int, env ...string) *exec.Cmd {
	child := exec.CommandContext(t.Context(), os.Args[0])
	child.Env = append(append(os.Environ(), env...), fmt.Sprintf("PACED_CHILD=%q %q %d %d", address, lock, interval, requests))
	child.Stderr = os.Stderr
	if err := child.Start(); err != nil {
		t.Fatal(err)
	}
	return child
}

func awaitRequests(t *testing.T, server *standin.Server, n int) {
	for start := time.Now(); len(server.Requests()) < n; time.Sleep(time.Millisecond) {
		if time.Since(start) > time.Minute {
			t.Fatalf("request %d never came", n)
		}
	}
}

// waitOf starts a call, and cancels it as soon as it is told how long to wait.
func waitOf(ctx context.Context, options arxiv.Options) (wait time.Duration, err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	err = ping(progress.OnWait(ctx, func(w progress.Wait) {
		if w.Expected > 0 {
			wait = w.Expected
			cancel()
		}
	}), options)
	return wait, err
}

func lockPath(t *testing.T) string { return filepath.Join(t.TempDir(), "new folder", "pace.lock") }

func TestProcessesShareOnePace(t *testing.T) {
	t.Parallel()
	const interval = 80 * time.Millisecond
	server, options := serve(t, library())
	lock := lockPath(t)
	var children []*exec.Cmd
	for range 3 {
		children = append(children, startChild(t, options.APIURL, lock, interval, 3))
	}
	for _, child := range children {
		if err := child.Wait(); err != nil {
			t.Error(err)
		}
	}
	requests := server.Requests()
	if len(requests) != 9 || server.MaxInFlight() != 1 {
		t.Errorf("%d requests, up to %d at once", len(requests), server.MaxInFlight())
	}
	for i := 1; i < len(requests); i++ {
		if gap := requests[i].At.Sub(requests[i-1].At); gap < interval {
			t.Errorf("request %d came after only %s", i+1, gap)
		}
	}
}

func TestAKilledHolderCostsOneInterval(t *testing.T) {
	t.Parallel()
	const interval = 150 * time.Millisecond
	server, options := serve(t, library())
	lock := lockPath(t)
	server.Fail(standin.Stall)
	holder := startChild(t, options.APIURL, lock, interval, 1)
	awaitRequests(t, server, 1)
	options.Pacer = arxiv.NewPacer(lock, interval)
	if _, err := waitOf(t.Context(), options); !errors.Is(err, context.Canceled) {
		t.Errorf("a call did not wait for the holder: %v", err)
	}
	killed := time.Now()
	if err := holder.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	_ = holder.Wait()
	if err := ping(t.Context(), options); err != nil {
		t.Fatal(err)
	}
	if gap := server.Requests()[1].At.Sub(killed); gap < interval {
		t.Errorf("the next request came after only %s", gap)
	}
}

func TestAnUnusableRecordCostsOneInterval(t *testing.T) {
	t.Parallel()
	for name, record := range map[string]string{"garbage": "not a record at all", "from before a reboot": `{"stamp":9000000000000000000}`} {
		_, options := serve(t, library())
		lock := filepath.Join(t.TempDir(), "pace.lock")
		if err := os.WriteFile(lock, []byte(strings.Repeat(" ", 8)+record), 0o600); err != nil {
			t.Fatal(err)
		}
		options.Pacer = arxiv.NewPacer(lock, time.Hour)
		if wait, _ := waitOf(t.Context(), options); wait < time.Hour || wait > 61*time.Minute {
			t.Errorf("%s: told to wait %s", name, wait)
		}
	}
}

func TestNoRequestGoesOutWithoutTheLock(t *testing.T) {
	t.Parallel()
	server, options := serve(t, library())
	options.Pacer = arxiv.NewPacer(t.TempDir(), 0)
	if err := ping(t.Context(), options); !strings.Contains(fmt.Sprint(err), "pacing lock") || len(server.Requests()) > 0 {
		t.Errorf("got %v after %d requests", err, len(server.Requests()))
	}
}

func TestBackgroundRequestsYield(t *testing.T) {
	t.Parallel()
	_, options := serve(t, library())
	lock := lockPath(t)
	options.Pacer = arxiv.NewPacer(lock, time.Hour)
	if err := ping(t.Context(), options); err != nil {
		t.Fatal(err)
	}
	options.Pacer = arxiv.NewPacer(lock, time.Hour)
	foreground, _ := waitOf(t.Context(), options)
	background, _ := waitOf(pace.InBackground(t.Context()), options)
	if foreground < 59*time.Minute || background < foreground+time.Minute {
		t.Errorf("turns are due in %s, and in %s for background work", foreground, background)
	}
}

func TestParallelCallsShareOneCooldown(t *testing.T) {
	t.Parallel()
	server, options := serve(t, library())
	server.Fail(standin.TooManyRequests)
	lock := lockPath(t)
	var calls sync.WaitGroup
	for range 7 {
		own := options
		own.Pacer = arxiv.NewPacer(lock, 0)
		calls.Go(func() { wantError(t, ping(t.Context(), own), arxiv.CodeRateLimited, "try again in") })
	}
	calls.Wait()
	if n := len(server.Requests()); n != 1 {
		t.Errorf("%d requests, want 1", n)
	}
}

func TestRetryAfter(t *testing.T) {
	t.Parallel()
	date := time.Now().Add(time.Hour).UTC().Format(http.TimeFormat)
	for header, want := range map[string]time.Duration{
		"": 30 * time.Second, "soon": 30 * time.Second, "-5": 30 * time.Second, "120": 2 * time.Minute, date: time.Hour,
		"999999": 24 * time.Hour, "99999999999999999999": 24 * time.Hour,
	} {
		server, options := serve(t, library())
		server.SetRetryAfter(header)
		server.Fail(standin.Unavailable)
		if e, ok := errors.AsType[*arxiv.Error](ping(t.Context(), options)); !ok || e.RetryAfter > want || e.RetryAfter < want*9/10 {
			t.Errorf("Retry-After %q: got %v, want a wait of %s", header, e, want)
		}
	}
}

func TestABriefCooldownIsWaitedOutOnce(t *testing.T) {
	t.Parallel()
	server, options := serve(t, library())
	server.SetRetryAfter("0")
	for range 2 {
		server.Fail(standin.TooManyRequests)
		if err := ping(t.Context(), options); err != nil {
			t.Fatal(err)
		}
	}
	server.FailAlways(standin.TooManyRequests)
	wantError(t, ping(t.Context(), options), arxiv.CodeRateLimited, "try again in 1m0s")
	if n := len(server.Requests()); n != 6 {
		t.Errorf("%d requests, want two for each call", n)
	}
}
