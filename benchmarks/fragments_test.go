package benchmarks

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/testkit"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/internal/verify/cite"
	"github.com/papersift/papersift/internal/verify/judge"
)

// fragment cites one real paper rightly, as a note, an answer or a reading list might. Title is "" if it gives none.
type fragment struct{ ID, Text, Title string }

type fragmentScore struct {
	errors, warnings tally // about the title or the authors, of them all
	verified         tally // of those with a title
	caught, flagged  tally // of the same under another id: as a mismatch, and with at least a warning
}

func fragments(tb testing.TB, heldOut bool) (half []fragment) {
	text, err := os.ReadFile(testkit.Fixture("fragments.jsonl"))
	noError(tb, err)
	for n, line := range slices.Collect(strings.Lines(string(text))) {
		var f fragment
		noError(tb, json.Unmarshal([]byte(line), &f))
		if (n%2 == 1) == heldOut {
			half = append(half, f)
		}
	}
	return half
}

// measureFragments verifies each by itself, so that neither a document's habits nor a search for the title can help.
func measureFragments(tb testing.TB, heldOut bool) (score fragmentScore) {
	papers, _ := realPapers(tb)
	half := fragments(tb, heldOut)
	cited := slices.DeleteFunc(slices.Clone(papers), func(p arxiv.Paper) bool {
		return !slices.ContainsFunc(half, func(f fragment) bool { return f.ID == p.ID.Base })
	})
	others := sample(papers, len(half))
	right, wrong := rigOf(tb, cited).Service, rigOf(tb, others).Service
	miss := func(why string, c verify.Citation) {
		if !heldOut || *showHeldOut {
			show(why, c)
		}
	}
	for i, f := range half {
		citations := verified(tb, right, cite.Read("note.md", f.Text)).ProblemsFirst()
		if len(citations) == 0 {
			citations = []verify.Citation{{Cited: judge.Cited{Text: f.Text}}}
		}
		c := citations[0]
		finds := func(level judge.Level) bool {
			return slices.ContainsFunc(c.Findings, func(f judge.Finding) bool { return f.Level == level && (f.Code == "title" || f.Code == "authors") })
		}
		if isError, isWarning := score.errors.add(finds(judge.Error)), score.warnings.add(finds(judge.Warning)); isError || isWarning {
			miss("ACCUSED", c)
		}
		if f.Title == "" {
			continue
		}
		if !score.verified.add(slices.ContainsFunc(citations, func(c verify.Citation) bool { return c.Status == judge.Verified })) {
			miss("UNCONFIRMED", c)
		}
		for _, c := range verified(tb, wrong, cite.Read("note.md", strings.ReplaceAll(f.Text, f.ID, others[i].ID.Base))).ProblemsFirst() {
			score.flagged.add(c.Severity() == verify.Failed || c.Severity() == verify.Doubted)
			if !score.caught.add(c.Status == judge.Mismatch) {
				miss("MISSED", c)
			}
			break
		}
	}
	return score
}

func BenchmarkFragments(b *testing.B) {
	for _, half := range []string{"tuning", "held-out"} {
		b.Run(half, func(b *testing.B) {
			s := measureFragments(b, half == "held-out")
			s.errors.report(b, "sound-with-error")
			s.warnings.report(b, "sound-with-warning")
			s.verified.report(b, "titled-verified")
			s.caught.report(b, "wrong-id-mismatch")
			s.flagged.report(b, "wrong-id-flagged")
		})
	}
}

func TestAccuracyOnFragments(t *testing.T) {
	usesRealData(t)
	s := measureFragments(t, true)
	s.errors.atMost(t, "sound fragments with an error", 0.04)
	s.verified.atLeast(t, "those with a title that are verified", 0.95)
	s.flagged.atLeast(t, "the same under another id, flagged", 0.85)
}
