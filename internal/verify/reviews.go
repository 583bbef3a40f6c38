package verify

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/store"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify/claim"
	"github.com/papersift/papersift/internal/verify/judge"
)

// Unclear is a reviewer's verdict that the text it was sent settles nothing.
const Unclear = "unclear"

// Review is what the user's own model answered on a claim. It is stored as its JSON, and never changed.
type Review struct {
	Model string `json:"model"`
	// AnsweredBy is the endpoint's own name for the model, if that is another, as after a gateway's fallback.
	AnsweredBy string `json:"answered_by,omitempty"`
	Verdict    string `json:"verdict"` // supported, opposed or unclear
	// Quotation is the paper's whole sentences that the model quoted from; "" unless the answer counts.
	Quotation string    `json:"quotation"`
	Section   string    `json:"section"` // of the quotation: "title", "abstract", or one of the body
	Reason    string    `json:"reason"`  // in the model's words
	Date      time.Time `json:"date"`
	// NotCounted says why a verdict of supported or opposed gives the claim no stance.
	NotCounted string `json:"not_counted,omitempty"`
	SawBody    bool   `json:"saw_body"` // passages of the body were sent
	// LocalStance is what the local judge makes of the claim in this run, if it has a stance.
	LocalStance string `json:"local_stance,omitempty"`
}

// Stance returns the review's verdict, or Unjudged if r is nil or does not count.
func (r *Review) Stance() string {
	if r == nil || r.Verdict == Unclear || r.NotCounted != "" {
		return claim.Unjudged
	}
	return r.Verdict
}

// Overrules reports whether the review counts, and the local judge has the other stance.
func (r *Review) Overrules() bool {
	return r.Stance() != claim.Unjudged && r.LocalStance != "" && r.LocalStance != r.Verdict
}

// Who names the model that was asked, and the one that answered if that is another.
func (r *Review) Who() string {
	if r.AnsweredBy != "" {
		return words.Clean(r.Model + " (" + r.AnsweredBy + ")")
	}
	return words.Clean(r.Model)
}

// Opinion says who thinks what of a claim, the local judge included, or why an answer was not counted.
func (r *Review) Opinion() string {
	thinks := map[string]string{claim.Supported: "the paper supports the claim", claim.Opposed: "the paper says the opposite"}
	who := "The reviewer " + r.Who()
	switch {
	case r.Verdict == Unclear:
		return who + " could not tell from the text that it was sent."
	case r.NotCounted != "":
		return who + " answered “" + r.Verdict + "”, which was not counted: " + r.NotCounted + "."
	case r.Overrules():
		return who + " thinks that " + thinks[r.Verdict] + "; the local judge thinks that " + thinks[r.LocalStance] + "."
	case r.LocalStance != "":
		return who + " thinks that " + thinks[r.Verdict] + ", and so does the local judge."
	}
	return who + " thinks that " + thinks[r.Verdict] + "."
}

// AddReview stores an answer, and shows it on every claim that asks the same question, even if it could not be stored.
func (v *Verifier) AddReview(ctx context.Context, result *Result, q ReviewQuestion, review Review) error {
	review.Date, review.SawBody = v.now().UTC().Truncate(time.Second), len(q.Passages) > 0
	data, _ := json.Marshal(review)
	err := v.store.SaveClaimReview(ctx, store.ClaimReview{Question: q.key, Model: review.Model, JSON: string(data)})
	for _, r := range result.reviewable() {
		if r.reviewKey() == q.key {
			r.takeReview(review)
		}
	}
	result.sortClaims()
	return cmp.Or(err, v.LoadDecisions(ctx, result)) // a confirmation does not cover a new warning
}

// loadReviews shows the answer of the first configured model that has one, or else the latest.
func (v *Verifier) loadReviews(ctx context.Context, result *Result) error {
	found := result.reviewable()
	if len(found) == 0 {
		return nil
	}
	keys := make([]string, len(found))
	for i, r := range found {
		keys[i] = r.reviewKey()
	}
	rows, err := v.store.ClaimReviews(ctx, keys)
	if err != nil || len(rows) == 0 {
		return err
	}
	slices.SortStableFunc(rows, func(a, b store.ClaimReview) int { return v.placeOfReviewer(a.Model) - v.placeOfReviewer(b.Model) })
	chosen := map[string]string{}
	for _, row := range slices.Backward(rows) {
		chosen[row.Question] = row.JSON
	}
	for i, r := range found {
		if data, stored := chosen[keys[i]]; stored {
			var review Review
			if err := json.Unmarshal([]byte(data), &review); err != nil {
				return fault.Storef("a stored review of a claim cannot be read (%v): run papersift doctor", err)
			}
			r.takeReview(review)
		}
	}
	result.sortClaims()
	return nil
}

func (v *Verifier) placeOfReviewer(model string) int {
	if at := slices.IndexFunc(v.config.Reviewers, func(route config.Route) bool { return route.Model == model }); at >= 0 {
		return at
	}
	return len(v.config.Reviewers)
}

// takeReview sets the claim's review, replacing any earlier one. One that does not count leaves the claim as the local judge had it.
func (r citedClaim) takeReview(review Review) {
	c, one := r.citation, r.claim
	if review.Stance() == claim.Supported && one.unconfirmed && !slices.Contains(one.Flags, "figure") {
		review.NotCounted = "the claim has a number that the paper's text at hand lacks"
	}
	if one.Review != nil {
		review.LocalStance = one.Review.LocalStance
	} else if one.Stance != claim.Unjudged {
		review.LocalStance = one.Stance
	}
	one.Review, one.Stance = &review, cmp.Or(review.LocalStance, claim.Unjudged)
	one.Flags = slices.DeleteFunc(one.Flags, func(code string) bool { return code == Opposed })
	c.Findings = slices.DeleteFunc(c.Findings, func(f judge.Finding) bool {
		return f.Code == Opposed && f.File == one.File && f.Line == one.Line && f.Cited == one.Text
	})
	if review.Stance() != claim.Unjudged {
		one.Stance = review.Verdict
	}
	switch {
	case review.Stance() == claim.Opposed:
		c.flag(one, Opposed, review.Quotation, review.Opinion())
	case one.Stance == claim.Opposed:
		c.flag(one, Opposed, one.Evidence.Text, judgeOpposes)
	}
}

const judgeOpposes = "The local judge thinks that the paper says the opposite."
