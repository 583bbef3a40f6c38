package verify

import (
	"context"
	"fmt"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/progress"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify/claim"
)

// weighByModels lets the encoder choose each claim's evidence, and the judge give it a stance.
// Once ctx has ended it takes only what they have computed before.
func (r *run) weighByModels(ctx context.Context, v *Result) error {
	all := v.claimsWhere(func(c *Citation, one *Claim) bool {
		return len(one.closest) > 0 && c.isOfItsRecord() && !slices.Contains(one.Flags, "figure")
	})
	v.LacksModels = len(all) > 0 && r.config.Meaning && !(r.models.Encoder.Present() && r.models.Judge.Present())
	if len(all) == 0 || !r.models.Encoder.Present() && !r.models.Judge.Present() {
		return nil
	}
	var (
		mu       sync.Mutex // guards the result, and these
		done     int
		failures []error
		nextShow time.Time
	)
	report := func() {
		progress.Reached(ctx, "weighing claims", done, len(all))
		if start := time.Now(); r.SoFar != nil && start.After(nextShow) {
			r.showClaimsSoFar(ctx, *v)
			nextShow = time.Now().Add(pauseAfter(start))
		}
	}
	report() // the models take a while to load
	workers, quiet := fault.OnEveryCore(), progress.OnStep(ctx, func(progress.Step) {})
	for _, w := range all {
		workers.Go(fault.Recovering(func() error {
			opinion, err := r.models.Weigh(quiet, w.claim.source, w.claim.closest)
			mu.Lock()
			defer mu.Unlock()
			w.takeOpinion(opinion)
			if err != nil {
				failures = append(failures, err)
			}
			done++
			report()
			return nil
		}))
	}
	err := workers.Wait()
	if missed := len(failures); missed > 0 && ctx.Err() != nil {
		v.Stopped = true
		v.Notes = append(v.Notes, fmt.Sprintf("The local models did not reach %s.", words.Count(missed, "claim")))
	} else if missed > 0 {
		v.Notes = append(v.Notes, fmt.Sprintf("The local models could not weigh %s: %v.", words.Count(missed, "claim"), failures[0]))
	}
	v.sortClaims()
	return err
}

func (w citedClaim) takeOpinion(o claim.Opinion) {
	one := w.claim
	one.show(o.Evidence)
	one.Judged, one.Doubt = o.Signals != nil, math.Round(1000*o.Doubt)/1000
	switch {
	case o.Stance == claim.Opposed:
		one.Stance = o.Stance
		w.citation.flag(one, Opposed, one.Evidence.Text, judgeOpposes)
	case o.Stance == claim.Supported && len(one.Flags) == 0 && !one.unconfirmed: // the judge is weak on numbers
		one.Stance = o.Stance
	}
}

// showClaimsSoFar gives SoFar a copy, since the run goes on changing the claims.
func (r *run) showClaimsSoFar(ctx context.Context, v Result) {
	v = v.Clone()
	v.Weighing = true
	v.sortClaims()
	if r.loadReviews(ctx, &v) == nil && r.LoadDecisions(ctx, &v) == nil {
		r.SoFar(v)
	}
}

// Clone returns a result whose citations, findings, claims and notes can be changed without touching this one's.
func (v Result) Clone() Result {
	v.Citations, v.Notes = slices.Clone(v.Citations), slices.Clone(v.Notes)
	for i := range v.Citations {
		c := &v.Citations[i]
		c.Findings, c.Claims = slices.Clone(c.Findings), slices.Clone(c.Claims)
		for j := range c.Claims {
			c.Claims[j].Flags = slices.Clone(c.Claims[j].Flags)
		}
		for _, p := range []**paper.Paper{&c.Record, &c.Suggested} {
			if *p != nil {
				*p = new(**p)
			}
		}
	}
	return v
}

func (v *Result) sortClaims() {
	for i := range v.Citations {
		slices.SortStableFunc(v.Citations[i].Claims, mostDoubtfulFirst)
	}
	v.Recount()
}
