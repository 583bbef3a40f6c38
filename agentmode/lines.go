package agentmode

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"github.com/papersift/papersift/agentmode/internal/repair"
	"github.com/papersift/papersift/internal/disk"
	"github.com/papersift/papersift/internal/text/plainjson"
)

const (
	maxLineBytes = 16 << 20
	// After its input ends the server finishes its calls, for a client that
	// pipes requests in, but not for so long that one that vanished is missed.
	lingerTime = 4 * time.Second
)

// lineGuard stands between the client and the SDK, which would end the whole
// session over one line that it cannot read.
type lineGuard struct {
	requests *io.PipeReader
	mu       sync.Mutex
	out      io.Writer
	open     atomic.Int64 // calls not yet answered
}

func newLineGuard(in io.Reader, out io.Writer) *lineGuard {
	requests, passed := io.Pipe()
	g := &lineGuard{requests: requests, out: out}
	go func() {
		reader := bufio.NewReader(in)
		var err error
		for err == nil {
			var line []byte
			line, err = disk.ReadLine(reader, maxLineBytes)
			line = bytes.TrimPrefix(line, []byte("\ufeff"))
			if len(line) > 0 && g.admits(line) {
				_, _ = passed.Write(append(line, '\n'))
			}
		}
		for end := time.Now().Add(lingerTime); g.open.Load() > 0 && time.Now().Before(end); {
			time.Sleep(5 * time.Millisecond)
		}
		passed.CloseWithError(err)
	}()
	return g
}

func (g *lineGuard) admits(line []byte) bool {
	if len(line) > maxLineBytes {
		return g.refuse(
			idOf(line),
			jsonrpc.CodeInvalidRequest,
			fmt.Sprintf("the message is over the limit of %d MiB; send less at once", maxLineBytes>>20),
		)
	}
	message, err := jsonrpc.DecodeMessage(line)
	if isJSON := json.Valid(line); err != nil || !isJSON {
		if err := repair.CheckSize(line[:min(len(line), repair.MaxBytes)]); err != nil {
			return g.refuse(idOf(line), jsonrpc.CodeInvalidRequest, err.Error())
		}
		if isJSON {
			return g.refuse(
				idOf(line),
				jsonrpc.CodeInvalidRequest,
				`the line is no JSON-RPC message; send one object, with "jsonrpc": "2.0"`,
			)
		}
		return g.refuse(nil, jsonrpc.CodeParseError, "the line is not one JSON-RPC 2.0 message; send one object on each line")
	}
	if request, ok := message.(*jsonrpc.Request); ok && request.IsCall() {
		g.open.Add(1)
	}
	return true
}

// idOf reads a message as far as it can, so that a refused call does not leave its client waiting.
func idOf(line []byte) json.RawMessage {
	fields := json.NewDecoder(bytes.NewReader(line))
	if opening, _ := fields.Token(); opening != json.Delim('{') {
		return nil
	}
	for {
		var value json.RawMessage
		if name, err := fields.Token(); err != nil || fields.Decode(&value) != nil {
			return nil
		} else if name == "id" && bytes.ContainsAny(value[:1], `"-0123456789`) {
			return value
		}
	}
}

func (g *lineGuard) refuse(id json.RawMessage, code int64, why string) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	fmt.Fprintf(g.out, `{"jsonrpc":"2.0","id":%s,"error":{"code":%d,"message":%q}}`+"\n", plainjson.Compact(id), code, why)
	return false
}

// notify sends a notification that the SDK has no method for.
func (g *lineGuard) notify(method string, params any) {
	message, _ := json.Marshal(map[string]any{"jsonrpc": "2.0", "method": method, "params": params})
	_, _ = g.Write(append(message, '\n')) // a client that is gone ends the session by itself
}

// Write takes one whole message from the SDK.
func (g *lineGuard) Write(message []byte) (int, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if bytes.HasPrefix(message, []byte(`{"jsonrpc":"2.0","id":`)) {
		defer g.open.Add(-1)
	}
	return g.out.Write(message)
}

func (g *lineGuard) Close() error { return nil }
