package ui

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/papersift/papersift/internal/fulltext"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
)

func (s *referencesScreen) count() int { return s.list.count() + len(s.shown) }

// item has the entry's number in a column of its own, where the paper cites by number.
func (s *referencesScreen) item(index, width int, selected, compact bool) []string {
	numberWidth := 0
	if _, err := strconv.Atoi(s.text.References[0].Label); err == nil {
		numberWidth = len(strconv.Itoa(len(s.text.References))) + 1
	}
	width -= numberWidth
	var rows []string
	entry, isOther := s.other(index)
	if isOther {
		why := s.theme.dim.Render(s.whyNoPaper(entry))
		rows = s.theme.item(listItem{glyph: " ", title: words.Clean(entry.Text), detail: why, highlight: s.list.highlight}, width, selected, compact)
	} else {
		entry = s.entries[s.list.visible[index].ID.Base]
		rows = s.list.item(index, width, selected, compact)
	}
	number := fmt.Sprintf("%*s", max(numberWidth-1, 0), words.Clean(entry.Label))
	return columns([]string{s.theme.dim.Render(number)}, rows, numberWidth, "")
}

func (s *referencesScreen) isUnchecked(r fulltext.Reference) bool {
	return citedBase(r) != "" && !slices.Contains(s.absent, citedBase(r))
}

func (s *referencesScreen) whyNoPaper(r fulltext.Reference) string {
	switch {
	case citedBase(r) == "":
		return "no arXiv id"
	case s.isUnchecked(r):
		return citedBase(r) + " could not be looked up"
	}
	return "arXiv has no paper " + citedBase(r)
}

func (s *referencesScreen) document(index, width int) document {
	entry, isOther := s.other(index)
	if !isOther || s.annotated != nil {
		return s.list.document(min(index, s.list.count()-1), width)
	}
	why := sentence(s.whyNoPaper(entry)) + "; " + s.keys.label(actFullText) + " searches arXiv for its title."
	return document{tail: slices.Concat(wrap(words.Clean(entry.String()), width, s.theme.plain), []string{""}, wrap(why, width, s.theme.dim))}
}

func (s *referencesScreen) explain(p *paper.Paper) (string, highlighter) {
	return "Cited as " + s.entries[p.ID.Base].String(), s.list.highlight
}

func (s *referencesScreen) divider(index int) string {
	if index != s.list.count() {
		return ""
	}
	return "with no arXiv record"
}

func (s *referencesScreen) header(width int) string {
	left := " " + s.theme.dim.Render("References of ") + s.theme.strong.Render(tex.ToUnicode(s.text.Paper.Title))
	counts := words.Count(len(s.text.References), "reference")
	if s.entries != nil {
		counts = words.Count(len(s.list.all), "paper")
	}
	if len(s.others) > 0 {
		counts = dotted(counts, words.Number(len(s.others))+" with no record")
	}
	if s.filter.isOn() {
		left = s.filter.view(width / 2)
		counts = fmt.Sprintf("%d of %d", s.count(), len(s.list.all)+len(s.others))
	}
	return spread(left, s.theme.dim.Render(counts+" "), width)
}

func (s *referencesScreen) banner(width int) []string {
	if !slices.ContainsFunc(s.others, s.isUnchecked) {
		return nil
	}
	text := "Some could not be looked up, and may well exist; " + s.keys.label(actRefresh) + " tries again."
	if s.err != nil {
		text += " " + errorText(s.err) + "."
	}
	return indent(" ", wrap(text, width-2, s.theme.warn))
}

func (s *referencesScreen) view(width, height int) frame {
	verify := s.keys.hint(actVerifyReferences, "verify all")
	filter := s.keys.hint(actSearch, "filter")
	f := frame{header: s.header(width), activity: s.task.activity()}
	_, onOther := s.other(s.list.cursor)
	switch {
	case s.task != nil:
		f.body = s.message(width, "Looking up the references…", "", s.keys.hint(actBack, "stop, and go back"))
	case s.count() == 0:
		f.body = s.message(width, "No reference matches.", "", s.keys.hint(actBack, "clear the filter"))
	case onOther:
		f.body, f.divider = s.list.view(width, height, s.banner(width))
		f.hints = []hint{verify, s.keys.hint(actFullText, "search for it"), filter}
	default:
		f.body, f.divider = s.list.view(width, height, s.banner(width))
		read := s.keys.hint(actFullText, "full text") // it leads here, since it is how a trail is followed
		others := slices.DeleteFunc(s.list.hints(filter), func(h hint) bool { return h == read })
		f.hints = append([]hint{read, verify}, others...)
	}
	if s.typing() {
		f.hints = filterHints
	}
	return f
}
