package rank

import (
	"cmp"
	"math"
	"slices"
)

// space numbers stems as it meets them, so that comparing vectors takes no look-ups.
type space struct {
	collection
	numbers map[string]int
	factors []float64 // each stem's Specificity, by its number
}

func newSpace(c collection) *space { return &space{collection: c, numbers: map[string]int{}} }

// vector has the TF-IDF of each of a text's terms, in their order, scaled to unit length.
type vector []feature

type feature struct {
	stem   int
	weight float64
}

func (s *space) vectors(texts []Text) []vector {
	vectors := make([]vector, len(texts))
	for i, t := range texts {
		vectors[i] = s.vector(t)
	}
	return vectors
}

func (s *space) vector(t Text) vector {
	v := make(vector, len(t.terms))
	sum := 0.0
	for i, term := range t.terms {
		stem, known := s.numbers[term.stem]
		if !known {
			stem = len(s.factors)
			s.numbers[term.stem] = stem
			s.factors = append(s.factors, Specificity(s.having[term.stem], len(s.texts)))
		}
		if term.inTitle {
			term.count++
		}
		v[i] = feature{stem, term.weight * s.factors[stem]}
		if term.count > 1 {
			v[i].weight *= 1 + math.Log(term.count)
		}
		sum += v[i].weight * v[i].weight
	}
	for i := range v {
		v[i].weight /= math.Sqrt(sum)
	}
	return v
}

// profile is Rocchio's: the mean of the examples for, less a share of the mean of those against.
// It has a weight for each stem that the space has met so far.
func (s *space) profile(liked, disliked []vector) []float64 {
	profile := make([]float64, len(s.factors))
	add := func(examples []vector, share float64) {
		for _, v := range examples {
			for _, f := range v {
				profile[f.stem] += share * f.weight
			}
		}
	}
	add(liked, 1/float64(len(liked)))
	add(disliked, -againstWeight/float64(max(len(disliked), len(liked)))) // a few examples against say little
	return profile
}

func (v vector) dot(profile []float64) (sum float64) {
	for _, f := range v {
		sum += f.weight * profile[f.stem]
	}
	return sum
}

// likeness scores each text by the query's examples. It also sets all that a Score says of them.
func (c collection) likeness(q Query, scores []Score) []float64 {
	s := newSpace(c)
	vectors, liked := s.vectors(c.texts), s.vectors(q.For)
	profile := s.profile(liked, s.vectors(q.Against))
	examples := s.index(liked)
	bar := examples.typicalLikeness(profile)
	values := make([]float64, len(c.texts))
	for i, v := range vectors {
		values[i] = v.dot(profile)
		scores[i].Typical = values[i] >= bar
		scores[i].For, scores[i].Against = tellingWords(c.texts[i], v, profile)
		if cosines := examples.cosines(v); len(cosines) > 0 {
			scores[i].Nearest = slices.Index(cosines, slices.Max(cosines))
			scores[i].IsClose = cosines[scores[i].Nearest] >= closeCosine
		}
	}
	return values
}

// tellingWords returns those of a text, whose vector is given, that add most to its likeness and that take most from it.
func tellingWords(t Text, v vector, profile []float64) (adding, taking []string) {
	const shown = 4
	parts := make([]Keyword, 0, len(v))
	for i, f := range v {
		if part := f.weight * profile[f.stem]; part != 0 && t.terms[i].isTopical {
			parts = append(parts, Keyword{t.terms[i].word, part})
		}
	}
	slices.SortFunc(parts, byWeight)
	for j := range min(shown, len(parts)) {
		if best := parts[j]; best.Weight > 0 {
			adding = append(adding, best.Word)
		}
		if worst := parts[len(parts)-1-j]; -worst.Weight > max(parts[0].Weight/4, 0) {
			taking = append(taking, worst.Word)
		}
	}
	return adding, taking
}

// feedback scores each text by its likeness to the best few, itself apart.
func (c collection) feedback(scores []Score) []float64 {
	s := newSpace(c)
	vectors, best := s.vectors(c.texts), Order(scores)[:feedbackTexts]
	var examples []vector
	for _, i := range best {
		examples = append(examples, vectors[i])
	}
	profile := s.profile(examples, nil)
	values := make([]float64, len(c.texts))
	for i, v := range vectors {
		values[i] = v.dot(profile)
		if slices.Contains(best, i) {
			values[i] = max(values[i]*feedbackTexts-1, 0) / (feedbackTexts - 1)
		}
	}
	return values
}

// Keyword is a folded word and how much it counts.
type Keyword struct {
	Word   string
	Weight float64
}

// byWeight compares at less precision, so that rounding does not decide between equal weights.
func byWeight(a, b Keyword) int {
	if order := cmp.Compare(float32(b.Weight), float32(a.Weight)); order != 0 {
		return order
	}
	return cmp.Compare(a.Word, b.Word)
}

// Keywords returns the words by which to look for candidates, the weightiest first.
func (q Query) Keywords() (keywords []Keyword) {
	examples := append([]Text{Read("", q.Text)}, q.For...)
	s := newSpace(collect(nil))
	profile := s.profile(s.vectors(examples), s.vectors(q.Against))
	for _, t := range examples {
		for _, term := range t.terms {
			if stem := s.numbers[term.stem]; profile[stem] > 0 {
				keywords = append(keywords, Keyword{term.word, profile[stem]})
				profile[stem] = 0
			}
		}
	}
	slices.SortFunc(keywords, byWeight)
	return keywords
}
