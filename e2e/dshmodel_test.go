//go:build unix

package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
)

// move is one reply of a scripted model: a tool call, or else an answer.
type move struct {
	tool, arguments string
	answer          string
	before          func() // runs while the harness waits for the reply
}

// modelRequest is all that a model sees at one step.
type modelRequest struct {
	Model    string
	Tools    []struct{ Function struct{ Name string } }
	Messages []struct {
		Role, Content string
		CallID        string `json:"tool_call_id"`
		Calls         []struct {
			ID       string
			Function struct{ Arguments string }
		} `json:"tool_calls"`
	}
}

func callID(step int) string { return fmt.Sprint("call_", step) }

// from joins the messages of one role.
func (r modelRequest) from(role string) string {
	var text strings.Builder
	for _, m := range r.Messages {
		if m.Role == role {
			text.WriteString(m.Content + "\n")
		}
	}
	return text.String()
}

// call returns a step's arguments, as the history replays them, and its result.
func (r modelRequest) call(step int) (arguments, result string) {
	for _, m := range r.Messages {
		if len(m.Calls) > 0 && m.Calls[0].ID == callID(step) {
			arguments = m.Calls[0].Function.Arguments
		}
		if m.CallID == callID(step) {
			result = m.Content
		}
	}
	return arguments, result
}

func (r modelRequest) arxivTools() (names []string) {
	for _, tool := range r.Tools {
		if strings.HasPrefix(tool.Function.Name, "arxiv_") {
			names = append(names, tool.Function.Name)
		}
	}
	slices.Sort(names)
	return names
}

// scriptedModel plays its moves in order, as a streaming chat API.
type scriptedModel struct {
	tb     testing.TB
	script []move

	mu       sync.Mutex
	requests []modelRequest
}

func (m *scriptedModel) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var request modelRequest
	if err := json.NewDecoder(r.Body).Decode(&request); err != nil {
		m.tb.Errorf("the model cannot read %s: %v", r.URL, err)
	}
	step, next := m.next(request)
	if strings.HasSuffix(request.Model, "-401") {
		http.Error(w, `{"error": {"message": "no such key"}}`, http.StatusUnauthorized)
		return
	}
	if next.before != nil {
		next.before()
	}
	type object = map[string]any
	delta, finish := object{"content": next.answer}, "stop"
	if next.tool != "" {
		call := object{"index": 0, "id": callID(step), "type": "function", "function": object{"name": next.tool, "arguments": next.arguments}}
		delta, finish = object{"tool_calls": []object{call}}, "tool_calls"
	}
	w.Header().Set("Content-Type", "text/event-stream")
	for _, choice := range []object{{"delta": delta}, {"delta": object{}, "finish_reason": finish}} {
		chunk, _ := json.Marshal(object{"choices": []object{choice}})
		fmt.Fprintf(w, "data: %s\n\n", chunk)
	}
	fmt.Fprint(w, "data: [DONE]\n\n")
}

func (m *scriptedModel) next(request modelRequest) (step int, next move) {
	if strings.HasPrefix(request.Model, "qwen") { // a reviewer, which says how much of the thread it got
		return 0, move{answer: fmt.Sprintf(`{"assessment": "disagrees", "reasoning": "I was sent %d messages."}`, len(request.Messages))}
	}
	if len(request.Tools) == 0 { // the harness asks for the conversation's title
		return 0, move{answer: "A title"}
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	step, m.requests = len(m.requests), append(m.requests, request)
	if step >= len(m.script) {
		return step, move{answer: "The script has ended."}
	}
	return step, m.script[step]
}

func (m *scriptedModel) received() []modelRequest {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.requests)
}
