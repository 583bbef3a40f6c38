package rank

import (
	"slices"

	"github.com/papersift/papersift/internal/text/words"
)

// Text is a title and a body, read into words. Ranking does not change it, so it can be shared.
type Text struct {
	Title, Body []string // the stem of every word, in order

	terms []term // each stem once, in order of appearance, so that sums are the same every time
}

type term struct {
	stem    string
	word    string // as the text first spells it, folded
	count   float64
	weight  float64
	inTitle bool
}

// Reader tokenizes texts, and stems each word only once. Its zero value is ready to use, by one goroutine.
type Reader struct{ known map[string]term }

// Read is for a single text.
func Read(title, body string) Text { return new(Reader).Read(title, body) }

// Read returns the words of a text. Either part may be empty.
func (r *Reader) Read(title, body string) Text {
	t := Text{Title: words.Split(title), Body: words.Split(body)}
	if r.known == nil {
		r.known = make(map[string]term, t.length())
	}
	places := make(map[string]int, t.length())
	t.terms = make([]term, 0, t.length()*3/4)
	for part, all := range [][]string{t.Title, t.Body} {
		for i, word := range all {
			term, ok := r.known[word]
			if !ok {
				term = termOf(word)
				r.known[word] = term
			}
			place, ok := places[term.stem]
			if !ok {
				place, term.inTitle = len(t.terms), part == 0
				places[term.stem] = place
				t.terms = append(t.terms, term)
			}
			t.terms[place].count++
			all[i] = term.stem
		}
	}
	return t
}

func (t Text) length() int { return len(t.Title) + len(t.Body) }

// HasPhrase reports whether a text's stems have those of a phrase in a row.
func HasPhrase(text, phrase []string) bool {
	for i := 0; len(phrase) > 0 && i+len(phrase) <= len(text); i++ {
		if text[i] == phrase[0] && slices.Equal(text[i:i+len(phrase)], phrase) {
			return true
		}
	}
	return false
}

// collection is the texts that are being ranked, with their statistics.
type collection struct {
	texts      []Text
	having     map[string]int // how many of the texts have each stem
	meanLength float64
}

func collect(texts []Text) collection {
	c := collection{texts: texts, having: map[string]int{}}
	for _, t := range texts {
		c.meanLength += float64(t.length()) / float64(len(texts))
		for _, term := range t.terms {
			c.having[term.stem]++
		}
	}
	return c
}

func (c collection) weight(t term) float64 {
	return t.weight * Specificity(c.having[t.stem], len(c.texts))
}
