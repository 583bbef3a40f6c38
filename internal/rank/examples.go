package rank

import (
	"cmp"
	"math"
	"slices"
)

// vector is the TF-IDF of each of a text's terms, scaled to unit length.
func (c collection) vector(t Text) []float64 {
	vector := make([]float64, len(t.terms))
	sum := 0.0
	for i, term := range t.terms {
		if term.inTitle {
			term.count++
		}
		vector[i] = c.weight(term)
		if term.count > 1 {
			vector[i] *= 1 + math.Log(term.count)
		}
		sum += vector[i] * vector[i]
	}
	for i := range vector {
		vector[i] /= math.Sqrt(sum)
	}
	return vector
}

// profile is Rocchio's: the mean of the examples for, less a share of the mean of those against.
func (c collection) profile(liked, disliked []Text) map[string]float64 {
	profile := map[string]float64{}
	add := func(examples []Text, share float64) {
		for _, t := range examples {
			for i, weight := range c.vector(t) {
				profile[t.terms[i].stem] += share * weight
			}
		}
	}
	add(liked, 1/float64(len(liked)))
	add(disliked, -againstWeight/float64(max(len(disliked), len(liked)))) // a few examples against say little
	return profile
}

// contributions gives each word of a text, whose vector is given, its part in the text's likeness to a profile.
func contributions(t Text, vector []float64, profile map[string]float64) (parts []Keyword, likeness float64) {
	for i, weight := range vector {
		term := t.terms[i]
		part := weight * profile[term.stem]
		if likeness += part; part != 0 && term.isTopical {
			parts = append(parts, Keyword{term.word, part})
		}
	}
	return parts, likeness
}

// likeness scores each text by the query's examples. It also sets all that a Score says of them.
func (c collection) likeness(q Query, scores []Score) []float64 {
	const shown = 4
	profile := c.profile(q.For, q.Against)
	liked := c.index(q.For)
	bar := c.typicalLikeness(liked, q.For, profile)
	values := make([]float64, len(c.texts))
	for i, t := range c.texts {
		var parts []Keyword
		vector := c.vector(t)
		parts, values[i] = contributions(t, vector, profile)
		scores[i].Typical = values[i] >= bar
		if cosines := liked.cosines(t, vector); len(cosines) > 0 {
			scores[i].Nearest = slices.Index(cosines, slices.Max(cosines))
			scores[i].IsClose = cosines[scores[i].Nearest] >= closeCosine
		}
		slices.SortFunc(parts, byWeight)
		for j := range min(shown, len(parts)) {
			if best := parts[j]; best.Weight > 0 {
				scores[i].For = append(scores[i].For, best.Word)
			}
			if worst := parts[len(parts)-1-j]; -worst.Weight > max(parts[0].Weight/4, 0) {
				scores[i].Against = append(scores[i].Against, worst.Word)
			}
		}
	}
	return values
}

// feedback scores each text by its likeness to the best few, itself apart.
func (c collection) feedback(scores []Score) []float64 {
	best := Order(scores)[:feedbackTexts]
	var examples []Text
	for _, i := range best {
		examples = append(examples, c.texts[i])
	}
	profile := c.profile(examples, nil)
	values := make([]float64, len(c.texts))
	for i, t := range c.texts {
		_, values[i] = contributions(t, c.vector(t), profile)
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
	profile := collect(nil).profile(examples, q.Against)
	for _, t := range examples {
		for _, term := range t.terms {
			if weight := profile[term.stem]; weight > 0 {
				keywords = append(keywords, Keyword{term.word, weight})
				delete(profile, term.stem)
			}
		}
	}
	slices.SortFunc(keywords, byWeight)
	return keywords
}
