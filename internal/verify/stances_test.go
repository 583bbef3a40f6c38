package verify_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/model"
	"github.com/papersift/papersift/internal/progress"
	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/testkit"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/internal/verify/cite"
)

const pruningAbstract = "Large networks are costly to run. We prune the attention heads of a translation model. " +
	"Pruning makes inference faster and does not hurt translation quality. Our code is public."

var pruning = sample.Paper("2402.00009", "Fewer Heads", pruningAbstract, "Ana Cruz")

func TestTheRealJudgeOpposesAReversalAndNothingElse(t *testing.T) {
	if testing.Short() {
		t.Skip("runs the real models")
	}
	t.Parallel()
	dir := testkit.Models(t, model.Encoder.Folder(), model.Judge.Folder())
	r := rig.New(t, []arxiv.Paper{pruning}, func(c *config.Config) { c.ModelDir = dir })
	for text, want := range map[string]string{
		"Pruning makes inference slower and hurts translation quality %s.":            "opposed: exists opposed",
		"Pruning makes inference faster %s.":                                          "supported: exists",
		"Large networks make inference slower and hurt translation quality %s.":       "unjudged: exists",
		"Attention heads are pruned once a week %s.":                                  "unjudged: exists",
		"Unlike pruning %s, our method makes inference slower and hurts translation.": "unjudged: exists",
	} {
		v := verifyText(t, r.Service, fmt.Sprintf(text, "(arXiv:2402.00009)"))
		claim := v.Citations[0].Claims[0]
		expect.Equal(t, text, claim.Stance+": "+verdicts(v), want)
		expect.Equal(t, "the outcome", v.Outcome(false), fault.Done)
		if claim.Stance == "opposed" {
			expect.Equal(t, "the sentence", v.Citations[0].Findings[0].Actual, "Pruning makes inference faster and does not hurt translation quality.")
			expect.Equal(t, "the summary", v.Summary.Claims.String(), "1 claim in doubt")
		}
	}
}

const twoClaims = "Pruning heads makes translation faster (arXiv:2402.00009).\n\nLarge networks cost much to run (arXiv:2402.00009)."

func TestEvidenceComesWithItsNeighboursAndRunnersUp(t *testing.T) {
	t.Parallel()
	v := verifyText(t, rig.New(t, []arxiv.Paper{pruning}).Service, twoClaims)
	first := v.Citations[0].Claims[0]
	got := fmt.Sprintf("%.9s|%.9s|%.9s|%d", first.Evidence.Before, first.Evidence.Text, first.Evidence.After, len(first.MoreEvidence))
	expect.Equal(t, "the evidence", got, "We prune |Pruning m|Our code |2")
	expect.Equal(t, "with no model", fmt.Sprintln(v.LacksModels, first.Judged, first.Stance), "true false unjudged\n")
}

func TestWeighingStopsWhenAskedAndGoesOnFromThere(t *testing.T) {
	t.Parallel()
	r := rig.New(t, []arxiv.Paper{pruning}).InstallModels(t)
	ctx, cancel := context.WithCancel(t.Context())
	ctx = progress.OnStep(ctx, func(step progress.Step) {
		if step.Stage == "weighing claims" {
			cancel()
		}
	})
	var many strings.Builder
	for i := range 200 {
		fmt.Fprintf(&many, "Pruning heads helps translation of kind %c%c (arXiv:2402.00009).\n\n", 'a'+i%26, 'a'+i/26)
	}
	v, _ := r.Service.Verifier.VerifyWith(ctx, []cite.Document{cite.Read("a.md", many.String())}, verify.Options{})
	expect.Note(t, v.Notes, "did not reach")
	expect.Equal(t, "stopped, so that the report is printed", v.Stopped, true)
	expect.Equal(t, "claims", v.Summary.Claims.Unjudged+v.Summary.Claims.InDoubt+v.Summary.Claims.Supported, 200)
	expect.Equal(t, "notes of the repeat", len(verifyText(t, r.Service, many.String()).Notes), 0)

	// With the files damaged, only stored outputs can give a result.
	for _, m := range []*model.Model{r.Service.Encoder, r.Service.Judge} {
		m.Close()
		expect.NoError(t, os.Truncate(filepath.Join(m.Dir, model.WeightsFile), 10))
	}
	again := verifyText(t, r.Reopen(t), many.String())
	expect.Equal(t, "a second run", fmt.Sprint(len(again.Notes), again.Citations[199].Claims[0].Judged), "0 true")
	other := verifyText(t, r.Reopen(t), twoClaims)
	expect.Note(t, other.Notes, "papersift models get")
	expect.Equal(t, "by words", other.Citations[0].Claims[0].Evidence.Section, "abstract")
}

func TestAWorkWithNoArxivIDHasEvidence(t *testing.T) {
	t.Parallel()
	r := rig.New(t, []arxiv.Paper{pruning})
	authors := []string{"Ana Cruz"}
	r.Arxiv.Publish(
		standin.Published{Title: "Fewer Heads", Authors: authors, Venue: "ACL", Year: 2024, DOI: "10.18653/v1/heads"},
		standin.Published{Title: "Tea and Sleep in Older Adults", Authors: authors, Venue: "Sleep", Year: 2020, DOI: "10.1093/tea", OutsideDBLP: true,
			Abstract: "We followed adults for a year. Green tea lengthened sleep by 12% on average."},
		standin.Published{Title: "Kettle Sounds", Authors: authors, Year: 2021, DOI: "10.5281/kettles", Deposit: "Dataset", Abstract: "Recordings of whistling kettles."},
	)
	const text = "Pruning makes inference faster [1]. Green tea lengthened sleep by 40% on average [2]. Whistling kettles have been recorded [3].\n\n## References\n\n" +
		"[1] Ana Cruz. Fewer Heads. In ACL, 2024. doi:10.18653/v1/heads\n\n[2] Ana Cruz. Tea and Sleep in Older Adults. Sleep, 2020. doi:10.1093/tea\n\n" +
		"[3] Ana Cruz. Kettle Sounds. 2021. doi:10.5281/kettles\n"
	for range 2 { // the second time from the cache
		v, err := r.Service.Verifier.VerifyWith(t.Context(), []cite.Document{cite.Read("a.md", text)}, verify.Options{All: true})
		expect.NoError(t, err)
		var got []string
		for _, c := range v.Citations {
			if len(c.Claims) == 1 && c.Claims[0].Evidence != nil {
				got = append(got, fmt.Sprintf("%.13s%v", c.Claims[0].Evidence.Text, c.Claims[0].Flags))
			}
		}
		expect.Equal(t, "the evidence", strings.Join(got, ", "), "Pruning makes[], Green tea len[figure], Recordings of[]")
	}
}
