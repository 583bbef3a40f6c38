package rank

import "github.com/papersift/papersift/internal/text/words"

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

// prefix joins words that the stemmer leaves apart, such as "compare" and "comparison".
func prefix(stem string) string { return stem[:min(len(stem), prefixBytes)] }
