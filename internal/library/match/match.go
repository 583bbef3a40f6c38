package match

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/text/words"
)

// Kind is how closely a paper matches. A greater one is looser.
type Kind int

// The kinds. With None there was no plain text to match.
const (
	None     Kind = iota
	Phrase        // the words, in order
	AllWords      // every content word
	Keywords      // every word but the generic ones
	Some          // some of the telling words
)

// Match is how one paper has a query's words.
type Match struct {
	Kind    Kind
	Missing []string // with Some, the telling words that it lacks
	// Names is the telling words that it has only in an author's name.
	Names []string

	telling    int
	wholeTitle bool // the query is mostly this paper's title
	isTitle    bool // it is nothing else
}

// Compare puts the closer match first.
func (m Match) Compare(other Match) int {
	rank := func(m Match) Kind {
		switch {
		case m.isTitle:
			return None
		case m.wholeTitle:
			return min(m.Kind, Phrase)
		}
		return m.Kind
	}
	return cmp.Compare(rank(m), rank(other))
}

// OnlyNames reports a paper that has the words among its authors and nowhere else.
func (m Match) OnlyNames() bool {
	return len(m.Names) > 0 && len(m.Names)+len(m.Missing) == m.telling
}

// Code is the match's name for programs.
func (m Match) Code() string {
	if m.OnlyNames() {
		return "author"
	}
	return [...]string{"", "phrase", "terms", "keywords", "ranked"}[m.Kind]
}

// String is the match in a few words.
func (m Match) String() string {
	if m.OnlyNames() {
		return "author's name only"
	}
	text := [...]string{"", "exact", "all words", "key words", ""}[m.Kind]
	if m.Kind == Some {
		text = fmt.Sprintf("%d of %d words", m.telling-len(m.Missing), m.telling)
	}
	if len(m.Names) > 0 {
		text += ", " + strings.Join(m.Names, " ") + " as an author"
	}
	return text
}

// leastTitleWords keeps a title that is just a term from passing as pasted.
const leastTitleWords = 4

// record is the stems of a paper's fields.
type record struct{ title, abstract, authors, other []string }

func (s stemmer) record(p arxiv.Paper, field string) record {
	var r record
	if field != "abs" {
		r.title = s.stems(p.Title)
	}
	if field != "ti" {
		r.abstract = s.stems(p.Abstract)
	}
	if field == "all" {
		r.authors = s.stems(strings.Join(p.Authors, " "))
		r.other = s.stems(p.Comment + " " + p.JournalRef + " " + strings.Join(p.Categories, " "))
	}
	return r
}

func (r record) hasAsTopic(stem string) bool {
	return slices.Contains(r.title, stem) || slices.Contains(r.abstract, stem) || slices.Contains(r.other, stem)
}

func (r record) hasAll(stems []string) bool {
	lacks := func(stem string) bool { return !r.hasAsTopic(stem) && !slices.Contains(r.authors, stem) }
	return len(stems) > 0 && !slices.ContainsFunc(stems, lacks)
}

func hasRun(text, run []string) bool {
	for i := 0; i+len(run) <= len(text); i++ {
		if slices.Equal(text[i:i+len(run)], run) {
			return true
		}
	}
	return false
}

// Of matches one paper. The index that found it stems differently and knows more
// fields, so it is believed: the match is no looser than loosest.
func (q Query) Of(p arxiv.Paper, loosest Kind) Match {
	if len(q.phrase) == 0 {
		return Match{}
	}
	m := q.match(q.stemmer().record(p, q.Field))
	if m.Kind > loosest {
		m.Kind, m.Missing = loosest, nil
	}
	return m
}

func (q Query) match(r record) Match {
	m := Match{Kind: Some, telling: len(q.telling)}
	m.isTitle = slices.Equal(r.title, q.phrase)
	m.wholeTitle = len(r.title) >= leastTitleWords && 2*len(r.title) >= len(q.phrase) && hasRun(q.phrase, r.title)
	switch {
	case hasRun(r.title, q.phrase), hasRun(r.abstract, q.phrase), hasRun(r.other, q.phrase):
		m.Kind = Phrase
	case r.hasAll(q.content):
		m.Kind = AllWords
	case r.hasAll(q.key):
		m.Kind = Keywords
	}
	for i, stem := range q.telling {
		switch {
		case r.hasAsTopic(stem):
		case slices.Contains(r.authors, stem):
			m.Names = append(m.Names, q.Telling[i])
		default:
			m.Missing = append(m.Missing, q.Telling[i])
		}
	}
	return m
}

// Sentence returns the first of the abstract's sentences with the most of the
// query, and its start in bytes; or "" if none has a word of it.
func (q Query) Sentence(abstract string) (best string, start int) {
	s := q.stemmer()
	most, at := 0, 0
	for _, sentence := range words.Sentences(abstract) {
		stems := s.stems(sentence)
		score := 0
		for _, stem := range q.telling {
			if slices.Contains(stems, stem) {
				score += 2
			}
		}
		if score > 0 && hasRun(stems, q.phrase) {
			score++
		}
		if score > most {
			most, best, start = score, strings.TrimSpace(sentence), at
		}
		at += len(sentence)
	}
	return best, start
}

// Excerpt cuts a sentence to at most limit characters, around the query's words.
func (q Query) Excerpt(sentence string, limit int) string {
	all, s := strings.Fields(sentence), q.stemmer()
	var best string
	most := -1
	for from := range all {
		text := strings.Join(all[from:], " ")
		if from > 0 {
			text = "…" + text
		}
		text, cut := arxiv.Truncate(text, limit)
		stems := s.stems(text)
		score := 0
		for _, stem := range q.telling {
			if slices.Contains(stems, stem) {
				score++
			}
		}
		if score > most {
			most, best = score, text
		}
		if !cut {
			break
		}
	}
	return best
}
