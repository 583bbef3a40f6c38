package cite

import (
	"strings"

	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

const enclosedText = `(["“][^"“”]{3,}["”]|\*{1,2}[^*]{3,}\*{1,2})`

var (
	comparedWork = lazyregexp.New(`(?i)\b(?:unlike|than|against|(?:builds?|built|building|improves?) (?:up)?on|extends|compared? (?:to|with)|in contrast to|inspired by) ` + enclosedText)
	namedPart    = lazyregexp.New(`(?i)(?:\b(?:section|sec\.|chapter|appendix|table|figure|fig\.)|§) ?[\dA-Z][\d.]*[,:]? \(?` + enclosedText)
	commentary   = lazyregexp.New(enclosedText + `,? (?:explains|summari[sz]es|reviews|critici[sz]es|cites|annotates|walks through) `)
	// stillAttached opens a gap that goes on to cite the work just named.
	stillAttached = lazyregexp.New(`^(?:[^\pL]*$|[,. ]*(?:[(\[]|(?:by|from|available|at|see|arXiv|which|published)\b|\pL+ (?:et al|and|&)))`)
	// agendaItem is the "Week 3:" of a syllabus or a plan.
	agendaItem = lazyregexp.New(`(?i)^([*_]*)(?:week|day|lecture|step|part|module|session|chapter|unit|lesson|phase|stage|topic|option) \d+[*_]*(?:[:.]| [-–—])[*_]* `)
	lastWord   = lazyregexp.New(`(?:^|[ *_(])(\pL[\pL\d.+-]*)[*_]*[ ,:|–—]*[(\[]?$`)
)

// withoutOtherWorks returns the scope without the titles that it gives to other works, or to parts of this one.
func (s scope) withoutOtherWorks() *scope {
	if !strings.ContainsAny(s.before+s.after, `"“*`) {
		return &s
	}
	remove := func(text string, pattern lazyregexp.Regexp, other func(gap string) bool) string {
		if at := pattern.FindStringSubmatchIndex(text); at != nil && other(text[at[3]:]) {
			return text[:at[2]] + text[at[3]:]
		}
		return text
	}
	always := func(string) bool { return true }
	cut := max(len(s.before)-reach, 0)
	near := remove(s.before[cut:], comparedWork, func(gap string) bool { return !stillAttached.MatchString(gap) })
	near = remove(near, namedPart, func(gap string) bool { return len(words.Split(gap)) > 0 })
	near = remove(near, commentary, func(gap string) bool { return strings.Contains(gap, " paper") })
	s.before = s.before[:cut] + near
	s.after = remove(remove(s.after, comparedWork, always), namedPart, always)
	return &s
}

// name returns the word that the id is given for, if it has a capital and could name a paper.
func (s *scope) name() string {
	name := cleanTitle(s.label)
	if name == "" || labelWords[strings.ToLower(name)] {
		m := lastWord.FindStringSubmatch(s.before[max(len(s.before)-60, 0):])
		if m == nil {
			return ""
		}
		name = m[1]
	}
	if lower := strings.ToLower(name); lower == name || len(name) < 3 || strings.Count(name, " ") > 1 || strings.HasSuffix(name, ".") ||
		labelWords[lower] || linkingWords[lower] || describingVerbs[lower] || words.IsFunction(lower) || VenueIn(name) != "" {
		return ""
	}
	return name
}
