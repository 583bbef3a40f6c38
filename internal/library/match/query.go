// Package match compares papers with the plain text of a search, without I/O.
// It picks the words that tell what is wanted, says how a paper has them, and
// ranks candidates, whether they came from arXiv or from the library.
package match

import (
	"slices"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/text/words"
)

const (
	// maxTelling keeps the request for a pasted abstract to a size that arXiv takes.
	maxTelling = 24
	// A text is long from this many telling words, or from sentenceWords words of any kind.
	longWords     = 5
	sentenceWords = 7
)

// Query is a search's text, read into words. It is safe for concurrent use.
type Query struct {
	// Telling is the folded words that say what is wanted, one for each stem.
	Telling []string
	// Field is where they are looked for, as arXiv names it: all, ti or abs.
	Field string

	phrase   []string    // the stem of every word, in order
	content  []string    // those that are not function words
	key      []string    // those that are not generic either
	telling  []string    // the stems of Telling
	light    []string    // the other content stems, which weigh less
	pairs    [][2]string // stems of either kind that stand side by side
	topics   int         // how many of Telling are not generic
	question bool
}

// Read takes plain text; for arXiv's own syntax, use the zero Query.
func Read(text, field string) Query {
	q := Query{Field: field, question: words.IsQuestion(text)}
	all := words.Split(text)
	// In prose, words such as "paper" frame the subject. In a list of terms they are part of it.
	isProse := q.question || slices.ContainsFunc(all, words.IsFunction)
	var previous string
	for _, word := range all {
		stem := words.Stem(word)
		q.phrase = append(q.phrase, stem)
		if words.IsFunction(word) {
			previous = ""
			continue
		}
		q.content = append(q.content, stem)
		if !words.IsGeneric(word) {
			q.key = append(q.key, stem)
		}
		isSign := !words.IsTopical(word) && !words.IsGeneric(word) // a number or a letter
		q.add(word, stem, isSign || isProse && words.IsGeneric(word))
		if pair := [2]string{previous, stem}; previous != "" && !slices.Contains(q.pairs, pair) {
			q.pairs = append(q.pairs, pair)
		}
		previous = stem
	}
	return q
}

func (q *Query) add(word, stem string, isLight bool) {
	switch {
	case slices.Contains(q.telling, stem):
	case !isLight && len(q.Telling) < maxTelling:
		q.Telling = append(q.Telling, word)
		q.telling = append(q.telling, stem)
		if words.IsTopical(word) {
			q.topics++
		}
	case !slices.Contains(q.light, stem):
		q.light = append(q.light, stem)
	}
}

// Terms is a query of unrelated words.
func Terms(terms []string) Query { return Read(strings.Join(terms, " and "), "all") }

// CanRank reports whether having some of the words is any different from having them all.
func (q Query) CanRank() bool { return q.topics > 1 }

// IsLong reports a question or a long text, all of whose words few papers will have.
func (q Query) IsLong() bool {
	return q.CanRank() && (q.question || q.topics >= longWords || len(q.phrase) >= sentenceWords)
}

// IsTitleOf reports whether the text is a paper's whole title.
func (q Query) IsTitleOf(p arxiv.Paper) bool {
	return len(q.phrase) > 0 && q.Field != "abs" && slices.Equal(q.stemmer().stems(p.Title), q.phrase)
}

// Words counts those that are not function words.
func (q Query) Words() int { return len(q.content) }

// stemmer stems only the words that may be the query's, since stemming is most of the cost.
type stemmer struct {
	openings map[string]bool
	known    map[string]string
}

func opening(word string) string { return word[:min(len(word), 2)] }

func (q Query) stemmer() stemmer {
	s := stemmer{map[string]bool{}, map[string]string{}}
	for _, stem := range q.phrase {
		s.openings[opening(stem)] = true
	}
	return s
}

func (s stemmer) stems(text string) []string {
	all := words.Split(text)
	for i, word := range all {
		if !s.openings[opening(word)] {
			continue
		}
		if s.known[word] == "" {
			s.known[word] = words.Stem(word)
		}
		all[i] = s.known[word]
	}
	return all
}
