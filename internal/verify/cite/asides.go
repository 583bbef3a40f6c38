package cite

import (
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/text/words"
)

// aside is a footnote or a remark, with the markers in it.
type aside struct {
	textRange
	markers []marker
}

func (p *passage) makesAClaim(note aside) bool {
	if len(note.markers) == 0 || note.markers[0].start < note.start || note.markers[len(note.markers)-1].end > note.end {
		return false
	}
	said := words.Split(sentence{p, note.textRange, note.markers}.said(note.textRange))
	return len(slices.DeleteFunc(said, func(word string) bool { return !words.IsTopical(word) })) >= 2
}

// withoutAsides blanks footnotes, so that every offset stays. One that only cites leaves its markers in the sentence.
func (p *passage) withoutAsides(markers []marker) (host *passage, left []marker, asides []aside) {
	if !slices.ContainsFunc(p.Spans, func(s document.Span) bool { return s.Kind == document.Aside }) {
		return p, markers, nil
	}
	text, plain := []byte(p.Text), []byte(p.plain)
	wipe := func(from, to int) {
		clear(text[from:max(from, to)])
		clear(plain[from:max(from, to)])
	}
	done := 0
	for _, span := range p.Spans {
		if span.Kind != document.Aside || span.Start < done {
			continue
		}
		done = span.Start + len(strings.TrimRight(p.Text[span.Start:span.End], " "))
		note := aside{textRange: textRange{span.Start, done}}
		for ; len(markers) > 0 && markers[0].start < note.end; markers = markers[1:] {
			if markers[0].end <= note.start {
				left = append(left, markers[0])
			} else {
				note.markers = append(note.markers, markers[0])
			}
		}
		if p.makesAClaim(note) {
			asides = append(asides, note)
		} else {
			for _, m := range note.markers {
				wipe(note.start, m.start)
				note.start = m.end
			}
			left = append(left, note.markers...)
		}
		wipe(note.start, note.end)
	}
	block, rest := *p.Block, *p
	block.Text = string(text)
	rest.Block, rest.plain = &block, string(plain)
	return &rest, append(left, markers...), asides
}
