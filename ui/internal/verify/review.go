package verify

import (
	"context"
	"slices"

	"github.com/papersift/papersift/internal/check"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/internal/verify/claim"
	"github.com/papersift/papersift/ui/internal/action"
	"github.com/papersift/papersift/ui/internal/kit"
)

// askReview says what would go to the user's reviewer, and sends nothing until an option is taken.
func (s *Screen) askReview() {
	switch {
	case s.reviewing != nil:
		s.Say("A review is under way; %s stops it", s.Keys.Label(action.Back))
		return
	case s.task != nil:
		s.Say("The check is still running; wait, or stop it with %s", s.Keys.Label(action.Back))
		return
	case s.result == nil:
		s.Say("There is no claim to review yet")
		return
	}
	all, err := s.Service.Checks.PlanClaimReview(*s.result, check.ClaimReviewOptions{})
	if err != nil {
		s.Fail(err)
		return
	}
	var options []kit.Option
	add := func(label string, o check.ClaimReviewOptions) {
		options = append(options, kit.Option{Label: label, Choose: func() { s.review(o) }})
	}
	if c, ok := s.claim(); ok {
		o := check.ClaimReviewOptions{Again: true, Only: s.row().isClaim(c)}
		if one, _ := s.Service.Checks.PlanClaimReview(*s.result, o); one.Claims > 0 && c.Review != nil {
			add("This claim again", o)
		} else if one.Claims > 0 {
			add("This claim only", o)
		}
	}
	if all.Claims > 0 {
		add("All with no answer yet ("+words.Count(all.Claims, "claim")+"), the most doubtful first", check.ClaimReviewOptions{})
	}
	if options == nil {
		s.Say("No claim is left to review: each has an answer, or no paper to go by")
		return
	}
	all.Claims = max(all.Claims, 1)
	question := "Send up to " + words.Clean(all.String()) + "? Each goes with its paper's title, abstract and closest passages."
	s.Send(s.NewChoice(question, options...))
}

// isClaim returns a test for one of the row's claims, whose sentence may cite other papers too.
func (row row) isClaim(c verify.Claim) func(verify.Citation, verify.Claim) bool {
	return func(cited verify.Citation, one verify.Claim) bool {
		return keyOf(one) == keyOf(c) && identityOf(&cited) == row.id
	}
}

func (s *Screen) review(o check.ClaimReviewOptions) {
	if s.result == nil {
		return
	}
	v, run := s.result.Clone(), s.run
	o.SoFar = func(v verify.Result) { run.reviewed.Store(&v) }
	s.stepped.text = "" // so that a quotation leads
	kit.Start(s.Env, &s.reviewing, "reviewing claims", func(ctx context.Context) (verify.Result, error) {
		return s.Service.Checks.ReviewClaims(ctx, v, o)
	}, func(v verify.Result, err error) {
		run.reviewed.Store(nil)
		s.show(&v)
		if err != nil {
			s.Fail(err)
		} else {
			s.Say("The reviewer has answered")
		}
		s.weighIfDue()
	})
}

func (s *Screen) showAnswers() {
	if v := s.run.reviewed.Swap(nil); v != nil {
		s.show(v)
	}
}

func (s *Screen) stopReview() {
	kit.Stop(&s.reviewing)
	s.showAnswers()
	s.Say("Stopped, and the answers so far are kept; %s goes on", s.Keys.Label(action.Review))
	s.weighIfDue()
}

// evidenceOf returns a claim's sentences, led by the one that a reviewer quoted.
func evidenceOf(c verify.Claim) []claim.Evidence {
	evidence := c.AllEvidence()
	if c.Review.Stance() == claim.Unjudged {
		return evidence
	}
	quoted := claim.Evidence{Text: c.Review.Quotation, Section: c.Review.Section}
	if i := slices.IndexFunc(evidence, func(e claim.Evidence) bool { return words.Clean(e.Text) == quoted.Text }); i >= 0 {
		quoted = evidence[i]
		evidence = slices.Delete(evidence, i, i+1)
	}
	return slices.Insert(evidence, 0, quoted)
}

// answer draws what the reviewer said, apart from its quotation.
func (s *Screen) answer(r *verify.Review, width int) []string {
	if r == nil {
		return nil
	}
	text := r.Who() + " says " + r.Verdict
	switch {
	case r.NotCounted != "":
		text += ", which does not count: " + r.NotCounted + "."
	case r.Overrules():
		text += ", unlike the local judge. " + r.Reason
	default:
		text += ". " + r.Reason
	}
	return s.Theme.Labelled("Review", words.Clean(text), width)
}
