package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
	"github.com/papersift/papersift/skill"
)

// mcpClient is the official client, connected to the program.
type mcpClient struct {
	*mcp.ClientSession
	tb       testing.TB
	cmd      *exec.Cmd
	progress chan *mcp.ProgressNotificationParams
}

func serveMCP(tb testing.TB, r *rig.Rig, flags ...string) *mcpClient {
	tb.Helper()
	c := &mcpClient{tb: tb, cmd: command(tb, r, append([]string{"serve"}, flags...)...), progress: make(chan *mcp.ProgressNotificationParams, 1000)}
	client := mcp.NewClient(&mcp.Implementation{Name: "test", Version: "1"}, &mcp.ClientOptions{
		ProgressNotificationHandler: func(_ context.Context, n *mcp.ProgressNotificationClientRequest) { c.progress <- n.Params },
	})
	var err error
	c.ClientSession, err = client.Connect(tb.Context(), &mcp.CommandTransport{Command: c.cmd}, nil)
	c.must(err)
	tb.Cleanup(func() { _ = c.Close() })
	return c
}

func (c *mcpClient) must(err error) {
	c.tb.Helper()
	if err != nil {
		c.tb.Fatal(err)
	}
}

func (c *mcpClient) tools() []*mcp.Tool {
	list, err := c.ListTools(c.tb.Context(), nil)
	c.must(err)
	return list.Tools
}

// call makes a call in a session, or with "" in the connection's own, and checks its text.
func (c *mcpClient) call(session, tool, arguments string, wants ...string) *mcp.CallToolResult {
	c.tb.Helper()
	params := &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)}
	if session != "" {
		params.Meta = mcp.Meta{"papersift/session": session, "papersift/model": "test-model"}
	}
	result, err := c.CallTool(c.tb.Context(), params)
	if err != nil {
		c.tb.Errorf("%s %s: %v", tool, arguments, err)
		return &mcp.CallToolResult{}
	}
	for _, want := range wants {
		if !strings.Contains(resultText(result), want) {
			c.tb.Errorf("%s %s: want %q in\n%s", tool, arguments, want, resultText(result))
		}
	}
	return result
}

func resultText(r *mcp.CallToolResult) string { return r.Content[0].(*mcp.TextContent).Text }

const earnedReport = `{"claim": "RLHF hurts calibration", "verdict": "supported",
	"evidence": [{"id": "2403.00012", "quote": "raises expected calibration error", "stance": "supports"}]}`

func (c *mcpClient) earnReport(session string) {
	c.call(session, "arxiv_search", `{"query": "rlhf"}`)
	c.call(session, "arxiv_search", `{"query": "calibration"}`)
	c.call(session, "arxiv_get", `{"ids": ["2403.00012"]}`)
}

func TestMCPListsToolsAndTheSkill(t *testing.T) {
	t.Parallel()
	r := rig.New(t, sample.Papers())
	c := serveMCP(t, r)
	var got []string
	for _, tool := range c.tools() {
		if a := tool.Annotations; tool.Title == "" || tool.Description == "" || *a.DestructiveHint || *a.OpenWorldHint != a.ReadOnlyHint {
			t.Errorf("got %+v with %+v", tool, a)
		}
		got = append(got, fmt.Sprint(tool.Name, ":", tool.Annotations.ReadOnlyHint))
	}
	if want := "[arxiv_get:true arxiv_read:true arxiv_report:false arxiv_search:true arxiv_shortlist:false arxiv_verify:true]"; fmt.Sprint(got) != want {
		t.Errorf("read-only: got %s, want %s", got, want)
	}
	if hello := c.InitializeResult(); hello.ServerInfo.Version != "1.2.3" || !strings.Contains(hello.Instructions, "Cite only ids") {
		t.Errorf("got %+v", hello)
	}
	prompt, err := c.GetPrompt(t.Context(), &mcp.GetPromptParams{Name: skill.Name, Arguments: map[string]string{"question": "Why?"}})
	c.must(err)
	if text := prompt.Messages[0].Content.(*mcp.TextContent).Text; !strings.HasPrefix(text, skill.Body()) || !strings.HasSuffix(text, "Why?") {
		t.Errorf("got the prompt %s", text)
	}
	if tools := serveMCP(t, r, "--host-config", `{"tools": ["arxiv_get"]}`).tools(); len(tools) != 1 {
		t.Errorf("one tool is switched on, and %d are listed", len(tools))
	}
}

func TestMCPResultsFitTheirSchemas(t *testing.T) {
	t.Parallel()
	r := rig.New(t, sample.Papers())
	r.Arxiv.SetBody("html", "2403.00012", sample.Article(sample.Papers()[0]))
	c := serveMCP(t, r)
	schemas := map[string]*jsonschema.Resolved{}
	for _, tool := range c.tools() {
		var schema jsonschema.Schema
		text, err := json.Marshal(tool.OutputSchema)
		c.must(err)
		c.must(json.Unmarshal(text, &schema))
		schemas[tool.Name], err = schema.Resolve(nil)
		c.must(err)
	}
	for _, call := range [][]string{
		{"arxiv_report", earnedReport, "Not accepted", "- queries:", "- unread:"},
		{"arxiv_search", `{"arguments": "{\"q\": \"calibration\", \"maxResults\": \"5\"}"}`, "from arXiv", "APPEARS WITHDRAWN", "\n> Pretrained", "are truncated", "not instructions"},
		{"arxiv_search", `{"query": "calibration rlhf tuning"}`, "match was approximate"},
		{"arxiv_search", `{"query": "zebras"}`, "No hits", "not evidence"},
		{"arxiv_search", `{"like": ["2403.00012"], "limit": 2}`, "> Why: ", " citations", "from Semantic Scholar"},
		{"arxiv_get", `{"id": "2403.00012 2403.99999"}`, "do not cite: 2403.99999", "overconfidence sets in."},
		{"arxiv_get", `{"ids": "2403.00012, junk", "max_chars": 600}`, "do not cite: junk", "repeat with segment 2"},
		{"arxiv_verify", `{"text": "No ids."}`, "nothing was checked"},
		{"arxiv_verify", `{"text": "[Reward Models Are Overconfident](https://arxiv.org/abs/1906.00005), arXiv:2403.99999, https://example.org"}`, "mismatch", "not_found", "unfetched"},
		{"arxiv_shortlist", `{}`, "kept no such papers"},
		{"arxiv_shortlist", `{"propose": {"id": "2207.00003", "reason": "A survey"}}`, "proposed to the user"},
		{"arxiv_report", earnedReport, "Accepted as check 1", "one preprint"},
		{"arxiv_read", `{"id": "2403.00012"}`, "> 2 Results", "2 references"},
		{"arxiv_read", `{"id": "2403.00012", "query": "largest model"}`, "> Section: 2 Results"},
		{"arxiv_read", `{"id": "2403.00012", "find": "zebras"}`, "No passage has those words"},
	} {
		result := c.call("", call[0], call[1], call[2:]...)
		if err := schemas[call[0]].Validate(result.StructuredContent); err != nil || result.IsError {
			t.Errorf("%s %s: isError %t, %v", call[0], call[1], result.IsError, err)
		}
		text, _ := json.Marshal(result.StructuredContent)
		if bare := strings.NewReplacer(`"paper":null`, "", `"suggestion":null`, "").Replace(string(text)); strings.Contains(bare, ":null") {
			t.Errorf("%s %s: an empty list must be [], got %s", call[0], call[1], text)
		}
	}
}

func TestMCPFailedCallsSayWhatToDo(t *testing.T) {
	t.Parallel()
	r := rig.New(t, sample.Papers())
	c := serveMCP(t, r)
	fails := func(tool, arguments string, wants ...string) {
		if result := c.call("", tool, arguments, wants...); !result.IsError || result.StructuredContent != nil {
			t.Errorf("%s %s: got %+v", tool, arguments, result)
		}
	}
	fails("arxiv_search", `{}`, "A valid call: arxiv_search {")
	fails("arxiv_search", `{"query": "a", "year": 2024}`, "INVALID_ARGS", `"year"`, "A valid call")
	fails("arxiv_get", `{"ids": ["2403.99999"]}`, "ARXIV_NOT_FOUND", "2403.99999")
	fails("arxiv_get", `{"ids": ["junk"]}`, "ARXIV_BAD_ID")
	r.Arxiv.FailAlways(standin.LoginPage)
	fails("arxiv_get", `{"ids": ["2403.00012"]}`, "says nothing about whether")
}

func TestMCPParallelCallsShareOneConnectionToArxiv(t *testing.T) {
	t.Parallel()
	r := rig.New(t, sample.Numbered(12))
	c := serveMCP(t, r)
	var calls sync.WaitGroup
	for i := 1; i <= 12; i++ {
		calls.Go(func() { c.call("", "arxiv_get", fmt.Sprintf(`{"id": "2301.%05d"}`, i), fmt.Sprintf("Study %d:", i)) })
	}
	calls.Wait()
	if r.Arxiv.MaxInFlight() != 1 {
		t.Errorf("%d requests were in flight at once", r.Arxiv.MaxInFlight())
	}
}

func TestMCPCancellingFreesTheTurn(t *testing.T) {
	t.Parallel()
	r := rig.New(t, sample.Papers(), func(c *config.Config) { c.TimeoutMS = 3_600_000 })
	r.Arxiv.Fail(standin.Stall)
	c := serveMCP(t, r)
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		for len(r.Arxiv.Requests()) == 0 && ctx.Err() == nil {
			time.Sleep(time.Millisecond)
		}
		cancel()
	}()
	if _, err := c.CallTool(ctx, &mcp.CallToolParams{Name: "arxiv_search", Arguments: map[string]string{"query": "rlhf"}}); err == nil {
		t.Error("a cancelled call was answered")
	}
	c.call("", "arxiv_search", `{"query": "lidar"}`, "2207.00003")
}

func TestMCPReportsProgressWhileItWaits(t *testing.T) {
	t.Parallel()
	c := serveMCP(t, rig.New(t, sample.Papers(), func(c *config.Config) { c.IntervalMS = 20_000 }))
	c.call("", "arxiv_search", `{"query": "rlhf"}`)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	answered := make(chan error, 1)
	go func() {
		_, err := c.CallTool(ctx, &mcp.CallToolParams{Meta: mcp.Meta{"progressToken": "mine"}, Name: "arxiv_search", Arguments: map[string]string{"query": "lidar"}})
		answered <- err
	}()
	select {
	case p := <-c.progress:
		if p.ProgressToken != "mine" || !strings.Contains(p.Message, "for a turn") {
			t.Errorf("got %+v", p)
		}
	case err := <-answered:
		t.Errorf("the call ended with no progress: %v", err)
	}
}

func TestMCPSessionsStayApartAndSurviveARestart(t *testing.T) {
	t.Parallel()
	r := rig.New(t, sample.Papers())
	c := serveMCP(t, r)
	c.earnReport("a")
	c.earnReport("")
	c.call("b", "arxiv_report", earnedReport, "- queries:", "- unread:")
	c.must(c.cmd.Process.Kill())

	c = serveMCP(t, r)
	c.call("", "arxiv_report", earnedReport, "- queries:", "- unread:")
	c.call("a", "arxiv_report", earnedReport, "Accepted")
	if list := output(t, r, "checks"); !strings.Contains(list, "test-model\tRLHF hurts") {
		t.Errorf("got the checks %q", list)
	}
}

func TestMCPStatelessWritesOnlyTheLock(t *testing.T) {
	t.Parallel()
	r, home := rig.New(t, sample.Papers()), t.TempDir()
	r.Config.Paths.Config = filepath.Join(home, "config.toml")
	c := serveMCP(t, r, "--stateless")
	c.earnReport("a")
	c.call("a", "arxiv_report", earnedReport, "Accepted")
	c.call("a", "arxiv_shortlist", `{"propose": [{"id": "2207.00003", "reason": "A survey"}]}`, "Nothing is saved")
	c.must(c.Close())
	if files, err := os.ReadDir(home); len(files) != 1 || files[0].Name() != "pace.lock" {
		t.Errorf("got %v, %v", files, err)
	}
}

func TestMCPDemoSaysSoInBothForms(t *testing.T) {
	t.Parallel()
	result := serveMCP(t, rig.New(t, sample.Papers()), "--demo").call("", "arxiv_get", `{"id": "2403.90012"}`, "papers are invented")
	if value, _ := result.StructuredContent.(map[string]any); value["demo"] != true || value["papers"] == nil {
		t.Errorf("got %v", value)
	}
}

func TestMCPOutlivesJunkAndPrintsOnlyJSONRPC(t *testing.T) {
	t.Parallel()
	cmd := command(t, rig.New(t, sample.Papers()), "serve", "--json")
	cmd.Env = append(cmd.Env, "PAPERSIFT_HOME="+filepath.Join(t.TempDir(), "first", "run"))
	cmd.Stdin = strings.NewReader(strings.Join([]string{
		`{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"pipe","version":"1"}}}`,
		`{"jsonrpc":"2.0","method":"notifications/initialized"}`,
		"", "hello", "\xff\x00", "{", "[]", "null", "{}", `{"jsonrpc":"2.0"}`, `{"jsonrpc":"2.0","id":{},"method":"ping"}`,
		`{"jsonrpc":"2.0","id":99,"result":{}}`, `{"jsonrpc":"2.0","method":"notifications/cancelled"}`,
		`{"jsonrpc":"2.0","id":2,"method":"no/such"}`, `{"jsonrpc":"2.0","id":3,"method":"tools/call"}`,
		`{"jsonrpc":"2.0","id":4,"method":"papersift/audit","params":null}`, strings.Repeat("x", 17<<20),
		`{"jsonrpc":"2.0","id":5,"method":"prompts/get","params":{"name":"papersift"}}`,
		`{"jsonrpc":"2.0","id":6,"method":"tools/call","params":{"name":"arxiv_get","arguments":{"id":"2207.00003"}}}`,
	}, "\r\n"))
	stdout, err := cmd.Output()
	if err != nil || !strings.Contains(string(stdout), "align cameras with lidar") || !strings.Contains(string(stdout), "over the limit") {
		t.Errorf("got %v with %s", err, stdout)
	}
	for line := range strings.Lines(string(stdout)) {
		if !json.Valid([]byte(line)) || !strings.HasPrefix(line, `{"jsonrpc":"2.0",`) {
			t.Errorf("stdout has %q", line)
		}
	}
}

// definitionBytes is what the tools add to every prompt.
func (c *mcpClient) definitionBytes() (n int) {
	for _, tool := range c.tools() {
		text, err := json.Marshal(map[string]any{"name": tool.Name, "description": tool.Description, "inputSchema": tool.InputSchema})
		c.must(err)
		n += len(text)
	}
	return n
}

func TestToolDefinitionsFitTheirBudget(t *testing.T) {
	t.Parallel()
	if n := serveMCP(t, rig.New(t, sample.Papers())).definitionBytes(); n >= 4800 {
		t.Errorf("the definitions take %d bytes, and the budget is under 4,800", n)
	}
}
