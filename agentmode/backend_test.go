package agentmode_test

import (
	"bytes"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/iotest"
	"time"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/papersift/papersift/agentmode"
	"github.com/papersift/papersift/internal/demo"
	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
)

// inProcess is arXiv and a reviewer, with no socket. Nothing listens at the configured addresses.
type inProcess struct {
	arxiv http.Handler
	mu    sync.Mutex
	times []time.Time
}

func (p *inProcess) RoundTrip(r *http.Request) (*http.Response, error) {
	w := httptest.NewRecorder()
	if strings.HasSuffix(r.URL.Path, "/chat/completions") {
		if sent, _ := io.ReadAll(r.Body); bytes.Contains(sent, []byte("private")) {
			return nil, errors.New("the reviewer was sent a note")
		}
		_, _ = w.WriteString(`{"choices": [{"message": {"content": "{\"assessment\": \"agrees\"}"}}]}`)
		return w.Result(), nil
	}
	p.mu.Lock()
	p.times = append(p.times, time.Now())
	p.mu.Unlock()
	p.arxiv.ServeHTTP(w, r)
	return w.Result(), nil
}

const settings = `
api_url = "http://127.0.0.1:1/api/query"
tools = ["arxiv_search", "arxiv_get", "arxiv_verify", "arxiv_shortlist", "arxiv_report", "source_find", "arxiv_review"]

[[reviewer]]
base_url = "http://127.0.0.1:1/v1"
model = "qwen3"
`

func options(t *testing.T, intervalMS string) (agentmode.Options, *inProcess) {
	home := t.TempDir()
	expect.NoError(t, os.WriteFile(filepath.Join(home, "config.toml"), []byte("interval_ms = "+intervalMS+settings), 0o600))
	hosts := &inProcess{arxiv: standin.New(append(rig.Shelf(), demo.Papers(time.Now())...))}
	return agentmode.Options{Home: home, HTTPClient: &http.Client{Transport: hosts}}, hosts
}

func opened(t *testing.T, o agentmode.Options) *agentmode.Backend {
	t.Helper()
	backend, err := agentmode.Open(t.Context(), o)
	expect.NoError(t, err)
	t.Cleanup(func() { _ = backend.Close() })
	return backend
}

func called(t *testing.T, s *agentmode.Session, tool, arguments string) agentmode.Result {
	t.Helper()
	result, err := s.Call(t.Context(), tool, []byte(arguments))
	expect.NoError(t, err)
	return result
}

const report = `{"claim": "Boiled water is hot", "verdict": "supported", "summary": "So it says.",
	"evidence": [{"id": "2401.00001", "quote": "We boil water. It gets hot.", "stance": "supports"}]}`

func expectFitsSchema(t *testing.T, tool agentmode.Tool, value any) {
	t.Helper()
	var schema jsonschema.Schema
	expect.NoError(t, json.Unmarshal(tool.OutputSchema, &schema))
	resolved, err := schema.Resolve(nil)
	expect.NoError(t, err)
	text, err := json.Marshal(value)
	expect.NoError(t, err)
	var plain any
	expect.NoError(t, json.Unmarshal(text, &plain))
	expect.NoError(t, resolved.Validate(plain))
}

func TestAProgramDrivesEveryToolThroughItsOwnClient(t *testing.T) {
	t.Parallel()
	o, _ := options(t, "0")
	backend := opened(t, o)
	tools := map[string]agentmode.Tool{}
	for _, tool := range backend.Tools() {
		tools[tool.Name] = tool
	}
	session, used := backend.Session("one").WithModel("deepseek-chat"), map[string]bool{}
	for _, step := range [][3]string{
		{"arxiv_search", `{"query": "kettles"}`, "2401.00001v1"},
		{"arxiv_search", `{"q": "boil water"}`, "Results 1-"},
		{"arxiv_get", `{"id": "2401.00001"}`, "It gets hot."},
		{"arxiv_verify", `{"text": "See arXiv:2401.09999."}`, "not_found"},
		{"arxiv_shortlist", `{"propose": [{"id": "2401.00001", "reason": "Kettles"}]}`, "proposed to the user"},
		{"arxiv_report", report, "Accepted as check 1"},
		{"arxiv_review", `{"check_id": "1"}`, "qwen3"},
		{"source_find", `{"query": "python"}`, "tier A"},
	} {
		result := called(t, session, step[0], step[1])
		expect.Note(t, []string{result.Text}, step[2])
		expectFitsSchema(t, tools[step[0]], result.Value)
		used[step[0]] = true
	}
	expect.Equal(t, "tools used", len(used), len(tools))
}

func TestAReviewGivesNobodyTheUsersNote(t *testing.T) {
	t.Parallel()
	o, _ := options(t, "0")
	session := opened(t, o).Session("one").WithModel("deepseek-chat")
	called(t, session, "arxiv_get", `{"id": "2401.00001"}`)
	called(t, session, "arxiv_report", strings.Replace(report, "{", `{"about": "2401.00001", `, 1))
	db, err := sql.Open("sqlite", filepath.Join(o.Home, "library.db"))
	expect.NoError(t, err)
	defer db.Close()
	_, err = db.Exec(`UPDATE checks SET body = json_set(body, '$.note', 'private')`)
	expect.NoError(t, err)

	result := called(t, session, "arxiv_review", `{"check_id": "1"}`)
	if value, _ := json.Marshal(result.Value); strings.Contains(result.Text+string(value), "private") {
		t.Errorf("got %s", value)
	}
}

func TestASessionOutlivesItsBackendUnlessStateless(t *testing.T) {
	t.Parallel()
	for stateless, want := range map[bool]string{false: "Accepted", true: "Not accepted"} {
		o, _ := options(t, "0")
		o.Stateless = stateless
		first := opened(t, o)
		called(t, first.Session("one"), "arxiv_search", `{"query": "kettles"}`)
		called(t, first.Session("one"), "arxiv_search", `{"query": "boil water"}`)
		called(t, first.Session("one"), "arxiv_get", `{"id": "2401.00001"}`)
		expect.NoError(t, first.Close())

		second := opened(t, o)
		expect.Note(t, []string{called(t, second.Session("other"), "arxiv_report", report).Text}, "Not accepted")
		expect.Note(t, []string{called(t, second.Session("one"), "arxiv_report", report).Text}, want)
		_, err := os.Stat(filepath.Join(o.Home, "library.db"))
		expect.Equal(t, "no library on disk", errors.Is(err, os.ErrNotExist), stateless)
	}
}

func TestRequestsThroughTheCallersClientArePaced(t *testing.T) {
	t.Parallel()
	o, hosts := options(t, "200")
	session := opened(t, o).Session("")
	called(t, session, "arxiv_get", `{"id": "2401.00001"}`)
	called(t, session, "arxiv_get", `{"id": "2401.00002"}`)
	if gap := hosts.times[1].Sub(hosts.times[0]); gap < 190*time.Millisecond {
		t.Errorf("the requests were %v apart", gap)
	}
}

func TestAnErrorHasACodeAndWordsForTheModel(t *testing.T) {
	t.Parallel()
	expectError := func(err error, code, part string) {
		t.Helper()
		if e, ok := errors.AsType[*agentmode.Error](err); !ok || e.Code != code || !strings.Contains(e.Text, part) {
			t.Errorf("got %#v, want %s with %q", err, code, part)
		}
	}
	o, hosts := options(t, "0")
	session := opened(t, o).Session("")
	_, err := session.Call(t.Context(), "arxiv_get", nil)
	expectError(err, "INVALID_ARGS", "A valid call")

	hosts.arxiv = http.NotFoundHandler()
	_, err = session.Call(t.Context(), "arxiv_get", []byte(`{"id": "2401.00001"}`))
	expectError(err, "ARXIV_HTTP_ERROR", "says nothing about whether such papers exist")

	o, _ = options(t, `"soon"`)
	_, err = agentmode.Open(t.Context(), o)
	expectError(err, "CONFIG_ERROR", "config.toml")
}

func TestABackendServesMCP(t *testing.T) {
	t.Parallel()
	o, _ := options(t, "0")
	requests := `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18"}}
{"jsonrpc":"2.0","method":"notifications/initialized"}
{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"arxiv_get","arguments":{"id":"2401.00001"}}}
`
	var out bytes.Buffer
	expect.NoError(t, opened(t, o).Serve(t.Context(), strings.NewReader(requests), &out))
	expect.Note(t, []string{out.String()}, "Quantum computing with kettles")
}

func TestAClosedBackendSaysSo(t *testing.T) {
	t.Parallel()
	o, _ := options(t, "0")
	backend := opened(t, o)
	session := backend.Session("")
	_ = backend.Close()
	_, err := session.Call(t.Context(), "arxiv_shortlist", nil)
	if err == nil || !strings.Contains(err.Error(), "the Backend is closed") {
		t.Errorf("got %v", err)
	}
}

func TestServeReportsAFailedRead(t *testing.T) {
	t.Parallel()
	o, _ := options(t, "0")
	broken := errors.New("the cable is out")
	err := opened(t, o).Serve(t.Context(), iotest.ErrReader(broken), io.Discard)
	if !errors.Is(err, broken) {
		t.Errorf("got %v", err)
	}
}

func TestADeadlineIsStillTheContextsError(t *testing.T) {
	t.Parallel()
	o, _ := options(t, "60000")
	session := opened(t, o).Session("")
	called(t, session, "arxiv_search", `{"query": "calibration"}`)
	ctx, cancel := context.WithTimeout(t.Context(), 500*time.Millisecond)
	defer cancel()
	_, err := session.Call(ctx, "arxiv_get", []byte(`{"id": "1706.03762"}`))
	if !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}

func TestInstructionsNameTheTools(t *testing.T) {
	t.Parallel()
	o, _ := options(t, "0")
	expect.Note(t, []string{opened(t, o).Instructions()}, "arxiv_report")
}
