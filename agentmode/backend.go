package agentmode

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"os"
	"runtime/debug"
	"strings"
	"sync/atomic"

	"github.com/papersift/papersift/internal/check"
	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/fault"
)

// Options say where a Backend keeps its files and how it reaches other hosts.
// The zero value gives the user's own configuration and library.
type Options struct {
	// Home is a folder for config.toml, the library and the pacing lock, in place
	// of the user's. The other PAPERSIFT_ variables still apply. Backends with
	// different homes are not paced together, so a program should share one.
	Home string
	// HTTPClient carries every request. Requests to arXiv are still paced.
	HTTPClient *http.Client
	// Stateless keeps the library in memory, so that only the pacing lock is on disk.
	Stateless bool
}

// Backend is the tools, over one library. It is safe for concurrent use.
type Backend struct {
	service *core.Service
	version string
	closed  atomic.Bool
}

// Open reads the configuration and opens the library. It sends no request.
// An error is an [*Error].
func Open(ctx context.Context, o Options) (*Backend, error) {
	cfg, err := config.Load(func(name string) string {
		if name == "PAPERSIFT_HOME" && o.Home != "" {
			return o.Home
		}
		return os.Getenv(name)
	})
	if err != nil {
		return nil, errorOf(fault.AsMisconfigured(err))
	}
	cfg.Stateless = cfg.Stateless || o.Stateless
	version := linkedVersion()
	service, err := core.Open(ctx, cfg, core.Options{Version: version, HTTP: o.HTTPClient})
	if err != nil {
		return nil, errorOf(err)
	}
	return &Backend{service: service, version: version}, nil
}

// linkedVersion is papersift's version in the program that imports it.
func linkedVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, module := range info.Deps {
			if module.Path == "github.com/papersift/papersift" {
				return strings.TrimPrefix(module.Version, "v")
			}
		}
	}
	return "dev"
}

// Close releases the library. Calls must have returned.
func (b *Backend) Close() error {
	b.closed.Store(true)
	return b.service.Close()
}

var errClosed = fault.AsMisconfigured(errors.New("the Backend is closed; open another"))

// Serve speaks MCP until in ends or ctx does. Nothing but JSON-RPC is written to out.
// The caller closes in, which ends a read that is still waiting.
func (b *Backend) Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	if b.closed.Load() {
		return errorOf(errClosed)
	}
	return Serve(ctx, b.service, b.version, in, out)
}

// Instructions is the text for a system prompt that tells a model how to use the tools.
func (b *Backend) Instructions() string { return instructionsFor(b.service) }

// Tool describes one tool to a model.
type Tool struct {
	Name         string
	Title        string
	Description  string
	InputSchema  json.RawMessage // JSON Schema of the arguments
	OutputSchema json.RawMessage // JSON Schema of Result.Value
	ReadOnly     bool            // it changes nothing that the user sees
}

// Tools lists those that the configuration switches on.
func (b *Backend) Tools() []Tool {
	var tools []Tool
	for _, t := range enabledTools(b.service) {
		input, _ := json.Marshal(t.Input) // a schema is plain data
		output, _ := json.Marshal(t.outputSchema())
		tools = append(tools, Tool{
			Name:         t.Name,
			Title:        t.Title,
			Description:  t.Description,
			InputSchema:  input,
			OutputSchema: output,
			ReadOnly:     !t.Writes,
		})
	}
	return tools
}

// Session is one conversation. A report is judged by what its session searched and read.
type Session struct {
	backend *Backend
	name    string
	model   string
}

// Session returns the conversation of that name, which lasts across runs unless
// the Backend is stateless. The empty name starts a new one.
func (b *Backend) Session(name string) *Session {
	if name == "" {
		name = check.NewTrailName("go")
	}
	return &Session{backend: b, name: name}
}

// WithModel returns the same conversation with the id of the model that holds it.
// Checks name that model, and arxiv_review needs it to pick another family.
func (s *Session) WithModel(id string) *Session {
	return &Session{backend: s.backend, name: s.name, model: id}
}

// Call runs one tool. The arguments are a JSON object, as a model wrote it:
// common slips are repaired. An error is an [*Error].
func (s *Session) Call(ctx context.Context, tool string, arguments []byte) (Result, error) {
	if s.backend.closed.Load() {
		return Result{}, errorOf(errClosed)
	}
	result, err := Call(ctx, s.backend.service.Trail(s.name, s.model), tool, arguments)
	if err != nil {
		return Result{}, errorOf(err)
	}
	return result, nil
}

// Error is a call that gave no result.
type Error struct {
	Code string // one of those in docs/reference.md, such as INVALID_ARGS or ARXIV_TIMEOUT
	Text string // for the model: what failed, and what it may conclude from that
	Err  error
}

func errorOf(err error) *Error {
	code, _ := fault.Classify(err)
	return &Error{Code: code, Text: errorText(err, false), Err: err}
}

func (e *Error) Error() string { return e.Code + ": " + e.Err.Error() }
func (e *Error) Unwrap() error { return e.Err }
