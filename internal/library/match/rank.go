package match

import (
	"cmp"
	"math"
	"slices"

	"github.com/papersift/papersift/arxiv"
)

// The weights were chosen on half of the questions in docs/benchmarks.md.
const (
	saturation  = 1.2 // BM25's k1
	lengthBias  = 0.75
	usualLength = 180 // words in a title and abstract

	titleWeight = 0.25
	pairWeight  = 0.3
	lightWeight = 0.25
	// The index knows how rare each word is in all papers, which the candidates do
	// not show, so its order counts: half as much at orderHalfLife as at the top.
	orderWeight   = 0.5
	orderHalfLife = 20
	// A paper that resembles the best few is likely on the subject, whatever its words.
	feedbackWeight = 0.6
	feedbackPapers = 10
)

// Ranked is a candidate with its match.
type Ranked struct {
	Paper arxiv.Paper
	Match Match

	record record
	score  float64
}

// Rank orders the candidates that an index gave, its best first, for any of the
// telling words. Closer kinds of match come first, and then higher scores.
func (q Query) Rank(candidates []arxiv.Paper) []Ranked {
	if len(candidates) == 0 {
		return nil
	}
	s := q.stemmer()
	ranked := make([]Ranked, len(candidates))
	for i, p := range candidates {
		r := s.record(p, q.Field)
		ranked[i] = Ranked{Paper: p, Match: q.match(r), record: r}
	}
	weights := q.weights(ranked)
	for i := range ranked {
		byOrder := orderWeight * orderHalfLife / float64(orderHalfLife+i)
		ranked[i].score = q.score(ranked[i].record, weights) + byOrder
	}
	byScore := func(a, b Ranked) int { return cmp.Compare(b.score, a.score) }
	slices.SortStableFunc(ranked, byScore)

	best := ranked[0].score
	for i, likeness := range likenessToBest(ranked) {
		ranked[i].score = ranked[i].score/best + feedbackWeight*likeness
	}
	slices.SortStableFunc(ranked, func(a, b Ranked) int {
		return cmp.Or(a.Match.Compare(b.Match), byScore(a, b))
	})
	return ranked
}

// weighed is the stems that count for a score, each once.
func (q Query) weighed() []string {
	light := slices.DeleteFunc(slices.Clone(q.light), func(stem string) bool { return slices.Contains(q.telling, stem) })
	return slices.Concat(q.telling, light)
}

// weights favours the words that fewer candidates have. They add up to 1.
func (q Query) weights(candidates []Ranked) map[string]float64 {
	weights := map[string]float64{}
	total := 0.0
	for _, stem := range q.weighed() {
		holders := 0
		for _, c := range candidates {
			if c.record.hasAsTopic(stem) {
				holders++
			}
		}
		weights[stem] = math.Sqrt(rarity(holders+1, len(candidates)+1))
		if !slices.Contains(q.telling, stem) {
			weights[stem] *= lightWeight
		}
		total += weights[stem]
	}
	for stem := range weights {
		weights[stem] /= total
	}
	return weights
}

func rarity(holders, all int) float64 { return math.Log(1 + float64(all)/float64(holders)) }

// score is BM25, with more for a word in the title and for two that stand together.
func (q Query) score(r record, weights map[string]float64) float64 {
	text := slices.Concat(r.title, r.abstract)
	damping := saturation * (1 - lengthBias + lengthBias*float64(len(text))/usualLength)
	score := 0.0
	for _, stem := range q.weighed() {
		count := 0.0
		for _, word := range text {
			if word == stem {
				count++
			}
		}
		score += weights[stem] * count * (saturation + 1) / (count + damping)
		if slices.Contains(r.title, stem) {
			score += titleWeight * weights[stem]
		}
	}
	for _, pair := range q.pairs {
		if hasRun(text, pair[:]) {
			score += pairWeight * (weights[pair[0]] + weights[pair[1]]) / 2
		}
	}
	return score
}
