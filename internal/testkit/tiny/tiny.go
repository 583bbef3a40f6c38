// Package tiny generates models with the real ones' files and architecture, and with few, random weights.
// They test arithmetic and plumbing, and mean nothing.
package tiny

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/papersift/papersift/internal/model"
	"github.com/papersift/papersift/internal/testkit/expect"
)

// The shape of both models.
const (
	Width     = 32
	Heads     = 2
	Layers    = 2
	Epsilon   = 1e-5
	MaxTokens = 64
)

// Merges are the tokenizer's, in order of rank. Ġ is a space.
var Merges = [][2]string{{"h", "e"}, {"Ġ", "t"}, {"Ġt", "he"}, {"e", "r"}, {"i", "n"}}

// Model is a generated model.
type Model struct {
	model.Spec
	Content map[string][]byte      // by file name
	Weights map[string][][]float32 // by tensor; a vector has one row
	Tokens  map[string]int
}

// Encoder has bfloat16 weights, as the real one does.
func Encoder() *Model { return generate("encoder", "BF16", "") }

// Judge has float32 weights and a classifier, as the real one does.
func Judge() *Model { return generate("judge", "F32", "roberta.") }

// Install writes the model's folder in parent.
func (m *Model) Install(tb testing.TB, parent string) {
	tb.Helper()
	dir := filepath.Join(parent, m.Folder())
	expect.NoError(tb, os.MkdirAll(dir, 0o700))
	for name, content := range m.Content {
		expect.NoError(tb, os.WriteFile(filepath.Join(dir, name), content, 0o600))
	}
}

func generate(name, dataType, prefix string) *Model {
	m := &Model{
		Spec:    model.Spec{Name: name, Repository: "tests/tiny-" + name, Revision: "0123456789abcdef", MaxTokens: MaxTokens},
		Content: map[string][]byte{},
		Weights: map[string][][]float32{},
		Tokens:  map[string]int{"<s>": 0, "<pad>": 1, "</s>": 2},
	}
	for _, letter := range model.ByteLetters() {
		m.Tokens[string(letter)] = len(m.Tokens)
	}
	merges := []byte("#version: 0.2\n")
	for _, pair := range Merges {
		m.Tokens[pair[0]+pair[1]] = len(m.Tokens)
		merges = fmt.Appendln(merges, pair[0], pair[1])
	}
	m.drawWeights(prefix != "")
	vocabulary, _ := json.Marshal(m.Tokens)
	m.add(model.ConfigFile, fmt.Appendf(nil, `{"num_attention_heads": %d, "num_hidden_layers": %d, "layer_norm_eps": %g}`, Heads, Layers, Epsilon))
	m.add(model.VocabularyFile, vocabulary)
	m.add(model.MergesFile, merges)
	m.add(model.WeightsFile, m.safetensors(dataType, prefix))
	return m
}

func (m *Model) add(name string, content []byte) {
	m.Content[name] = content
	m.Files = append(m.Files, model.File{Name: name, Size: int64(len(content)), SHA256: fmt.Sprintf("%x", sha256.Sum256(content))})
}

func (m *Model) drawWeights(classifies bool) {
	random := rand.New(rand.NewPCG(1, 2))
	draw := func(name string, rows, cols int, mean float64) {
		for range rows {
			row := make([]float32, cols)
			for i := range row {
				row[i] = float32(mean + float64(random.IntN(65)-32)/64) // exact in bfloat16
			}
			m.Weights[name] = append(m.Weights[name], row)
		}
	}
	linear := func(name string, outputs, inputs int) {
		draw(name+".weight", outputs, inputs, 0)
		draw(name+".bias", 1, outputs, 0)
	}
	norm := func(name string) {
		draw(name+".LayerNorm.weight", 1, Width, 1)
		draw(name+".LayerNorm.bias", 1, Width, 0)
	}
	draw("embeddings.word_embeddings.weight", len(m.Tokens), Width, 0)
	draw("embeddings.position_embeddings.weight", MaxTokens+2, Width, 0)
	draw("embeddings.token_type_embeddings.weight", 2, Width, 0)
	norm("embeddings")
	for i := range Layers {
		layer := fmt.Sprintf("encoder.layer.%d.", i)
		for _, part := range []string{"self.query", "self.key", "self.value", "output.dense"} {
			linear(layer+"attention."+part, Width, Width)
		}
		norm(layer + "attention.output")
		linear(layer+"intermediate.dense", 4*Width, Width)
		linear(layer+"output.dense", Width, 4*Width)
		norm(layer + "output")
	}
	if classifies {
		linear("classifier.dense", Width, Width)
		linear("classifier.out_proj", 3, Width)
	}
}

func (m *Model) safetensors(dataType, prefix string) []byte {
	header := map[string]any{"__metadata__": map[string]string{"format": "pt"}}
	var data []byte
	for _, name := range slices.Sorted(maps.Keys(m.Weights)) {
		rows, start := m.Weights[name], len(data)
		for _, value := range slices.Concat(rows...) {
			if dataType == "BF16" {
				data = binary.LittleEndian.AppendUint16(data, uint16(math.Float32bits(value)>>16))
			} else {
				data = binary.LittleEndian.AppendUint32(data, math.Float32bits(value))
			}
		}
		shape := []int{len(rows), len(rows[0])}
		if len(rows) == 1 {
			shape = shape[1:]
		}
		header[prefix+name] = map[string]any{"dtype": dataType, "shape": shape, "data_offsets": []int{start, len(data)}}
	}
	text, _ := json.Marshal(header)
	return slices.Concat(binary.LittleEndian.AppendUint64(nil, uint64(len(text))), text, data)
}
