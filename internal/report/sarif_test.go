package report_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/report"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
	"github.com/papersift/papersift/internal/text/plainjson"
	"github.com/papersift/papersift/internal/verify/cite"
)

func TestSARIFThatGitHubTakes(t *testing.T) {
	t.Parallel()
	const unindexed = "2603.09999" // of the rig's month
	v, err := rig.New(t, sample.Papers()).Service.Verifier.Verify(t.Context(), []cite.Document{
		cite.Read("refs.ris", "TY  - JOUR\nTI  - [click](https://example.org) <img src=x> \\{0\\} Graph Transformers\nUR  - arxiv.org/abs/2207.00003\nER  - \n"),
		cite.Read("notes.md", "arXiv:"+unindexed),
		{Name: "scan.pdf", Unread: true, Problems: []string{"it has no text"}},
	})
	if err != nil {
		t.Fatal(err)
	}
	type message struct{ Text string }
	var log struct {
		Runs []struct {
			Tool struct {
				Driver struct {
					Rules []struct {
						ID                    string
						FullDescription, Help message
					}
				}
			}
			Invocations []struct{ ExecutionSuccessful bool }
			Results     []struct {
				RuleID  string
				Message message
			}
		}
	}
	if err := json.Unmarshal(plainjson.Compact(report.SARIF(v, "1", false)), &log); err != nil {
		t.Fatal(err)
	}
	run := log.Runs[0]
	if !run.Invocations[0].ExecutionSuccessful {
		t.Error("GitHub would reject the log")
	}
	described := map[string]bool{}
	for _, rule := range run.Tool.Driver.Rules {
		described[rule.ID] = rule.FullDescription.Text != "" && rule.Help.Text != ""
	}
	said := map[string]string{}
	for _, result := range run.Results {
		said[result.RuleID] = result.Message.Text
	}
	for rule, want := range map[string]string{
		"title": `\[click\](https://example.org) \<img src=x> {{0}} Graph`, "unchecked": unindexed, "unread": "it has no text",
	} {
		if !described[rule] || !strings.Contains(said[rule], want) {
			t.Errorf("%s: described %t; got %q, want %q", rule, described[rule], said[rule], want)
		}
	}
}
