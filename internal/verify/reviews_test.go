package verify_test

import (
	"fmt"
	"testing"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/internal/verify/claim"
	"github.com/papersift/papersift/internal/verify/judge"
)

func everyClaim(verify.Citation, verify.Claim) bool { return true }

func TestAReviewOverrulesTheLocalJudgeOnlyWhileItCounts(t *testing.T) {
	t.Parallel()
	service := rig.New(t, []arxiv.Paper{pruning}).Service
	v := verifyText(t, service, "Pruning makes inference slower (arXiv:2402.00009).")
	c := &v.Citations[0]
	one := &c.Claims[0]
	one.Stance, one.Flags = claim.Opposed, []string{verify.Opposed} // as the judge leaves it
	c.Findings = []judge.Finding{{Code: verify.Opposed, Level: judge.Warning, Cited: one.Text, File: one.File, Line: one.Line}}
	for _, step := range []struct{ verdict, notCounted, state, opinion string }{
		{claim.Supported, "", "supported []", "thinks that the paper supports the claim; the local judge thinks that the paper says the opposite."},
		{claim.Supported, "it gave no quotation", "opposed [The local]", "answered “supported”, which was not counted: it gave no quotation."},
		{claim.Opposed, "", "opposed [The revie]", "thinks that the paper says the opposite, and so does the local judge."},
		{verify.Unclear, "", "opposed [The local]", "could not tell from the text that it was sent."},
	} {
		review := verify.Review{Model: "big", Verdict: step.verdict, NotCounted: step.notCounted}
		expect.NoError(t, service.Verifier.AddReview(t.Context(), &v, v.ReviewQuestions(everyClaim)[0], review))
		var warnings []string
		for _, f := range c.Findings {
			warnings = append(warnings, f.Message)
		}
		expect.Equal(t, "the stance and the warnings", fmt.Sprintf("%s %.9s", one.Stance, warnings), step.state)
		expect.Equal(t, "claims in doubt", v.Summary.Claims.InDoubt, len(warnings))
		expect.Equal(t, "the opinion", one.Review.Opinion(), "The reviewer big "+step.opinion)
	}
}

func TestTheDoubtfulAreAskedFirstAndEachOnce(t *testing.T) {
	t.Parallel()
	const sound, wrong = "FoldKV folds the cache of a model (arXiv:2402.00001).\n\n", "FoldKV reduces peak memory by 26x (arXiv:2402.00001).\n\n"
	questions := verifyText(t, rig.New(t, []arxiv.Paper{folding}).Service, sound+wrong+sound).ReviewQuestions(everyClaim)
	expect.Equal(t, "questions", len(questions), 2)
	expect.Equal(t, "the first", questions[0].Sentence, "FoldKV reduces peak memory by 26x.")
}

func TestAnOpenAnswerIsAskedAgainOnceTheBodyIsAtHand(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		review  verify.Review
		section string
		lacks   bool
	}{
		"still only the abstract": {verify.Review{Model: "big", Verdict: verify.Unclear}, "abstract", false},
		"the body has come":       {verify.Review{Model: "big", Verdict: verify.Unclear}, "Results", true},
		"the body was sent":       {verify.Review{Model: "big", Verdict: verify.Unclear, SawBody: true}, "Results", false},
		"the abstract settled it": {verify.Review{Model: "big", Verdict: claim.Supported}, "Results", false},
	} {
		one := verify.Claim{Review: &c.review, Evidence: &claim.Evidence{Text: "It works.", Section: c.section}}
		expect.Equal(t, name, one.LacksReview([]string{"big"}), c.lacks)
	}
}

func TestAReviewerCannotVouchForANumberThatThePaperLacks(t *testing.T) {
	t.Parallel()
	service := rig.New(t, []arxiv.Paper{pruning}).Service
	v := verifyText(t, service, "Pruning reaches 99.9% accuracy on ImageNet (arXiv:2402.00009).")
	review := verify.Review{Model: "big", AnsweredBy: "small", Verdict: claim.Supported}
	expect.NoError(t, service.Verifier.AddReview(t.Context(), &v, v.ReviewQuestions(everyClaim)[0], review))
	one := v.Citations[0].Claims[0]
	expect.Equal(t, "the stance", one.Stance, claim.Unjudged)
	expect.Note(t, []string{one.Review.Opinion()}, "big (small) answered “supported”, which was not counted")
}
