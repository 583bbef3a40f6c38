//go:build unix

package e2e

import (
	"fmt"
	"io"
	"testing"
	"time"

	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
)

const helloAndSearch = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"test","version":"1"}}}
{"jsonrpc":"2.0","method":"notifications/initialized"}
{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"arxiv_search","arguments":{"query":"rlhf"}}}
`

func TestMCPExitsWhenItsClientVanishesMidCall(t *testing.T) {
	t.Parallel()
	r := rig.New(t, sample.Papers(), func(c *config.Config) { c.TimeoutMS = 3_600_000 })
	r.Arxiv.Fail(standin.Stall)
	cmd := command(t, r, "serve")
	stdin, err := cmd.StdinPipe()
	succeed(t, err)
	stdout, err := cmd.StdoutPipe()
	succeed(t, err)
	succeed(t, cmd.Start())
	defer func() { _ = cmd.Process.Kill() }()
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	_, err = io.WriteString(stdin, helloAndSearch)
	succeed(t, err)
	for start := time.Now(); len(r.Arxiv.Requests()) == 0; time.Sleep(time.Millisecond) {
		if len(ended) > 0 || time.Since(start) > patience {
			t.Fatal("the call never reached arXiv")
		}
	}
	_, _ = stdout.Close(), stdin.Close()
	select {
	case <-ended:
	case <-time.After(patience):
		t.Fatal("the server outlived its client")
	}
	wantParts(t, "the next search", output(t, r, "search", "lidar"), "2207.00003")
}

// BenchmarkTenThousandToolCalls measures the server's resident memory, which should stay flat.
func BenchmarkTenThousandToolCalls(b *testing.B) {
	papers := sample.Numbered(500)
	for b.Loop() {
		c := serveMCP(b, rig.New(b, papers))
		for n := range 10_000 {
			p, session := papers[n/4%len(papers)], fmt.Sprint("session-", n/100)
			call := [][2]string{
				{"arxiv_search", fmt.Sprintf(`{"authors": [%q]}`, p.Authors[0])},
				{"arxiv_get", fmt.Sprintf(`{"ids": [%q]}`, p.ID.Base)},
				{"arxiv_verify", fmt.Sprintf(`{"text": "[%s](https://arxiv.org/abs/%s)"}`, p.Title, p.ID.Base)},
				{"arxiv_shortlist", `{}`},
			}[n%4]
			if result := c.call(session, call[0], call[1]); result.IsError {
				b.Fatal(resultText(result))
			}
			if calls := n + 1; calls == 1000 || calls == 10_000 {
				b.ReportMetric(memoryMiB(b, c.cmd.Process.Pid, "VmRSS"), fmt.Sprint("MiB-after-", calls))
			}
		}
	}
}
