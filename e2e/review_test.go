//go:build unix

package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/papersift/papersift/internal/check"
	"github.com/papersift/papersift/internal/check/review"
	"github.com/papersift/papersift/internal/testkit/rig"
)

const reviewerKey = "sk-not-to-be-stored"

// reviewers is a chat endpoint at which the last word of a model's name says how it behaves.
type reviewers struct {
	*testing.T
	rig *rig.Rig
	url string

	mu    sync.Mutex
	asked []chatRequest
}

type chatRequest struct {
	Model    string
	Effort   string `json:"reasoning_effort"`
	Messages []review.Message
}

func (s *reviewers) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var request chatRequest
	body, _ := io.ReadAll(r.Body)
	_ = json.Unmarshal(body, &request)
	s.mu.Lock()
	s.asked = append(s.asked, request)
	s.mu.Unlock()
	switch behaviour := request.Model[strings.LastIndexByte(request.Model, '-')+1:]; {
	case behaviour == "401" || r.Header.Get("Authorization") != "Bearer "+reviewerKey:
		http.Error(w, fmt.Sprintf(`{"error": {"message": "bad key %s"}}`, reviewerKey), http.StatusUnauthorized)
	case behaviour == "429":
		w.WriteHeader(http.StatusTooManyRequests)
	case behaviour == "slow":
		<-r.Context().Done()
	default:
		content := `{"assessment": "` + behaviour + `", "reasoning": "Read it.", "quotes": [{"id": "2311.90007", "quote": "they are perfectly well calibrated"}]}`
		if behaviour == "rambles" {
			content = "Well, it depends."
		}
		_ = json.NewEncoder(w).Encode(map[string]any{
			"model":   strings.Replace(request.Model, "gpt-fallback", "deepseek", 1),
			"choices": []any{map[string]any{"message": map[string]any{"content": []any{map[string]string{"text": content}}}}},
		})
	}
}

// withCheckBy has check 1, made by that model.
func withCheckBy(t *testing.T, model string) *reviewers {
	s := &reviewers{T: t, rig: rig.New(t, nil)}
	server := httptest.NewServer(s)
	t.Cleanup(server.Close)
	s.url = server.URL
	for _, call := range [][2]string{
		{"arxiv_search", `{"query": "reward models"}`}, {"arxiv_search", `{"query": "raters"}`}, {"arxiv_get", `{"id": "2311.90007"}`},
		{"arxiv_report", `{"claim": "Reward models are overconfident", "verdict": "supported", "evidence": {"id": "2311.90007", "quote": "they are badly overconfident", "stance": "supports"}}`},
	} {
		output(t, s.rig, "call", call[0], call[1], "--session", "s", "--model", model)
	}
	return s
}

func (s *reviewers) offer(models ...string) {
	text := ""
	for _, model := range models {
		timeout := map[bool]int{true: 200}[strings.HasSuffix(model, "slow")]
		text += fmt.Sprintf("[[reviewer]]\nbase_url = %q\nmodel = %q\napi_key_env = \"KEY\"\neffort = \"high\"\ntimeout_ms = %d\n", s.url+"/v1", model, timeout)
	}
	succeed(s, os.WriteFile(s.rig.Config.Paths.Config, []byte(text), 0o600))
}

// review runs the command, and returns its output, the stored check and what the endpoint was asked.
func (s *reviewers) review(wantCode int, flags ...string) (string, check.Check, []chatRequest) {
	s.Helper()
	cmd := command(s, s.rig, append([]string{"checks", "review", "1", "--json"}, flags...)...)
	cmd.Env = append(cmd.Env, "KEY="+reviewerKey)
	out, _ := cmd.CombinedOutput()
	c, err := s.rig.Service.Checks.Get(s.Context(), "1")
	succeed(s, err)
	stored, _ := json.Marshal(c)
	if cmd.ProcessState.ExitCode() != wantCode || c.Verdict != "supported" || bytes.Contains(append(stored, out...), []byte(reviewerKey)) {
		s.Fatalf("exit %d, want %d, with the verdict unchanged and no key:\n%s\n%s", cmd.ProcessState.ExitCode(), wantCode, out, stored)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	asked := s.asked
	s.asked = nil
	return string(out), c, asked
}

func TestReviewerIsToldWhatWasReadOfTheOnePaper(t *testing.T) {
	t.Parallel()
	s := withCheckBy(t, "deepseek-chat")
	s.offer("claude-agrees")
	const report = `{"claim": "Its reward models steer robots", "about": "2311.90007", "verdict": "no_evidence"}`
	output(t, s.rig, "call", "arxiv_report", report, "--session", "s", "--model", "deepseek-chat")
	cmd := command(t, s.rig, "checks", "review", "2")
	cmd.Env = append(cmd.Env, "KEY="+reviewerKey)
	succeed(t, cmd.Run())
	s.mu.Lock()
	defer s.mu.Unlock()
	messages := s.asked[0].Messages
	wantParts(t, "the brief", messages[0].Content, `With "about"`)
	wantParts(t, "the material", messages[1].Content, `"about": "2311.90007"`, `"sections": []`, "delays reward hacking")
}

func TestReviewTakesTheFirstIndependentRouteThatAnswers(t *testing.T) {
	t.Parallel()
	s := withCheckBy(t, "deepseek-chat")
	s.offer("gateway/deepseek-agrees", "mystery-agrees", "gpt-401", "gemini-429", "qwen-slow", "gpt-fallback-agrees", "claude-disagrees", "grok-agrees")
	_, c, asked := s.review(0)
	var models []string
	for _, request := range asked {
		models = append(models, request.Model)
	}
	if !slices.Equal(models, []string{"gpt-401", "gemini-429", "qwen-slow", "gpt-fallback-agrees", "claude-disagrees"}) || asked[4].Effort != "high" {
		t.Fatalf("asked %+v", asked)
	}
	wantParts(t, "the material", asked[4].Messages[1].Content, "Reward models are overconfident", "they are badly overconfident", "delays reward hacking")
	wantParts(t, "the report", output(t, s.rig, "checks", "show", "1"), "claude-disagrees (anthropic, effort high), reviewing deepseek-chat (deepseek): disagrees", "NOT in what was read")

	s.offer("grok-agrees", "claude-disagrees")
	_, after, asked := s.review(0, "--reply", "See the second sentence.")
	if m := asked[0].Messages; asked[0].Model != "claude-disagrees" || len(m) != 4 || m[2].Content != c.Reviews[0].Text || m[3].Content != "See the second sentence." || len(after.Reviews) != 2 {
		t.Errorf("the reply did not continue the thread: %+v", asked)
	}
	s.offer("grok-agrees")
	_, after, asked = s.review(3, "--reply", "Typed with care.")
	if len(asked) > 0 || after.Reviews[2].Reply != "Typed with care." {
		t.Errorf("a reply went to another route, or was lost: %+v %+v", asked, after.Reviews)
	}
}

func TestReviewIsNeverASelfReview(t *testing.T) {
	t.Parallel()
	s := withCheckBy(t, "house-model")
	out, _, _ := s.review(3, "--executor-family", "qwen")
	wantParts(t, "with no route", out, "REVIEW_UNAVAILABLE", "[[reviewer]]")
	s.offer("qwen-agrees")
	for _, flags := range [][]string{nil, {"--executor-family", "Qwen"}} {
		if out, c, asked := s.review(3, flags...); len(asked)+len(c.Reviews) > 0 || !strings.Contains(out, "REVIEW_UNAVAILABLE") {
			t.Errorf("%v: %s", flags, out)
		}
	}
	if _, c, _ := s.review(0, "--executor-family", "acme"); c.Reviews[0].Assessment != "agrees" || c.Reviews[0].ExecutorFamily != "acme" {
		t.Errorf("got %+v", c.Reviews)
	}
}

func TestReviewLosesNothing(t *testing.T) {
	t.Parallel()
	s := withCheckBy(t, "gpt-5")
	s.offer("claude-rambles")
	if _, c, _ := s.review(0); c.Reviews[0].Text != "Well, it depends." || c.Reviews[0].Assessment != "" {
		t.Errorf("got %+v", c.Reviews)
	}
	s.offer("claude-401", "claude-429", "claude-slow")
	out, c, _ := s.review(3)
	wantParts(t, "the error", out, "HTTP 401", "HTTP 429", "did not answer within 200ms")
	if len(c.Reviews) != 1 {
		t.Errorf("got %+v", c.Reviews)
	}
}

func TestDSHReviewsThroughTheProfilesProviders(t *testing.T) {
	t.Parallel()
	h := withPlugin(t)
	route := func(model string) string { return "{provider: deepseek-official, model: " + model + "}" }
	h.configure("{tools: [arxiv_search, arxiv_get, arxiv_report, arxiv_review, source_find], reviewer: {timeoutMs: 20000, routes: [" +
		route("deepseek-reasoner") + ", " + route("qwen-401") + ", " + route("qwen3-max") + "]}}")
	seen, _ := h.ask("Does RLHF hurt calibration?",
		move{tool: "arxiv_search", arguments: `{"query": "RLHF"}`},
		move{tool: "arxiv_search", arguments: `{"query": "reward models"}`},
		move{tool: "arxiv_get", arguments: `{"ids": ["2403.00012"]}`},
		move{tool: "arxiv_report", arguments: `{"claim": "RLHF hurts calibration", "verdict": "supported", "evidence": [
			{"id": "2403.00012", "quote": "Preference tuning raises expected calibration error", "stance": "supports"}]}`},
		move{tool: "arxiv_review", arguments: `{"check_id": 1}`},
		move{tool: "arxiv_review", arguments: `{"check_id": "1", "reply": "Why?"}`},
		move{tool: "source_find", arguments: `{"query": "python 3.13 release notes"}`},
		move{answer: "The reviewer disagrees."},
	)
	for step, want := range map[int][]string{4: {"qwen3-max (qwen", "(deepseek): disagrees", "sent 2 messages"}, 5: {"sent 4 messages"}, 6: {"python.org"}} {
		_, result := seen.call(step)
		wantParts(t, fmt.Sprint("step ", step), result, want...)
	}
	wantParts(t, "the system prompt", seen.from("system"), "unsourced")
}
