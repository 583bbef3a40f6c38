package tagger

import (
	"bytes"
	_ "embed"
	"encoding/gob"
	"io"
	"math"
	"sync"
)

// Model is the trained weights. It is safe for concurrent use.
type Model struct {
	index       map[uint32]int32 // the row of each feature
	rows        []row            // the first is for unknown features, and is zero
	edges       [edgeCount]matrix
	transitions [edgeCount]matrix // the exponentials of edges; 0 where a state cannot follow another
}

// saved is a Model in its file.
type saved struct {
	Features []uint32
	Weights  []byte // laneCount for each feature, as signed multiples of weightStep
	Edges    [edgeCount]matrix
}

const weightStep = 1.0 / 48

//go:embed weights.gob
var weights []byte

var builtIn = sync.OnceValue(func() *Model {
	m, err := Load(bytes.NewReader(weights))
	if err != nil {
		panic(err)
	}
	return m
})

// Load reads what Save wrote.
func Load(r io.Reader) (*Model, error) {
	var s saved
	if err := gob.NewDecoder(r).Decode(&s); err != nil {
		return nil, err
	}
	m := &Model{index: make(map[uint32]int32, len(s.Features)), rows: make([]row, len(s.Features)+1), edges: s.Edges}
	for i, feature := range s.Features {
		m.index[feature] = int32(i + 1)
		for lane := range laneCount {
			m.rows[i+1][lane] = float32(int8(s.Weights[i*laneCount+lane])) * weightStep
		}
	}
	m.updateTransitions()
	return m, nil
}

func (m *Model) updateTransitions() {
	for e := range edgeCount {
		for from := range stateCount {
			for to := range stateCount {
				if states[from].leadsTo(states[to]) {
					m.transitions[e][from][to] = math.Exp(m.edges[e][from][to])
				}
			}
		}
	}
}

func (m *Model) encode(in Input, tokens []token) []encoded {
	f := newFeaturer(in, tokens)
	all := make([]encoded, len(tokens))
	for i := range all {
		all[i].edge = f.edgeBefore(i)
		for n, feature := range f.of(i) {
			all[i].rows[n] = m.index[feature]
		}
	}
	return all
}
