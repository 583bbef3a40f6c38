// Package model runs the local language models: an encoder and a judge. Both are
// RoBERTas with one tokenizer, and neither knows anything of papers.
//
// A model is read from disk only when an output is wanted that the cache lacks,
// and only if every file has its pinned checksum.
package model

import (
	"context"
	"crypto/sha256"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/papersift/papersift/internal/progress"
)

// Model is safe for concurrent use. A nil Model is one that is turned off.
type Model struct {
	Spec
	Dir string // holds its files

	cache   Cache
	loading sync.Mutex
	loaded  *loaded
	failed  failure
}

// Input is a text for the encoder, or two for the judge.
type Input struct{ Text, Second string }

// Key stands for an input in the cache.
type Key = [16]byte

func (in Input) key() Key {
	sum := sha256.Sum256(fmt.Appendf(nil, "%d %s%s", len(in.Text), in.Text, in.Second))
	return Key(sum[:])
}

// Cache keeps outputs under the name of the model that gave them.
type Cache interface {
	Outputs(ctx context.Context, model string, keys []Key) (map[Key][]float32, error)
	SaveOutputs(ctx context.Context, model string, outputs map[Key][]float32) error
}

// New reads nothing. The model's own folder is in parent.
func New(spec Spec, parent string, cache Cache) *Model {
	return &Model{Spec: spec, Dir: filepath.Join(parent, spec.Folder()), cache: cache}
}

// Present reports whether the weights are on disk, sound or not. Another process may bring them at any time.
func (m *Model) Present() bool {
	if m == nil {
		return false
	}
	_, err := os.Lstat(filepath.Join(m.Dir, WeightsFile))
	return err == nil
}

// Unlimited is the patience to compute every output.
const Unlimited = time.Duration(math.MaxInt64)

type idleKey struct{}

// Idle returns a context in which Run computes nothing, for work that nobody has asked for.
func Idle(ctx context.Context) context.Context { return context.WithValue(ctx, idleKey{}, true) }

// Run returns an output for each input, or nil for one that it did not reach. What the cache lacks is computed
// in order, on all cores, and none is begun after patience has passed. With an error, as when ctx has ended, the outputs are still sound.
func (m *Model) Run(ctx context.Context, inputs []Input, patience time.Duration) ([][]float32, error) {
	began := time.Now()
	name := fmt.Sprintf("%s@%.12s/%d", m.Repository, m.Revision, m.MaxTokens)
	keys, outputs := make([]Key, len(inputs)), make([][]float32, len(inputs))
	for i, in := range inputs {
		keys[i] = in.key()
	}
	known, err := m.cache.Outputs(context.WithoutCancel(ctx), name, keys)
	if err != nil {
		return outputs, err
	}
	var missing []Input
	for i, key := range keys {
		if _, seen := known[key]; !seen {
			missing, known[key] = append(missing, inputs[i]), nil
		}
	}
	if len(missing) > 0 && patience > 0 && ctx.Value(idleKey{}) == nil {
		var computed map[Key][]float32
		computed, err = m.compute(ctx, missing, func() bool { return time.Since(began) < patience })
		// What cannot be saved is only computed again, and the store reports its faults where something is lost.
		_ = m.cache.SaveOutputs(context.WithoutCancel(ctx), name, computed)
		for key, output := range computed {
			known[key] = output
		}
	}
	for i, key := range keys {
		outputs[i] = known[key]
	}
	return outputs, err
}

// cores is shared by all models and callers, so that calls in parallel add no memory and no delay to the input at hand.
var cores = make(chan struct{}, runtime.GOMAXPROCS(0))

// compute gives each core its first input whatever the time, so that a slow machine still advances.
func (m *Model) compute(ctx context.Context, inputs []Input, hasTime func() bool) (map[Key][]float32, error) {
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	l, err := progress.Await(ctx, "the "+m.Name+" to load", m.load)
	if err != nil {
		return nil, err
	}
	var mu sync.Mutex
	outputs, next := map[Key][]float32{}, 0
	take := func() (in Input, ok bool) {
		mu.Lock()
		defer mu.Unlock()
		if next == len(inputs) || ctx.Err() != nil || next >= cap(cores) && !hasTime() {
			return in, false
		}
		progress.Reached(ctx, "running the "+m.Name, next, len(inputs))
		next++
		return inputs[next-1], true
	}
	var workers errgroup.Group
	for range min(cap(cores), len(inputs)) {
		workers.Go(func() error {
			for in, ok := take(); ok; in, ok = take() {
				output, err := l.run(l.tokenizer.frame(in, m.MaxTokens))
				if err != nil {
					return m.unusable(err)
				}
				mu.Lock()
				outputs[in.key()] = output
				mu.Unlock()
			}
			return ctx.Err()
		})
	}
	return outputs, workers.Wait()
}

var passes = sync.Pool{New: func() any { return new(pass) }}

func (l *loaded) run(tokens []int32) ([]float32, error) {
	cores <- struct{}{}
	defer func() { <-cores }()
	p := passes.Get().(*pass)
	defer passes.Put(p)
	p.network = l.network
	return p.run(tokens)
}

// Reached counts the outputs before the first that is missing.
func Reached(outputs [][]float32) int {
	if i := slices.IndexFunc(outputs, func(o []float32) bool { return o == nil }); i >= 0 {
		return i
	}
	return len(outputs)
}
