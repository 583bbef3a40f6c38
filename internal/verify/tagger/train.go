package tagger

import (
	"cmp"
	"encoding/gob"
	"io"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
)

// Labels is a set, for a word whose label is only partly known.
type Labels uint16

// AnyOf returns a set of labels.
func AnyOf(labels ...Label) (set Labels) {
	for _, label := range labels {
		set |= 1 << label
	}
	return set
}

func (set Labels) has(label Label) bool { return set&(1<<label) != 0 }

// Example is a text with the labels that each of its Words may have. The title's words must be in a row.
type Example struct {
	Input
	Labels []Labels
}

const (
	epochs       = 8
	averaged     = 4 // of the last epochs, to steady the weights
	leastSeen    = 3 // times, for a feature to get weights
	mostFeatures = 120_000
	learningRate = 0.05
	// dropout is the share of features hidden at each step, so that no single one settles a label.
	dropout = 0.3
	// wordless is the share of steps in which no word is seen, so that the layout counts by itself.
	wordless = 0.1
	// inertia slows the weights of rare features.
	inertia = 2
	// batch is how many examples share one update of the transitions.
	batch = 16
)

// trainer maximises the chance of the allowed labellings, by AdaGrad.
type trainer struct {
	*Model
	random      *rand.Rand
	rowSquares  []row // of the gradients so far
	edgeSquares [edgeCount]matrix
	edgeSlopes  [edgeCount]matrix
}

// Train fits a model. The same examples and random numbers give the same one.
func Train(examples []Example, random *rand.Rand) *Model {
	t := &trainer{Model: modelFor(examples), random: random}
	t.rowSquares = make([]row, len(t.rows))
	texts := make([][]encoded, len(examples))
	for i, e := range examples {
		texts[i] = t.encode(e.Input, tokenize(e.Input))
	}
	mean := make([]row, len(t.rows))
	for epoch := range epochs {
		for n, i := range random.Perm(len(examples)) {
			t.learn(texts[i], examples[i].Labels)
			if n%batch == 0 {
				t.stepEdges()
			}
		}
		for i := 0; epoch >= epochs-averaged && i < len(mean); i++ {
			for lane, weight := range t.rows[i] {
				mean[i][lane] += weight * (1 - dropout) / averaged // in use, none is hidden
			}
		}
	}
	t.rows = mean
	return t.Model
}

// modelFor has a row of zeros for each feature that the examples repeat.
func modelFor(examples []Example) *Model {
	m := &Model{index: map[uint32]int32{}}
	seen := map[uint32]int{}
	for _, e := range examples {
		tokens := tokenize(e.Input)
		f := newFeaturer(e.Input, tokens)
		for i := range tokens {
			for _, feature := range f.of(i) {
				if seen[feature]++; seen[feature] == leastSeen {
					m.index[feature] = int32(len(m.index) + 1)
				}
			}
		}
	}
	m.rows = make([]row, len(m.index)+1)
	m.updateTransitions()
	return m
}

func (t *trainer) learn(tokens []encoded, allowed []Labels) {
	tokens = slices.Clone(tokens)
	isWordless := t.random.Float64() < wordless
	for n := range featureCount {
		if n < wordFeatures && isWordless || t.random.Float64() < dropout {
			for i := range tokens {
				tokens[i].rows[n] = 0
			}
		}
	}
	l := t.lattice(tokens)
	l.solve(nil)
	if l.isSureOf(allowed) {
		return
	}
	slopes := make([]row, len(tokens))
	t.addExpected(l, tokens, slopes, -1)
	l.solve(allowed)
	t.addExpected(l, tokens, slopes, 1)
	for i, slope := range slopes {
		for lane, s := range slope {
			if s > -0.001 && s < 0.001 {
				continue
			}
			for _, r := range &tokens[i].rows {
				t.rowSquares[r][lane] += s * s
				t.rows[r][lane] += learningRate * s / float32(math.Sqrt(float64(t.rowSquares[r][lane])+inertia))
			}
		}
	}
	t.rows[0] = row{}
}

// isSureOf reports an example that has nothing to teach.
func (l *lattice) isSureOf(allowed []Labels) bool {
	for i, set := range allowed {
		for s := range states {
			if !set.has(states[s].label) && l.chance(i, s) > 0.002 {
				return false
			}
		}
	}
	return true
}

// addExpected adds how often the lattice's labellings use each weight.
func (t *trainer) addExpected(l *lattice, tokens []encoded, slopes []row, sign float64) {
	for i := range tokens {
		for s := range states {
			for _, lane := range lanes[s] {
				slopes[i][lane] += float32(sign * l.chance(i, s))
			}
		}
		if i == 0 {
			continue
		}
		ahead := l.ahead(i)
		for from, chance := range &l.forward[i-1] {
			if l.chance(i-1, from) < 1e-5 {
				continue
			}
			for to, factor := range &l.edges[i][from] {
				t.edgeSlopes[tokens[i].edge][from][to] += sign * chance * factor * ahead[to]
			}
		}
	}
}

func (t *trainer) stepEdges() {
	const rate = 6 * learningRate
	for e := range edgeCount {
		for from := range stateCount {
			for to, s := range t.edgeSlopes[e][from] {
				t.edgeSquares[e][from][to] += s * s
				t.edges[e][from][to] += rate * s / math.Sqrt(t.edgeSquares[e][from][to]+0.1)
			}
		}
	}
	t.edgeSlopes = [edgeCount]matrix{}
	t.updateTransitions()
}

// Save keeps the features with the largest weights, each rounded to a byte.
func (m *Model) Save(w io.Writer) error {
	sizes := map[uint32]float32{}
	for feature, r := range m.index {
		for _, weight := range m.rows[r] {
			sizes[feature] += weight * weight
		}
	}
	features := slices.SortedFunc(maps.Keys(sizes), func(a, b uint32) int { return cmp.Or(cmp.Compare(sizes[b], sizes[a]), cmp.Compare(a, b)) })
	s := saved{Features: features[:min(len(features), mostFeatures)], Edges: m.edges}
	for _, feature := range s.Features {
		for _, weight := range m.rows[m.index[feature]] {
			s.Weights = append(s.Weights, byte(int8(max(min(math.Round(float64(weight)/weightStep), 127), -127))))
		}
	}
	return gob.NewEncoder(w).Encode(s)
}
