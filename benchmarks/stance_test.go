package benchmarks

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/papersift/papersift/internal/model"
	"github.com/papersift/papersift/internal/testkit"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify/claim"
)

var tune = flag.Bool("tune", false, "let TestTuneJudge rewrite the judge's weights")

type weighed struct {
	stanceCase
	claim.Opinion
}

func realModels(tb testing.TB) claim.Models {
	outputs := sharedOutputs(tb)
	return claim.Models{Encoder: realModel(tb, model.Encoder, outputs), Judge: realModel(tb, model.Judge, outputs)}
}

// weigh treats the cases as verify does.
func weigh(tb testing.TB, models claim.Models, cases []stanceCase) []weighed {
	all := make([]weighed, len(cases))
	var weighers errgroup.Group
	weighers.SetLimit(runtime.GOMAXPROCS(0))
	for i, c := range cases {
		weighers.Go(func() (err error) {
			all[i].stanceCase = c
			all[i].Opinion, err = models.Weigh(tb.Context(), c.claim, claim.Read(&c.paper, c.body).Closest(c.claim))
			return err
		})
	}
	noError(tb, weighers.Wait())
	return all
}

func (c stanceCase) isFalse() bool { return c.set == contradicts || c.set == reversed }

// showsEvidence allows for sentences that are cut otherwise than the labelled ones.
func (w weighed) showsEvidence() bool {
	return slices.ContainsFunc(w.Evidence[:min(2, len(w.Evidence))], func(e claim.Evidence) bool {
		shown := words.Spaced(strings.TrimSuffix(e.Text, "…"))
		return slices.ContainsFunc(w.evidence, func(labelled string) bool {
			return strings.Contains(words.Spaced(labelled), shown) || strings.Contains(shown, words.Spaced(labelled))
		})
	})
}

// regression is logistic, with a little weight decay, by gradient descent from zero.
func regression(cases []weighed) (w claim.Weights) {
	cases = slices.DeleteFunc(slices.Clone(cases), func(c weighed) bool { return c.Signals == nil })
	const decay, step = 0.1, 0.1
	for range 20_000 {
		gradient := claim.Weights{Signals: claim.Signals{Contradiction: decay * w.Contradiction, Entailment: decay * w.Entailment, Shared: decay * w.Shared}}
		for _, c := range cases {
			miss := w.Doubt(*c.Signals)
			if c.isFalse() {
				miss--
			}
			gradient.Bias += miss
			gradient.Contradiction += miss * c.Signals.Contradiction
			gradient.Entailment += miss * c.Signals.Entailment
			gradient.Shared += miss * c.Signals.Shared
		}
		rate := step / float64(len(cases))
		w.Bias -= rate * gradient.Bias
		w.Contradiction -= rate * gradient.Contradiction
		w.Entailment -= rate * gradient.Entailment
		w.Shared -= rate * gradient.Shared
	}
	return w
}

// threshold lets at most a share of some sets' cases through, and lies midway between the last of those and the next.
func threshold(cases []weighed, share float64, score func(claim.Signals) float64, sets ...string) float64 {
	var scores []float64
	count := 0.0
	for _, c := range cases {
		if slices.Contains(sets, c.set) {
			if count++; c.Signals != nil {
				scores = append(scores, score(*c.Signals))
			}
		}
	}
	slices.SortFunc(scores, func(a, b float64) int { return cmp.Compare(b, a) })
	allowed := int(share * count)
	return (scores[max(allowed-1, 0)] + scores[allowed] + 2e-3) / 2
}

// TestTuneJudge fits the weights on the half that is not held out. Nothing in it is random but the split.
func TestTuneJudge(t *testing.T) {
	if !*tune {
		t.Skip("rewrites the judge's weights, with -tune")
	}
	cases := weigh(t, realModels(t), slices.DeleteFunc(stanceCases(t), stanceCase.heldOut))
	w := regression(cases)
	w.OpposedAbove = max(threshold(cases, 0.015, w.Doubt, supports, faithful), threshold(cases, 0.01, w.Doubt, realCiting))
	w.SupportedAbove = threshold(cases, 0.005, func(s claim.Signals) float64 { return s.Entailment }, contradicts, reversed, neutral)
	for _, value := range []*float64{&w.Bias, &w.Contradiction, &w.Entailment, &w.Shared, &w.OpposedAbove, &w.SupportedAbove} {
		*value = math.Round(1000**value) / 1000
	}
	text, err := json.MarshalIndent(w, "", "  ")
	noError(t, err)
	noError(t, os.WriteFile(filepath.Join(testkit.Root(), "internal", "verify", "claim", "weights.json"), append(text, '\n'), 0o644))
}

// stanceScore has a tally of each stance for each set.
type stanceScore struct {
	opposed, supported map[string]*tally
	evidence           tally
	ordered            tally // pairs of a contradicted and a supported claim, of which the first has more doubt
}

func scoreStances(cases []weighed) stanceScore {
	s := stanceScore{opposed: map[string]*tally{}, supported: map[string]*tally{}}
	for _, c := range cases {
		if s.opposed[c.set] == nil {
			s.opposed[c.set], s.supported[c.set] = &tally{}, &tally{}
		}
		if s.opposed[c.set].add(c.Stance == claim.Opposed) && !c.isFalse() && testing.Verbose() {
			fmt.Printf("ACCUSED %s: %s\n\t%s\n", c.set, c.claim.Text, c.Evidence[0].Text)
		}
		s.supported[c.set].add(c.Stance == claim.Supported)
		if len(c.evidence) > 0 {
			s.evidence.add(c.showsEvidence())
		}
		for _, other := range cases {
			if c.set == contradicts && other.set == supports {
				s.ordered.add(c.Doubt > other.Doubt)
			}
		}
	}
	return s
}

func (s stanceScore) print(name string) {
	fmt.Printf("%s: evidence in the best two %d of %d; pairs in order %d of %d\n", name, s.evidence.hits, s.evidence.tries, s.ordered.hits, s.ordered.tries)
	for _, set := range []string{contradicts, reversed, supports, faithful, neutral, realCiting} {
		fmt.Printf("\t%s: %d; opposed %d, supported %d\n", set, s.opposed[set].tries, s.opposed[set].hits, s.supported[set].hits)
	}
}

// BenchmarkStances fails if the held-out half is well below the figures in docs/benchmarks.md.
func BenchmarkStances(b *testing.B) {
	models, cases := realModels(b), stanceCases(b)
	heldOut := slices.DeleteFunc(slices.Clone(cases), func(c stanceCase) bool { return !c.heldOut() })
	scoreStances(weigh(b, claim.Models{}, heldOut)).print("held out, with no model")
	scoreStances(weigh(b, models, slices.DeleteFunc(cases, stanceCase.heldOut))).print("tuning")
	s := scoreStances(weigh(b, models, heldOut))
	s.print("held out")
	s.evidence.atLeast(b, "evidence shown", 0.78)
	s.opposed[contradicts].atLeast(b, "contradictions caught", 0.18)
	s.opposed[reversed].atLeast(b, "reversals caught", 0.35)
	s.opposed[supports].atMost(b, "supported claims accused", 0.03)
	s.opposed[realCiting].atMost(b, "real sentences accused", 0.015)
}

// BenchmarkStancesInBodies counts false alarms where the evidence is a whole paper, with all that it says of other work.
func BenchmarkStancesInBodies(b *testing.B) {
	scoreStances(weigh(b, realModels(b), ofBodies(b))).opposed[ofBody].atMost(b, "true claims accused", 0.03)
}
