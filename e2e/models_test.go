//go:build unix

package e2e

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/papersift/papersift/internal/model"
	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/testkit"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
)

// withRealHub serves the real encoder, since the binary takes no other. A request for weights goes to intercept first.
func withRealHub(t *testing.T, intercept func(http.ResponseWriter, *http.Request) (answered bool)) *rig.Rig {
	hub := standin.Hub(os.DirFS(testkit.Models(t, model.Encoder.Folder())))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if intercept == nil || path.Base(r.URL.Path) != model.WeightsFile || strings.Contains(r.URL.Path, "/resolve/") || !intercept(w, r) {
			hub.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(server.Close)
	r := rig.New(t, sample.Papers())
	r.Config.ModelURL = server.URL + standin.HubPath
	return r
}

func TestADownloadOutlastsAnInterruptAndAKill(t *testing.T) {
	t.Parallel()
	const step = 3_000_000
	weights, err := os.ReadFile(filepath.Join(testkit.Models(t, model.Encoder.Folder()), model.Encoder.Folder(), model.WeightsFile))
	succeed(t, err)
	var mu sync.Mutex
	var ranges []string
	r := withRealHub(t, func(w http.ResponseWriter, r *http.Request) bool {
		mu.Lock()
		ranges = append(ranges, r.Header.Get("Range"))
		n := len(ranges)
		mu.Unlock()
		if n > 2 {
			return false
		}
		w.Header().Set("Content-Range", "bytes "+strconv.Itoa((n-1)*step)+"-60602023/60602024")
		w.WriteHeader(http.StatusPartialContent)
		w.Write(weights[(n-1)*step : n*step])
		w.(http.Flusher).Flush()
		<-r.Context().Done()
		return true
	})
	awaitPart := func(size int64) {
		for start := time.Now(); time.Since(start) < patience; time.Sleep(5 * time.Millisecond) {
			if info, err := os.Stat(filepath.Join(r.Service.Encoder.Dir, model.WeightsFile+".part")); err == nil && info.Size() == size {
				return
			}
		}
		t.Fatalf("the part never had %d bytes", size)
	}
	interrupted := onTerminal(t, command(t, r, "models", "get", "encoder"), terminalOptions{}).waitFor("fetching the encoder 5/62 MB")
	awaitPart(step)
	interrupted.send("\x03").waitForBytes("goes on from there").exits(130)
	wantParts(t, "the list", output(t, r, "models"), "encoder\tpartial\t62 MB")

	killed := started(t, command(t, r, "models", "get", "encoder"))
	awaitPart(2 * step)
	second := onTerminal(t, command(t, r, "models", "get", "encoder"), terminalOptions{}).waitFor("waiting for another papersift")
	succeed(t, killed.Process.Signal(syscall.SIGKILL))
	second.waitForBytes("ready, 62 MB").exits(0)
	wantParts(t, "doctor", output(t, r, "doctor"), "✓ encoder   ready")
	mu.Lock()
	defer mu.Unlock()
	expect.Equal(t, "ranges", strings.Join(ranges, ","), ",bytes=3000000-,bytes=6000000-")
}

func TestAReadOnlyModelFolderServesIfItIsSound(t *testing.T) {
	t.Parallel()
	home, prepare := unprivileged(t, withRealHub(t, nil))
	succeed(t, prepare("models", "get", "encoder").Run())
	folder := filepath.Join(home, "models", model.Encoder.Folder())
	succeed(t, os.Chmod(folder, 0o555))
	defer os.Chmod(folder, 0o755)
	succeed(t, prepare("models", "get", "encoder").Run())
	succeed(t, os.Truncate(filepath.Join(folder, model.MergesFile), 9))
	wantRefusal(t, prepare("models", "get", "encoder"), folder, "cannot be written", "model_dir")
}

func TestOnlyAQuestionAtATerminalHearsOfTheEncoder(t *testing.T) {
	t.Parallel()
	const question, hint = "how is lidar calibrated?", "models get encoder"
	r := rig.New(t, sample.Papers()).ServeModels(t)
	mentions := func(args ...string) bool {
		run := onTerminal(t, after(`trap 'echo finished' EXIT; "$@"; exit`, command(t, r, args...)), terminalOptions{})
		return strings.Contains(run.waitForBytes("finished").exits(0).bytes(), hint)
	}
	expect.Equal(t, "a question", mentions("search", question), true)
	expect.Equal(t, "key words", mentions("search", "lidar"), false)
	expect.Equal(t, "JSON", mentions("search", question, "--json"), false)
	piped, err := command(t, r, "search", question).CombinedOutput()
	succeed(t, err)
	expect.Equal(t, "a pipe", strings.Contains(string(piped), hint), false)
	output(t, r, "models", "remove")
	expect.Equal(t, "after a no", mentions("search", question), false)
}

func TestAnAgentIsToldThatMeaningRanked(t *testing.T) {
	t.Parallel()
	r := rig.New(t, sample.Papers())
	r.Arxiv.SetBody("html", "2403.00012", sample.Article(sample.Papers()[0]))
	models := "PAPERSIFT_MODEL_DIR=" + testkit.Models(t, model.Encoder.Folder())
	for tool, arguments := range map[string]string{
		"arxiv_search": `{"query": "does tuning hurt calibration?"}`,
		"arxiv_read":   `{"id": "2403.00012", "find": "how was the model trained?"}`,
	} {
		wantParts(t, tool, output(t, r, "call", tool, arguments, "--json"), `"ranked_by": "words"`)
		for flag, want := range map[string]string{"--json": `"ranked_by": "meaning"`, "--json=false": "ranked by meaning"} {
			cmd := command(t, r, "call", tool, arguments, flag)
			cmd.Env = append(cmd.Env, models)
			said, err := cmd.Output()
			succeed(t, err)
			wantParts(t, tool, string(said), want)
		}
	}
}
