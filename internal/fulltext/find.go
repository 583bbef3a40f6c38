package fulltext

import (
	"cmp"
	"math"
	"slices"

	"github.com/papersift/papersift/internal/text/words"
)

// The weights were chosen on half of the papers in docs/benchmarks.md.
const (
	saturation        = 0.9 // BM25's k1
	lengthBias        = 0.4
	headingWeight     = 0.5
	pairWeight        = 0.3
	nearWeight        = 0.15 // of the better neighbour's score
	relatedWorkWeight = 0.6
	shortWords        = 25 // a passage under this says little
)

func stemsOf(text string) (stems []string) {
	for _, word := range words.Split(text) {
		if !words.IsFunction(word) {
			stems = append(stems, words.Stem(word))
		}
	}
	return stems
}

// indexed is a passage as it is scored. A table goes by its caption too.
type indexed struct{ text, heading []string }

func (t *Text) index() []indexed {
	all := make([]indexed, len(t.Passages))
	for i, p := range t.Passages {
		all[i] = indexed{stemsOf(p.Text), stemsOf(p.Section)}
		for _, near := range []int{i - 1, i + 1} {
			if p.Kind == Table && near >= 0 && near < len(all) && t.Passages[near].Kind == Caption {
				all[i].heading = append(all[i].heading, stemsOf(t.Passages[near].Text)...)
			}
		}
	}
	return all
}

// Find returns up to limit passages for a question, the best first.
func (t *Text) Find(question string, limit int) (found []Passage) {
	all := t.index()
	own := scores(all, stemsOf(question))
	final := make([]float64, len(own))
	var order []int
	for i, p := range t.Passages {
		near := 0.0
		for _, j := range []int{i - 1, i + 1} {
			if j >= 0 && j < len(own) && t.Passages[j].Section == p.Section {
				near = max(near, own[j])
			}
		}
		final[i] = (own[i] + nearWeight*near) * prior(all[i])
		if final[i] > 0 {
			order = append(order, i)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(final[b], final[a]) })
	for _, i := range order[:min(len(order), limit)] {
		found = append(found, t.Passages[i])
	}
	return found
}

// prior favours what is about this paper, and long enough to answer.
func prior(p indexed) float64 {
	weight := min(1, 0.5+0.5*float64(len(p.text))/shortWords)
	if slices.Contains(p.heading, "relat") || slices.Contains(p.heading, "acknowledg") {
		weight *= relatedWorkWeight
	}
	return weight
}

func scores(all []indexed, asked []string) []float64 {
	total := 0
	for _, p := range all {
		total += len(p.text)
	}
	usual := max(float64(total)/float64(max(len(all), 1)), 1)
	scores := make([]float64, len(all))
	for n, stem := range asked {
		if slices.Index(asked, stem) < n {
			continue
		}
		counts, pairs, holders := make([]float64, len(all)), make([]bool, len(all)), 0.0
		for i, p := range all {
			for at, word := range p.text {
				if word == stem {
					counts[i]++
					pairs[i] = pairs[i] || n+1 < len(asked) && at+1 < len(p.text) && p.text[at+1] == asked[n+1]
				}
			}
			holders += min(counts[i], 1)
		}
		rarity := math.Log(1 + (float64(len(all))-holders+0.5)/(holders+0.5))
		for i, p := range all {
			length := 1 - lengthBias + lengthBias*float64(len(p.text))/usual
			score := counts[i] * (saturation + 1) / (counts[i] + saturation*length)
			if slices.Contains(p.heading, stem) {
				score += headingWeight
			}
			if pairs[i] {
				score += pairWeight
			}
			scores[i] += rarity * score
		}
	}
	return scores
}
