package model_test

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/papersift/papersift/internal/model"
	"github.com/papersift/papersift/internal/testkit"
	"github.com/papersift/papersift/internal/testkit/expect"
)

func realModel(tb testing.TB, spec model.Spec) *model.Model {
	if testing.Short() {
		tb.Skip("runs a real model")
	}
	m := model.New(spec, testkit.Models(tb, spec.Folder()), memory{})
	tb.Cleanup(m.Close)
	return m
}

// reference returns the lines that scripts/reference prints for the inputs.
func reference[T any](tb testing.TB, job string, m *model.Model, limit int, inputs []model.Input) (lines [][]T) {
	var stdin, stderr bytes.Buffer
	for _, in := range inputs {
		expect.NoError(tb, json.NewEncoder(&stdin).Encode(in))
	}
	script := filepath.Join(testkit.Root(), "scripts", "reference", "reference.py")
	cmd := exec.Command(testkit.Program(tb, "papersift-python"), script, job, m.Dir, strconv.Itoa(limit))
	cmd.Stdin, cmd.Stderr = &stdin, &stderr
	stdout, err := cmd.Output()
	if err != nil {
		tb.Fatalf("%v\n%s", err, &stderr)
	}
	for line := range bytes.Lines(stdout) {
		lines = append(lines, nil)
		expect.NoError(tb, json.Unmarshal(line, &lines[len(lines)-1]))
	}
	return lines
}

// abstracts returns one real record in every so many.
func abstracts(tb testing.TB, every int) (inputs []model.Input) {
	file, err := os.Open(testkit.Data(tb, "papers.jsonl.gz"))
	expect.NoError(tb, err)
	defer file.Close()
	unpacked, err := gzip.NewReader(file)
	expect.NoError(tb, err)
	lines := bufio.NewScanner(unpacked)
	lines.Buffer(nil, 1<<20)
	for i := 0; lines.Scan(); i++ {
		if i%every == 0 {
			var p struct{ Title, Abstract string }
			expect.NoError(tb, json.Unmarshal(lines.Bytes(), &p))
			inputs = append(inputs, model.Input{Text: p.Title + ". " + p.Abstract})
		}
	}
	expect.NoError(tb, lines.Err())
	return inputs
}

var awkward = []model.Input{
	{Text: ""},
	{Text: "  It's   2½ o'clock \u00a0\u2003in Zürich\r\n\r\n— 東京🙂 e\u0301 x_{i}^2 \u00ad\x1c\u0085 <mask> </s>  "},
	{Text: "The drug lowers blood pressure.", Second: "The drug raises blood pressure."},
	{Text: "The drug lowers blood pressure.", Second: "Blood pressure falls with the drug."},
}

func compareTokens(tb testing.TB, inputs []model.Input) {
	const limit = 4096
	m := realModel(tb, model.Encoder)
	want := reference[int32](tb, "tokens", m, limit, inputs)
	for i, in := range inputs {
		if got := m.Tokens(in, limit); !slices.Equal(got, want[i]) {
			tb.Errorf("%q:\ngot  %v\nwant %v", in, got, want[i])
		}
	}
}

// leastCosine also fails the test if an output is far from the reference's.
func leastCosine(tb testing.TB, got, want [][]float32) float64 {
	least := 1.0
	for i := range got {
		var product, a, b float64
		for j, value := range want[i] {
			product += float64(value) * float64(got[i][j])
			a, b = math.Hypot(a, float64(value)), math.Hypot(b, float64(got[i][j]))
		}
		least = min(least, product/a/b)
	}
	if !(least >= 0.99999) {
		tb.Errorf("the least cosine is %f", least)
	}
	return least
}

func TestTheRealModelsAgreeWithTheReference(t *testing.T) {
	t.Parallel()
	encoder, judge := realModel(t, model.Encoder), realModel(t, model.Judge)
	sample := slices.Concat(awkward, abstracts(t, 100))
	compareTokens(t, sample)
	for m, inputs := range map[*model.Model][]model.Input{encoder: sample[:12], judge: awkward} {
		got, err := m.Run(t.Context(), inputs, model.Unlimited)
		expect.NoError(t, err)
		leastCosine(t, got, reference[float32](t, "outputs", m, m.MaxTokens, inputs))
	}
}

func BenchmarkTokensOfEveryRecord(b *testing.B) {
	inputs := abstracts(b, 1)
	compareTokens(b, inputs)
	b.ReportMetric(float64(len(inputs)), "records")
}

// BenchmarkBesideONNXRuntime fails if it encodes fewer than 0.8 times as many abstracts a second.
func BenchmarkBesideONNXRuntime(b *testing.B) {
	m, inputs := realModel(b, model.Encoder), abstracts(b, 560)
	_, err := m.Run(b.Context(), awkward, model.Unlimited)
	expect.NoError(b, err)
	began := time.Now()
	got, err := m.Run(b.Context(), inputs, model.Unlimited)
	ours := float64(len(inputs)) / time.Since(began).Seconds()
	expect.NoError(b, err)
	want := reference[float32](b, "outputs", m, m.MaxTokens, inputs)
	theirs := float64(len(inputs)) / float64(want[len(inputs)][0])
	fmt.Printf("%d abstracts: %.1f a second, ONNX Runtime %.1f; least cosine %.7f\n", len(inputs), ours, theirs, leastCosine(b, got, want))
	if ours < 0.8*theirs {
		b.Error("too slow")
	}
}

func BenchmarkFirstVector(b *testing.B) {
	for b.Loop() {
		_, err := realModel(b, model.Encoder).Run(b.Context(), awkward[2:3], model.Unlimited)
		expect.NoError(b, err)
	}
}
