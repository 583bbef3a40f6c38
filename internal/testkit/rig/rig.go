// Package rig sets up the whole service for a test: a stand-in for arXiv on
// loopback, a library in a temporary home, and a clock that the test moves.
package rig

import (
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/demo"
	"github.com/papersift/papersift/internal/model"
	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/store"
	"github.com/papersift/papersift/internal/testkit"
	"github.com/papersift/papersift/internal/testkit/expect"
)

// Rig is a service and everything around it. All of it ends with the test.
type Rig struct {
	Arxiv   *standin.Server
	Config  config.Config
	Service *core.Service
	Clock   *Clock
	Outputs model.Cache // if set, the models' cache in place of the library

	encoder, judge *model.Spec // nil for the real ones
}

// New serves papers, or the demo's if that is nil, with no interval between
// requests. The clock starts on Tuesday 10 March 2026 at 15:00 UTC.
func New(tb testing.TB, papers []arxiv.Paper, adjust ...func(*config.Config)) *Rig {
	tb.Helper()
	if papers == nil {
		papers = demo.Papers(start)
	}
	server := standin.New(papers)
	demo.AddBodies(server)
	demo.Publish(server)
	demo.StockZotero(&server.Zotero)
	return On(tb, server, adjust...)
}

var start = time.Date(2026, 3, 10, 15, 0, 0, 0, time.UTC)

// On is New for a stand-in that exists. Rigs may share one, which then has the last one's clock.
func On(tb testing.TB, arxiv *standin.Server, adjust ...func(*config.Config)) *Rig {
	tb.Helper()
	r := &Rig{Arxiv: arxiv, Clock: &Clock{now: start}}
	r.Arxiv.SetClock(r.Clock.Now)
	server := httptest.NewServer(r.Arxiv)
	tb.Cleanup(func() {
		server.CloseClientConnections() // a stalled request lasts until its client leaves
		server.Close()
	})

	env := map[string]string{"PAPERSIFT_HOME": tb.TempDir(), "PAPERSIFT_INTERVAL_MS": "0"}
	for key, address := range standin.Addresses(server.URL) {
		env["PAPERSIFT_"+strings.ToUpper(key)] = address
	}
	var err error
	r.Config, err = config.Load(func(name string) string { return env[name] })
	expect.NoError(tb, err)
	for _, change := range adjust {
		change(&r.Config)
	}
	if !r.Config.Stateless && !r.Config.Demo {
		startStore(tb, r.Config.Paths.Store)
	}
	sharePDFCache(r.Config.PDFCache())
	r.Service = r.Reopen(tb)
	return r
}

var emptyStore struct {
	sync.Mutex
	content []byte
}

// startStore copies an empty store to path, if nothing is there. That is faster than running the migrations.
func startStore(tb testing.TB, path string) {
	if _, err := os.Lstat(path); err == nil {
		return
	}
	emptyStore.Lock()
	defer emptyStore.Unlock()
	if emptyStore.content == nil {
		first := filepath.Join(tb.TempDir(), "library.db")
		s, err := store.Open(tb.Context(), first, time.Now)
		expect.NoError(tb, err)
		expect.NoError(tb, s.Close())
		emptyStore.content, err = os.ReadFile(first)
		expect.NoError(tb, err)
	}
	_ = os.WriteFile(path, emptyStore.content, 0o600) // or else opening it makes one
}

// sharePDFCache saves each home from compiling the PDF reader, where links can be made.
func sharePDFCache(folder string) {
	if folder != "" && os.MkdirAll(testkit.PDFCache(), 0o700) == nil {
		_ = os.Symlink(testkit.PDFCache(), folder)
	}
}

// Reopen returns another service on the same home, as a second process would
// have. The adjustments apply to that service only.
func (r *Rig) Reopen(tb testing.TB, adjust ...func(*config.Config)) *core.Service {
	tb.Helper()
	cfg := r.Config
	for _, change := range adjust {
		change(&cfg)
	}
	open := core.Open
	if cfg.Demo {
		open = demo.Open
	}
	service, err := open(tb.Context(), cfg, core.Options{Version: "test", Now: r.Clock.Now, Encoder: r.encoder, Judge: r.judge, Outputs: r.Outputs})
	expect.NoError(tb, err)
	tb.Cleanup(func() { _ = service.Close() })
	return service
}

// Env gives a child process the rig's home, addresses, interval and timeout.
// The child keeps the real clock.
func (r *Rig) Env() []string {
	env := []string{
		"PAPERSIFT_HOME=" + filepath.Dir(r.Config.Paths.Config),
		"PAPERSIFT_INTERVAL_MS=" + strconv.Itoa(r.Config.IntervalMS),
		"PAPERSIFT_TIMEOUT_MS=" + strconv.Itoa(r.Config.TimeoutMS),
	}
	for key, address := range r.Config.Addresses() {
		if key == "api_url" || config.IsLoopback(*address) { // to set a real host would switch it on
			env = append(env, "PAPERSIFT_"+strings.ToUpper(key)+"="+*address)
		}
	}
	return env
}

// RealPapers loads the real records, and skips the test where they are absent.
func RealPapers(tb testing.TB) []arxiv.Paper {
	tb.Helper()
	papers, err := standin.Load(testkit.Data(tb, "papers.jsonl.gz"))
	expect.NoError(tb, err)
	return papers
}

// Clock stands still until it is moved. It is safe for concurrent use.
type Clock struct {
	mu  sync.Mutex
	now time.Time
}

// Now reads the clock.
func (c *Clock) Now() time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.now
}

// Set moves the clock to a time, which may be in its past.
func (c *Clock) Set(now time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.now = now
}

// Advance moves the clock by d.
func (c *Clock) Advance(d time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.now = c.now.Add(d)
}
