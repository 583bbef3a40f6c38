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
	examples []vector
	postings [][]posting // by stem
}

type posting struct {
	example int
	weight  float64
}

// index serves the vectors that the space has made so far.
func (s *space) index(examples []vector) index {
	x := index{examples, make([][]posting, len(s.factors))}
	for example, v := range examples {
		for _, f := range v {
			x.postings[f.stem] = append(x.postings[f.stem], posting{example, f.weight})
		}
	}
	return x
}

func (x index) cosines(v vector) []float64 {
	cosines := make([]float64, len(x.examples))
	for _, f := range v {
		for _, p := range x.postings[f.stem] {
			cosines[p.example] += f.weight * p.weight
		}
	}
	return cosines
}

// typicalLikeness is the likeness that most examples would have to a profile made without them.
func (x index) typicalLikeness(profile []float64) float64 {
	count := float64(len(x.examples))
	if count < 2 {
		return math.Inf(1)
	}
	values := make([]float64, len(x.examples))
	for i, v := range x.examples {
		cosines := x.cosines(v)
		values[i] = v.dot(profile) - total(cosines)/count + (total(cosines)-cosines[i])/(count-1)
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
