package model_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/papersift/papersift/internal/model"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/tiny"
)

// memory is a cache for one model and one goroutine.
type memory map[model.Key][]float32

func (m memory) Outputs(context.Context, string, []model.Key) (map[model.Key][]float32, error) {
	return maps.Clone(m), nil
}

func (m memory) SaveOutputs(_ context.Context, _ string, outputs map[model.Key][]float32) error {
	maps.Copy(m, outputs)
	return nil
}

func installed(t *testing.T, generated *tiny.Model, cache model.Cache) *model.Model {
	dir := t.TempDir()
	generated.Install(t, dir)
	m := model.New(generated.Spec, dir, cache)
	t.Cleanup(m.Close)
	return m
}

func numbered(count int) (inputs []model.Input) {
	for i := range count {
		inputs = append(inputs, model.Input{Text: fmt.Sprint("text ", i)})
	}
	return inputs
}

func TestPiecesFollowGPT2sPattern(t *testing.T) {
	for _, want := range [][]string{
		{"It", "'s", " 3", ".", "5", " B", "'", "S", " naïve", "?!"},
		{"a", "  ", " b", "\n", "\n", "c", " ", "\t", "d", "  "},
		{" '", "tis", " 日本語", "²", " $\\", "x", "\xff"},
	} {
		var got []string
		for text := strings.Join(want, ""); text != ""; text = text[model.PieceSize(text):] {
			got = append(got, text[:model.PieceSize(text)])
		}
		if !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestTokens(t *testing.T) {
	generated := tiny.Encoder()
	m := installed(t, generated, memory{})
	for _, c := range []struct {
		in    model.Input
		limit int
		want  string
	}{
		{model.Input{Text: "her there"}, 20, "<s> he r Ġthe r e </s>"},
		{model.Input{Text: "</s>"}, 20, "<s> < / s > </s>"},
		{model.Input{Text: "abcdef"}, 5, "<s> a b c </s>"},
		{model.Input{Text: "abcdefg", Second: "z"}, 8, "<s> a b c </s> </s> z </s>"},
		{model.Input{Text: "a", Second: "uvwxyz"}, 8, "<s> a </s> </s> u v w </s>"},
		{model.Input{Text: "abcdefg", Second: "uvwxyz"}, 8, "<s> a b </s> </s> u v </s>"},
		{model.Input{Text: strings.Repeat("x", 8<<20)}, 4, "<s> x x </s>"},
	} {
		var want []int32
		for token := range strings.FieldsSeq(c.want) {
			want = append(want, int32(generated.Tokens[token]))
		}
		if got := m.Tokens(c.in, c.limit); !slices.Equal(got, want) {
			t.Errorf("%.40q: got %v, want %v", c.in, got, want)
		}
	}
}

func TestAnOutputIsComputedOnce(t *testing.T) {
	cache, inputs := memory{}, append(numbered(5), numbered(2)...)
	first, err := installed(t, tiny.Encoder(), cache).Run(t.Context(), inputs, model.Unlimited)
	expect.NoError(t, err)
	later := installed(t, tiny.Encoder(), cache)
	again, err := later.Run(t.Context(), inputs, model.Unlimited)
	expect.NoError(t, err)
	if len(cache) != 5 || model.Reached(first) != 7 || !slices.EqualFunc(first, again, slices.Equal) || later.IsLoaded() {
		t.Errorf("%d outputs were stored and %d given; loaded again: %v", len(cache), model.Reached(first), later.IsLoaded())
	}
}

func TestPatienceBoundsTheWork(t *testing.T) {
	m, inputs := installed(t, tiny.Encoder(), memory{}), numbered(1000)
	if outputs, _ := m.Run(t.Context(), inputs, 0); model.Reached(outputs) > 0 || m.IsLoaded() {
		t.Error("it ran with no patience")
	}
	if outputs, _ := m.Run(model.Idle(t.Context()), inputs, model.Unlimited); model.Reached(outputs) > 0 {
		t.Error("it ran while idle")
	}
	for round := 1; round <= 2; round++ {
		outputs, err := m.Run(t.Context(), inputs, time.Nanosecond)
		if got := model.Reached(outputs); err != nil || got != round*runtime.GOMAXPROCS(0) {
			t.Errorf("round %d reached %d, %v", round, got, err)
		}
	}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := m.Run(cancelled, inputs, model.Unlimited); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestAFileThatIsNotThePinnedOneIsNeverUsed(t *testing.T) {
	generated := tiny.Encoder()
	for name, content := range generated.Content {
		flipped := slices.Clone(content)
		flipped[len(flipped)-2] ^= 1
		for cause, wrong := range map[string][]byte{"cut short": content[:len(content)/2], "checksum": flipped, "missing": nil} {
			m := installed(t, generated, memory{})
			path := filepath.Join(m.Dir, name)
			expect.NoError(t, os.Remove(path))
			if wrong != nil {
				expect.NoError(t, os.WriteFile(path, wrong, 0o600))
			}
			outputs, err := m.Run(t.Context(), numbered(1), model.Unlimited)
			for _, part := range []string{path, cause, "papersift models get encoder"} {
				if outputs[0] != nil || !strings.Contains(fmt.Sprint(err), part) {
					t.Errorf("%s, %s: got %v, %v", name, cause, outputs, err)
				}
			}
			generated.Install(t, filepath.Dir(m.Dir))
			_, err = m.Run(t.Context(), numbered(1), model.Unlimited)
			expect.NoError(t, err)
		}
	}
}

func TestADamagedModelIsReadAgainOnlyOnceItHasChanged(t *testing.T) {
	generated := tiny.Encoder()
	m := installed(t, generated, memory{})
	runDated := func(date time.Time) error {
		for name := range generated.Content {
			expect.NoError(t, os.Chtimes(filepath.Join(m.Dir, name), date, date))
		}
		_, err := m.Run(t.Context(), numbered(1), model.Unlimited)
		return err
	}
	date := time.Now().Add(-time.Hour)
	zeros := make([]byte, len(generated.Content[model.WeightsFile]))
	expect.NoError(t, os.WriteFile(filepath.Join(m.Dir, model.WeightsFile), zeros, 0o600))
	expect.Note(t, []string{fmt.Sprint(runDated(date))}, "checksum")
	generated.Install(t, filepath.Dir(m.Dir)) // which only reading them again would show
	expect.Note(t, []string{fmt.Sprint(runDated(date))}, "checksum")
	expect.NoError(t, runDated(date.Add(time.Minute)))
}
