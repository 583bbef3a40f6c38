package ui

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/internal/text/words"
)

// textSearch is the places at which a paper has some text, in any case.
type textSearch struct {
	query   string
	matches []stretch // in order
	current int
}

// lowered keeps every offset: the few letters whose lower case has another length stay as they are.
func lowered(text string) string {
	return strings.Map(func(r rune) rune {
		if lower := unicode.ToLower(r); utf8.RuneLen(lower) == utf8.RuneLen(r) {
			return lower
		}
		return r
	}, text)
}

func searchIn(parts []part, query string) textSearch {
	found := textSearch{query: query}
	if query == "" {
		return found
	}
	wanted := lowered(query)
	for i, p := range parts {
		text := lowered(p.text)
		for end := 0; ; {
			at := strings.Index(text[end:], wanted)
			if at < 0 {
				break
			}
			end += at + len(wanted)
			found.matches = append(found.matches, stretch{i, end - len(wanted), end})
		}
	}
	return found
}

// from is the index of the first match that starts at or after s, or the number of matches.
func (t textSearch) from(s stretch) int {
	index, _ := slices.BinarySearchFunc(t.matches, s, func(a, b stretch) int {
		return cmp.Or(a.part-b.part, a.start-b.start)
	})
	return index
}

func (t textSearch) spans(theme *theme, part int) (spans []span) {
	for i := t.from(stretch{part: part}); i < len(t.matches) && t.matches[i].part == part; i++ {
		style := theme.match
		if i == t.current {
			style = style.Reverse(true)
		}
		spans = append(spans, span{t.matches[i].start, t.matches[i].end, style})
	}
	return spans
}

func (s *textScreen) askSearch() {
	p := s.ask("Find in the text", "", func(query string, _ overlay) tea.Cmd {
		s.lastQuery = cmp.Or(words.Clean(query), s.lastQuery)
		s.search = textSearch{}
		s.nextMatch(1)
		return nil
	})
	if s.lastQuery != "" {
		p.below = func(string) string { return "enter alone finds “" + s.lastQuery + "” again" }
	}
}

// matchInView reports whether the current match is on the screen.
func (s *textScreen) matchInView() bool {
	if len(s.search.matches) == 0 {
		return false
	}
	first, _ := s.pager.rowsOf(s.search.matches[s.search.current])
	return first >= s.pager.top && first < s.pager.top+s.pager.height
}

// nextMatch steps from the current match, or from the top of the screen once that has scrolled away.
func (s *textScreen) nextMatch(step int) {
	next := s.search.current + step
	if !s.matchInView() {
		s.search = searchIn(s.pager.parts, s.lastQuery)
		next = s.search.from(s.pager.anchor) + min(step, 0)
	}
	count := len(s.search.matches)
	switch {
	case s.lastQuery == "":
		s.say("%s finds words in the text", s.keys.label(actSearch))
	case count == 0 && s.skimming():
		s.say("“%s” is not in the skim view; %s shows the whole paper", s.lastQuery, s.keys.label(actSkim))
	case count == 0:
		s.say("“%s” is not in the text", s.lastQuery)
	case next < 0:
		s.say("Went round to the last match")
	case next >= count:
		s.say("Went round to the first match")
	}
	if count > 0 {
		s.search.current = (next + count) % count
		s.pager.reveal(s.search.matches[s.search.current])
	}
}
