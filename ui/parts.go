package ui

import (
	"strings"

	"github.com/papersift/papersift/internal/fulltext"
	"github.com/papersift/papersift/internal/text/words"
)

// The kinds of part that are no passage.
const (
	frontPart     fulltext.Kind = "front" // the title and notices; it has no text of its own
	headingPart   fulltext.Kind = "heading"
	referencePart fulltext.Kind = "reference"
)

// part is a passage, a heading or a reference, with text that is safe to draw.
type part struct {
	kind    fulltext.Kind
	text    string
	section string
	level   int // of a heading, from 1
	// place is a passage's index, and for a heading that of its first. References count on from the last.
	place int
}

func (p part) quotable() bool {
	return p.kind != frontPart && p.kind != headingPart && p.kind != referencePart
}

func heading(name string, level, place int) part {
	name = words.Clean(name)
	return part{kind: headingPart, text: name, section: name, level: level, place: place}
}

func passagePart(t *fulltext.Text, index int) part {
	p := t.Passages[index]
	return part{kind: p.Kind, text: drawable(p.Text), section: words.Clean(p.Section), place: index}
}

func drawable(text string) string { return strings.ReplaceAll(words.Printable(text), "\t", " ") }

// wholeParts is a paper from its title to its last reference.
func wholeParts(t *fulltext.Text) []part {
	parts := []part{{kind: frontPart}}
	sections := t.Sections
	for i := range t.Passages {
		for len(sections) > 0 && sections[0].First <= i {
			parts = append(parts, heading(sections[0].Name(), sections[0].Level, i))
			sections = sections[1:]
		}
		parts = append(parts, passagePart(t, i))
	}
	const title = "References"
	if len(t.References) > 0 {
		parts = append(parts, heading(title, 1, len(t.Passages)))
	}
	for i, r := range t.References {
		parts = append(parts, part{kind: referencePart, text: words.Clean(r.String()), section: title, place: len(t.Passages) + i})
	}
	return parts
}

// skimParts is the passages to skim, each under the name of its section. It is nil if there are none.
func skimParts(t *fulltext.Text) []part {
	indices := t.Skim()
	if len(indices) == 0 {
		return nil
	}
	parts := []part{{kind: frontPart}}
	for _, i := range indices {
		p := passagePart(t, i)
		if p.section != parts[len(parts)-1].section {
			parts = append(parts, heading(p.section, 1, i))
		}
		parts = append(parts, p)
	}
	return parts
}
