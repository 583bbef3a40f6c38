package ui

import (
	"cmp"
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify"
)

func (s *verifyScreen) keyItem(key verify.Problem) listItem {
	it := listItem{glyph: s.theme.warn.Render("!"), title: words.Clean(key.Message), brief: s.theme.warn.Render("no entry")}
	it.detail = it.brief + s.theme.dim.Render(" · "+words.Clean(s.result.Within(key.Places[0])))
	return it
}

func (s *verifyScreen) keyDocument(key verify.Problem, width int) document {
	t := s.theme
	return document{
		head: []string{t.warn.Bold(true).Render("! no entry") + "  " + t.dim.Render(words.Clean(s.result.Within(key.Places[0])))},
		tail: slices.Concat(wrap(words.Clean(key.Message), width, t.warn), []string{"", t.title.Render("Cited")}, wrap(key.Cited, width, t.plain)),
	}
}

const goneLabel = "no longer cited"

func (s *verifyScreen) goneItem(d verify.CitationDecision) listItem {
	it := listItem{glyph: s.theme.dim.Render("·"), title: words.Shorten(words.Clean(d.Passage), 300), faded: true}
	it.brief = s.theme.dim.Render(goneLabel)
	it.detail = s.theme.dim.Render(dotted(goneLabel, d.Decision.Decision, words.Clean(d.Note)))
	return it
}

func (s *verifyScreen) goneDocument(d verify.CitationDecision, width int) document {
	t := s.theme
	doc := document{head: []string{spread(t.strong.Render("· "+goneLabel), t.decision(d.Decision.Decision), width)}}
	doc.tail = slices.Concat([]string{t.title.Render("The file said")}, wrap(words.Clean(d.Passage), width, t.plain))
	if d.Note != "" {
		doc.tail = slices.Concat(doc.tail, []string{""}, t.hanging("Note", t.markdown(d.Note, width-labelWidth)))
	}
	return doc
}

func entryTitle(entry verify.UncheckedEntry) string {
	return words.Shorten(words.Clean(cmp.Or(entry.Title, entry.Text)), 300)
}

func (s *verifyScreen) entryItem(entry verify.UncheckedEntry) listItem {
	why := entry.Reason
	if entry.Checkable {
		why = "not checked"
	}
	return listItem{
		glyph:  s.theme.dim.Render("·"),
		title:  entryTitle(entry),
		brief:  s.theme.dim.Render(why),
		detail: s.theme.dim.Render(dotted(why, words.Clean(s.result.Within(entry.Place)))),
	}
}

func (s *verifyScreen) entryDocument(entry verify.UncheckedEntry, width int) document {
	t := s.theme
	why := "Left alone: " + entry.Reason + ". Its absence from the catalogs would prove nothing."
	if entry.Checkable {
		why = sentence(entry.Reason) + ". " + s.keys.label(actVerifyAll) + " sends titles, authors and DOIs to " + catalogNames + "."
	}
	d := document{head: []string{t.strong.Render("· not checked") + "  " + t.dim.Render(words.Clean(s.result.Within(entry.Place)))}}
	d.tail = slices.Concat(wrap(why, width, t.dim), []string{"", t.title.Render("Cited")}, wrap(words.Clean(entry.Text), width, t.plain))
	if p := entry.Suggested; p != nil {
		d.tail = slices.Concat(d.tail, []string{"", t.title.Render("The cited title is this paper's")}, t.paperHead(p, nil, width))
	}
	return d
}

func (s *verifyScreen) actOnEntry(a action, entry verify.UncheckedEntry) tea.Cmd {
	switch {
	case a == actBack:
	case entry.Suggested != nil && slices.Contains(recordActions, a):
		return s.actOnPaper(a, *entry.Suggested)
	case a == actFullText:
		return s.pushSearch().run(library.SearchArgs{Query: entryTitle(entry)})
	case entry.Checkable:
		s.say("This entry has not been checked; %s checks it", s.keys.label(actVerifyAll))
	default:
		s.say("This entry is left alone, so there is nothing to act on")
	}
	return nil
}
