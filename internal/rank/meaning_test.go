package rank_test

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"github.com/papersift/papersift/internal/model"
	"github.com/papersift/papersift/internal/rank"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/tiny"
)

// given is a cache that has these vectors for the inputs, in order. It stands for what the encoder has reached.
type given [][]float32

func (g given) Outputs(_ context.Context, _ string, keys []model.Key) (map[model.Key][]float32, error) {
	outputs := map[model.Key][]float32{}
	for i, vector := range g {
		if vector != nil {
			outputs[keys[i]] = vector
		}
	}
	return outputs, nil
}

func (given) SaveOutputs(context.Context, string, map[model.Key][]float32) error { return nil }

func encoderWith(t *testing.T, vectors given) *model.Model {
	generated, dir := tiny.Encoder(), t.TempDir()
	generated.Install(t, dir)
	encoder := model.New(generated.Spec, dir, vectors)
	t.Cleanup(encoder.Close)
	return encoder
}

func TestFusion(t *testing.T) {
	east, north, between := []float32{1, 0}, []float32{0, 1}, []float32{0.7, 0.7}
	texts := []string{"a", "b", "c", "d"}
	for name, c := range map[string]struct {
		fusion  rank.Fusion
		vectors given
		want    string
	}{
		"the closest rises":       {rank.Fusion{Query: "q"}, given{east, north, between, north, east}, "meaning [3 1 0 2] false"},
		"words can outweigh it":   {rank.Fusion{Query: "q", WordsWeight: 9}, given{east, north, between, north, east}, "meaning [0 1 2 3] false"},
		"a tier holds":            {rank.Fusion{Query: "q", Tiers: []int{0, 1, 1, 1}}, given{east, north, between, north, east}, "meaning [0 3 1 2] false"},
		"the unreached stay last": {rank.Fusion{Query: "q"}, given{east, north, between, nil, east}, "meaning [1 0 2 3] true"},
		"the query is unreached":  {rank.Fusion{Query: "q"}, given{nil, north, between, north, east}, "words [0 1 2 3] true"},
		"examples":                {rank.Fusion{For: []string{"x", "y"}}, given{north, north, east, between, north, east}, "meaning [2 1 0 3] false"},
		"an example against":      {rank.Fusion{For: []string{"x"}, Against: []string{"y"}}, given{between, east, east, east, north, north}, "meaning [2 3 0 1] false"},
	} {
		c.fusion.Encoder, c.fusion.Texts = encoderWith(t, c.vectors), texts
		fused, err := c.fusion.Run(t.Context(), 0)
		expect.NoError(t, err)
		expect.Equal(t, name, fmt.Sprintln(fused.By(), fused.Order, fused.Pending), c.want+"\n")
	}
}

func TestWaitingComputesOnlyUntilEnoughIsKnown(t *testing.T) {
	f := rank.Fusion{Query: "q"}
	for i := range 150 {
		f.Texts = append(f.Texts, fmt.Sprint(i))
	}
	for known, want := range map[int]int{49: 150, 50: 50} {
		f.Encoder = encoderWith(t, slices.Repeat(given{make([]float32, tiny.Width)}, 1+known))
		fused, err := f.Wait(t.Context())
		expect.NoError(t, err)
		expect.Equal(t, "reached", fused.Reached, want)
	}
}
