package verify

import (
	"cmp"
	"slices"

	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/ui/internal/action"
	"github.com/papersift/papersift/ui/internal/kit"
	"github.com/papersift/papersift/ui/internal/triage"
)

// keyRow is for a cited key that has no entry.
func (s *Screen) keyRow(key verify.Problem) row {
	message, where := words.Clean(key.Message), words.Clean(s.result.Within(key.Places[0]))
	item := func() kit.Item {
		status := s.Theme.Warn.Render("no entry")
		return kit.Item{Glyph: s.Theme.Warn.Render("!"), Title: message, Brief: status, Detail: status + s.Theme.Dim.Render(" · "+where)}
	}
	document := func(width int) kit.Document {
		d := kit.Document{Head: []string{s.Theme.Warn.Bold(true).Render("! no entry") + "  " + s.Theme.Dim.Render(where)}}
		d.Add(kit.Wrap(message, width, s.Theme.Warn))
		d.Add(s.titled("Cited", key.Cited, width))
		return d
	}
	return row{id: rowKey{key.Places[0], key.Message}, isDangling: true, item: item, document: document}
}

func (s *Screen) titled(title, text string, width int) []string {
	return append([]string{s.Theme.Title.Render(title)}, kit.Wrap(text, width, s.Theme.Plain)...)
}

// goneRow is for a decision whose citation is no longer in its file.
func (s *Screen) goneRow(gone verify.CitationDecision) row {
	const label = "no longer cited"
	passage, decision := words.Clean(gone.Passage), gone.Decision.Decision
	item := func() kit.Item {
		dim := s.Theme.Dim.Render
		detail := kit.JoinDots(label, decision, words.Clean(gone.Note))
		return kit.Item{Glyph: dim("·"), Title: words.Shorten(passage, 300), Faded: true, Brief: dim(label), Detail: dim(detail)}
	}
	document := func(width int) kit.Document {
		d := kit.Document{Head: []string{kit.Justify(s.Theme.Strong.Render("· "+label), s.Theme.Decision(decision), width)}}
		d.Add(s.titled("The file said", passage, width))
		d.Add(s.Note(gone.Note, width))
		return d
	}
	return row{id: rowKey{text: gone.Key}, item: item, document: document}
}

func entryTitle(entry verify.UncheckedEntry) string {
	return words.Shorten(words.Clean(cmp.Or(entry.Title, entry.Text)), 300)
}

// entryRow is for an entry that was not looked up.
func (s *Screen) entryRow(entry verify.UncheckedEntry) row {
	where := words.Clean(s.result.Within(entry.Place))
	brief, why := entry.Reason, "Left alone: "+entry.Reason+". Its absence from the catalogs would prove nothing."
	if entry.Checkable {
		brief = "not checked"
		why = kit.Capitalize(entry.Reason) + ". " + s.Keys.Label(action.VerifyAll) + " sends titles, authors and DOIs to " + catalogNames + "."
	}
	item := func() kit.Item {
		dim := s.Theme.Dim.Render
		return kit.Item{Glyph: dim("·"), Title: entryTitle(entry), Brief: dim(brief), Detail: dim(kit.JoinDots(brief, where))}
	}
	document := func(width int) kit.Document {
		t := s.Theme
		d := kit.Document{Head: []string{t.Strong.Render("· not checked") + "  " + t.Dim.Render(where)}}
		d.Add(kit.Wrap(why, width, t.Dim))
		d.Add(s.titled("Cited", words.Clean(entry.Text), width))
		d.Add(s.suggestion("", entry.Suggested, width))
		return d
	}
	return row{id: rowKey{entry.Place, entry.Text}, entry: &entry, item: item, document: document}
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

func (s *Screen) linkRow(u verify.CitedURL) row {
	address, where := words.Clean(u.URL), words.Clean(s.result.Within(u.Place))
	glyph := u.Tier
	if u.Source == "" {
		glyph = "?"
	}
	item := func() kit.Item {
		style, brief := doubtStyle(s.Theme, u.Weak()), s.Theme.Dim.Render(where)
		detail := style.Render(u.Rating()) + s.Theme.Dim.Render(" · ") + brief
		return kit.Item{Glyph: style.Render(glyph), Title: words.Shorten(address, 300), Brief: brief, Detail: detail}
	}
	document := func(width int) kit.Document {
		caveat := kit.Wrap("Rated by its address alone; nothing was fetched.", width, s.Theme.Dim)
		return kit.Document{
			Head: kit.Wrap(words.Clean(u.Rating()+" · "+where), width, doubtStyle(s.Theme, u.Weak())),
			Tail: slices.Concat(kit.Wrap(address, width, s.Theme.Plain), caveat, s.advice(width)),
		}
	}
	return row{id: rowKey{u.Place, u.URL}, link: &u, item: item, document: document}
}
