package verify_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/progress"
	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/internal/verify/cite"
	"github.com/papersift/papersift/internal/verify/judge"
)

var (
	folding = sample.Paper("2402.00001", "FoldKV: Folding the Key-Value Cache",
		`Long inputs fill a model's cache. FoldKV folds the cache, and uses $2.6\times$ less peak memory. It raises throughput by up to 40\% on a real workload.`, "Ana Cruz")
	mixing = sample.Paper("2402.00002", "No Entry Left Out",
		"We propose Mixed Entry Caching (MxCache), a method that keeps evicted entries at low precision.", "Bo Tan")
	pricing = sample.Paper("2402.00003", "What a Stored Cache Costs", "We price the storage of a cache in the cloud.", "Cy Oke")
)

func TestWhichClaimsAreFaults(t *testing.T) {
	t.Parallel()
	service := rig.New(t, []arxiv.Paper{folding, mixing, pricing}).Service
	verifyText(t, service, "arXiv:2402.00002")
	for text, want := range map[string]string{
		"FoldKV reduces peak memory by 26x %s.":                                   "exists figure",
		"- **FoldKV** %s: folds the cache. Throughput rises by up to 60 percent.": "exists figure",
		"FoldKV reduces peak memory by 2.6x %s.":                                  "exists",
		"FoldKV cuts peak memory about threefold %s.":                             "exists",
		"FoldKV cuts peak memory by 62%% %s.":                                     "exists",
		"FoldKV raises throughput by 25%% %s.":                                    "exists",
		"FoldKV reduces peak memory by 3.9x on LongBench %s.":                     "exists",
		"FoldKV raises throughput by 40 ± 3%% %s.":                                "exists",
		"FoldKV raises throughput by 40%% +- 55%% %s.":                            "exists",
		"FoldKV raises throughput by 70 ± 3%% %s.":                                "exists figure",
		"FoldKV makes decoding 5x faster %s.":                                     "exists",
		"FoldKV uses 2,6x less peak memory %s.":                                   "exists",
		"FoldKV-Tiny uses 1.4x less peak memory %s.":                              "exists",
		"The base FoldKV uses 1.4x less peak memory %s.":                          "exists",
		"FoldKV uses 2.6x less peak memory, where TeaKV uses 8x less memory %s.":  "exists",
		"In-Context Learning (ICL) %s fills the cache.":                           "exists",
		"Multi-Head Attention Layers %s fill the cache.":                          "exists",
		"We use 7x less peak memory than FoldKV %s.":                              "exists",
		"TeaKV uses 7x less peak memory than FoldKV %s.":                          "exists",
		"MxCache %s keeps evicted entries in the cache.":                          "exists name→2402.00002",

		"See [MxCache](https://arxiv.org/abs/2402.00001)%.0s.": "exists name→2402.00002",
		"Folding the cache does better than MxCache %s.":       "exists",
		"Unlike MxCache, FoldKV %s folds the cache.":           "exists",
		"NoSuchKV %s folds the cache.":                         "exists",
	} {
		expect.Equal(t, text, verdicts(verifyText(t, service, fmt.Sprintf(text, "(arXiv:2402.00001)"))), want)
	}
}

func TestAWrongFigureIsSetBesideItsCounterpart(t *testing.T) {
	t.Parallel()
	puzzles := sample.Paper("2402.00004", "Trees of Puzzles",
		"While prompting only solved 4% of tasks, our method achieved a success rate of 74%.", "Di Roy")
	service := rig.New(t, []arxiv.Paper{folding, puzzles}).Service
	for text, want := range map[string]string{
		"The method has a success rate of 94% (arXiv:2402.00004).":                                                        "94% 74%",
		"| Method | Memory | Speed | Gain |\n|-|-|-|-|\n| FoldKV (arXiv:2402.00001) | 9x less peak memory | 1.7x | 40% |": "9x 2.6×",
	} {
		expect.Equal(t, text, strings.Join(verifyText(t, service, text).Citations[0].Claims[0].Differing, " "), want)
	}
}

func TestAnotherResultIsNoConflict(t *testing.T) {
	t.Parallel()
	solving := sample.Paper("2402.00005", "Solving Riddles", "On RiddleEval, a new set of ours, our model solves 28.8% of the riddles. "+
		"Voting lifts accuracy on sums (+17.9%). With 1% of the labels, it has a recall of 85.8%.", "Di Roy")
	service := rig.New(t, []arxiv.Paper{solving, mixing}).Service
	verifyText(t, service, "arXiv:2402.00002")
	for text, want := range map[string]string{
		"The model solves 67% of the riddles":                       "exists figure",
		"GPT-4 solves 67% of the riddles in RiddleEval":             "exists",
		"MxCache keeps evicted entries at low precision":            "exists name→2402.00002",
		"MxCache keeps evicted entries and does well on RiddleEval": "exists",
		"With 1% of the labels, recall rises from 60.5%":            "exists",
		"Voting lifts accuracy on sums by 37.9%":                    "exists figure",
		"Voting lifts accuracy on sums by a relative 31.7%":         "exists",
		"Voting lifts accuracy on sums from 56.5% to 74.4%":         "exists",
		"With 1% of the labels, it has a recall of 92.6%":           "exists figure",
		"With 10% of the labels, it has a recall of 92.6%":          "exists",
	} {
		expect.Equal(t, text, verdicts(verifyText(t, service, text+" (arXiv:2402.00005).")), want)
	}
}

func TestARunOfNumbersIsNoClaimOfAFigure(t *testing.T) {
	t.Parallel()
	text := "FoldKV reduces peak memory by " + strings.Repeat("7.5x, ", 90) + "or so (arXiv:2402.00001)."
	expect.Equal(t, "verdict", verdicts(verifyText(t, rig.New(t, []arxiv.Paper{folding}).Service, text)), "exists")
}

func TestTheLeastSupportedClaimComesFirstWithItsEvidence(t *testing.T) {
	t.Parallel()
	service := rig.New(t, []arxiv.Paper{folding, pricing}).Service
	v := verifyText(t, service, "Cloud storage has a price [2]. FoldKV uses 2.6x less peak memory [1].\nFoldKV cures hiccups in toddlers [1].\n\n"+
		"[1] arXiv:2402.00001\n[2] arXiv:2402.00003\n")
	claims := v.Groups()[0].Claims()
	expect.Equal(t, "the first", fmt.Sprint(claims[0].Line, claims[0].Text), "2FoldKV cures hiccups in toddlers.")
	expect.Equal(t, "evidence", claims[1].Evidence.Text, "FoldKV folds the cache, and uses 2.6× less peak memory.")
	expect.Equal(t, "shared", strings.Join(claims[1].Evidence.Shared, " "), "FoldKV less peak memory 2.6×")
}

func TestABodySettlesAFigure(t *testing.T) {
	t.Parallel()
	r := rig.New(t, []arxiv.Paper{folding})
	filler := strings.Repeat("The rest of this paragraph pads the paper out to the length of a real one. ", 60)
	r.Arxiv.SetBody("html", folding.ID.String(), sample.Page(folding, sample.Section("1", "Introduction", filler)+
		sample.Section("2", "Results", "With two bits, FoldKV uses 5.2× less peak memory.", "The folded window keeps the last 128 tokens in full precision.", filler)))
	const text = "FoldKV uses 5.2x less peak memory (arXiv:2402.00001).\n\nFoldKV keeps the last 512 tokens in full precision (arXiv:2402.00001)."
	expect.Equal(t, "by the abstract", verdicts(verifyText(t, r.Service, text)), "exists figure, exists")

	v, err := r.Service.Verifier.VerifyWith(t.Context(), []cite.Document{cite.Read("-", text)}, verify.Options{FullText: true})
	expect.NoError(t, err)
	expect.Equal(t, "by the body", verdicts(v), "exists, exists figure")
	expect.Equal(t, "where", v.Citations[0].Claims[0].Evidence.Section, "2 Results")

	asked := len(r.Arxiv.Requests())
	expect.Equal(t, "by the body that is kept", verdicts(verifyText(t, r.Service, text)), "exists, exists figure")
	expect.Equal(t, "requests for that", len(r.Arxiv.Requests()), asked)
}

func TestWhatOnlyTheBodyCanSettleIsNoWarningWithoutIt(t *testing.T) {
	t.Parallel()
	r := rig.New(t, []arxiv.Paper{folding})
	r.Arxiv.SetBody("html", folding.ID.String(), sample.Page(folding, sample.Section("1", "Results",
		"With two bits, FoldKV uses 5.2× less peak memory.", "The folded window keeps the last 128 tokens in full precision.", strings.Repeat("Words enough for a body. ", 10))))
	cases := []struct {
		text                 string
		byAbstract, withBody bool
	}{
		{`They write that "the folded window keeps the last 128 tokens"`, false, false},
		{`With two bits, FoldKV uses 5.2x less peak memory`, false, false},
		{`They write that "the folded window forgets nothing of any prompt"`, false, true},
		{`They write that "it raises throughput by up to 90% on a real workload"`, true, true},
		{`FoldKV uses 26x less peak memory`, true, true},
	}
	warns := func(text string) bool {
		return slices.ContainsFunc(verifyText(t, r.Service, text+" (arXiv:2402.00001).").Citations[0].Findings, func(f judge.Finding) bool { return f.Level != judge.Note })
	}
	for _, c := range cases {
		expect.Equal(t, "by the abstract: "+c.text, warns(c.text), c.byAbstract)
	}
	expect.Note(t, verifyText(t, r.Service, cases[0].text+" (arXiv:2402.00001).").Notes, "--full-text")
	_, err := r.Service.FullText.Read(t.Context(), folding)
	expect.NoError(t, err)
	for _, c := range cases {
		expect.Equal(t, "by the stored body: "+c.text, warns(c.text), c.withBody)
	}
}

func TestAnOutageInTheSearchForANameIsToldOf(t *testing.T) {
	t.Parallel()
	r := rig.New(t, []arxiv.Paper{folding, mixing})
	verifyText(t, r.Service, "arXiv:2402.00001")
	r.Arxiv.FailAlways(standin.Unavailable)
	documents := []cite.Document{cite.Read("-", "MxCache (arXiv:2402.00001) keeps evicted entries in the cache.")}
	v, err := r.Service.Verifier.VerifyWith(t.Context(), documents, verify.Options{OwnText: true})
	expect.NoError(t, err)
	expect.Equal(t, "verdict", verdicts(v), "exists")
	expect.Note(t, v.Notes, "Not everything could be asked of arXiv")
}

func TestARepeatedFaultIsOneProblem(t *testing.T) {
	t.Parallel()
	service := rig.New(t, []arxiv.Paper{folding}).Service
	v := verifyText(t, service, strings.Repeat("Caches fold well (arXiv:2402.00001v7).\n\n", 3)+"Cruz et al. (arXiv:2402.00001) fold the cache.")
	expect.Equal(t, "summary", v.Summary.String(), "4 citations of 1 paper: 1 mismatch.")
	expect.Equal(t, "citations that fail", v.Summary.Mismatch, 3)
	g := v.Groups()[0]
	expect.Equal(t, "problems", len(g.Problems()), 1)
	expect.Equal(t, "its places", len(g.Problems()[0].Places), 3)
	expect.Equal(t, "confirmed", fmt.Sprint(g.Confirmed()), "[authors]")
}

func TestAKeyWithNoEntryFailsOnlyIfStrict(t *testing.T) {
	t.Parallel()
	v := verifyText(t, rig.New(t, []arxiv.Paper{folding}).Service, "Caches fold [1]. Tea is hot [2].\n\n[1] arXiv:2402.00001\n")
	expect.Equal(t, "finding", v.Dangling[0].Message, "[2] is cited, and has no entry.")
	expect.Equal(t, "outcome", v.Outcome(false), fault.Done)
	expect.Equal(t, "strict", v.Outcome(true), fault.Wrong)
}

func TestAConfirmationDoesNotCoverAWrongClaimAddedLater(t *testing.T) {
	t.Parallel()
	verifier := rig.New(t, []arxiv.Paper{folding}).Service.Verifier
	entryCitedBy := func(text string) verify.Citation {
		v, err := verifier.Verify(t.Context(), []cite.Document{cite.Read("a.tex", text), cite.Read("a.bib", "@misc{fold, eprint = {2402.00001}}")})
		expect.NoError(t, err)
		return v.Citations[0]
	}
	const claim = `FoldKV reduces peak memory by %s \cite{fold}.`
	decide := func(figure, decision string) {
		change := verify.DecisionChange{Decision: &decision, Note: &paper.NoteEdit{Text: "seen"}}
		_, err := verifier.Decide(t.Context(), []verify.Citation{entryCitedBy(fmt.Sprintf(claim, figure))}, change)
		expect.NoError(t, err)
	}
	decided := func(what, figure, want string) {
		t.Helper()
		expect.Equal(t, what, entryCitedBy(fmt.Sprintf(claim, figure)).Decision, verify.Decision{Decision: want, Note: "seen"})
	}
	decide("2.6x", verify.Confirmed)
	decided("reworded", "a lot", verify.Confirmed)
	decided("with a wrong figure", "26x", "")

	decide("26x", verify.Confirmed)
	decided("confirmed again", "26x", verify.Confirmed)
	decided("corrected", "2.6x", verify.Confirmed)
	decided("with another", "62x", "")

	decide("2.6x", verify.Rejected)
	decided("rejected", "62x", verify.Rejected)
}

func TestProgressCountsOnlyThePapersThatAreFetched(t *testing.T) {
	t.Parallel()
	r := rig.New(t, []arxiv.Paper{folding, mixing, pricing})
	const text = "FoldKV keeps 512 tokens (arXiv:2402.00001). MxCache keeps evicted entries (arXiv:2402.00002). Storage costs 30% more (arXiv:2402.00003)."
	var steps []string
	ctx := progress.OnStep(t.Context(), func(s progress.Step) {
		if s.Stage == "reading papers" {
			steps = append(steps, s.String())
		}
	})
	_, err := r.Service.Verifier.VerifyWith(ctx, []cite.Document{cite.Read("a.md", text)}, verify.Options{FullText: true})
	expect.NoError(t, err)
	expect.Equal(t, "steps", strings.Join(steps, ", "), "reading papers 0/2, reading papers 1/2")
}

func TestABanIsToldOfOnce(t *testing.T) {
	t.Parallel()
	r := rig.New(t, []arxiv.Paper{folding, pricing})
	const text = "FoldKV keeps 512 tokens (arXiv:2402.00001). Storage costs 30% more (arXiv:2402.00003)."
	r.Arxiv.FailUnder("/html/", standin.Forbidden)
	v, err := r.Service.Verifier.VerifyWith(t.Context(), []cite.Document{cite.Read("a.md", text)}, verify.Options{FullText: true})
	expect.NoError(t, err)
	expect.Equal(t, "notes", len(v.Notes), 1)
	expect.Note(t, v.Notes, "Only the abstract of 2402.00001, 2402.00003 was read")
}
