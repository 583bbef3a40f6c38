package match

import (
	"math"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/text/words"
)

// vector is TF-IDF of unit length. It is a list so that sums, and so pages, are the same every time.
type vector []term

type term struct {
	word   int
	weight float64
}

// likenessToBest is pseudo-relevance feedback: how much each candidate resembles
// the first few, itself apart, from 0 to 1.
func likenessToBest(ranked []Ranked) []float64 {
	likeness := make([]float64, len(ranked))
	if len(ranked) <= feedbackPapers {
		return likeness
	}
	vectors, size := vectorsOf(ranked)
	centre := make([]float64, size)
	for _, v := range vectors[:feedbackPapers] {
		for _, t := range v {
			centre[t.word] += t.weight
		}
	}
	for i, v := range vectors {
		for _, t := range v {
			if i < feedbackPapers {
				likeness[i] += t.weight * (centre[t.word] - t.weight) / (feedbackPapers - 1)
			} else {
				likeness[i] += t.weight * centre[t.word] / feedbackPapers
			}
		}
	}
	if most := slices.Max(likeness); most > 0 {
		for i := range likeness {
			likeness[i] /= most
		}
	}
	return likeness
}

// vectorsOf also returns the size of the vocabulary.
func vectorsOf(ranked []Ranked) ([]vector, int) {
	numbers := map[string]int{}
	var holders []int
	vectors := make([]vector, len(ranked))
	for i, r := range ranked {
		places := map[int]int{}
		for _, word := range slices.Concat(r.record.title, r.record.title, r.record.abstract) {
			if !words.IsTopical(word) {
				continue
			}
			word = strings.TrimSuffix(word, "s")
			number, known := numbers[word]
			if !known {
				number = len(holders)
				numbers[word] = number
				holders = append(holders, 0)
			}
			if _, seen := places[number]; !seen {
				places[number] = len(vectors[i])
				vectors[i] = append(vectors[i], term{word: number})
				holders[number]++
			}
			vectors[i][places[number]].weight++
		}
	}
	for i, v := range vectors {
		v = slices.DeleteFunc(v, func(t term) bool { return holders[t.word] == 1 })
		length := 0.0
		for j, t := range v {
			v[j].weight = (1 + math.Log(t.weight)) * rarity(holders[t.word], len(ranked))
			length += v[j].weight * v[j].weight
		}
		for j := range v {
			v[j].weight /= math.Sqrt(length)
		}
		vectors[i] = v
	}
	return vectors, len(holders)
}
