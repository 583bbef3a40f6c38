package agentmode

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/check"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
)

// forms returns a result's text and its JSON, having checked that a client would cut neither.
func (c conversation) forms(tool, arguments string) (text, value string) {
	c.Helper()
	result, err := Call(c.Context(), c.trail, tool, []byte(arguments))
	expect.NoError(c.T, err)
	data, err := json.Marshal(result.Value)
	expect.NoError(c.T, err)
	if len(result.Text) >= 40_000 || len(data) >= 40_000 {
		c.Errorf("%s has %d bytes of text, and %d of JSON", tool, len(result.Text), len(data))
	}
	return result.Text, string(data)
}

func matches(pattern, text string) (found []string) {
	for _, m := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		found = append(found, m[1])
	}
	return slices.Compact(slices.Sorted(slices.Values(found)))
}

func TestBothFormsFitAndHoldTheSamePapers(t *testing.T) {
	t.Parallel()
	papers := sample.Numbered(200)
	for i := range 3000 {
		papers[0].Authors = append(papers[0].Authors, fmt.Sprint("Collaborator Number", i))
	}
	papers[1].Comment = strings.Repeat("A long comment. ", 4000)
	var ids []string
	var draft strings.Builder
	for _, p := range papers {
		ids = append(ids, p.ID.Base)
		fmt.Fprintf(&draft, "Widgets are stacked to a height of 99 metres (arXiv:%s).\n\n", p.ID.Base)
	}
	r := rig.New(t, papers)
	fifty := strings.Join(ids[:50], " ")
	change := library.Change{Mark: new(paper.Kept), Note: new(strings.Repeat("𝒟 <note> ", 200))}
	_, err := r.Service.Library.Mark(t.Context(), rig.Fetched(t, r.Service, fifty).Papers, change)
	expect.NoError(t, err)

	for _, call := range [][2]string{
		{"arxiv_search", `{"query": "widgets", "limit": 50}`},
		{"arxiv_search", `{"query": "widgets", "limit": 50, "abstract_chars": 0}`},
		{"arxiv_get", fmt.Sprintf(`{"ids": %q}`, fifty)},
		{"arxiv_get", fmt.Sprintf(`{"ids": %q, "bibtex": true}`, fifty)},
		{"arxiv_shortlist", `{}`},
		{"arxiv_verify", fmt.Sprintf(`{"text": %q, "all": false}`, draft.String())},
	} {
		name := call[0] + call[1][max(len(call[1])-20, 0):]
		c := conversation{t, r.Service.Trail(name, "")}
		text, value := c.forms(call[0], call[1])
		inText := matches(`(?m)^(?:> eprint = \{)?(2301\.\d{5})`, text)
		inValue := matches(`"id":"(2301\.\d{5})`, value)
		if len(inText) < 5 || !slices.Equal(inText, inValue) {
			t.Errorf("%s: the text has %v, and the JSON %v", name, inText, inValue)
		}
		if counted := matches(`^(?:Results 1-)?(\d+) of `, text); len(counted) > 0 {
			expect.Equal(t, name+": the headline's count", counted[0], fmt.Sprint(len(inText)))
		}
		trail, err := r.Service.Checks.Seen(t.Context(), check.Check{Session: name})
		expect.NoError(t, err)
		for _, p := range trail.Read {
			if !slices.Contains(inText, p.ID.Base) || strings.Contains(call[1], "bibtex") {
				t.Errorf("%s: %s counts as read", name, p.ID)
			}
		}
	}
}

func TestOnlyThePassagesThatFitCountAsRead(t *testing.T) {
	t.Parallel()
	var paragraphs []string
	for i := range 500 {
		paragraphs = append(paragraphs, fmt.Sprintf("Line %d.", i))
	}
	c := converse(t, sample.Page(sample.Papers()[0], sample.Section("1", strings.Repeat("A long title ", 12), paragraphs...)))
	text, value := c.forms("arxiv_read", `{"id": "2403.00012", "section": "1", "max_chars": 11000}`)
	expect.Note(t, []string{value}, "Start again with max_chars")
	shown := matches(`Line (\d+)`, text)
	expect.Equal(t, "the same passages", slices.Equal(shown, matches(`Line (\d+)`, value)), true)
	trail, err := c.trail.Service.Checks.Seen(t.Context(), check.Check{Session: "a"})
	expect.NoError(t, err)
	expect.Equal(t, "passages read", len(trail.Passages), len(shown))
}

func TestBibTeXComesWithoutAbstracts(t *testing.T) {
	t.Parallel()
	text, value := converse(t, nil).forms("arxiv_get", `{"ids": ["2403.00012"], "bibtex": true}`)
	for _, form := range []string{text, value} {
		if !strings.Contains(form, "@misc{oskvold2024") || strings.Contains(form, "Pretrained language") {
			t.Errorf("got %s", form)
		}
	}
}

func TestAReportShowsWholeSentences(t *testing.T) {
	t.Parallel()
	c := converse(t, nil)
	c.call("arxiv_get", `{"id": "2403.00012"}`)
	text, value := c.forms("arxiv_report", `{"claim": "RLHF hurts calibration", "about": "2403.00012", "verdict": "supported",
		"evidence": [{"id": "2403.00012", "quote": "raises expected calibration error", "stance": "supports"}]}`)
	for _, form := range []string{text, value} {
		expect.Note(t, []string{form}, "Preference tuning raises expected calibration error on every benchmark we try, from 0.04")
	}
}
