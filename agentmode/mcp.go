package agentmode

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/papersift/papersift/internal/check"
	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/progress"
	"github.com/papersift/papersift/skill"
)

// Serve speaks MCP until in ends or ctx does. Nothing but JSON-RPC is written to out.
// It serves the papersift command; other programs use [Backend.Serve].
func Serve(ctx context.Context, service *core.Service, version string, in io.Reader, out io.Writer) error {
	server := mcp.NewServer(
		&mcp.Implementation{Name: "papersift", Version: version},
		&mcp.ServerOptions{Instructions: instructionsFor(service)},
	)
	lines := newLineGuard(in, out)
	relay := &hostRelay{notify: lines.notify}
	connection := check.NewTrailName("mcp")
	trailOf := func(meta map[string]any) core.Trail {
		session, _ := meta["papersift/session"].(string)
		model, _ := meta["papersift/model"].(string)
		return service.Trail(cmp.Or(session, connection), model)
	}
	for _, t := range enabledTools(service) {
		definition := t.forMCP(service.Config.TextOnly)
		// The typed AddTool would refuse malformed arguments before they could be repaired.
		server.AddTool(definition, func(call context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			call, cancel := context.WithCancel(check.WithHostChat(call, relay.chat))
			defer cancel()
			defer context.AfterFunc(ctx, cancel)()
			result, err := Call(withProgress(call, request), trailOf(request.Params.Meta), t.Name, request.Params.Arguments)
			return mcpResult(result, err, service.Config), nil
		})
	}
	addSkillPrompt(server)
	if err := addBridgeCalls(server, service, relay, trailOf); err != nil {
		return err
	}
	return server.Run(ctx, &mcp.IOTransport{Reader: lines.requests, Writer: lines, MaxLineLength: 2 * maxLineBytes})
}

func (t tool) forMCP(textOnly bool) *mcp.Tool {
	definition := &mcp.Tool{
		Name:        t.Name,
		Title:       t.Title,
		Description: t.Description,
		InputSchema: t.Input,
		Annotations: &mcp.ToolAnnotations{
			ReadOnlyHint:    !t.Writes,
			DestructiveHint: new(false),
			IdempotentHint:  !t.Writes,
			OpenWorldHint:   new(!t.local),
		},
	}
	if !textOnly { // a schema obliges every result to be structured
		definition.OutputSchema = t.outputSchema()
	}
	return definition
}

func (t tool) outputSchema() *jsonschema.Schema {
	schema, err := jsonschema.ForType(t.output, nil)
	if err != nil {
		panic(err) // a view has a type that JSON cannot hold
	}
	allowAdditions(schema)
	return schema
}

func mcpResult(result Result, err error, cfg config.Config) *mcp.CallToolResult {
	switch {
	case err != nil:
		result = Result{Text: errorText(err, cfg.Demo)}
	case cfg.TextOnly:
		result.Value = nil
	case cfg.Demo:
		result.Value = markedAsDemo(result.Value)
	}
	return &mcp.CallToolResult{
		Content:           []mcp.Content{&mcp.TextContent{Text: result.Text}},
		StructuredContent: result.Value,
		IsError:           err != nil,
	}
}

// markedAsDemo is for the clients that show a model the structured result in place of the text.
func markedAsDemo(value any) json.RawMessage {
	object, _ := json.Marshal(value)
	return append([]byte(`{"demo":true,`), object[1:]...)
}

// allowAdditions lets a later release add fields to a result.
func allowAdditions(s *jsonschema.Schema) {
	if s == nil {
		return
	}
	s.AdditionalProperties = nil
	allowAdditions(s.Items)
	for _, property := range s.Properties {
		allowAdditions(property)
	}
}

func withProgress(ctx context.Context, request *mcp.CallToolRequest) context.Context {
	token := request.Params.GetProgressToken()
	if token == nil {
		return ctx
	}
	step := 0.0
	notify := func(message string) {
		step++
		_ = request.Session.NotifyProgress(ctx, &mcp.ProgressNotificationParams{
			ProgressToken: token,
			Progress:      step,
			Message:       message,
		})
	}
	ctx = progress.OnStep(ctx, func(s progress.Step) { notify(s.String()) })
	return progress.OnWait(ctx, func(wait progress.Wait) {
		if wait.For != "" {
			notify("waiting for " + wait.For)
		} else if wait.Expected > 0 {
			notify(fmt.Sprintf("waiting %.1f s for a turn at arXiv", wait.Expected.Seconds()))
		}
	})
}

func addSkillPrompt(server *mcp.Server) {
	server.AddPrompt(&mcp.Prompt{
		Name:        skill.Name,
		Title:       "Answer from arXiv",
		Description: skill.Description(),
		Arguments:   []*mcp.PromptArgument{{Name: "question", Description: "The question to answer, or the claim to check"}},
	}, func(_ context.Context, request *mcp.GetPromptRequest) (*mcp.GetPromptResult, error) {
		text := skill.Body()
		if question := request.Params.Arguments["question"]; question != "" {
			text += "\n\n## The question\n\n" + question
		}
		return &mcp.GetPromptResult{Messages: []*mcp.PromptMessage{{Role: "user", Content: &mcp.TextContent{Text: text}}}}, nil
	})
}
