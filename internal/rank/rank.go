// Package rank orders texts by a query, by examples for and against, or by both. It does no I/O.
//
// A score is a weighted sum of signals, each scaled so that its best text has 1: BM25 for the
// query's words, likeness to the examples, and any that the caller adds. A word counts by how
// rare it is on arXiv and among the texts at hand. A common word is weighted down, never dropped.
package rank

import (
	"cmp"
	"math"
	"slices"
)

// These were chosen on the tuning halves of the sets in docs/benchmarks.md.
const (
	k1 = 1.2 // BM25's saturation of repeated words
	b  = 0.5 // BM25's correction for length

	genericWeight  = 0.3
	functionWeight = 0.1
	titleWeight    = 0.4
	pairWeight     = 0.8
	prefixWeight   = 0.4
	prefixBytes    = 4

	againstWeight = 0.5
	feedbackTexts = 6
)

// QuestionFeedback is the Feedback that suits a search for papers.
const QuestionFeedback = 0.8

// Query says what is wanted. Any part may be empty.
type Query struct {
	Text         string
	For, Against []Text // examples
	Signals      []Signal
	// Bonus, if set, is added to each text's score as it is.
	Bonus []float64
	// Feedback weighs likeness to the best few texts, which finds the subject in other words.
	Feedback float64
	// Related weighs the words that often go with the query's, such as "BLEU" for "metric".
	Related float64
}

// Signal is an opinion from elsewhere, such as an index's order or an encoder's similarity.
type Signal struct {
	Weight float64
	Values []float64 // one for each text; more is better, and 0 is nothing
}

// Score is where a text stands among those that it was ranked with.
type Score struct {
	Value   float64
	Matches bool     // it has a word of the query's text; a function word counts only if there is no other
	For     []string // the words that it shares with the examples for, and that count most
	Against []string // likewise
	Nearest int      // the example for that it is most like
	IsClose bool     // to that one
	Typical bool     // it is as like the examples for as most of them are like the rest
}

// Scores returns a score for each text.
func (q Query) Scores(texts []Text) []Score {
	c := collect(texts)
	scores := make([]Score, len(texts))
	text := Read("", q.Text)
	if q.Text != "" {
		weight := 1 / math.Sqrt(float64(max(len(q.For), 1))) // examples say more than the words that led to them
		Signal{weight, c.bm25(text, scores)}.addTo(scores)
	}
	if q.Related > 0 {
		Signal{q.Related * relatedShare(text), c.related(text)}.addTo(scores)
	}
	if len(q.For)+len(q.Against) > 0 {
		Signal{1, c.likeness(q, scores)}.addTo(scores)
	}
	for _, s := range q.Signals {
		s.addTo(scores)
	}
	for i, bonus := range q.Bonus {
		scores[i].Value += bonus
	}
	if q.Feedback > 0 && len(texts) > feedbackTexts {
		best := scores[Order(scores)[0]].Value
		Signal{q.Feedback * best, c.feedback(scores)}.addTo(scores)
	}
	return scores
}

func (s Signal) addTo(scores []Score) {
	scale := math.SmallestNonzeroFloat64
	for _, value := range s.Values {
		scale = max(scale, math.Abs(value))
	}
	for i, value := range s.Values {
		scores[i].Value += s.Weight * (value / scale)
	}
}

// Order returns the indexes of the scores, the best first. Equal ones keep their order.
func Order(scores []Score) []int {
	order := make([]int, len(scores))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(scores[j].Value, scores[i].Value) })
	return order
}

// Closest orders plain texts, such as sentences, by a query.
func Closest(texts []string, query string) []string {
	var reader Reader
	read := make([]Text, len(texts))
	for i, text := range texts {
		read[i] = reader.Read("", text)
	}
	closest := make([]string, len(texts))
	for place, i := range Order(Query{Text: query}.Scores(read)) {
		closest[place] = texts[i]
	}
	return closest
}
