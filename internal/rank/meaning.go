package rank

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/papersift/papersift/internal/model"
)

// By names what an order went by.
type By string

// Meaning always goes with words.
const (
	ByWords   By = "words"
	ByMeaning By = "meaning"
)

// Patience is how long a caller who cannot show an order as it settles waits for the encoder.
// With the texts that are under way by then, it comes to under 8 s.
const Patience = 7300 * time.Millisecond

// EnoughDepth is where encoding more texts adds too little to the first twenty to wait for a second time.
const EnoughDepth = 50

// unwantedWeight is what the examples against count beside those for.
const unwantedWeight = 0.3

// Fusion reorders by meaning some texts that words have put in order.
type Fusion struct {
	Encoder      *model.Model
	Query        string
	For, Against []string // examples
	Texts        []string // the best first
	// Tiers, if set, has a number for each text. One stays behind those of a lower tier, whatever it means.
	Tiers []int
	// Depth, if set, is the most texts to reach.
	Depth int
	// WordsWeight is what the words' order counts beside the encoder's, with both in standard deviations.
	WordsWeight float64
	// Bonus, if set, is added for each text, in standard deviations.
	Bonus []float64
}

// Fused is an order of all a Fusion's texts. Those that the encoder has not reached are last, in the order of words.
type Fused struct {
	Order   []int
	Reached int
	// Closeness is the cosine of each text that was reached to a query.
	Closeness []float64
	Left      int  // texts and examples that the encoder has not reached
	Pending   bool // the encoder can reach more
}

// By is ByWords until the encoder has reached a text.
func (f Fused) By() By {
	if f.Reached == 0 {
		return ByWords
	}
	return ByMeaning
}

// StoppedNote tells a user of an error from Run.
func StoppedNote(err error) string {
	return fmt.Sprintf("Ranking by meaning stopped, and went on by words: %v.", err)
}

// Wait is Run for a caller who takes one order. If enough is known it computes nothing,
// so that asking again is quick and gives the same.
func (f Fusion) Wait(ctx context.Context) (Fused, error) {
	fused, err := f.Run(ctx, 0)
	if fused.Pending && fused.Reached < EnoughDepth {
		return f.Run(ctx, Patience)
	}
	return fused, err
}

// Run encodes texts, the best first, for as long as patience allows. With none it uses only stored vectors.
// There is an order even with an error, and without an encoder.
func (f Fusion) Run(ctx context.Context, patience time.Duration) (Fused, error) {
	fused := Fused{Order: make([]int, len(f.Texts))}
	for i := range fused.Order {
		fused.Order[i] = i
	}
	if len(f.Texts) == 0 || !f.Encoder.Present() {
		return fused, nil
	}
	wanted := f.For
	if f.Query != "" {
		wanted = append([]string{f.Query}, wanted...)
	}
	var inputs []model.Input
	for _, text := range slices.Concat(wanted, f.Against, f.Texts[:min(len(f.Texts), cmp.Or(f.Depth, len(f.Texts)))]) {
		inputs = append(inputs, model.Input{Text: text})
	}
	examples := len(wanted) + len(f.Against)
	vectors, err := f.Encoder.Run(ctx, inputs, patience)
	fused.Reached = max(model.Reached(vectors)-examples, 0)
	fused.Left = len(inputs) - model.Reached(vectors)
	fused.Pending = err == nil && fused.Left > 0
	if fused.Reached > 0 {
		fused.Closeness = closeness(vectors[:len(wanted)], vectors[len(wanted):examples], vectors[examples:][:fused.Reached])
		scores := f.scores(fused.Closeness)
		slices.SortStableFunc(fused.Order[:fused.Reached], func(i, j int) int {
			if f.Tiers != nil && f.Tiers[i] != f.Tiers[j] {
				return f.Tiers[i] - f.Tiers[j]
			}
			return cmp.Compare(scores[j], scores[i])
		})
	}
	return fused, err
}

// closeness is each text's product with Rocchio's direction, as in profile.
func closeness(wanted, unwanted, texts [][]float32) []float64 {
	direction := make([]float64, len(wanted[0]))
	addEach(direction, wanted, 1/float64(len(wanted)))
	addEach(direction, unwanted, -unwantedWeight/float64(max(len(unwanted), len(wanted))))
	products := make([]float64, len(texts))
	for i, vector := range texts {
		for j, value := range vector {
			products[i] += direction[j] * float64(value)
		}
	}
	return products
}

// scores adds two standard scores: of a text's closeness, and of its place by words.
// The encoder's cosines are all high, so they order texts only within one list.
func (f Fusion) scores(closeness []float64) []float64 {
	scores, byWords := slices.Clone(closeness), make([]float64, len(closeness))
	for i := range byWords {
		byWords[i] = -math.Log(float64(1 + i))
	}
	standardize(scores)
	standardize(byWords)
	for i := range scores {
		scores[i] += f.WordsWeight * byWords[i]
		if f.Bonus != nil {
			scores[i] += f.Bonus[i]
		}
	}
	return scores
}

func addEach(sum []float64, vectors [][]float32, weight float64) {
	for _, vector := range vectors {
		for j, value := range vector {
			sum[j] += weight * float64(value)
		}
	}
}

func standardize(values []float64) {
	mean, variance := 0.0, 0.0
	for _, value := range values {
		mean += value / float64(len(values))
	}
	for _, value := range values {
		variance += (value - mean) * (value - mean) / float64(len(values))
	}
	for i, value := range values {
		values[i] = (value - mean) / (math.Sqrt(variance) + 1e-9)
	}
}
