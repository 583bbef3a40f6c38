package main

import (
	"fmt"
	"math/rand/v2"
	"strings"

	blocks "github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/verify/tagger"
)

// damage does to an entry what PDFs and pasting do: its markup and its kind of block are
// lost, a word is broken at a line's end, a full stop loses its space, an initial is garbled.
func damage(random *rand.Rand) func(tagger.Input) tagger.Input {
	return func(in tagger.Input) tagger.Input {
		in.Kind = fmt.Sprint(pick(random, []blocks.Kind{blocks.Entry, blocks.Entry, blocks.Item, blocks.Paragraph}))
		if random.IntN(5) < 2 {
			return in
		}
		in.Marks = nil
		at := random.IntN(len(in.Text) + 1)
		replace := func(old, with string) {
			found := strings.Index(in.Text[at:], old)
			if found < 0 {
				return
			}
			found += at
			in.Text = in.Text[:found] + with + in.Text[found+len(old):]
			if shift := len(with) - len(old); found < in.Own.Start {
				in.Own = tagger.Range{Start: in.Own.Start + shift, End: in.Own.End + shift}
			}
		}
		switch random.IntN(16) {
		case 0:
			replace("ti", "- ti")
		case 1:
			replace(". ", ".")
		case 2:
			replace("., ", ". ., ")
		case 3:
			replace(": ", " - ")
		case 4:
			replace(" ", "\n")
		}
		return in
	}
}

// varied gives each printed reference as it is, and with what a list of ours would add to it.
func (g *grammar) varied(documents []document) (all []document) {
	for _, d := range documents {
		for n := range printedCopies {
			varied := d
			varied.rewrite = damage(g.random)
			if n%3 == 1 {
				tail := g.expand("tail")
				varied.text, varied.parts = d.text+tail.text, append(tail.parts, d.parts...)
			}
			all = append(all, varied)
		}
	}
	return all
}
