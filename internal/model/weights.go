package model

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/papersift/papersift/internal/model/kernel"
)

// network is a RoBERTa's weights. Nothing changes them once they are read.
type network struct {
	Heads   int     `json:"num_attention_heads"`
	Depth   int     `json:"num_hidden_layers"`
	Epsilon float32 `json:"layer_norm_eps"`

	// The words' vectors are most of the file, and a text needs few of them, so they stay there.
	words, positions tensor
	textType         []float32
	norm             norm
	layers           []layer
	pool, classify   *linear // nil for an encoder
}

type layer struct {
	query, key, value, mix, expand, contract linear
	afterAttention, afterFeedForward         norm
}

type linear struct {
	weights kernel.Packed
	bias    []float32
}

type norm struct{ scale, shift []float32 }

// readNetwork takes config.json and model.safetensors, which must stay open.
func readNetwork(config []byte, file io.ReaderAt) (*network, error) {
	n := &network{}
	if err := json.Unmarshal(config, n); err != nil {
		return nil, err
	}
	tensors, err := readTensors(file)
	if err != nil {
		return nil, err
	}
	r := weightReader{tensors: tensors}
	r.SetLimit(runtime.GOMAXPROCS(0))
	n.words = tensors["embeddings.word_embeddings.weight"]
	n.positions = tensors["embeddings.position_embeddings.weight"]
	r.vector(&n.textType, "embeddings.token_type_embeddings.weight")
	r.norm(&n.norm, "embeddings")
	n.layers = make([]layer, n.Depth)
	for i := range n.layers {
		l, name := &n.layers[i], fmt.Sprintf("encoder.layer.%d.", i)
		r.linear(&l.query, name+"attention.self.query")
		r.linear(&l.key, name+"attention.self.key")
		r.linear(&l.value, name+"attention.self.value")
		r.linear(&l.mix, name+"attention.output.dense")
		r.norm(&l.afterAttention, name+"attention.output")
		r.linear(&l.expand, name+"intermediate.dense")
		r.linear(&l.contract, name+"output.dense")
		r.norm(&l.afterFeedForward, name+"output")
	}
	if _, ok := tensors["classifier.dense.weight"]; ok {
		n.pool, n.classify = &linear{}, &linear{}
		r.linear(n.pool, "classifier.dense")
		r.linear(n.classify, "classifier.out_proj")
	}
	return n, r.Wait()
}

// weightReader reads tensors on all cores. Wait returns the first error.
type weightReader struct {
	errgroup.Group
	tensors map[string]tensor
}

func (r *weightReader) read(name string, read func(tensor) error) {
	r.Go(func() error {
		if t, ok := r.tensors[name]; ok {
			return read(t)
		}
		return fmt.Errorf("there is no tensor %s", name)
	})
}

func (r *weightReader) vector(to *[]float32, name string) {
	r.read(name, func(t tensor) error {
		*to = make([]float32, t.width())
		return t.row(0, *to, new([]byte))
	})
}

func (r *weightReader) norm(to *norm, name string) {
	r.vector(&to.scale, name+".LayerNorm.weight")
	r.vector(&to.shift, name+".LayerNorm.bias")
}

// linear transposes the weights, since the file has a row for each output.
func (r *weightReader) linear(to *linear, name string) {
	r.vector(&to.bias, name+".bias")
	r.read(name+".weight", func(t tensor) (err error) {
		to.weights.Resize(t.width(), t.Shape[0])
		row, buffer := make([]float32, t.width()), new([]byte)
		for i := range t.Shape[0] {
			err = cmp.Or(err, t.row(i, row, buffer))
			to.weights.SetColumn(i, row)
		}
		return err
	})
}
