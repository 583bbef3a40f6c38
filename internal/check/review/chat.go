package review

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/text/words"
)

// Message is one turn of a chat; Role is system, user or assistant.
type Message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

// Answer is what came back.
type Answer struct {
	Text  string
	Model string // as the endpoint names it, which after a gateway's fallback is not the one asked for; may be ""
	// CutOff says that the server ended it at a limit on tokens.
	CutOff bool
}

// Chat sends messages along a route.
type Chat func(ctx context.Context, route config.Route, messages []Message) (Answer, error)

const maxAnswerBytes = 4 << 20

// OverHTTP is a Chat with an OpenAI-compatible endpoint, through client or
// else the default one. A JSON schema, unless it is "", is asked for as the
// answer's format. The key is in nothing that it returns.
func OverHTTP(ctx context.Context, client *http.Client, route config.Route, messages []Message, schema string) (Answer, error) {
	key := strings.TrimSpace(os.Getenv(route.APIKeyEnv))
	if route.APIKeyEnv != "" && key == "" {
		return Answer{}, errors.New("the variable that api_key_env names is not set")
	}
	answer, err := post(ctx, cmp.Or(client, http.DefaultClient), route, key, messages, schema)
	if key == "" {
		return answer, err
	}
	if refusal, ok := errors.AsType[*StatusError](err); ok { // some servers quote a key that they refuse
		refusal.message = strings.ReplaceAll(refusal.message, key, "(the key)")
	} else if err != nil {
		err = errors.New(strings.ReplaceAll(err.Error(), key, "(the key)"))
	}
	answer.Text = strings.ReplaceAll(answer.Text, key, "(the key)")
	return answer, err
}

// StatusError is an answer with another HTTP status than 200.
type StatusError struct {
	status  int
	message string // the server's
}

func (e *StatusError) Error() string {
	advice := map[int]string{401: "check the key", 403: "check the key", 404: "check base_url and model", 429: "try again later"}
	parts := []string{fmt.Sprint("HTTP ", e.status), e.message, advice[e.status]}
	return strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), ": ")
}

// MayBeOfSchema reports a status with which servers refuse a response_format that they do not support.
func (e *StatusError) MayBeOfSchema() bool {
	return slices.Contains([]int{400, 422, 500, 501}, e.status)
}

func post(ctx context.Context, client *http.Client, route config.Route, key string, messages []Message, schema string) (Answer, error) {
	var format json.RawMessage
	if schema != "" {
		format = json.RawMessage(`{"type": "json_schema", "json_schema": {"name": "answer", "strict": true, "schema": ` + schema + `}}`)
	}
	body, _ := json.Marshal(struct {
		Model    string          `json:"model"`
		Messages []Message       `json:"messages"`
		Effort   string          `json:"reasoning_effort,omitempty"`
		Format   json.RawMessage `json:"response_format,omitempty"`
	}{route.Model, messages, route.Effort, format})
	address, err := url.JoinPath(route.BaseURL, "chat/completions")
	if err != nil {
		return Answer{}, errors.New("base_url is no address")
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address, bytes.NewReader(body))
	if err != nil {
		return Answer{}, err
	}
	request.Header.Set("Content-Type", "application/json")
	if key != "" {
		request.Header.Set("Authorization", "Bearer "+key)
	}
	response, err := client.Do(request)
	if err != nil {
		return Answer{}, fmt.Errorf("it cannot be reached (%w)", errors.Unwrap(err))
	}
	defer response.Body.Close()
	data, err := io.ReadAll(io.LimitReader(response.Body, maxAnswerBytes+1))
	if err != nil {
		return Answer{}, fmt.Errorf("its answer broke off (%w)", err)
	}
	if len(data) > maxAnswerBytes {
		return Answer{}, fmt.Errorf("its answer is over the limit of %d MiB; check base_url", maxAnswerBytes>>20)
	}
	var reply struct {
		Model   string
		Choices []struct {
			Message      struct{ Content any }
			FinishReason string `json:"finish_reason"`
		}
		Error any
	}
	_ = json.Unmarshal(data, &reply) // whatever is missing is reported below
	switch {
	case response.StatusCode != http.StatusOK:
		return Answer{}, &StatusError{response.StatusCode, words.Clean(textIn(reply.Error))}
	case len(reply.Choices) == 0:
		return Answer{}, errors.New("its answer is no chat completion; check base_url")
	}
	choice := reply.Choices[0]
	return Answer{Text: textIn(choice.Message.Content), Model: reply.Model, CutOff: choice.FinishReason == "length"}, nil
}

// textIn reads text that servers send as a string, as an object or as a list of parts.
func textIn(value any) string {
	switch v := value.(type) {
	case string:
		return v
	case map[string]any:
		return textIn(v["text"]) + textIn(v["message"])
	case []any:
		var text strings.Builder
		for _, part := range v {
			text.WriteString(textIn(part))
		}
		return text.String()
	}
	return ""
}
