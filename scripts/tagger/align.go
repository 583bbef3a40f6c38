package main

import (
	"context"
	"log"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify/cite"
	"github.com/papersift/papersift/internal/verify/tagger"
)

// document is a text about one work, and the parts that it is known to have.
type document struct {
	name, text string
	parts      []part
	unknown    tagger.Labels // for the words of no part
	// rewrite damages the text after it was read, as a PDF or a paste does. It may be nil.
	rewrite func(tagger.Input) tagger.Input
}

type part struct {
	text  string
	label tagger.Label
}

// besideParts is what a style may add: initials, "In", "edited by", "pp.".
var besideParts = tagger.AnyOf(tagger.Author, tagger.Editor, tagger.Date, tagger.Numbers, tagger.Publisher, tagger.Identifier)

// labelled reads each document as papersift would, and finds its parts in what was read.
func labelled(source string, documents []document) (examples []tagger.Example) {
	for _, d := range documents {
		inputs := must(cite.Inputs(context.Background(), d.name, d.text))
		if len(inputs) == 0 {
			continue
		}
		in := slices.MaxFunc(inputs, func(a, b tagger.Input) int { return strings.Count(a.Text, "\n") - strings.Count(b.Text, "\n") })
		if cited := slices.IndexFunc(inputs, func(in tagger.Input) bool { return in.Own.End > in.Own.Start }); cited >= 0 {
			in = inputs[cited]
		}
		if d.rewrite != nil {
			in = d.rewrite(in)
		}
		if e, found := d.align(in); found {
			examples = append(examples, e)
		}
	}
	log.Printf("%d examples of %d %s", len(examples), len(documents), source)
	return examples
}

func letters(text string) string { return strings.Join(words.Split(text), "") }

// align labels the title, and then each other part wherever it stands, the longest first. It fails if the title is not there.
func (d document) align(in tagger.Input) (e tagger.Example, found bool) {
	var spelt []string
	for _, word := range tagger.Words(in.Text) {
		spelt = append(spelt, letters(word.Of(in.Text)))
	}
	e = tagger.Example{Input: in, Labels: make([]tagger.Labels, len(spelt))}
	weight := func(p part) int {
		if p.label == tagger.Title {
			return 1 << 20
		}
		return len(p.text)
	}
	parts := slices.SortedStableFunc(slices.Values(d.parts), func(a, b part) int { return weight(b) - weight(a) })
	for n, p := range parts {
		if p.label == tagger.Title && n > 0 || !mark(e.Labels, spelt, p) && p.label == tagger.Title {
			return e, false
		}
	}
	for i, set := range e.Labels {
		if spelt[i] == "" && set == 0 {
			e.Labels[i] = tagger.AnyOf(tagger.Identifier)
		} else if set == 0 {
			e.Labels[i] = d.unknown
		}
	}
	return e, len(spelt) > 0
}

// mark labels each run of unlabelled words that spells a part, or only the first for a title.
func mark(labels []tagger.Labels, spelt []string, p part) (found bool) {
	whole := letters(p.text)
	for first := range spelt {
		rest, last := whole, first
		for ; last < len(spelt) && rest != "" && labels[last] == 0 && spelt[last] != "" && strings.HasPrefix(rest, spelt[last]); last++ {
			rest = rest[len(spelt[last]):]
		}
		if rest != "" || found && p.label == tagger.Title {
			continue
		}
		for i := first; i < last; i++ {
			labels[i], found = tagger.AnyOf(p.label), true
		}
	}
	return found
}
