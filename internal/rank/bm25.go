package rank

import (
	"math"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/text/words"
)

// bm25 scores each text by the query's words, with more for one in the title and for two in a row.
// It also sets Matches.
func (c collection) bm25(query Text, scores []Score) []float64 {
	weights, prefixes := map[string]float64{}, map[string]float64{}
	allGrammar := true
	for _, t := range query.terms {
		weights[t.stem] = c.weight(t)
		if !words.IsFunction(t.word) {
			allGrammar = false
			prefixes[prefix(t.stem)] = max(prefixes[prefix(t.stem)], prefixWeight*weights[t.stem])
		}
	}
	values := make([]float64, len(c.texts))
	for i, text := range c.texts {
		damping := k1 * (1 - b + b*float64(text.length())/c.meanLength)
		for _, t := range text.terms {
			weight, isAsked := weights[t.stem]
			if !isAsked {
				weight = prefixes[prefix(t.stem)]
			} else if allGrammar || !words.IsFunction(t.word) {
				scores[i].Matches = true
			}
			values[i] += weight * t.count * (k1 + 1) / (t.count + damping)
			if t.inTitle {
				values[i] += titleWeight * weight
			}
		}
		for j := 1; j < len(query.Body); j++ {
			if pair := query.Body[j-1 : j+1]; HasPhrase(text.Title, pair) || HasPhrase(text.Body, pair) {
				values[i] += pairWeight * min(weights[pair[0]], weights[pair[1]])
			}
		}
	}
	return values
}

// related scores each text by the words that arXiv's abstracts use beside the query's.
func (c collection) related(query Text) []float64 {
	weights := map[string]float64{}
	for _, t := range query.terms {
		for stem := range strings.FieldsSeq(table()[t.stem].related) {
			if !words.IsFunction(t.word) && !slices.Contains(query.Body, stem) {
				weights[stem] += Specificity(c.having[stem], len(c.texts))
			}
		}
	}
	values := make([]float64, len(c.texts))
	for i, text := range c.texts {
		for _, t := range text.terms {
			values[i] += weights[t.stem]
		}
	}
	return values
}

// relatedShare is the part of a query's weight that lies in words with related ones.
// Without it, the companions of "use" would outweigh the rare word that is asked about.
func relatedShare(query Text) float64 {
	with, all := 0.0, math.SmallestNonzeroFloat64
	for _, t := range query.terms {
		if words.IsFunction(t.word) {
			continue
		}
		all += t.weight
		if table()[t.stem].related != "" {
			with += t.weight
		}
	}
	return with / all
}

// prefix joins words that the stemmer leaves apart, such as "compare" and "comparison".
func prefix(stem string) string { return stem[:min(len(stem), prefixBytes)] }
