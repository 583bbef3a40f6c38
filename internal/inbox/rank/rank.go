// Package rank orders papers by their likeness to those a person kept, and
// their unlikeness to those the person dismissed.
package rank

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/text/words"
)

// LeastKept is how many kept papers there must be to learn from.
const LeastKept = 3

const (
	titleWeight     = 2
	dismissedWeight = 0.5
	wordsShown      = 4
)

// Score is where a paper stands, and the words that put it there.
type Score struct {
	Value   float64
	For     []string // shared with kept papers
	Against []string // shared with dismissed ones
}

type feature struct {
	stem   int
	word   string // as the paper first spells it
	weight float64
}

// vocabulary numbers stems, and stems each spelling only once.
type vocabulary struct {
	byWord, byStem map[string]int
	papers         []int    // how many papers have each stem
	spelling       []string // of each stem, in the paper being counted
}

func (v *vocabulary) number(word string) int {
	n, known := v.byWord[word]
	if known {
		return n
	}
	n = -1
	if words.IsTopical(word) {
		stem := words.Stem(word)
		n, known = v.byStem[stem]
		if !known {
			n = len(v.papers)
			v.byStem[stem] = n
			v.papers = append(v.papers, 0)
			v.spelling = append(v.spelling, "")
		}
	}
	v.byWord[word] = n
	return n
}

func (v *vocabulary) count(p arxiv.Paper) []feature {
	var stems []int
	for _, word := range slices.Backward(words.Split(strings.Repeat(p.Title+" ", titleWeight) + p.Abstract)) {
		if n := v.number(word); n >= 0 {
			stems, v.spelling[n] = append(stems, n), word
		}
	}
	slices.Sort(stems)
	var features []feature
	for i, stem := range stems {
		if i == 0 || stem != stems[i-1] {
			features = append(features, feature{stem: stem, word: v.spelling[stem]})
			v.papers[stem]++
		}
		features[len(features)-1].weight++
	}
	return features
}

// Papers scores each candidate by Rocchio's method: TF-IDF vectors, against the
// mean of the kept less a share of the mean of the dismissed.
func Papers(candidates, kept, dismissed []arxiv.Paper) []Score {
	v := vocabulary{byWord: map[string]int{}, byStem: map[string]int{}}
	var vectors [][]feature
	for _, p := range slices.Concat(candidates, kept, dismissed) {
		vectors = append(vectors, v.count(p))
	}
	taste := make([]float64, len(v.papers))
	for i, vector := range vectors {
		length := 0.0
		for j, f := range vector {
			vector[j].weight = (1 + math.Log(f.weight)) * math.Log(float64(len(vectors)+1)/float64(v.papers[f.stem]))
			length += vector[j].weight * vector[j].weight
		}
		share := 0.0
		if i >= len(candidates)+len(kept) {
			share = -dismissedWeight / float64(max(len(dismissed), len(kept))) // a few dismissals say little
		} else if i >= len(candidates) {
			share = 1 / float64(len(kept))
		}
		for j, f := range vector {
			vector[j].weight /= math.Sqrt(length)
			taste[f.stem] += share * vector[j].weight
		}
	}
	scores := make([]Score, len(candidates))
	for i, vector := range vectors[:len(candidates)] {
		for j, f := range vector {
			vector[j].weight *= taste[f.stem]
			scores[i].Value += vector[j].weight
		}
		// At less precision, so that rounding does not decide between equal weights.
		slices.SortFunc(vector, func(a, b feature) int {
			return cmp.Or(cmp.Compare(float32(b.weight), float32(a.weight)), cmp.Compare(a.word, b.word))
		})
		for j := range min(wordsShown, len(vector)) {
			if f := vector[j]; f.weight > 0 {
				scores[i].For = append(scores[i].For, f.word)
			}
			if f := vector[len(vector)-1-j]; f.weight < 0 && -f.weight > vector[0].weight/4 {
				scores[i].Against = append(scores[i].Against, f.word)
			}
		}
	}
	return scores
}
