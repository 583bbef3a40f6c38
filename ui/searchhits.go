package ui

import (
	"strings"

	"github.com/papersift/papersift/internal/library/match"
	"github.com/papersift/papersift/internal/paper"
)

// hit is how a paper in the results matched.
type hit struct {
	match.Match
	group  match.Kind // the loosest kind down to here, so that each divider comes once
	looser bool       // it came after the search's own hits
}

var groupNames = map[match.Kind]string{
	match.AllWords: "with all the words",
	match.Keywords: "with the key words",
	match.Some:     "with some of the words",
}

// addHit skips a repeat: new papers shift arXiv's offsets, and ranked pages hold the exact hits again.
func (s *searchScreen) addHit(p *paper.Paper, m match.Match) {
	if _, known := s.hits[p.ID.Base]; known {
		return
	}
	h := hit{Match: m, group: m.Kind, looser: s.looser}
	if s.looser {
		h.group = max(h.group, match.AllWords)
	}
	if count := len(s.list.all); count > 0 {
		h.group = max(h.group, s.hits[s.list.all[count-1].ID.Base].group)
	}
	s.hits[p.ID.Base] = h
	s.list.all = append(s.list.all, p)
}

func (s *searchScreen) divider(index int) string {
	group := func(index int) match.Kind { return s.hits[s.list.visible[index].ID.Base].group }
	if index == 0 || s.list.byCitations || group(index) == group(index-1) {
		return ""
	}
	return groupNames[group(index)]
}

func (s *searchScreen) looserHits() (count int) {
	for _, h := range s.hits {
		if h.looser {
			count++
		}
	}
	return count
}

// explain says how a paper matched, unless it did so exactly.
func (s *searchScreen) explain(p *paper.Paper) (string, highlighter) {
	h := s.hits[p.ID.Base]
	if h.Kind <= match.Phrase && len(h.Names) == 0 {
		return "", s.list.highlight
	}
	why := "Match: " + h.String()
	if h.Kind == match.Some && len(h.Missing) > 0 {
		why += "; lacks " + strings.Join(h.Missing, ", ")
	}
	return why, s.list.highlight
}
