package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/papersift/papersift/internal/check"
	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/model"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify"
)

// reviewClaims returns what came even with an error. A reviewer's failure becomes a note and the outcome, as any outage does.
func (a *app) reviewClaims(ctx context.Context, service *core.Service, v verify.Result) (verify.Result, error) {
	options := check.ClaimReviewOptions{Again: service.Config.Refresh}
	plan, err := service.Checks.PlanClaimReview(v, options)
	if err != nil {
		return v, err
	}
	if plan.Claims == 0 {
		a.out.notef("No claim is waiting for a review, so nothing was sent to a reviewer.")
	} else {
		a.out.notef("Sending %s. Ctrl+C stops, and keeps the answers.", plan)
	}
	if n := v.Unreviewable(); n > 0 {
		v.Notes = append(v.Notes, "Not sent to a reviewer, since the reference is wrong or no text of the work is at hand: "+words.Count(n, "claim")+".")
	}
	v, err = service.Checks.ReviewClaims(ctx, v, options)
	if fault.KindOf(err) == fault.Reviewer {
		v.Notes = append(v.Notes, fmt.Sprintf("The review is incomplete: %v.", err))
		a.outcome, err = fault.Unanswered, nil
	}
	return v, err
}

// modelsOffer says what the local models that may be offered would add to a verification, or is "".
func modelsOffer(ctx context.Context, service *core.Service) string {
	var names, gains []string
	megabytes := 0
	offer := func(m *model.Model, gain string) {
		if may, _ := service.Models.MayOffer(ctx, m); may { // a hint is not worth an error
			names, gains = append(names, m.Name), append(gains, gain)
			megabytes += m.Megabytes()
		}
	}
	offer(service.Encoder, "find each claim's evidence by meaning")
	offer(service.Judge, "be warned of some claims that their paper opposes")
	if names == nil {
		return ""
	}
	return fmt.Sprintf("To %s, run `papersift models get %s` (%d MB).", strings.Join(gains, ", and to "), strings.Join(names, " "), megabytes)
}
