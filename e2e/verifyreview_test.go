//go:build unix

package e2e

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
	"github.com/papersift/papersift/internal/verify"
)

const reviewedText = `Our unpublished idea is about teapots.

Folding the cache hurts accuracy on long inputs (arXiv:2402.00001).

A folded cache needs less peak memory (arXiv:2402.00001).

Folding the cache also speeds up training on images (arXiv:2402.00001).

Folding needs a second model to choose entries (arXiv:2402.00001).

Folding the cache is used in every product (arXiv:2402.00001).

Caches grow without any bound in practice (arXiv:2402.09999).
`

// claimReviewer is a chat endpoint at which a model's name says how it behaves.
type claimReviewer struct {
	*testing.T
	rig       *rig.Rig
	url, file string

	mu    sync.Mutex
	asked []string // the requests' bodies
}

func withClaimReviewer(t *testing.T) *claimReviewer {
	folding := sample.Paper("2402.00001", "FoldKV: Folding the Key-Value Cache",
		"Folding the cache keeps accuracy on long inputs. A folded cache uses far less peak memory. Folding does not need a second model to choose entries.", "Ana Cruz")
	s := &claimReviewer{T: t, rig: rig.New(t, []arxiv.Paper{folding}), file: filepath.Join(t.TempDir(), "private-draft.md")}
	server := httptest.NewServer(s)
	t.Cleanup(server.Close)
	s.url = server.URL
	succeed(t, os.WriteFile(s.file, []byte(reviewedText), 0o600))
	return s
}

func (s *claimReviewer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	data, _ := io.ReadAll(r.Body)
	var request chatRequest
	var q verify.ReviewQuestion
	_ = json.Unmarshal(data, &request)
	_ = json.Unmarshal([]byte(request.Messages[1].Content), &q)
	s.mu.Lock()
	s.asked = append(s.asked, string(data))
	isFirst := len(s.asked) == 1
	s.mu.Unlock()
	answer := map[string]string{"verdict": "unclear"}
	for word, said := range map[string][2]string{
		"hurts":  {"opposed", "Folding the cache keeps accuracy"},
		"memory": {"supported", "A folded cache uses far less peak memory."},
		"images": {"supported", "Folding speeds up training on images."},
		"second": {"supported", "need a second model to choose entries"},
	} {
		if strings.Contains(q.Sentence, word) {
			answer = map[string]string{"verdict": said[0], "quotation": said[1], "reason": "\x1b[2JSee <img src=x> | [this](y)."}
		}
	}
	content, _ := json.Marshal(answer)
	switch {
	case request.Model == "locked":
		w.WriteHeader(http.StatusUnauthorized)
	case request.Model == "busy" && !isFirst:
		w.WriteHeader(http.StatusTooManyRequests)
	case request.Model == "stalls" && !isFirst, request.Model == "slow":
		<-r.Context().Done()
	case request.Model == "schemaless" && strings.Contains(string(data), "response_format"):
		w.WriteHeader(http.StatusBadRequest)
	case request.Model == "rambles":
		fmt.Fprint(w, `{"choices": [{"message": {"content": "Well, it depends."}}]}`)
	case request.Model == "capped":
		fmt.Fprint(w, `{"choices": [{"finish_reason": "length", "message": {"content": "{\"quotation\": \"Fold"}}]}`)
	default:
		content, _ = json.Marshal("<think>Hm.</think>\n```json\n" + string(content) + "\n```")
		fmt.Fprintf(w, `{"choices": [{"message": {"content": %s}}]}`, content)
	}
}

func (s *claimReviewer) offer(models ...string) {
	text := ""
	for _, model := range models {
		text += fmt.Sprintf("[[reviewer]]\nbase_url = %q\nmodel = %q\ntimeout_ms = %d\n", s.url, model, map[string]int{"slow": 100}[model])
	}
	succeed(s, os.WriteFile(s.rig.Config.Paths.Config, []byte(text), 0o600))
}

func (s *claimReviewer) command(flags ...string) *exec.Cmd {
	return command(s, s.rig, append([]string{"verify", "--all=false", s.file}, flags...)...)
}

// verify returns both streams, and the requests since the last call.
func (s *claimReviewer) verify(wantCode int, flags ...string) (string, []string) {
	s.Helper()
	cmd := s.command(flags...)
	out, _ := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != wantCode {
		s.Fatalf("%v: exit %d, want %d:\n%s", flags, cmd.ProcessState.ExitCode(), wantCode, out)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	asked := s.asked
	s.asked = nil
	return string(out), asked
}

func (s *claimReviewer) dropTheWrongReference() {
	text, _, _ := strings.Cut(reviewedText, "Caches grow")
	succeed(s, os.WriteFile(s.file, []byte(text), 0o600))
}

func TestVerifyReviewCountsOnlyWhatThePaperSays(t *testing.T) {
	t.Parallel()
	s := withClaimReviewer(t)
	s.offer("big")
	_, asked := s.verify(1)
	expect.Equal(t, "requests, unasked", len(asked), 0)

	out, asked := s.verify(1, "--review")
	expect.Equal(t, "requests", len(asked), 5)
	for _, body := range asked {
		if strings.Contains(body, "teapots") || strings.Contains(body, "private-draft") || strings.Contains(body, "without any bound") || strings.Contains(body, "hurts") && strings.Contains(body, "images") {
			t.Errorf("more than the claim was sent: %s", body)
		}
	}
	wantParts(t, "the run", out, "Sending 5 claims to big at 127.0.0.1:", "no text of the work is at hand: 1 claim", "1 claim in doubt, 3 not judged, 1 seemingly supported")

	output(t, s.rig, "library", "clear", "--yes")
	for _, format := range []string{"text", "markdown", "sarif"} {
		out, asked := s.verify(1, "--format", format)
		expect.Equal(t, "requests for a report", len(asked), 0)
		wantParts(t, format, out,
			"The reviewer big thinks that the paper says the opposite.", "Folding the cache hurts accuracy on long inputs.", "Folding the cache keeps accuracy on long inputs.",
			"The reviewer big thinks that the paper supports the claim.", "A folded cache uses far less peak memory.",
			"not counted: its quotation is not in the paper", "not counted: its quotation leaves out", "could not tell", "may still be wrong")
		if strings.Contains(out, "\x1b") || strings.Contains(out, "Folding speeds up") || format != "text" && (strings.Contains(out, " <img") || strings.Contains(out, "[this](")) {
			t.Errorf("%s has an invented quotation, or the model's text as markup:\n%s", format, out)
		}
	}
	out, _ = s.verify(1, "--json")
	wantParts(t, "json", out, `"stance": "opposed"`, `"model": "big"`, `"section": "abstract"`, `"not_counted": "its quotation`)
}

func TestVerifyReviewAsksOnlyForWhatIsMissing(t *testing.T) {
	t.Parallel()
	s := withClaimReviewer(t)
	s.dropTheWrongReference()
	s.offer("busy")
	out, _ := s.verify(3, "--review")
	wantParts(t, "after a failure", out, "no reviewer answered on 4 claims (busy at 127.0.0.1:", "HTTP 429")
	s.offer("big", "busy")
	for _, step := range []struct {
		flags       string
		code, asked int
	}{{"--review --offline", 0, 4}, {"--review", 0, 0}, {"--refresh --strict", 1, 0}, {"--review --refresh", 0, 5}} {
		_, asked := s.verify(step.code, strings.Fields(step.flags)...)
		expect.Equal(t, step.flags, len(asked), step.asked)
	}
	s.offer("schemaless")
	out, _ = s.verify(0, "--review")
	wantParts(t, "with another model", out, "Sending 5 claims", "The reviewer schemaless thinks")
	s.offer("big")
	out, _ = s.verify(0, "--review")
	wantParts(t, "with the first again", out, "nothing was sent", "The reviewer big thinks")
}

func TestVerifyReviewNamesAndDropsAFailingRoute(t *testing.T) {
	t.Parallel()
	s := withClaimReviewer(t)
	s.dropTheWrongReference()
	s.offer("locked")
	if _, asked := s.verify(3, "--review"); len(asked) > 4 { // three, and one that was under way
		t.Errorf("a failing route was asked %d times", len(asked))
	}
	s.offer("locked", "slow", "rambles", "capped", "big")
	out, _ := s.verify(0, "--review")
	wantParts(t, "the report", out, "HTTP 401", "did not answer within 100ms", "not the one JSON object", "limit on tokens", "The reviewer big thinks")
}

func TestVerifyReviewNeedsAReviewerBeforeAnyWork(t *testing.T) {
	t.Parallel()
	s := withClaimReviewer(t)
	succeed(t, os.Remove(s.file))
	out, _ := s.verify(2, "--review")
	wantParts(t, "with none", out, "no reviewer is configured", "[[reviewer]]", `base_url = "`)
	s.url = "https://reviewer.invalid/v1"
	s.offer("big")
	out, _ = s.verify(2, "--review", "--offline")
	wantParts(t, "offline", out, "no reviewer is on this machine", "big at reviewer.invalid")
}

func TestVerifyReviewKeepsWhatCameBeforeCtrlC(t *testing.T) {
	t.Parallel()
	s := withClaimReviewer(t)
	s.dropTheWrongReference()
	s.offer("stalls")
	onTerminal(t, s.command("--review"), terminalOptions{}).waitFor("reviewing claims 1/5").send("\x03").waitForBytes("4 claims to go").exits(130)
	out, _ := s.verify(0)
	expect.Equal(t, "reviews", strings.Count(out, "The reviewer stalls"), 1)
}

func TestVerifySaysOnceWhatTheModelsWouldAdd(t *testing.T) {
	t.Parallel()
	s := withClaimReviewer(t)
	s.rig.ServeModels(t)
	wrong, _ := s.verify(1)
	expect.Equal(t, "hints while a reference is wrong", strings.Count(wrong, "models get"), 0)
	s.dropTheWrongReference()
	for flags, want := range map[string]int{"": 1, "--format markdown": 1, "--json": 0, "--format sarif": 0, "--stateless": 0} {
		out, _ := s.verify(0, strings.Fields(flags)...)
		expect.Equal(t, "hints with "+flags, strings.Count(out, "`papersift models get encoder judge`"), want)
	}
}
