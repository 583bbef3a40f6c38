package reader

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/ui/internal/action"
	"github.com/papersift/papersift/ui/internal/kit"
	"github.com/papersift/papersift/ui/internal/typeset"
)

// textSearch is the places at which a paper has some text, in any case.
type textSearch struct {
	matches []extent // in order
	current int
}

func searchIn(parts []typeset.Part, query string) (found textSearch) {
	wanted, err := regexp.Compile("(?i)" + regexp.QuoteMeta(query))
	if query == "" || err != nil { // only its size can fail it, and no passage is that long
		return found
	}
	for i, p := range parts {
		for _, at := range wanted.FindAllStringIndex(p.Text, -1) {
			found.matches = append(found.matches, extent{i, at[0], at[1]})
		}
	}
	return found
}

// from returns the index of the first match that starts at or after s, or the number of matches.
func (t textSearch) from(s extent) int {
	index, _ := slices.BinarySearchFunc(t.matches, s, func(a, b extent) int {
		return cmp.Or(a.part-b.part, a.start-b.start)
	})
	return index
}

func (t textSearch) spans(theme *kit.Theme, part int) (spans []kit.Span) {
	for i := t.from(extent{part: part}); i < len(t.matches) && t.matches[i].part == part; i++ {
		style := theme.Match
		if i == t.current {
			style = style.Reverse(true)
		}
		spans = append(spans, kit.Span{Start: t.matches[i].start, End: t.matches[i].end, Style: style})
	}
	return spans
}

func (s *screen) askSearch() {
	p := s.Ask("Find in the text", "", func(query string) {
		s.lastQuery = cmp.Or(words.Clean(query), s.lastQuery)
		s.search = textSearch{}
		s.nextMatch(1)
	})
	if s.lastQuery != "" {
		p.Below = func(string) string { return "enter alone finds “" + s.lastQuery + "” again" }
	}
}

// matchInView reports whether the current match is on the screen.
func (s *screen) matchInView() bool {
	if len(s.search.matches) == 0 {
		return false
	}
	first, _ := s.pager.rowsOf(s.search.matches[s.search.current])
	return first >= s.pager.top && first < s.pager.top+s.pager.height
}

// nextMatch steps from the current match, or from the top of the screen once that has scrolled away.
func (s *screen) nextMatch(step int) {
	next := s.search.current + step
	if !s.matchInView() {
		s.search = searchIn(s.pager.parts, s.lastQuery)
		next = s.search.from(s.pager.anchor) + min(step, 0)
	}
	count := len(s.search.matches)
	switch {
	case s.lastQuery == "":
		s.Say("%s finds words in the text", s.Keys.Label(action.Search))
	case count == 0 && s.skimming():
		s.Say("“%s” is not in the skim view; %s shows the whole paper", s.lastQuery, s.Keys.Label(action.Skim))
	case count == 0:
		s.Say("“%s” is not in the text", s.lastQuery)
	case next < 0:
		s.Say("Went round to the last match")
	case next >= count:
		s.Say("Went round to the first match")
	}
	if count > 0 {
		s.search.current = (next + count) % count
		s.pager.reveal(s.search.matches[s.search.current])
	}
}
