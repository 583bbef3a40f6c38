//go:build unix

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
)

func nested(depth int) string { return strings.Repeat("[", depth) + strings.Repeat("]", depth) }

// folderOf makes a folder of files that each have size bytes.
func folderOf(t *testing.T, files, size int) string {
	dir := t.TempDir()
	first := filepath.Join(dir, "0.txt")
	succeed(t, os.WriteFile(first, []byte(strings.Repeat(" ", size)), 0o600))
	for _, name := range numbered("%d.txt", files-1) {
		succeed(t, os.Link(first, filepath.Join(dir, name)))
	}
	return dir
}

func TestInputOverALimitIsRefusedByName(t *testing.T) {
	t.Parallel()
	long := func(n int) string { return strings.Repeat("a", n) }
	call := func(tool string) []string { return []string{"call", tool, "-"} }
	for name, c := range map[string]struct {
		args         []string
		stdin, limit string
	}{
		"query":           {[]string{"search", long(2001)}, "", "2000"},
		"authors":         {append([]string{"search"}, numbered("--author=A%d", 51)...), "", "50"},
		"ids":             {append([]string{"get"}, numbered("2301.%05d", 10_001)...), "", "10000"},
		"note":            {[]string{"shortlist", "add", "2403.00012", "--note", long(20_001)}, "", "20000"},
		"tag":             {[]string{"shortlist", "add", "2403.00012", "--tag", long(61)}, "", "60"},
		"tags":            {append([]string{"shortlist", "add", "2403.00012"}, numbered("--tag=%d", 51)...), "", "50"},
		"sources query":   {[]string{"sources", long(2001)}, "", "2000"},
		"piped text":      {[]string{"verify"}, long(32<<20 + 1), "32 MiB"},
		"file":            {[]string{"verify", filepath.Join(folderOf(t, 1, 32<<20+1), "0.txt")}, "", "32 MiB"},
		"files":           {[]string{"verify", folderOf(t, 5001, 1)}, "", "5000"},
		"folder":          {[]string{"verify", folderOf(t, 9, 32<<20)}, "", "256 MiB"},
		"citations":       {[]string{"verify"}, strings.Repeat("arXiv:2403.00012\narXiv:2403.00013\n", 50_001), "100,000"},
		"arguments":       {call("arxiv_verify"), `{"text": "` + long(8<<20) + `"}`, "8 MiB"},
		"nesting":         {call("arxiv_get"), `{"ids": ` + nested(64) + `}`, "64 levels"},
		"endless nesting": {call("arxiv_get"), nested(1 << 20), "64 levels"},
		"fields":          {call("arxiv_search"), "{" + strings.Join(numbered(`"k%d": 1`, 500_000), ",") + "}", "10,000 values"},
		"one string":      {call("arxiv_shortlist"), `{"tag": "` + long(20_001) + `"}`, "20,000 characters"},
		"ids for a model": {call("arxiv_get"), `{"ids": "` + strings.Join(numbered("2301.%05d", 51), " ") + `"}`, "50"},
		"claim":           {call("arxiv_report"), `{"claim": "` + long(2001) + `", "verdict": "mixed"}`, "2000"},
	} {
		t.Run(name, func(t *testing.T) {
			r := rig.New(t, sample.Papers())
			cmd := command(t, r, c.args...)
			cmd.Stdin = strings.NewReader(c.stdin)
			said, _ := cmd.CombinedOutput()
			if code := cmd.ProcessState.ExitCode(); code != 2 || len(said) > 500 || !strings.Contains(string(said), " "+c.limit) || len(r.Arxiv.Requests()) > 0 {
				t.Errorf("exit code %d after %d requests: %.600s", code, len(r.Arxiv.Requests()), said)
			}
		})
	}
}

func TestMCPRefusesACallUnderItsID(t *testing.T) {
	t.Parallel()
	cmd := command(t, rig.New(t, sample.Papers()), "serve")
	lines := helloAndSearch + `{"id":6,"method":"ping"}` + "\n"
	for id, ids := range map[int]string{7: nested(5000), 8: nested(1 << 20), 9: `"` + strings.Repeat("a", 16<<20) + `"`} {
		lines += fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":"arxiv_get","arguments":{"ids":%s}}}`+"\n", id, ids)
	}
	cmd.Stdin = strings.NewReader(lines)
	replies, err := cmd.Output()
	succeed(t, err)
	const refused = `,"error":{"code":-32600,"message":"the `
	wantParts(t, "the replies", string(replies), `"id":2,"result"`, `"id":6`+refused+"line is no JSON-RPC",
		`"id":7`+refused+"arguments nest over", `"id":8`+refused+"arguments nest over", `"id":9`+refused+"message is over the limit of 16 MiB")
}
