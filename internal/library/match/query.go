// Package match compares papers with the plain text of a search, without I/O.
// It picks the words that tell what is wanted, says how a paper has them, and
// ranks candidates, whether they came from arXiv or from the library.
package match

import (
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/text/words"
)

// asking is the words with which people ask for papers, beyond the generic ones.
var asking = words.Set(`could name names mention mentioned information example examples early earlier first previous
	prior various different several specifically particularly especially considered consider considers conducted
	developed develop presented present presents attempt attempts attempted tried try aim aims aimed address addressed
	addresses done made involve involves involved involving include includes included including leverage leveraged
	leverages leveraging adopt adopted adopts implemented implement field area context topic topics concept idea based
	like well know talk talks about give point refer cited achieve achieved contributed efforts researched documented
	described describe dealt deal`)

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
	pairs    [][2]string // telling stems that stand side by side
	question bool
}

// Read takes plain text; for arXiv's own syntax, use the zero Query.
func Read(text, field string) Query {
	q := Query{Field: field, question: words.IsQuestion(text)}
	var previous string
	for _, word := range words.Split(text) {
		stem := words.Stem(word)
		q.phrase = append(q.phrase, stem)
		if !words.IsFunction(word) {
			q.content = append(q.content, stem)
		}
		if !words.IsFunction(word) && !words.IsGeneric(word) {
			q.key = append(q.key, stem)
		}
		if !words.IsTopical(word) || asking[word] {
			previous = ""
			continue
		}
		if !slices.Contains(q.telling, stem) {
			q.Telling = append(q.Telling, word)
			q.telling = append(q.telling, stem)
		}
		if pair := [2]string{previous, stem}; previous != "" && !slices.Contains(q.pairs, pair) {
			q.pairs = append(q.pairs, pair)
		}
		previous = stem
	}
	q.Telling = q.Telling[:min(len(q.Telling), maxTelling)]
	q.telling = q.telling[:len(q.Telling)]
	return q
}

// Terms is a query of unrelated words.
func Terms(terms []string) Query { return Read(strings.Join(terms, " and "), "all") }

// CanRank reports whether having some of the words is any different from having them all.
func (q Query) CanRank() bool { return len(q.Telling) > 1 }

// IsLong reports a question or a long text, all of whose words few papers will have.
func (q Query) IsLong() bool {
	return q.CanRank() && (q.question || len(q.Telling) >= longWords || len(q.phrase) >= sentenceWords)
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
