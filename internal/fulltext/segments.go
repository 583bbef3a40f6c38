package fulltext

import (
	"strings"
	"unicode/utf8"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/text/quote"
)

// What a front end may add to each line, and to each section's name, within a segment's size.
const (
	lineMargin    = len("> \n")
	sectionMargin = len("\n> Section: \n")
)

func linesSize(text string) int {
	return utf8.RuneCountInString(text) + lineMargin*(strings.Count(text, "\n")+1)
}

func nameSize(p Passage) int { return utf8.RuneCountInString(p.Section) + sectionMargin }

// cut keeps one segment. A passage is split only if it is too long for a segment by itself.
func (s *Selection) cut(maxChars, wanted int) error {
	segments := [][]Passage{s.Selected}
	if maxChars > 0 {
		segments = segmentsOf(s.Selected, maxChars)
	}
	if wanted > len(segments) {
		return fault.Inputf("there is no segment %d; the last is %d", wanted, len(segments))
	}
	s.Selected = segments[wanted-1]
	s.Segment = wanted
	s.Segments = len(segments)
	return nil
}

func segmentsOf(passages []Passage, maxChars int) (segments [][]Passage) {
	var open []Passage
	room := maxChars
	for _, whole := range passages {
		for _, p := range partsOf(whole, max(maxChars-nameSize(whole), leastSegment/2)) {
			size := linesSize(p.Text)
			if len(open) == 0 || open[len(open)-1].Section != p.Section {
				size += nameSize(p)
			}
			if size > room && len(open) > 0 {
				segments = append(segments, open)
				open, room = nil, maxChars
				size = linesSize(p.Text) + nameSize(p)
			}
			open = append(open, p)
			room -= size
		}
	}
	return append(segments, open)
}

// partsOf cuts between lines where it can, and gives each part of a table its header.
func partsOf(p Passage, maxChars int) (parts []Passage) {
	if linesSize(p.Text) <= maxChars {
		return []Passage{p}
	}
	header := quote.Header(p.Text)
	repeatsHeader := header != "" && linesSize(header) < maxChars/2
	var texts []string
	for line := range strings.SplitSeq(p.Text, "\n") {
		last := len(texts) - 1
		switch {
		case last >= 0 && linesSize(texts[last]+"\n"+line) <= maxChars:
			texts[last] += "\n" + line
		case last >= 0 && repeatsHeader && linesSize(header+"\n"+line) <= maxChars:
			texts = append(texts, header+"\n"+line)
		default:
			texts = append(texts, arxiv.Segments(line, maxChars-lineMargin)...)
		}
	}
	for _, text := range texts {
		parts = append(parts, Passage{Section: p.Section, Text: strings.TrimSpace(text), Kind: p.Kind})
	}
	return parts
}
