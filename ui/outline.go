package ui

import (
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/text/words"
)

const (
	// From outlineFrom columns, the outline stands beside the text.
	outlineFrom  = 120
	outlineWidth = 32
)

// headings returns the indices of those above a level.
func (p *pager) headings(above int) (indices []int) {
	for i, at := range p.parts {
		if at.kind == headingPart && at.level < above {
			indices = append(indices, i)
		}
	}
	return indices
}

// within finds the heading that the top of the screen comes under; -1 before the first.
func (p *pager) within(headings []int) int {
	after, _ := slices.BinarySearch(headings, p.anchor.part+1)
	return after - 1
}

func (p *pager) nextSection() {
	headings := p.headings(runInLevel)
	if next := p.within(headings) + 1; next < len(headings) {
		p.jump(headings[next])
	}
}

// previousSection goes first to the start of the one on show.
func (p *pager) previousSection() {
	target := 0
	for _, index := range p.headings(runInLevel) {
		if p.firsts[index] < p.top {
			target = index
		}
	}
	p.jump(target)
}

func outlineEntry(h part) string {
	return strings.Repeat("  ", max(min(h.level, runInLevel)-1, 0)) + h.text
}

func (s *textScreen) askSection() {
	const everyLevel = 100
	headings := s.pager.headings(everyLevel)
	m := s.newMenu("Go to a section", "its number, or words of its title", func(typed string) (options []option) {
		for _, index := range headings {
			if h := s.pager.parts[index]; strings.Contains(words.Fold(h.text), words.Fold(typed)) {
				options = append(options, option{outlineEntry(h), func(overlay) { s.pager.jump(index) }})
			}
		}
		return options
	})
	m.rows = len(headings)
	m.chosen = max(s.pager.within(headings), 0)
	s.overlay = m
}

// outline draws the headings around the one on show, and notes them for the mouse.
func (s *textScreen) outline(height int) (lines []string) {
	headings := s.pager.headings(runInLevel)
	current := s.pager.within(headings)
	first := max(min(current-height/2, len(headings)-height), 0)
	s.outlined = headings[first:min(first+height, len(headings))]
	for i, index := range s.outlined {
		entry := fit(outlineEntry(s.pager.parts[index]), outlineWidth-3)
		if first+i == current {
			lines = append(lines, s.theme.title.Render("▌ "+entry))
		} else {
			lines = append(lines, s.theme.dim.Render("  "+entry))
		}
	}
	return lines
}
