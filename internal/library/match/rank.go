package match

import (
	"slices"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/rank"
)

const (
	// The index has seen all the papers, so its order counts: half as much at orderHalfLife as at the top.
	orderWeight   = 0.3
	orderHalfLife = 20
)

// Ranked is a candidate with its match.
type Ranked struct {
	Paper arxiv.Paper
	Match Match
}

// Rank orders the candidates that an index gave, its best first.
// Closer kinds of match come first, and then higher scores.
func (q Query) Rank(candidates []arxiv.Paper) (ranked []Ranked) {
	var reader rank.Reader
	texts := make([]rank.Text, len(candidates))
	order := rank.Signal{Weight: orderWeight}
	for i, p := range candidates {
		texts[i] = reader.Read(q.fieldsOf(p))
		order.Values = append(order.Values, 1/float64(orderHalfLife+i))
	}
	query := rank.Query{Text: q.text, Signals: []rank.Signal{order}, Feedback: rank.QuestionFeedback}
	for _, i := range rank.Order(query.Scores(texts)) {
		ranked = append(ranked, Ranked{candidates[i], q.match(candidates[i], texts[i].Title, texts[i].Body)})
	}
	slices.SortStableFunc(ranked, func(a, b Ranked) int { return a.Match.Compare(b.Match) })
	return ranked
}
