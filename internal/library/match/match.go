package match

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/rank"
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
	Some          // some of the significant words
)

// Match is how one paper has a query's words.
type Match struct {
	Kind    Kind
	Missing []string // with Some, the significant words that it lacks
	// Names is the significant words that it has only in an author's name.
	Names []string

	significant int
	wholeTitle  bool // the query is mostly this paper's title
	isTitle     bool // it is nothing else
}

// Tier is lower for a closer match.
func (m Match) Tier() int {
	switch {
	case m.isTitle:
		return int(None)
	case m.wholeTitle:
		return int(min(m.Kind, Phrase))
	}
	return int(m.Kind)
}

// Compare puts the closer match first.
func (m Match) Compare(other Match) int { return cmp.Compare(m.Tier(), other.Tier()) }

// IsPastedTitle reports a query that is this paper's title, and more than a term.
func (m Match) IsPastedTitle() bool { return m.isTitle && m.wholeTitle }

// OnlyNames reports a paper that has the words among its authors and nowhere else.
func (m Match) OnlyNames() bool {
	return len(m.Names) > 0 && len(m.Names)+len(m.Missing) == m.significant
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
		text = fmt.Sprintf("%d of %d words", m.significant-len(m.Missing), m.significant)
	}
	if len(m.Names) > 0 {
		text += ", " + strings.Join(m.Names, " ") + " as an author"
	}
	return text
}

// leastTitleWords keeps a title that is just a term from passing as pasted.
const leastTitleWords = 4

// fieldsOf leaves out a field in which the query is not looked for.
func (q Query) fieldsOf(p arxiv.Paper) (title, abstract string) {
	switch q.Field {
	case "ti":
		return p.Title, ""
	case "abs":
		return "", p.Abstract
	}
	return p.Title, p.Abstract
}

// Of matches one paper. The index that found it stems differently and knows more
// fields, so it is believed: the match is no looser than loosest.
func (q Query) Of(p arxiv.Paper, loosest Kind) Match {
	if len(q.phrase) == 0 {
		return Match{}
	}
	title, abstract := q.fieldsOf(p)
	m := q.match(p, stems(title), stems(abstract))
	if m.Kind > loosest {
		m.Kind, m.Missing = loosest, nil
	}
	return m
}

func (q Query) match(p arxiv.Paper, title, abstract []string) Match {
	var authors, other []string
	if q.Field == "all" {
		authors = stems(strings.Join(p.Authors, " "))
		other = stems(p.Comment + " " + p.JournalRef + " " + strings.Join(p.Categories, " "))
	}
	subject := slices.Concat(title, abstract, other)
	lacks := func(stem string) bool { return !slices.Contains(subject, stem) && !slices.Contains(authors, stem) }
	hasAll := func(stems []string) bool { return len(stems) > 0 && !slices.ContainsFunc(stems, lacks) }

	m := Match{Kind: Some, significant: len(q.significant), isTitle: slices.Equal(title, q.phrase)}
	m.wholeTitle = len(title) >= leastTitleWords && 2*len(title) >= len(q.phrase) && rank.HasPhrase(q.phrase, title)
	switch {
	case rank.HasPhrase(title, q.phrase), rank.HasPhrase(abstract, q.phrase), rank.HasPhrase(other, q.phrase):
		m.Kind = Phrase
	case hasAll(q.content):
		m.Kind = AllWords
	case hasAll(q.key):
		m.Kind = Keywords
	}
	for i, stem := range q.significant {
		if lacks(stem) {
			m.Missing = append(m.Missing, q.Significant[i])
		} else if !slices.Contains(subject, stem) {
			m.Names = append(m.Names, q.Significant[i])
		}
	}
	return m
}

// Sentence returns the abstract's sentence that is closest to the query, and
// its start in bytes; or "" if none has a significant word.
func (q Query) Sentence(abstract string) (best string, start int) {
	for _, sentence := range rank.Closest(words.Sentences(abstract), q.text) {
		if q.countIn(sentence) > 0 {
			return strings.TrimSpace(sentence), strings.Index(abstract, sentence)
		}
	}
	return "", 0
}

// countIn counts the significant words that a text has.
func (q Query) countIn(text string) int {
	has := stems(text)
	return len(slices.DeleteFunc(slices.Clone(q.significant), func(stem string) bool { return !slices.Contains(has, stem) }))
}

// Excerpt cuts a sentence to at most limit characters, around the query's words.
func (q Query) Excerpt(sentence string, limit int) string {
	all := strings.Fields(sentence)
	var best string
	most := -1
	for from := range all {
		text := strings.Join(all[from:], " ")
		if from > 0 {
			text = "…" + text
		}
		text, cut := arxiv.Truncate(text, limit)
		if score := q.countIn(text); score > most {
			most, best = score, text
		}
		if !cut {
			break
		}
	}
	return best
}
