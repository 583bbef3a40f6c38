package install_test

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/model"
	"github.com/papersift/papersift/internal/model/install"
	"github.com/papersift/papersift/internal/progress"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/tiny"
)

const weightsPart = model.WeightsFile + ".part"

var weights = tiny.Encoder().Content[model.WeightsFile]

// hubRig has the tiny models at a hub whose answers for the weights a test can replace.
type hubRig struct {
	*rig.Rig
	t       *testing.T
	mu      sync.Mutex
	asked   []string // each file's name, with any range
	instead http.HandlerFunc
}

func newHubRig(t *testing.T) *hubRig {
	t.Parallel()
	h := &hubRig{t: t}
	h.Rig = rig.New(t, rig.Shelf(), func(c *config.Config) { c.Contact = "me@example.org" }).ServeModels(t, func(hub http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			expect.Equal(t, "User-Agent", r.UserAgent(), "papersift/test")
			name := path.Base(r.URL.Path)
			h.mu.Lock()
			if strings.Contains(r.URL.Path, "/resolve/") {
				h.asked = append(h.asked, strings.TrimSpace(name+" "+r.Header.Get("Range")))
			}
			instead := h.instead
			h.mu.Unlock()
			if instead != nil && name == model.WeightsFile {
				instead(w, r)
			} else {
				hub.ServeHTTP(w, r)
			}
		})
	})
	return h
}

func (h *hubRig) answer(instead http.HandlerFunc) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.instead = instead
}

// requests returns those since the last call.
func (h *hubRig) requests() string {
	h.mu.Lock()
	defer h.mu.Unlock()
	defer func() { h.asked = nil }()
	return strings.Join(h.asked, ", ")
}

func (h *hubRig) get() error { return h.Service.Models.Get(h.t.Context(), h.Service.Encoder) }

func (h *hubRig) path(name string) string { return filepath.Join(h.Service.Encoder.Dir, name) }

func (h *hubRig) write(name string, content []byte) {
	expect.NoError(h.t, os.WriteFile(h.path(name), content, 0o600))
}

func (h *hubRig) wantState(want install.State) {
	h.t.Helper()
	state, _ := install.StateOf(h.Service.Encoder)
	expect.Equal(h.t, "state", state, want)
}

func (h *hubRig) wantFiles(want string) {
	h.t.Helper()
	entries, _ := os.ReadDir(h.Service.Encoder.Dir)
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	expect.Equal(h.t, "files", strings.Join(names, " "), want)
}

func (h *hubRig) wantReady() {
	h.t.Helper()
	h.wantState(install.Ready)
	h.wantFiles("config.json merges.txt model.safetensors vocab.json")
}

func (h *hubRig) mayOffer(adjust ...func(*config.Config)) bool {
	s := h.Reopen(h.t, adjust...)
	may, err := s.Models.MayOffer(h.t.Context(), s.Encoder)
	expect.NoError(h.t, err)
	return may
}

func sendOpening(w http.ResponseWriter) {
	w.Header().Set("Content-Length", strconv.Itoa(len(weights)))
	w.Write(weights[:1000])
	w.(http.Flusher).Flush()
}

func TestOnlyWhatIsLackingIsFetched(t *testing.T) {
	h := newHubRig(t)
	h.wantState(install.Absent)
	var last progress.Step
	expect.NoError(t, h.Service.Models.Get(progress.OnStep(t.Context(), func(s progress.Step) { last = s }), h.Service.Encoder))
	expect.Equal(t, "last step", last, progress.Step{Stage: "fetching the encoder", Done: 1, Total: 1, Unit: "MB"})
	expect.Equal(t, "requests", h.requests(), "config.json, vocab.json, merges.txt, model.safetensors")
	h.wantReady()

	offline := h.Reopen(t, rig.Offline)
	expect.NoError(t, errors.Join(h.get(), offline.Models.Get(t.Context(), offline.Encoder)))
	h.write(model.WeightsFile, make([]byte, len(weights)))
	expect.NoError(t, os.Remove(h.path(model.MergesFile)))
	h.wantState(install.Damaged)
	expect.NoError(t, h.get())
	expect.Equal(t, "requests", h.requests(), "merges.txt, model.safetensors")
	h.wantReady()
}

func TestAPartIsResumedOrReplaced(t *testing.T) {
	const whole, rest = "model.safetensors", "model.safetensors bytes=1000-"
	for name, c := range map[string]struct {
		part     []byte
		instead  http.HandlerFunc
		requests string
	}{
		"sound":         {weights[:1000], nil, rest},
		"whole":         {weights, nil, ""},
		"wrong":         {make([]byte, 1000), nil, rest + ", " + whole},
		"too long":      {slices.Concat(weights, weights), nil, whole},
		"Range ignored": {weights[:1000], func(w http.ResponseWriter, _ *http.Request) { w.Write(weights) }, rest},
		"Range refused": {weights[:1000], func(w http.ResponseWriter, r *http.Request) {
			if r.Header.Get("Range") != "" {
				w.WriteHeader(http.StatusRequestedRangeNotSatisfiable)
			}
			w.Write(weights)
		}, rest + ", " + whole},
		"an answer with no end": {nil, func(w http.ResponseWriter, r *http.Request) {
			for r.Context().Err() == nil {
				w.Write(weights)
			}
		}, whole},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHubRig(t)
			tiny.Encoder().Install(t, h.Config.ModelDir)
			expect.NoError(t, os.Remove(h.path(model.WeightsFile)))
			h.write(weightsPart, c.part)
			h.wantState(install.Partial)
			h.answer(c.instead)
			expect.NoError(t, h.get())
			expect.Equal(t, "requests", h.requests(), c.requests)
			h.wantReady()
		})
	}
}

func TestARedirectToAnotherHostIsFollowed(t *testing.T) {
	h := newHubRig(t)
	other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.Write(weights) }))
	h.answer(http.RedirectHandler(other.URL+"/blob?signature=secret", http.StatusFound).ServeHTTP)
	expect.NoError(t, h.get())
	h.wantReady()

	other.Close()
	expect.NoError(t, os.Remove(h.path(model.WeightsFile)))
	expect.Failure(t, h.get(), "ARXIV_UNREACHABLE", fault.Unanswered, "cannot reach "+other.Listener.Addr().String()+" (")
}

func TestAFailureIsExplainedAndCanBeMadeGood(t *testing.T) {
	status := func(code int) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(code) }
	}
	body := func(content []byte) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) { w.Write(content) }
	}
	for name, c := range map[string]struct {
		instead       http.HandlerFunc
		code, message string
		resumes       bool
	}{
		"cut":          {func(w http.ResponseWriter, _ *http.Request) { sendOpening(w) }, "ARXIV_UNREACHABLE", "cut short at 1,000 of", true},
		"damaged":      {body(bytes.ToUpper(weights)), "ARXIV_PARSE_ERROR", "checksum is wrong", false},
		"another size": {body(weights[:9]), "ARXIV_PARSE_ERROR", "it has 9 bytes instead of", false},
		"sign-in page": {body([]byte("\n<!DOCTYPE html><title>Sign in</title>")), "ARXIV_PARSE_ERROR", "sign-in page", false},
		"401":          {status(401), "ARXIV_HTTP_ERROR", "sign in to the network", false},
		"403":          {status(403), "ARXIV_HTTP_ERROR", "sign in to the network", false},
		"404":          {status(404), "ARXIV_HTTP_ERROR", "set model_url to a hub that has tests/tiny-encoder", false},
		"429":          {status(429), "ARXIV_RATE_LIMITED", "try again later", false},
		"503":          {status(503), "ARXIV_HTTP_ERROR", "try again later", false},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHubRig(t)
			h.answer(c.instead)
			expect.Failure(t, h.get(), c.code, fault.Unanswered, c.message)
			h.wantState(install.Partial)
			h.answer(nil)
			expect.NoError(t, h.get())
			expect.Equal(t, "resumed", strings.HasSuffix(h.requests(), "bytes=1000-"), c.resumes)
			h.wantReady()
		})
	}
}

func TestASignInPageLeavesThePartAsItIs(t *testing.T) {
	h := newHubRig(t)
	expect.NoError(t, os.MkdirAll(h.path(""), 0o700))
	h.write(weightsPart, weights[:1000])
	h.answer(func(w http.ResponseWriter, _ *http.Request) { w.Write([]byte(strings.Repeat("<p>Sign in", 9000))) })
	expect.Failure(t, h.get(), "ARXIV_PARSE_ERROR", fault.Unanswered, "sign-in page")
	part, _ := os.ReadFile(h.path(weightsPart))
	expect.Equal(t, "the part is whole", bytes.Equal(part, weights[:1000]), true)
}

func TestASilentHubIsGivenUp(t *testing.T) {
	h := newHubRig(t)
	tiny.Encoder().Install(t, h.Config.ModelDir)
	expect.NoError(t, os.Remove(h.path(model.WeightsFile)))
	h.Service = h.Reopen(t, func(c *config.Config) { c.TimeoutMS = 100 })
	for _, begin := range []func(http.ResponseWriter){func(http.ResponseWriter) {}, sendOpening} {
		h.answer(func(w http.ResponseWriter, r *http.Request) {
			begin(w)
			<-r.Context().Done()
		})
		expect.Failure(t, h.get(), "ARXIV_TIMEOUT", fault.Unanswered, "sent nothing for 100ms")
	}
}

func TestASecondCallerWaitsAndFetchesNothing(t *testing.T) {
	h := newHubRig(t)
	asked, waiting := make(chan struct{}), make(chan struct{})
	h.answer(func(w http.ResponseWriter, _ *http.Request) {
		close(asked)
		<-waiting
		w.Write(weights)
	})
	first := make(chan error)
	go func() { first <- h.get() }()
	<-asked
	s := h.Reopen(t)
	impatient, cancel := context.WithCancel(t.Context())
	err := s.Models.Remove(progress.OnWait(impatient, func(progress.Wait) { cancel() }), s.Encoder)
	expect.Failure(t, err, fault.CodeCancelled, fault.Interrupted, "")

	release := sync.OnceFunc(func() { close(waiting) })
	expect.NoError(t, s.Models.Get(progress.OnWait(t.Context(), func(progress.Wait) { release() }), s.Encoder))
	expect.NoError(t, <-first)
	expect.Equal(t, "requests", h.requests(), "config.json, vocab.json, merges.txt, model.safetensors")
	h.wantReady()
}

func TestSettingsThatForbidFetchingEndTheOfferToo(t *testing.T) {
	h := newHubRig(t)
	for message, adjust := range map[string]func(*config.Config){
		"papersift is offline": rig.Offline,
		"--stateless=false":    func(c *config.Config) { c.Stateless = true },
		"leave out --demo":     func(c *config.Config) { c.Demo = true },
	} {
		s := h.Reopen(t, adjust)
		if err := s.Models.Get(t.Context(), s.Encoder); err == nil || !strings.Contains(err.Error(), message) || h.mayOffer(adjust) {
			t.Errorf("want %q and no offer, got %v", message, err)
		}
	}
	expect.Equal(t, "requests", h.requests(), "")
	expect.Equal(t, "offered with meaning off", h.mayOffer(func(c *config.Config) { c.Meaning = false }), false)
	plain := &hubRig{Rig: rig.New(t, rig.Shelf()), t: t}
	expect.Equal(t, "offered with no hub", plain.mayOffer(), false)
}

func TestANoIsRememberedUntilTheModelIsFetched(t *testing.T) {
	h := newHubRig(t)
	expect.Equal(t, "offered at first", h.mayOffer(), true)
	expect.NoError(t, h.Service.Models.Decline(t.Context(), h.Service.Encoder))
	expect.NoError(t, h.Service.Library.Clear(t.Context()))
	expect.Equal(t, "offered after a no", h.mayOffer(), false)
	expect.NoError(t, h.get())
	expect.Equal(t, "offered when present", h.mayOffer(), false)
	expect.NoError(t, os.RemoveAll(h.Config.ModelDir))
	expect.Equal(t, "offered after the cache was cleaned", h.mayOffer(), true)
}

func TestRemovingSparesWhatIsNotOurs(t *testing.T) {
	h := newHubRig(t)
	remove := func() {
		h.write(weightsPart, nil)
		expect.NoError(t, h.Service.Models.Remove(t.Context(), h.Service.Encoder))
	}
	expect.NoError(t, h.get())
	remove()
	_, err := os.Stat(h.path(""))
	expect.Equal(t, "the empty folder is gone", os.IsNotExist(err), true)
	expect.Equal(t, "offered after a removal", h.mayOffer(), false)

	expect.NoError(t, h.get())
	h.write("README.md", nil)
	remove()
	h.wantFiles("README.md")

	shared := filepath.Join(t.TempDir(), "shared")
	expect.NoError(t, os.Rename(h.path(""), shared))
	if err := os.Symlink(shared, h.path("")); err != nil {
		t.Skip(err)
	}
	expect.NoError(t, h.get())
	remove()
	_, err = os.Stat(filepath.Join(shared, model.WeightsFile))
	expect.NoError(t, err)
	expect.Equal(t, "present", h.Service.Encoder.Present(), false)
}
