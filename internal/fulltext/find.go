package fulltext

import (
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/rank"
	"github.com/papersift/papersift/internal/text/lazyregexp"
)

// The weights were fitted on half of the papers in docs/benchmarks.md. The best match of words has 1.
const (
	feedbackWeight  = 0.15
	neighbourWeight = 0.15 // of the better neighbour's score
	relatedWeight   = 0.35
	ownWorkBonus    = 0.15
	nameBonus       = 0.06
	mostNames       = 4
	asidePenalty    = 0.6
	// leastInOtherWords admits a passage that has none of the question's own words.
	leastInOtherWords = 0.3
)

// Find returns up to limit passages for a question, the best first; or none if no passage has any of its words.
func (t *Text) Find(question string, limit int) (found []Passage) {
	var reader rank.Reader
	texts := make([]rank.Text, len(t.Passages))
	for i, p := range t.Passages {
		texts[i] = reader.Read(p.Section+" "+t.captionOf(i), p.Text)
	}
	byWords := rank.Query{Text: question, Feedback: feedbackWeight, Related: relatedWeight}.Scores(texts)
	if !slices.ContainsFunc(byWords, func(s rank.Score) bool { return s.Matches }) {
		return nil
	}
	scores := slices.Clone(byWords)
	for i, p := range t.Passages {
		neighbour := 0.0
		for _, j := range []int{i - 1, i + 1} {
			if j >= 0 && j < len(scores) && t.Passages[j].Section == p.Section {
				neighbour = max(neighbour, byWords[j].Value)
			}
		}
		scores[i].Value += neighbourWeight*neighbour + prior(p, question)
	}
	for _, i := range rank.Order(scores) {
		if (scores[i].Matches || byWords[i].Value >= leastInOtherWords) && len(found) < limit {
			found = append(found, t.Passages[i])
		}
	}
	return found
}

// captionOf is "" unless the passage is a table or a listing with a caption beside it.
func (t *Text) captionOf(i int) string {
	if kind := t.Passages[i].Kind; kind != Table && kind != Listing {
		return ""
	}
	for _, near := range []int{i - 1, i + 1} {
		if near >= 0 && near < len(t.Passages) && t.Passages[near].Kind == Caption && !strings.HasPrefix(t.Passages[near].Text, "Fig") {
			return t.Passages[near].Text
		}
	}
	return ""
}

var (
	// asideTitle heads what is about other work, or only sums up.
	asideTitle = lazyregexp.New(`(?i)(?:related|previous|prior) work|acknowledg|conclu|^abstract$|^front matter$`)
	ownWork    = lazyregexp.New(`\b(?:[Ww]e|[Oo]ur)\b`)
	properName = lazyregexp.New(`[a-z,] [A-Z][A-Za-z]+\b`)
)

// prior favours a passage that names things and is about this paper.
func prior(p Passage, question string) float64 {
	prior := nameBonus * float64(len(properName.FindAllString(p.Text, mostNames)))
	if p.Kind == Table || ownWork.MatchString(p.Text) {
		prior += ownWorkBonus
	}
	if asideTitle.MatchString(p.Section) && !asideTitle.MatchString(question) {
		prior -= asidePenalty
	}
	return prior
}
