package cite

import (
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/text/words"
)

// rewrite is a passage's two texts, changed in place so that every offset stays.
type rewrite struct{ text, plain []byte }

func (p *passage) rewriting() rewrite { return rewrite{[]byte(p.Text), []byte(p.plain)} }

// put fills what text leaves of a range with blanks.
func (r rewrite) put(at stretch, text string) {
	for _, form := range [][]byte{r.text, r.plain} {
		clear(form[at.start:at.end])
		copy(form[at.start:at.end], text)
	}
}

func (p *passage) after(r rewrite) *passage {
	block, changed := *p.Block, *p
	block.Text = string(r.text)
	changed.Block, changed.plain = &block, string(r.plain)
	return &changed
}

// outermost returns the spans of a kind that are in no other, less any space at their ends.
func (p *passage) outermost(kind document.SpanKind) (spans []document.Span) {
	for _, span := range p.Spans {
		if span.Kind == kind && (len(spans) == 0 || span.Start >= spans[len(spans)-1].End) {
			span.End = span.Start + len(strings.TrimRight(p.Text[span.Start:span.End], " "))
			spans = append(spans, span)
		}
	}
	return spans
}

// overlapping returns the range of the markers that have a part in a span.
func overlapping(markers []marker, span document.Span) (from, to int) {
	from, _ = slices.BinarySearchFunc(markers, span.Start+1, func(m marker, offset int) int { return m.end - offset })
	to, _ = slices.BinarySearchFunc(markers, span.End, func(m marker, offset int) int { return m.start - offset })
	return from, max(from, to)
}

// readAloud returns the passage with its markup as it is read.
func (p *passage) readAloud(markers []marker) *passage {
	spans := p.outermost(document.Markup)
	if len(spans) == 0 {
		return p
	}
	read := p.rewriting()
	for _, span := range spans {
		if from, to := overlapping(markers, span); from == to && len(span.Target) <= span.End-span.Start {
			read.put(stretch{span.Start, span.End}, span.Target)
		}
	}
	return p.after(read)
}

// aside is a footnote that makes claims.
type aside struct {
	stretch
	markers []marker
}

func (p *passage) saysSomething(note aside) bool {
	said := words.Split(sentence{p, note.stretch, note.markers}.said(note.stretch))
	return len(slices.DeleteFunc(said, func(word string) bool { return !words.IsTopical(word) })) >= 2
}

// withoutAsides takes footnotes out of their sentences. One that only cites leaves its markers there.
func (p *passage) withoutAsides(markers []marker) (host *passage, left []marker, asides []aside) {
	spans := p.outermost(document.Aside)
	if len(spans) == 0 {
		return p, markers, nil
	}
	rest := p.rewriting()
	for _, span := range spans {
		from, to := overlapping(markers, span)
		note := aside{stretch{span.Start, span.End}, markers[from:to]}
		left, markers = append(left, markers[:from]...), markers[to:]
		isWhole := from < to && note.markers[0].start >= note.start && note.markers[len(note.markers)-1].end <= note.end
		if isWhole && p.saysSomething(note) {
			asides = append(asides, note)
		} else {
			for _, m := range note.markers {
				rest.put(stretch{note.start, max(note.start, m.start)}, "")
				note.start = min(m.end, note.end)
			}
			left = append(left, note.markers...)
		}
		rest.put(note.stretch, "")
	}
	return p.after(rest), append(left, markers...), asides
}
