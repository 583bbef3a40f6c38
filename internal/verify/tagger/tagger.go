// Package tagger labels the words of a reference as its authors, title, venue and so on,
// and says how sure it is. Prose is labelled Other.
//
// It is a linear-chain conditional random field. Its features are each word's spelling, the
// punctuation and markup around it, and the clause that it is in. scripts/tagger trains the weights.
package tagger

import (
	"cmp"
	"slices"
)

// Label is what a word is a part of.
type Label uint8

// The labels.
const (
	Other Label = iota
	Author
	Editor
	Date
	Venue
	Numbers    // volume, issue and pages
	Publisher  // also a place, an edition, or a kind of work such as "PhD thesis"
	Identifier // an id or an address, with the words that lead to it
	Title
	labelCount
)

// Range is a part of a text, in bytes.
type Range struct{ Start, End int }

// Of returns that part of text.
func (r Range) Of(text string) string { return text[r.Start:r.End] }

// Input is the text that speaks of one work.
type Input struct {
	Text  string // with a NUL for each byte of an id or an address
	Kind  string // of the block that it is from
	Own   Range  // the work's id, or the text of its link; empty if it has none
	Marks []Mark
}

// Mark is a range in some style.
type Mark struct {
	Range
	Style Style
}

// Style is markup, or what a column's header or a line's label says of its text.
type Style uint8

// The styles. The weights depend on their numbers.
const (
	Emphasis Style = iota
	Strong
	Link
	Heading // or the item that the id hangs under
	Tooltip // a link's title
	OfWork  // under "Title" or "Paper"
	OfAuthors
	OfRemark // under any other known header or label
)

// Part is a run of words with one label.
type Part struct {
	Range
	Label  Label
	Words  int
	Chance float64 // that a word of it has that label
}

// Reading is what a text was found to hold.
type Reading struct {
	Parts []Part // in order
	// Titles are the likely ones, the likeliest first. A text has one title at most, so they are rivals.
	Titles []TitlePart
}

// TitlePart is a run of words that may be the title.
type TitlePart struct {
	Part
	Setting Setting
	Quoted  bool
	Marked  bool    // by quotation marks, emphasis or a link
	exact   float64 // the chance that the title starts and ends just there
}

// Setting is equal for titles that stand in the same kind of block, markup and punctuation.
type Setting uint32

const (
	mostTitles   = 3
	leastLikely  = 1e-4 // for the first title
	leastRival   = 0.1  // for another
	longestTitle = 60   // words
)

// Read uses the built-in model.
func Read(in Input) Reading { return builtIn().Read(in) }

// Read labels a text.
func (m *Model) Read(in Input) Reading {
	tokens := tokenize(in)
	if len(tokens) == 0 {
		return Reading{}
	}
	l := m.lattice(m.encode(in, tokens))
	l.solve(nil)
	chances := make([][labelCount]float64, len(tokens))
	for i := range chances {
		for s := range states {
			chances[i][states[s].label] += l.chance(i, s)
		}
	}
	part := func(label Label, first, last int) Part {
		p := Part{Range: Range{tokens[first].Start, tokens[last].End}, Label: label, Words: last - first + 1}
		for _, c := range chances[first : last+1] {
			p.Chance += c[label] / float64(p.Words)
		}
		return p
	}
	var r Reading
	first := 0
	for i := range tokens {
		if label := likeliest(chances[i]); i+1 == len(tokens) || likeliest(chances[i+1]) != label {
			r.Parts = append(r.Parts, part(label, first, i))
			first = i + 1
		}
	}
	l.titles(func(first, last int, exact float64) {
		t := tokens[first]
		setting := Setting(mix(hash(in.Kind), t.marks, hash(t.gap), t.enclosure))
		isQuoted := t.enclosure&inQuotes != 0
		isMarked := isQuoted || t.marks&(1<<Emphasis|1<<Strong|1<<Link|1<<Tooltip|1<<OfWork) != 0
		r.Titles = append(r.Titles, TitlePart{part(Title, first, last), setting, isQuoted, isMarked, exact})
	})
	slices.SortStableFunc(r.Titles, func(a, b TitlePart) int { return cmp.Compare(b.exact, a.exact) })
	for n, t := range r.Titles {
		if n == mostTitles || n > 0 && t.exact < leastRival {
			r.Titles = r.Titles[:n]
			break
		}
	}
	return r
}

func likeliest(chances [labelCount]float64) Label {
	return Label(slices.Index(chances[:], slices.Max(chances[:])))
}
