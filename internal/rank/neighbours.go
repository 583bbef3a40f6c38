package rank

import (
	"math"
	"slices"
)

const (
	// atypicalShare is the part of the examples that is taken to be unlike the rest.
	atypicalShare = 0.25
	// closeCosine is about that of two papers on one reading list.
	closeCosine = 0.1
)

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

// typicalLikeness is the likeness that most examples would have to a profile made without them.
func (c collection) typicalLikeness(x index, examples []Text, profile map[string]float64) float64 {
	count := float64(len(examples))
	if count < 2 {
		return math.Inf(1)
	}
	values := make([]float64, len(examples))
	for i, t := range examples {
		vector := c.vector(t)
		cosines := x.cosines(t, vector)
		_, likeness := contributions(t, vector, profile)
		values[i] = likeness - total(cosines)/count + (total(cosines)-cosines[i])/(count-1)
	}
	slices.Sort(values)
	return values[int(atypicalShare*count)]
}

func total(values []float64) (sum float64) {
	for _, value := range values {
		sum += value
	}
	return sum
}
