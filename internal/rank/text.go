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
	stem      string
	word      string // as the text first spells it, folded
	count     float64
	weight    float64
	inTitle   bool
	isTopical bool
}

// Reader tokenizes texts, and stems each word only once. Its zero value is ready to use, by one goroutine.
type Reader struct {
	words  map[string]*knownWord
	places map[string]*place // by stem
	texts  int
}

type knownWord struct {
	term
	*place
}

// place is where a stem stands among the terms of the last text that had it.
type place struct{ text, index int }

// Read is for a single text.
func Read(title, body string) Text { return new(Reader).Read(title, body) }

// Read returns the words of a text. Either part may be empty.
func (r *Reader) Read(title, body string) Text {
	t := Text{Title: words.Split(title), Body: words.Split(body)}
	if r.texts++; r.texts == 1 {
		r.words, r.places = map[string]*knownWord{}, map[string]*place{}
	}
	t.terms = make([]term, 0, t.length()*3/4)
	for part, all := range [][]string{t.Title, t.Body} {
		for i, word := range all {
			known := r.lookUp(word)
			if known.text != r.texts {
				*known.place = place{r.texts, len(t.terms)}
				t.terms = append(t.terms, known.term)
				t.terms[known.index].inTitle = part == 0
			}
			t.terms[known.index].count++
			all[i] = known.stem
		}
	}
	return t
}

func (r *Reader) lookUp(word string) *knownWord {
	known := r.words[word]
	if known == nil {
		term := termOf(word)
		if r.places[term.stem] == nil {
			r.places[term.stem] = &place{}
		}
		known = &knownWord{term, r.places[term.stem]}
		r.words[word] = known
	}
	return known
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
