package cite

import (
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/text/names"
	"github.com/papersift/papersift/internal/text/words"
)

const (
	maxGroup  = 8 // blocks that describe one paper
	bareWords = 5 // beside an id that stands almost alone
)

// role is that of the label with which a block opens, as in "Authors: ...".
func (p *passage) role() document.Role {
	name, _, labelled := strings.Cut(p.plain[:min(len(p.plain), 40)], ":")
	if !labelled {
		return document.Other
	}
	return document.RoleOf(name)
}

func (p *passage) namesWork() bool { return p.role() == document.Title || p.role() == document.Work }

// isBare reports an id with no more beside it on its line than a few words, and only a byline above.
func (s *scope) isBare() bool {
	text := s.text
	if first, rest, several := strings.Cut(s.before(), "\n"); several && isByline(first) {
		tail, _, _ := strings.Cut(s.text[s.Start:], "\n")
		text = rest + tail
	}
	return len(text) < reach && len(words.Split(text)) <= bareWords
}

func isByline(line string) bool {
	authors, rest := names.Leading(trimmed(line))
	return len(authors.Names) > 0 && (authors.Evident() || words.HasYear(rest)) && len(words.Split(rest)) < bareWords
}

// widened takes in the neighbouring blocks of an id that stands almost alone, as
// in a heading followed by lines for the authors and the link.
func (s *scope) widened(passages []*passage, at int) *scope {
	p, bare := passages[at], s.isBare()
	s.quotation = s.sourcedQuotation(passages, at)
	labelled := p.role() != document.Other
	if p.Kind == document.Row || p.role() == document.Related || p.Label != "" && p.Level < 2 || p.Kind == document.Entry || !bare && !labelled || len(p.plain) > len(s.text) {
		return s
	}
	titled := p.namesWork() && !bare // "Paper:" may label a title or just a link
	first := at
	if !titled {
		first = headOf(passages, at)
	}
	wide := &scope{shared: s.shared, quotation: s.quotation}
	for i, above := range passages[first:at] {
		if !hasWords(above.plain) {
			continue
		}
		wide.add(above, 0, min(len(above.plain), entryReach))
		if i == 0 {
			wide.headEnd = len(wide.text)
		}
	}
	wide.addOwn(p, s.placed, 0, len(p.plain))
	for _, below := range passages[at+1 : min(at+maxGroup, len(passages))] {
		if len(below.ids) > 0 || below.role() == document.Other || len(words.Split(below.plain)) < 2 || below.namesWork() && (first < at || titled) {
			break
		}
		wide.add(below, 0, min(len(below.plain), reach))
	}
	return wide
}

// headOf finds the block that a bare id hangs under, or else returns at.
func headOf(passages []*passage, at int) int {
	p := passages[at]
	if next := at + 1; next < len(passages) && len(p.ids) > 0 && (p.role() == document.Other || p.namesWork()) {
		sibling := passages[next]
		if len(sibling.ids) > 0 && sibling.Level == p.Level && sibling.Kind == p.Kind && !sibling.ids[0].SamePaper(p.ids[0].ID) && sibling.Label == p.Label {
			return at // a heading over a list of ids names a topic
		}
	}
	for i := at - 1; i >= max(at-maxGroup, 0) && len(passages[i].ids) == 0; i-- {
		above := passages[i]
		isParent := above.Kind == document.Item && (above.Level < p.Level || above.Label != "" || p.Kind == document.Paragraph && p.Level > 0)
		opensBold := slices.ContainsFunc(above.Spans, func(s document.Span) bool { return s.Kind == document.Strong && s.Start == 0 })
		if above.Kind == document.Heading || isParent || above.namesWork() ||
			opensBold && above.Kind == document.Paragraph && above.role() == document.Other {
			return i
		}
		if above.Kind == document.Item && above.role() == document.Other && !isByline(above.plain) {
			break // an item about something else
		}
	}
	return at
}

// sourcedQuotation is the block quotation for which an id is given after a dash, or by itself.
func (s *scope) sourcedQuotation(passages []*passage, at int) string {
	p := passages[at]
	if at > 0 && passages[at-1].Kind == document.Quotation && len(passages[at-1].ids) == 0 && strings.IndexAny(p.plain, "—–-") == 0 {
		return passages[at-1].plain
	}
	if p.Kind != document.Quotation {
		return ""
	}
	for _, dash := range []string{"—", "–", "--"} {
		if i := strings.LastIndex(s.before(), dash); i >= 0 {
			return s.text[:i]
		}
	}
	return ""
}
