// Package xref finds where a paper's text points at its references, and at its own parts.
// It goes by the words, so it serves a text from HTML and one from a PDF alike.
package xref

import (
	"slices"
	"strconv"
	"strings"

	"github.com/papersift/papersift/internal/fulltext"
	"github.com/papersift/papersift/internal/text/lazyregexp"
)

// Link is bytes Start to End of a passage, and what they point at: some references, or else passages First up to Last.
type Link struct {
	Start, End  int
	References  []int // several for a range, or if the words fit several
	First, Last int
}

// Index is safe for concurrent use.
type Index struct {
	text    *fulltext.Text
	entries []entry
}

// New reads the text's references.
func New(text *fulltext.Text) *Index {
	x := &Index{text: text}
	for _, r := range text.References {
		x.entries = append(x.entries, entryOf(r))
	}
	return x
}

// In returns the links in some words of the text, in order. None overlap, and each leads somewhere.
func (x *Index) In(passage string) (links []Link) {
	all := slices.Concat(x.labelledCitations(passage), x.namedCitations(passage), x.parts(passage))
	slices.SortStableFunc(all, func(a, b Link) int { return a.Start - b.Start })
	for _, l := range all {
		if len(links) == 0 || l.Start >= links[len(links)-1].End {
			links = append(links, l)
		}
	}
	return links
}

const number = `(?:[A-Z]\.?)?\d+(?:\.\d+)*[a-z]?\b|[A-Z]\b|[IVX]+\b`

var (
	// partName is any word before a number. The text says whether it has such a part.
	partName = lazyregexp.New(`(?:(\pL{2,}\.?|§)[ \x{a0}]*|\B)(\((?:` + number + `)\)|\b(?:` + number + `))`)
	// nextNumber goes on from "Tables 2".
	nextNumber = lazyregexp.New(`^(?:, | and |, and | ?[-–] ?)(\((?:` + number + `)\)|` + number + `)`)
)

func (x *Index) parts(passage string) (links []Link) {
	add := func(name string, start, end int) bool {
		first, last, found := x.text.Labelled(name)
		if found {
			links = append(links, Link{Start: start, End: end, First: first, Last: last})
		}
		return found
	}
	for _, at := range partName.FindAllStringSubmatchIndex(passage, -1) {
		word, numeral := "", passage[at[4]:at[5]]
		if at[2] >= 0 {
			word = passage[at[2]:at[3]]
		}
		singular := plural.ReplaceAllString(word, "$1")
		switch {
		case word != "" && add(singular+" "+numeral, at[0], at[1]):
			for end := at[1]; singular != word; {
				next := nextNumber.FindStringSubmatchIndex(passage[end:])
				if next == nil || !add(singular+" "+passage[end:][next[2]:next[3]], end+next[2], end+next[3]) {
					break
				}
				end += next[1]
			}
		case strings.HasPrefix(numeral, "(") && at[4] > 0 && passage[at[4]-1] == ' ' && !isListItem(passage, numeral):
			add("Equation "+numeral, at[4], at[5])
		}
	}
	return links
}

var plural = lazyregexp.New(`s(\.?)$`)

// isListItem reports a numeral such as "(2)" in a passage that counts up to it, or on from "(1)".
func isListItem(passage, numeral string) bool {
	n, err := strconv.Atoi(strings.Trim(numeral, "()"))
	if err != nil {
		return false
	}
	for i := 1; i <= max(n, 2); i++ {
		if !strings.Contains(passage, "("+strconv.Itoa(i)+") ") {
			return false
		}
	}
	return true
}
