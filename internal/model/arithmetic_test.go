package model_test

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/model"
	"github.com/papersift/papersift/internal/testkit"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/tiny"
)

// textbook is RoBERTa as its papers write it, in float64.
type textbook struct{ *tiny.Model }

func (m textbook) linear(name string, x []float64) (y []float64) {
	for i, row := range m.Weights[name+".weight"] {
		y = append(y, float64(m.Weights[name+".bias"][0][i]))
		for j, w := range row {
			y[i] += float64(w) * x[j]
		}
	}
	return y
}

func (m textbook) normOfSum(name string, a, b []float64) (y []float64) {
	mean, variance := 0.0, 0.0
	for i := range a {
		mean += (a[i] + b[i]) / tiny.Width
	}
	for i := range a {
		variance += math.Pow(a[i]+b[i]-mean, 2) / tiny.Width
	}
	for i := range a {
		z := (a[i] + b[i] - mean) / math.Sqrt(variance+tiny.Epsilon)
		y = append(y, z*float64(m.Weights[name+".LayerNorm.weight"][0][i])+float64(m.Weights[name+".LayerNorm.bias"][0][i]))
	}
	return y
}

func apply(x []float64, f func(float64) float64) (y []float64) {
	for _, value := range x {
		y = append(y, f(value))
	}
	return y
}

func softmax(x []float64) []float64 {
	sum := 0.0
	for _, value := range x {
		sum += math.Exp(value)
	}
	return apply(x, func(value float64) float64 { return math.Exp(value) / sum })
}

func (m textbook) layer(name string, x [][]float64) (y [][]float64) {
	const size = tiny.Width / tiny.Heads
	var keys, values [][]float64
	for _, row := range x {
		keys = append(keys, m.linear(name+"attention.self.key", row))
		values = append(values, m.linear(name+"attention.self.value", row))
	}
	for _, row := range x {
		query, attended := m.linear(name+"attention.self.query", row), make([]float64, tiny.Width)
		for head := range tiny.Heads {
			scores := make([]float64, len(x))
			for j := range x {
				for k := head * size; k < (head+1)*size; k++ {
					scores[j] += query[k] * keys[j][k] / math.Sqrt(size)
				}
			}
			for j, share := range softmax(scores) {
				for k := head * size; k < (head+1)*size; k++ {
					attended[k] += share * values[j][k]
				}
			}
		}
		row = m.normOfSum(name+"attention.output", row, m.linear(name+"attention.output.dense", attended))
		inner := apply(m.linear(name+"intermediate.dense", row), func(v float64) float64 { return v * math.Erfc(-v/math.Sqrt2) / 2 })
		y = append(y, m.normOfSum(name+"output", row, m.linear(name+"output.dense", inner)))
	}
	return y
}

func (m textbook) run(tokens []int32) []float64 {
	var x [][]float64
	for i, token := range tokens {
		var word, place []float64
		for j := range tiny.Width {
			word = append(word, float64(m.Weights["embeddings.word_embeddings.weight"][token][j]))
			place = append(place, float64(m.Weights["embeddings.position_embeddings.weight"][i+2][j]+m.Weights["embeddings.token_type_embeddings.weight"][0][j]))
		}
		x = append(x, m.normOfSum("embeddings", word, place))
	}
	for i := range tiny.Layers {
		x = m.layer(fmt.Sprintf("encoder.layer.%d.", i), x)
	}
	if m.Name == "judge" {
		return softmax(m.linear("classifier.out_proj", apply(m.linear("classifier.dense", x[0]), math.Tanh)))
	}
	length := 0.0
	for _, value := range x[0] {
		length = math.Hypot(length, value)
	}
	return apply(x[0], func(value float64) float64 { return value / length })
}

func TestArithmeticIsTheTextbooks(t *testing.T) {
	var inputs []model.Input
	for _, size := range []int{200, 0, 1, 4, 14, 15, 40} { // the long one first, so that the others reuse its memory
		text := strings.Repeat("Über 9 kettles ", 20)[:size]
		inputs = append(inputs, model.Input{Text: text}, model.Input{Text: text, Second: "then tea"})
	}
	for _, generated := range []*tiny.Model{tiny.Encoder(), tiny.Judge()} {
		m := installed(t, generated, memory{})
		outputs, err := m.Run(t.Context(), inputs, model.Unlimited)
		expect.NoError(t, err)
		for i, in := range inputs {
			want := textbook{generated}.run(m.Tokens(in, tiny.MaxTokens))
			if !slices.EqualFunc(outputs[i], want, func(a float32, b float64) bool { return math.Abs(float64(a)-b) < 1e-4 }) {
				t.Errorf("the %s gives %+v\n%.4f, want\n%.4f", m.Name, in, outputs[i], want)
			}
		}
	}
}

func TestArithmeticOfTheOtherKernels(t *testing.T) {
	if testing.Short() || runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("builds for and emulates other processors, on linux/amd64")
	}
	t.Parallel()
	for name, c := range map[string]struct{ architecture, emulator, flags string }{
		"arm64":        {"arm64", "qemu-aarch64", ""},
		"without AVX2": {"amd64", "qemu-x86_64", " -cpu Nehalem"},
	} {
		t.Run(name, func(t *testing.T) {
			cmd := exec.Command("go", "test", "-vet=off", "-exec", testkit.Program(t, c.emulator)+c.flags, "-run", "Textbooks|Product|Exp|GELU", ".", "./kernel")
			cmd.Env = append(os.Environ(), "CGO_ENABLED=0", "GOARCH="+c.architecture)
			if said, err := cmd.CombinedOutput(); err != nil || strings.Contains(string(said), "no tests") {
				t.Errorf("%v\n%s", err, said)
			}
		})
	}
}
