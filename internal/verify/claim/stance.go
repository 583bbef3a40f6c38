package claim

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"math"
	"slices"
	"sync"

	"github.com/papersift/papersift/internal/model"
	"github.com/papersift/papersift/internal/rank"
	"github.com/papersift/papersift/internal/verify/cite"
)

// The stances. Unjudged says nothing either way, and is what most claims get.
const (
	Supported = "supported"
	Opposed   = "opposed"
	Unjudged  = "unjudged"
)

// These were chosen on the tuning half of the sets in docs/benchmarks.md.
const (
	encodedSentences = 5
	wordsWeight      = 0.6
)

// leastCloseness is the cosine that the best sentence, and the second, need to be put to the judge.
// It was trained to take a sentence about something else for a contradiction.
var leastCloseness = []float64{0.72, 0.78}

// The judge's outputs.
const (
	contradiction = iota
	entailment
)

// Models weigh claims. Either may be nil or absent.
type Models struct{ Encoder, Judge *model.Model }

// Opinion is what the models make of a claim.
type Opinion struct {
	Evidence []Evidence // the closest first; with a stance, the sentence that it goes by
	Stance   string
	Doubt    float64  // from 0 to 1: how likely the paper is to say the opposite
	Signals  *Signals // nil if the judge was not asked, as when no sentence was close enough
}

// Signals is what a stance is decided by. The first two are log odds.
type Signals struct{ Contradiction, Entailment, Shared float64 }

// Weights are a logistic regression on Signals, and the thresholds for a stance.
type Weights struct {
	Signals
	Bias           float64
	OpposedAbove   float64 // of the doubt
	SupportedAbove float64 // of Signals.Entailment
}

// tuned is written by TestTuneJudge in package benchmarks.
//
//go:embed weights.json
var tuned []byte

var weights = sync.OnceValue(func() (w Weights) {
	_ = json.Unmarshal(tuned, &w) // a test reads it
	return w
})

// Doubt is the probability that a claim is opposed.
func (w Weights) Doubt(s Signals) float64 {
	return 1 / (1 + math.Exp(-w.Bias-w.Contradiction*s.Contradiction-w.Entailment*s.Entailment-w.Shared*s.Shared))
}

// order sorts the evidence by meaning, and counts the first sentences that are close enough to judge. A table's row is never judged.
func (m Models) order(ctx context.Context, claim string, byWords []Evidence) (o Opinion, toJudge int, err error) {
	fusion := rank.Fusion{Encoder: m.Encoder, Query: claim, Depth: encodedSentences, WordsWeight: wordsWeight}
	for _, e := range byWords {
		fusion.Texts = append(fusion.Texts, e.Text)
		fusion.Tiers = append(fusion.Tiers, map[string]int{inTitle: 1}[e.Section]) // a title is close to anything on its subject
	}
	fused, err := fusion.Run(ctx, model.Unlimited)
	o.Stance = Unjudged
	for place, i := range fused.Order {
		isClose := len(byWords[i].Shared) > 0
		if i < fused.Reached {
			isClose = fused.Closeness[i] > leastCloseness[min(place, len(leastCloseness)-1)]
		}
		if isClose && place == toJudge && place < len(leastCloseness) && !byWords[i].isRow {
			toJudge++
		}
		if isClose || len(byWords[i].Shared) > 0 {
			o.Evidence = append(o.Evidence, byWords[i])
		}
	}
	return o, toJudge, err
}

// Weigh reorders by meaning the sentences that Paper.Closest gave, and asks the judge about the closest. It has an order even with an error.
// Only what is credited to this work alone is judged: "unlike X, we use no labels" opposes X, and rightly.
func (m Models) Weigh(ctx context.Context, c cite.Claim, byWords []Evidence) (Opinion, error) {
	o, toJudge, err := m.order(ctx, cmp.Or(c.Own, c.Text), byWords)
	if c.Own != "" {
		err = cmp.Or(m.judge(ctx, c.Own, &o, toJudge), err)
	}
	return o, err
}

// Compare judges a claim by one sentence, such as a quotation, however far from it that is.
func (m Models) Compare(ctx context.Context, claim, text string) (Opinion, error) {
	o := Opinion{Stance: Unjudged, Evidence: []Evidence{evidenceIn(text, claim)}}
	err := m.judge(ctx, claim, &o, 1)
	return o, err
}

func (m Models) judge(ctx context.Context, claim string, o *Opinion, count int) error {
	if !m.Judge.Present() {
		return nil
	}
	var pairs []model.Input
	for _, e := range o.Evidence[:count] {
		pairs = append(pairs, model.Input{Text: e.Text, Second: claim})
	}
	outputs, err := m.Judge.Run(ctx, pairs, model.Unlimited)
	if count == 0 || model.Reached(outputs) < count {
		return err
	}
	against, inFavour := surest(outputs, contradiction), surest(outputs, entailment)
	o.Signals = &Signals{logOdds(outputs[against][contradiction]), logOdds(outputs[inFavour][entailment]), o.Evidence[against].Support}
	switch o.Doubt = weights().Doubt(*o.Signals); {
	case o.Doubt > weights().OpposedAbove && !o.Evidence[against].isOfAnother:
		o.Stance = Opposed
		slices.Reverse(o.Evidence[:against+1])
	case o.Signals.Entailment > weights().SupportedAbove && o.Signals.Contradiction < 0:
		o.Stance = Supported
		slices.Reverse(o.Evidence[:inFavour+1])
	}
	return nil
}

// surest returns the index of the output that gives a label the most.
func surest(outputs [][]float32, label int) (best int) {
	for i, output := range outputs {
		if output[label] > outputs[best][label] {
			best = i
		}
	}
	return best
}

func logOdds(p float32) float64 {
	const bound = 6
	return min(max(math.Log(float64(p)/float64(1-min(p, 1))), -bound), bound)
}
