package verify

import (
	"cmp"
	"slices"

	"charm.land/lipgloss/v2"

	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/ui/internal/action"
	"github.com/papersift/papersift/ui/internal/kit"
	"github.com/papersift/papersift/ui/internal/triage"
)

func (s *Screen) keyItem(key verify.Problem) kit.Item {
	it := kit.Item{Glyph: s.Theme.Warn.Render("!"), Title: words.Clean(key.Message), Brief: s.Theme.Warn.Render("no entry")}
	it.Detail = it.Brief + s.Theme.Dim.Render(" · "+words.Clean(s.result.Within(key.Places[0])))
	return it
}

func (s *Screen) keyDocument(key verify.Problem, width int) kit.Document {
	t := s.Theme
	return kit.Document{
		Head: []string{t.Warn.Bold(true).Render("! no entry") + "  " + t.Dim.Render(words.Clean(s.result.Within(key.Places[0])))},
		Tail: slices.Concat(kit.Wrap(words.Clean(key.Message), width, t.Warn), []string{"", t.Title.Render("Cited")}, kit.Wrap(key.Cited, width, t.Plain)),
	}
}

const goneLabel = "no longer cited"

func (s *Screen) goneItem(d verify.CitationDecision) kit.Item {
	it := kit.Item{Glyph: s.Theme.Dim.Render("·"), Title: words.Shorten(words.Clean(d.Passage), 300), Faded: true}
	it.Brief = s.Theme.Dim.Render(goneLabel)
	it.Detail = s.Theme.Dim.Render(kit.JoinDots(goneLabel, d.Decision.Decision, words.Clean(d.Note)))
	return it
}

func (s *Screen) goneDocument(d verify.CitationDecision, width int) kit.Document {
	t := s.Theme
	doc := kit.Document{Head: []string{kit.Justify(t.Strong.Render("· "+goneLabel), t.Decision(d.Decision.Decision), width)}}
	doc.Tail = slices.Concat([]string{t.Title.Render("The file said")}, kit.Wrap(words.Clean(d.Passage), width, t.Plain))
	doc.Add(s.Note(d.Note, width))
	return doc
}

func entryTitle(entry verify.UncheckedEntry) string {
	return words.Shorten(words.Clean(cmp.Or(entry.Title, entry.Text)), 300)
}

func (s *Screen) entryItem(entry verify.UncheckedEntry) kit.Item {
	why := entry.Reason
	if entry.Checkable {
		why = "not checked"
	}
	return kit.Item{
		Glyph:  s.Theme.Dim.Render("·"),
		Title:  entryTitle(entry),
		Brief:  s.Theme.Dim.Render(why),
		Detail: s.Theme.Dim.Render(kit.JoinDots(why, words.Clean(s.result.Within(entry.Place)))),
	}
}

func (s *Screen) entryDocument(entry verify.UncheckedEntry, width int) kit.Document {
	t := s.Theme
	why := "Left alone: " + entry.Reason + ". Its absence from the catalogs would prove nothing."
	if entry.Checkable {
		why = kit.Capitalize(entry.Reason) + ". " + s.Keys.Label(action.VerifyAll) + " sends titles, authors and DOIs to " + catalogNames + "."
	}
	d := kit.Document{Head: []string{t.Strong.Render("· not checked") + "  " + t.Dim.Render(words.Clean(s.result.Within(entry.Place)))}}
	d.Tail = slices.Concat(kit.Wrap(why, width, t.Dim), []string{"", t.Title.Render("Cited")}, kit.Wrap(words.Clean(entry.Text), width, t.Plain))
	if p := entry.Suggested; p != nil {
		d.Tail = slices.Concat(d.Tail, []string{"", t.Title.Render("The cited title is this paper's")}, t.PaperHead(p, nil, width))
	}
	return d
}

func (s *Screen) actOnEntry(a action.Action, entry verify.UncheckedEntry) {
	switch {
	case a == action.Back:
	case entry.Suggested != nil && slices.Contains(recordActions, a):
		triage.Act(s.Env, a, *entry.Suggested)
	case a == action.FullText:
		s.Send(kit.OpenSearch(entryTitle(entry)))
	case entry.Checkable:
		s.Say("This entry has not been checked; %s checks it", s.Keys.Label(action.VerifyAll))
	default:
		s.Say("This entry is left alone, so there is nothing to act on")
	}
}

func (s *Screen) foldItem() kit.Item {
	glyph, detail := "▸", "not checked"
	if s.showsOthers {
		glyph = "▾"
	} else if len(s.result.URLs) > 0 {
		detail = s.Keys.Label(action.Read) + " lists the links"
	}
	return kit.Item{Glyph: s.Theme.Dim.Render(glyph), Title: s.result.Others(), Detail: s.Theme.Dim.Render(detail)}
}

func (s *Screen) foldDocument(width int) kit.Document {
	return kit.Document{
		Head: []string{s.Theme.Strong.Render("Other sources")},
		Tail: slices.Concat(kit.Wrap(s.result.LinkSummary(), width, s.Theme.Plain), s.advice(width)),
	}
}

func (s *Screen) advice(width int) (lines []string) {
	for _, advice := range s.result.Advice {
		lines = append(append(lines, ""), kit.Wrap(words.Clean(advice), width, s.Theme.Plain)...)
	}
	return lines
}

func linkStyle(t *kit.Theme, u verify.CitedURL) lipgloss.Style {
	if u.Weak() {
		return t.Warn
	}
	return t.Dim
}

func (s *Screen) linkItem(u verify.CitedURL) kit.Item {
	style, glyph := linkStyle(s.Theme, u), u.Tier
	if u.Source == "" {
		glyph = "?"
	}
	it := kit.Item{
		Glyph: style.Render(glyph),
		Title: words.Shorten(words.Clean(u.URL), 300),
		Brief: s.Theme.Dim.Render(words.Clean(s.result.Within(u.Place))),
	}
	it.Detail = style.Render(u.Rating()) + s.Theme.Dim.Render(" · ") + it.Brief
	return it
}

func (s *Screen) linkDocument(u verify.CitedURL, width int) kit.Document {
	return kit.Document{
		Head: kit.Wrap(words.Clean(u.Rating()+" · "+s.result.Within(u.Place)), width, linkStyle(s.Theme, u)),
		Tail: slices.Concat(
			kit.Wrap(words.Clean(u.URL), width, s.Theme.Plain),
			kit.Wrap("Rated by its address alone; nothing was fetched.", width, s.Theme.Dim),
			s.advice(width),
		),
	}
}
