// Package match compares papers with the plain text of a search, without I/O.
// It picks the words that tell what is wanted, says how a paper has them, and
// puts the closer kinds of match first in the order that package rank gives.
package match

import (
	"slices"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/text/words"
)

const (
	// maxSignificant keeps the request for a pasted abstract to a size that arXiv takes.
	maxSignificant = 24
	// A text is long from this many significant words, or from sentenceWords words of any kind.
	longWords     = 5
	sentenceWords = 7
)

// Query is a search's text, read into words. It is safe for concurrent use.
type Query struct {
	// Significant is the folded words that say what is wanted, one for each stem.
	Significant []string
	// Field is where they are looked for, as arXiv names it: all, ti or abs.
	Field string

	text        string
	phrase      []string // the stem of every word, in order
	content     []string // those that are not function words
	key         []string // those that are not generic either
	significant []string // the stems of Significant
	topics      int      // how many of Significant are not generic
	question    bool
}

// Read takes plain text; for arXiv's own syntax, use the zero Query.
func Read(text, field string) Query {
	q := Query{Field: field, text: text, phrase: stems(text), question: words.IsQuestion(text)}
	all := words.Split(text)
	// In prose, words such as "paper" frame the subject. In a list of terms they are part of it.
	isProse := q.question || slices.ContainsFunc(all, words.IsFunction)
	for i, word := range all {
		stem := q.phrase[i]
		if words.IsFunction(word) {
			continue
		}
		q.content = append(q.content, stem)
		if !words.IsGeneric(word) {
			q.key = append(q.key, stem)
		}
		isSignificant := words.IsTopical(word) || words.IsGeneric(word) && !isProse
		if isSignificant && len(q.Significant) < maxSignificant && !slices.Contains(q.significant, stem) {
			q.Significant = append(q.Significant, word)
			q.significant = append(q.significant, stem)
			if words.IsTopical(word) {
				q.topics++
			}
		}
	}
	return q
}

// CanRank reports whether having some of the words is any different from having them all.
func (q Query) CanRank() bool { return q.topics > 1 }

// IsLong reports a question or a long text, all of whose words few papers will have.
func (q Query) IsLong() bool {
	return q.CanRank() && (q.question || q.topics >= longWords || len(q.phrase) >= sentenceWords)
}

// IsTitleOf reports whether the text is a paper's whole title.
func (q Query) IsTitleOf(p arxiv.Paper) bool {
	return len(q.phrase) > 0 && q.Field != "abs" && slices.Equal(stems(p.Title), q.phrase)
}

// Words counts those that are not function words.
func (q Query) Words() int { return len(q.content) }

func stems(text string) []string {
	all := words.Split(text)
	for i, word := range all {
		all[i] = words.Stem(word)
	}
	return all
}
