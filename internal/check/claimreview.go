package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/papersift/papersift/internal/check/review"
	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/progress"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify"
)

const (
	claimsAtOnce = 2
	// maxRouteFailures is how many failures in a row end the asking of a route.
	maxRouteFailures = 3
)

// ClaimReviewOptions adjust ReviewClaims.
type ClaimReviewOptions struct {
	// Only chooses among the claims; nil takes them all.
	Only func(verify.Citation, verify.Claim) bool
	// Again also asks about the claims that have an answer.
	Again bool
	// SoFar is given a copy of the result after each answer, on another goroutine, one call at a time.
	SoFar func(verify.Result)
}

// ClaimReviewPlan is what ReviewClaims would send, and where.
type ClaimReviewPlan struct {
	Claims int
	// Reviewers has at least one. Each gets the claims that those before it fail on.
	Reviewers []string
}

// reviewerOf names a route for a person, as in "qwen3:32b at localhost:11434".
func reviewerOf(route config.Route) string {
	host := route.Provider
	if address, err := url.Parse(route.BaseURL); err == nil && host == "" {
		host = address.Host
	}
	return route.Model + " at " + host
}

// String is such as "3 claims to qwen3:32b at localhost:11434".
func (p ClaimReviewPlan) String() string {
	return words.Count(p.Claims, "claim") + " to " + strings.Join(p.Reviewers, ", or failing that to ")
}

// PlanClaimReview says what ReviewClaims would send, without I/O. It fails if there is no reviewer to ask, even for an empty result.
func (cs *Checks) PlanClaimReview(v verify.Result, o ClaimReviewOptions) (ClaimReviewPlan, error) {
	routes, err := cs.claimRoutes()
	if err != nil {
		return ClaimReviewPlan{}, err
	}
	plan := ClaimReviewPlan{Claims: len(openQuestions(v, routes, o))}
	for _, route := range routes {
		plan.Reviewers = append(plan.Reviewers, reviewerOf(route))
	}
	return plan, nil
}

// claimRoutes returns the reviewers' routes. When offline, it leaves out those that are not on this machine.
func (cs *Checks) claimRoutes() ([]config.Route, error) {
	routes := slices.DeleteFunc(slices.Clone(cs.config.Reviewers), func(route config.Route) bool {
		return cs.config.Offline && !config.IsLoopback(route.BaseURL)
	})
	switch {
	case len(routes) > 0:
		return routes, nil
	case cs.config.Demo:
		return nil, fault.Setupf("the demo has no reviewer: leave out --demo")
	case len(cs.config.Reviewers) > 0:
		return nil, fault.Setupf("papersift is offline, and no reviewer is on this machine: add --offline=false to ask %s", reviewerOf(cs.config.Reviewers[0]))
	}
	return nil, fault.Setupf(`no reviewer is configured: add a [[reviewer]] to %s, such as base_url = "http://localhost:11434/v1" with model = "qwen3:32b"`, cs.config.Paths.Config)
}

func openQuestions(v verify.Result, routes []config.Route, o ClaimReviewOptions) []verify.ReviewQuestion {
	var models []string
	for _, route := range routes {
		models = append(models, route.Model)
	}
	return v.ReviewQuestions(func(c verify.Citation, one verify.Claim) bool {
		return (o.Only == nil || o.Only(c, one)) && (o.Again || one.LacksReview(models))
	})
}

// ReviewClaims puts the claims that lack an answer to the first route that gives one, the most doubtful
// first, and stores each answer as it comes. It leaves v as it is. The result has what came even with an
// error, which is of kind fault.Reviewer if claims went unanswered, and ctx's if that ended.
func (cs *Checks) ReviewClaims(ctx context.Context, v verify.Result, o ClaimReviewOptions) (verify.Result, error) {
	routes, err := cs.claimRoutes()
	if err != nil {
		return v, err
	}
	questions := openQuestions(v, routes, o)
	run := claimReview{checks: cs, result: v.Clone(), soFar: o.SoFar, total: len(questions)}
	for _, route := range routes {
		run.routes = append(run.routes, &claimRoute{Route: route})
	}
	progress.Reached(ctx, "reviewing claims", 0, run.total)
	askers, asking := errgroup.WithContext(ctx)
	askers.SetLimit(claimsAtOnce)
	for _, q := range questions {
		askers.Go(func() error { return run.ask(asking, q) })
	}
	err = askers.Wait() // an answer that cannot be stored ends the run, so that no more is paid for
	missing, failures := words.Count(run.total-run.answered, "claim"), run.failures()
	switch {
	case err == nil && run.answered == run.total && failures != "":
		run.result.Notes = append(run.result.Notes, "Another reviewer stood in after a failure ("+failures+").")
	case err != nil || run.answered == run.total:
	case ctx.Err() != nil:
		run.result.Notes = append(run.result.Notes, "The review stopped with "+missing+" to go. Its answers are kept, so a repeat goes on from there.")
	case o.Again:
		err = noReview("no reviewer answered on %s (%s); any earlier answers stay, until you ask again in the same way", missing, failures)
	default:
		err = noReview("no reviewer answered on %s (%s); a repeat asks only for what is missing", missing, failures)
	}
	return run.result, cmp.Or(err, ctx.Err())
}

// claimReview is one run of ReviewClaims.
type claimReview struct {
	checks *Checks
	soFar  func(verify.Result)
	routes []*claimRoute
	total  int

	mu       sync.Mutex // also guards the routes' state
	result   verify.Result
	answered int
}

type claimRoute struct {
	config.Route
	refusesSchema bool
	failures      int      // in a row
	causes        []string // the first few that differ
}

func (r *claimRoute) fail(err error) {
	r.failures++
	if cause := words.Shorten(words.Clean(err.Error()), 300); len(r.causes) < maxRouteFailures && !slices.Contains(r.causes, cause) {
		r.causes = append(r.causes, cause)
	}
}

func (r *claimReview) ask(ctx context.Context, q verify.ReviewQuestion) error {
	for _, route := range r.routes {
		r.mu.Lock()
		state := *route
		r.mu.Unlock()
		if state.failures >= maxRouteFailures || ctx.Err() != nil {
			continue
		}
		answer, err := r.checks.askOnClaim(ctx, &state, q)
		r.mu.Lock()
		if err == nil {
			defer r.mu.Unlock()
			route.failures, route.refusesSchema = 0, state.refusesSchema
			return r.add(ctx, q, answer)
		}
		if ctx.Err() == nil {
			route.fail(err)
		}
		r.mu.Unlock()
	}
	return nil
}

func (r *claimReview) add(ctx context.Context, q verify.ReviewQuestion, answer verify.Review) error {
	err := r.checks.verifier.AddReview(context.WithoutCancel(ctx), &r.result, q, answer)
	r.answered++
	progress.Reached(ctx, "reviewing claims", r.answered, r.total)
	if r.soFar != nil {
		r.soFar(r.result.Clone())
	}
	return err
}

// failures names each route that failed, and why.
func (r *claimReview) failures() string {
	var causes []string
	for _, route := range r.routes {
		for _, cause := range route.causes {
			causes = append(causes, fmt.Sprintf("%s: %s", reviewerOf(route.Route), cause))
		}
	}
	return strings.Join(causes, "; ")
}

// askOnClaim asks for an answer by a schema, and again without one if the server refuses the request.
func (cs *Checks) askOnClaim(ctx context.Context, route *claimRoute, q verify.ReviewQuestion) (verify.Review, error) {
	schema := review.ClaimSchema
	if route.refusesSchema {
		schema = ""
	}
	answer, err := cs.askRoute(ctx, route.Route, review.ClaimMessages(q), schema)
	if refusal, ok := errors.AsType[*review.StatusError](err); ok && refusal.MayBeOfSchema() && schema != "" {
		route.refusesSchema = true
		return cs.askOnClaim(ctx, route, q)
	}
	if err != nil {
		return verify.Review{}, err
	}
	read, err := review.ReadClaim(answer.Text, q)
	if err != nil && answer.CutOff {
		err = errCutOff
	}
	read.Model = route.Model
	if answer.Model != route.Model {
		read.AnsweredBy = words.Shorten(words.Clean(answer.Model), 80)
	}
	return read, err
}
