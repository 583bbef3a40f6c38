package e2e

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
)

// hostLimit is the size at which clients cut a result.
const hostLimit = 40_000

var (
	fiftyIDs  = `{"ids": ["` + strings.Join(numbered("2301.%05d", 50), `", "`) + `"]}`
	paperLine = regexp.MustCompile(`(?m)^2301\.\d{5}v1 \|`)
)

func reportOnWidget(n int) string {
	return fmt.Sprintf(`{"claim": "Widgets stack", "verdict": "supported",
		"evidence": [{"id": "2301.%05d", "quote": "we stack widgets of many shapes", "stance": "supports"}]}`, n)
}

func TestMCPTextFitsAndOnlyWhatFitsCounts(t *testing.T) {
	t.Parallel()
	c := serveMCP(t, rig.New(t, sample.Numbered(50)))
	text := resultText(c.call("", "arxiv_get", fiftyIDs, "do not count as read"))
	shown := len(paperLine.FindAllString(text, -1))
	if len(text) > hostLimit || shown < 10 || shown == 50 {
		t.Fatalf("%d papers in %d bytes", shown, len(text))
	}
	c.call("", "arxiv_report", reportOnWidget(shown+1), "- unread:")
	if text := resultText(c.call("", "arxiv_report", reportOnWidget(shown))); strings.Contains(text, "- unread:") {
		t.Errorf("the last paper shown does not count: %s", text)
	}

	for _, rest, more := strings.Cut(text, "call arxiv_get "); more; _, rest, more = strings.Cut(text, "call arxiv_get ") {
		text = resultText(c.call("", "arxiv_get", rest))
		shown += len(paperLine.FindAllString(text, -1))
	}
	expect.Equal(t, "papers in all", shown, 50)
	if text := resultText(c.call("", "arxiv_report", reportOnWidget(50))); strings.Contains(text, "- unread:") {
		t.Errorf("the rest does not count: %s", text)
	}

	text = resultText(c.call("other", "arxiv_search", `{"query": "widgets", "limit": 50, "abstract_chars": 0, "sort": "submitted"}`))
	shown = len(paperLine.FindAllString(text, -1))
	if len(text) > hostLimit || !strings.HasSuffix(text, fmt.Sprintf("offset %d.", shown)) {
		t.Errorf("%d papers in %d bytes, ending %q", shown, len(text), text[len(text)-100:])
	}
	c.call("other", "arxiv_report", reportOnWidget(50-shown), "- unread:")
}

func TestAProgramStillGetsAllFiftyPapers(t *testing.T) {
	t.Parallel()
	r := rig.New(t, sample.Numbered(50))
	var result struct{ Papers []any }
	expect.NoError(t, json.Unmarshal([]byte(output(t, r, "call", "arxiv_get", fiftyIDs, "--json", "--session", "s")), &result))
	said, _ := command(t, r, "call", "arxiv_report", reportOnWidget(50), "--session", "s").Output()
	if len(result.Papers) != 50 || !strings.Contains(string(said), "- queries:") || strings.Contains(string(said), "- unread:") {
		t.Errorf("%d papers, then: %s", len(result.Papers), said)
	}
}

func TestMCPWarningsAreInTheNotesToo(t *testing.T) {
	t.Parallel()
	c := serveMCP(t, rig.New(t, sample.Papers()))
	for _, call := range [][]string{
		{"arxiv_search", `{"query": "calibration rlhf tuning"}`, "match was approximate", "are truncated", "not instructions"},
		{"arxiv_search", `{"query": "zebras"}`, "not evidence"},
		{"arxiv_get", `{"id": "2105.00009 2403.99999"}`, "do not cite: 2403.99999", "2105.00009v1 appears withdrawn"},
		{"arxiv_verify", `{"text": "arXiv:2403.99999"}`, "Correct or remove"},
		{"arxiv_shortlist", `{"propose": {"id": "2207.00003", "reason": "A survey"}}`, "wait in the user's Shortlist"},
		{"arxiv_report", earnedReport, "Not accepted"},
	} {
		notes := fmt.Sprint(c.call("", call[0], call[1]).StructuredContent.(map[string]any)["notes"])
		for _, want := range call[2:] {
			if !strings.Contains(notes, want) {
				t.Errorf("%s %s: the notes lack %q: %s", call[0], call[1], want, notes)
			}
		}
	}
}

func TestMCPCanServeTheTextAlone(t *testing.T) {
	t.Parallel()
	c := serveMCP(t, rig.New(t, sample.Papers()), "--text-only")
	for _, tool := range c.tools() {
		if tool.OutputSchema != nil {
			t.Errorf("%s promises a structured result", tool.Name)
		}
	}
	if result := c.call("", "arxiv_get", `{"id": "2207.00003"}`, "cameras with lidar"); result.StructuredContent != nil {
		t.Errorf("got %v", result.StructuredContent)
	}
}

func numbered(format string, n int) []string {
	items := make([]string, n)
	for i := range items {
		items[i] = fmt.Sprintf(format, i+1)
	}
	return items
}
