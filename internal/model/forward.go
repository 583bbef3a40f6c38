package model

import (
	"math"

	"github.com/papersift/papersift/internal/model/kernel"
)

// firstPosition is where RoBERTa's positions start.
const firstPosition = 2

// pass is the memory for running one text at a time through a network.
type pass struct {
	*network
	x, query, key, value, scores, attended, inner kernel.Matrix

	packed kernel.Packed
	buffer []byte
}

// run returns an encoder's vector, of unit length, or a classifier's probabilities.
func (p *pass) run(tokens []int32) ([]float32, error) {
	if err := p.embed(tokens); err != nil {
		return nil, err
	}
	for i := range p.layers {
		l := &p.layers[i]
		l.key.apply(&p.key, p.x)
		l.value.apply(&p.value, p.x)
		if i == len(p.layers)-1 {
			p.x.Rows = 1 // only the first token is read from here on
		}
		l.query.apply(&p.query, p.x)
		p.attend()
		l.mix.addTo(p.x, p.attended)
		p.normalize(l.afterAttention)
		l.expand.apply(&p.inner, p.x)
		p.inner.GELU()
		l.contract.addTo(p.x, p.inner)
		p.normalize(l.afterFeedForward)
	}
	if p.classify != nil {
		return p.probabilities(), nil
	}
	vector, squares := append([]float32(nil), p.x.Row(0)...), float32(0)
	for _, value := range vector {
		squares += value * value
	}
	return scale(vector, 1/float32(math.Sqrt(float64(squares)))), nil
}

func (p *pass) embed(tokens []int32) error {
	p.x.Resize(len(tokens), len(p.textType))
	position := make([]float32, p.x.Cols)
	for i, token := range tokens {
		row := p.x.Row(i)
		if err := p.words.row(int(token), row, &p.buffer); err != nil {
			return err
		}
		if err := p.positions.row(firstPosition+i, position, &p.buffer); err != nil {
			return err
		}
		add(row, position)
		add(row, p.textType)
	}
	p.normalize(p.norm)
	return nil
}

// attend sets attended from query, key and value, one head at a time.
func (p *pass) attend() {
	size, tokens := p.x.Cols/p.Heads, p.key.Rows
	scale(p.query.Data, 1/float32(math.Sqrt(float64(size))))
	p.attended.Resize(p.x.Rows, p.x.Cols)
	clear(p.attended.Data)
	p.scores.Resize(p.x.Rows, tokens)
	sums := make([]float32, p.x.Rows)
	for first := 0; first < p.x.Cols; first += size {
		p.packed.Resize(size, tokens)
		for i := range tokens {
			p.packed.SetColumn(i, p.key.Row(i)[first:][:size])
		}
		clear(p.scores.Data)
		kernel.MulAdd(p.scores, p.query.Columns(first, size), &p.packed)
		for i := range sums {
			sums[i] = p.scores.Exp(i)
		}

		p.packed.Resize(tokens, size)
		for i := range tokens {
			p.packed.SetRow(i, p.value.Row(i)[first:][:size])
		}
		head := p.attended.Columns(first, size)
		kernel.MulAdd(head, p.scores, &p.packed)
		for i, sum := range sums {
			scale(head.Row(i), 1/sum)
		}
	}
}

func (p *pass) probabilities() []float32 {
	p.pool.apply(&p.inner, p.x)
	for i, value := range p.inner.Row(0) {
		p.inner.Row(0)[i] = float32(math.Tanh(float64(value)))
	}
	p.classify.apply(&p.scores, p.inner)
	sum := p.scores.Exp(0)
	return scale(append([]float32(nil), p.scores.Row(0)...), 1/sum)
}

func (p *pass) normalize(n norm) {
	for i := range p.x.Rows {
		kernel.Normalize(p.x.Row(i), n.scale, n.shift, p.Epsilon)
	}
}

// apply sets to the layer's output for x.
func (l *linear) apply(to *kernel.Matrix, x kernel.Matrix) {
	to.Resize(x.Rows, len(l.bias))
	for i := range x.Rows {
		copy(to.Row(i), l.bias)
	}
	kernel.MulAdd(*to, x, &l.weights)
}

// addTo is apply with a residual connection.
func (l *linear) addTo(sum, x kernel.Matrix) {
	for i := range x.Rows {
		add(sum.Row(i), l.bias)
	}
	kernel.MulAdd(sum, x, &l.weights)
}

func add(sum, values []float32) {
	sum = sum[:len(values)]
	for i, value := range values {
		sum[i] += value
	}
}

func scale(values []float32, factor float32) []float32 {
	for i := range values {
		values[i] *= factor
	}
	return values
}
