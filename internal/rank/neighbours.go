package rank

import "slices"

// atypicalShare is the part of the examples that is taken to be unlike the rest.
const atypicalShare = 0.25

// index holds examples by their stems, so that a text is compared with all of them at once.
type index struct {
	count    int
	postings map[string][]posting
}

type posting struct {
	example int
	weight  float64
}

func (c collection) index(examples []Text) index {
	x := index{len(examples), map[string][]posting{}}
	for example, t := range examples {
		for i, weight := range c.vector(t) {
			x.postings[t.terms[i].stem] = append(x.postings[t.terms[i].stem], posting{example, weight})
		}
	}
	return x
}

// cosines compares a text, whose vector is given, with each example.
func (x index) cosines(t Text, vector []float64) []float64 {
	cosines := make([]float64, x.count)
	for i, weight := range vector {
		for _, p := range x.postings[t.terms[i].stem] {
			cosines[p.example] += weight * p.weight
		}
	}
	return cosines
}

// typicalCosine is the mean cosine to the other examples that most examples reach.
func (c collection) typicalCosine(x index, examples []Text) float64 {
	if len(examples) < 2 {
		return 0
	}
	means := make([]float64, len(examples))
	for i, t := range examples {
		cosines := x.cosines(t, c.vector(t))
		means[i] = (total(cosines) - cosines[i]) / float64(len(examples)-1)
	}
	slices.Sort(means)
	return means[int(atypicalShare*float64(len(means)))]
}

func total(values []float64) (sum float64) {
	for _, value := range values {
		sum += value
	}
	return sum
}
