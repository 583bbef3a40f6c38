package ui

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/fulltext"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
)

func (s *entryList) count() int { return s.list.count() + len(s.shown) }

// item has the entry's number in a column of its own, where the paper cites by number.
func (s *entryList) item(index, width int, selected, compact bool) []string {
	numberWidth := 0
	if slices.ContainsFunc(s.references, isNumbered) {
		numberWidth = len(strconv.Itoa(len(s.references))) + 1
	}
	width -= numberWidth
	var rows []string
	entry, isOther := s.other(index)
	if isOther {
		head := s.headlines[entry]
		title := words.Clean(cmp.Or(head.title, entry.Text))
		detail := s.theme.dim.Render(dotted(s.whyNoPaper(entry), head.byline))
		rows = s.theme.item(listItem{glyph: " ", title: title, detail: detail, highlight: s.list.highlight}, width, selected, compact)
	} else {
		entry = s.entries[s.list.visible[index].ID.Base]
		rows = s.list.item(index, width, selected, compact)
	}
	number := ""
	if isNumbered(entry) {
		number = fmt.Sprintf("%*s", numberWidth-1, entry.Label)
	}
	return columns([]string{s.theme.dim.Render(number)}, rows, numberWidth, "")
}

func isNumbered(r fulltext.Reference) bool {
	_, err := strconv.Atoi(r.Label)
	return err == nil
}

func (s *entryList) isUnchecked(r fulltext.Reference) bool {
	return citedBase(r) != "" && !slices.Contains(s.absent, citedBase(r))
}

func (s *entryList) whyNoPaper(r fulltext.Reference) string {
	switch {
	case citedBase(r) == "":
		return "no arXiv id"
	case s.isUnchecked(r):
		return citedBase(r) + " could not be looked up"
	}
	return "arXiv has no paper " + citedBase(r)
}

func (s *entryList) document(index, width int) document {
	entry, isOther := s.other(index)
	if !isOther || s.annotated != nil {
		return s.list.document(min(index, s.list.count()-1), width)
	}
	return document{tail: slices.Concat(wrap(words.Clean(entry.String()), width, s.theme.plain), []string{""}, s.adviceOn(entry, width))}
}

func (s *entryList) adviceOn(entry fulltext.Reference, width int) []string {
	return wrap(sentence(s.whyNoPaper(entry))+"; "+s.keys.label(actFullText)+" searches arXiv for its title.", width, s.theme.dim)
}

func (s *entryList) lacksRecords() bool { return slices.ContainsFunc(s.others, s.isUnchecked) }

func (s *entryList) divider(index int) string {
	if index != s.list.count() {
		return ""
	}
	return "with no arXiv record"
}

func (s *entryList) header(width int, relation string, of arxiv.Paper, counts string) string {
	left := " " + s.theme.dim.Render(relation+" ") + s.theme.strong.Render(tex.ToUnicode(of.Title))
	if len(s.others) > 0 {
		counts = dotted(counts, words.Number(len(s.others))+" with no record")
	}
	if s.list.byCitations {
		counts = dotted(counts, mostCited)
	}
	if s.filter.isOn() {
		left = s.filter.view(width / 2)
		counts = fmt.Sprintf("%d of %d", s.count(), len(s.list.all)+len(s.others))
	}
	return spread(left, s.theme.dim.Render(counts+" "), width)
}

func (s *entryList) banner(width int) []string {
	if !s.lacksRecords() {
		return nil
	}
	text := "Some could not be looked up, and may well exist; " + s.keys.label(actRefresh) + " tries again."
	if s.err != nil {
		text += " " + errorText(s.err) + "."
	}
	return indent(" ", wrap(text, width-2, s.theme.warn))
}

// frame shows the list under some notes, and puts a layer's own hints near the start.
func (s *entryList) frame(width, height int, notes []string, own ...hint) frame {
	filter := s.keys.hint(actSearch, "filter")
	f := frame{activity: s.task.activity()}
	banner := slices.Concat(s.banner(width), notes)
	_, onOther := s.other(s.list.cursor)
	switch {
	case s.task != nil:
		f.body = s.message(width, "Looking up the papers…", "", s.keys.hint(actBack, "stop, and go back"))
	case s.count() == 0:
		f.body = s.message(width, "Nothing matches.", "", s.keys.hint(actBack, "clear the filter"))
	case onOther:
		f.body, f.divider = s.list.view(width, height, banner)
		f.hints = append(own, s.keys.hint(actFullText, "search for it"), filter)
	default:
		f.body, f.divider = s.list.view(width, height, banner)
		read := s.keys.hint(actFullText, "full text") // it leads here, since it is how a trail is followed
		others := slices.DeleteFunc(s.list.hints(filter), func(h hint) bool { return h == read })
		f.hints = slices.Concat([]hint{read}, own, others)
	}
	if s.typing() {
		f.hints = filterHints
	}
	return f
}
