package references

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/fulltext"
	"github.com/papersift/papersift/internal/fulltext/xref"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/ui/internal/action"
	"github.com/papersift/papersift/ui/internal/kit"
	"github.com/papersift/papersift/ui/internal/triage"
)

// entryList is what the layers of references and of citing papers share: first the papers, then the entries that lead to none.
type entryList struct {
	*kit.Env
	references []fulltext.Reference
	headlines  headlines
	list       *triage.List
	filter     *kit.Filter
	task       *kit.Task
	byTitle    bool // the entries with no id are sought too
	finding    *kit.Task
	cited      triage.Cited
	index      *xref.Index          // nil unless the entries are a text's references
	named      []fulltext.Reference // those that the filter cites, as in "Korbak et al., 2022"

	entries map[string]fulltext.Reference // of the papers, by id
	others  []fulltext.Reference
	shown   []fulltext.Reference // the others that pass the filter
}

func newEntryList(env *kit.Env, placeholder string) *entryList {
	s := &entryList{Env: env}
	s.list = triage.NewList(env, func(p *paper.Paper) bool { return s.passes(s.entries[p.ID.Base], p.Title) })
	s.filter = s.list.NewFilter(placeholder, s.refilter)
	s.list.Content = s
	s.list.Divider = s.divider
	return s
}

func (s *entryList) lookUp() {
	triage.LookUpCited(s.Env, &s.finding, s.references, s.byTitle, s.show)
}

// waits reports that there is no list yet.
func (s *entryList) waits() bool { return s.task != nil || s.finding != nil && s.entries == nil }

// show keeps the entries' own order within each group, and the cursor on its entry. An entry that repeats a paper is listed once.
func (s *entryList) show(cited triage.Cited) {
	chosen, hadRows := s.entryAt(s.list.Cursor)
	s.cited = cited
	s.entries = map[string]fulltext.Reference{}
	s.others = nil
	s.list.All = nil
	for _, r := range s.references {
		p, found := cited.Records[r]
		if _, listed := s.entries[p.ID.Base]; !found {
			s.others = append(s.others, r)
		} else if !listed {
			s.entries[p.ID.Base] = r
			s.list.All = append(s.list.All, &p)
		}
	}
	s.refilter()
	for index := 0; hadRows && index < s.Count(); index++ {
		if entry, _ := s.entryAt(index); entry == chosen {
			s.list.Cursor = index
		}
	}
	s.list.ReloadMarks()
}

func (s *entryList) entryAt(index int) (fulltext.Reference, bool) {
	if index < s.list.Count() {
		return s.entries[s.list.Visible[index].ID.Base], true
	}
	return s.other(index)
}

func (s *entryList) passes(r fulltext.Reference, title string) bool {
	if len(s.named) > 0 {
		return slices.Contains(s.named, r)
	}
	text := words.Fold(r.Label + " " + r.String() + " " + title)
	return !slices.ContainsFunc(s.filter.Words, func(word string) bool { return !strings.Contains(text, strings.Trim(word, ".,;()")) })
}

func (s *entryList) refilter() {
	s.named = nil
	if s.index != nil {
		for _, link := range s.index.In(strings.Join(s.filter.Words, " ")) {
			for _, i := range link.References {
				s.named = append(s.named, s.references[i])
			}
		}
	}
	s.shown = slices.DeleteFunc(slices.Clone(s.others), func(r fulltext.Reference) bool { return !s.passes(r, "") })
	s.list.Refilter()
}

func (s *entryList) Typing() bool { return s.filter.Typing() }
func (s *entryList) AtTop() bool  { return !s.list.CanGoBack() && !s.filter.IsOn() }

func (s *entryList) Receive(msg tea.Msg) { s.list.Receive(msg) }

func (s *entryList) Input(msg tea.Msg) { s.filter.Input(msg) }

func (s *entryList) Actions() []action.Action {
	if s.waits() {
		return []action.Action{action.Back}
	}
	return slices.Concat([]action.Action{action.Search, action.Refresh}, action.ForList)
}

// other returns the entry at index, if that is one with no paper.
func (s *entryList) other(index int) (fulltext.Reference, bool) {
	index -= s.list.Count()
	if index < 0 || index >= len(s.shown) {
		return fulltext.Reference{}, false
	}
	return s.shown[index], true
}

func (s *entryList) Act(a action.Action) {
	entry, onOther := s.other(s.list.Cursor)
	isForList := slices.Contains(action.ForPane, a) || a == action.Follow || a == action.Export || a == action.Counts || a == action.SortByCounts
	needsPaper := !isForList && !s.list.HasPicks() && !s.list.AwaitsNotes()
	switch {
	case a == action.Search:
		s.filter.Open()
	case a == action.Refresh:
		s.byTitle = s.index != nil
		s.lookUp()
	case a == action.Back && !s.list.CanGoBack():
		s.filter.Clear()
	case onOther && a == action.FullText:
		s.Send(kit.OpenSearch(cmp.Or(s.headlines[entry].title, entry.Text)))
	case onOther && needsPaper:
		s.Say("This entry has no record to act on; %s searches arXiv for it", s.Keys.Label(action.FullText))
	default:
		s.list.Act(a)
	}
}

func (s *entryList) Count() int { return s.list.Count() + len(s.shown) }

// Item has the entry's number in a column of its own, where the paper cites by number.
func (s *entryList) Item(index, width int, selected, compact bool) []string {
	numberWidth := 0
	if slices.ContainsFunc(s.references, isNumbered) {
		numberWidth = len(strconv.Itoa(len(s.references))) + 1
	}
	width -= numberWidth
	var rows []string
	entry, _ := s.entryAt(index)
	if index >= s.list.Count() {
		head := s.headlines[entry]
		title := words.Clean(cmp.Or(head.title, entry.Text))
		detail := s.Theme.Dim.Render(kit.JoinDots(s.cited.WhyNoRecord(entry), head.byline))
		rows = s.Theme.Item(kit.Item{Glyph: " ", Title: title, Detail: detail, Highlight: s.list.Highlight}, width, selected, compact)
	} else {
		rows = s.list.Item(index, width, selected, compact)
	}
	number := ""
	if isNumbered(entry) {
		number = fmt.Sprintf("%*s", numberWidth-1, entry.Label)
	}
	return kit.Columns([]string{s.Theme.Dim.Render(number)}, rows, numberWidth, "")
}

func isNumbered(r fulltext.Reference) bool {
	_, err := strconv.Atoi(r.Label)
	return err == nil
}

func (s *entryList) Document(index, width int) kit.Document {
	entry, isOther := s.other(index)
	if !isOther || s.list.Annotating() {
		return s.list.Document(min(index, s.list.Count()-1), width)
	}
	return kit.Document{Tail: slices.Concat(kit.Wrap(words.Clean(entry.String()), width, s.Theme.Plain), []string{""}, s.adviceOn(entry, width))}
}

func (s *entryList) adviceOn(entry fulltext.Reference, width int) []string {
	return kit.Wrap(kit.Capitalize(s.cited.WhyNoRecord(entry))+"; "+s.Keys.Label(action.FullText)+" searches arXiv for its title.", width, s.Theme.Dim)
}

func (s *entryList) lacksRecords() bool {
	return s.finding == nil && slices.ContainsFunc(s.others, s.cited.IsUnchecked)
}

func (s *entryList) divider(index int) string {
	if index != s.list.Count() {
		return ""
	}
	return "with no arXiv record"
}

func (s *entryList) header(width int, relation string, of arxiv.Paper, counts string) string {
	left := " " + s.Theme.Dim.Render(relation+" ") + s.Theme.Strong.Render(tex.ToUnicode(of.Title))
	if len(s.others) > 0 {
		counts = kit.JoinDots(counts, words.Number(len(s.others))+" with no record")
	}
	if s.list.ByCitations {
		counts = kit.JoinDots(counts, triage.MostCited)
	}
	if s.filter.IsOn() {
		left = s.filter.View(width / 2)
		counts = fmt.Sprintf("%d of %d", s.Count(), len(s.list.All)+len(s.others))
	}
	return kit.Justify(left, s.Theme.Dim.Render(counts+" "), width)
}

func (s *entryList) banner(width int) []string {
	if !s.lacksRecords() {
		return nil
	}
	text := "Some could not be looked up, and may well exist; " + s.Keys.Label(action.Refresh) + " tries again."
	if s.cited.Err != nil {
		text += " " + kit.ErrorText(s.cited.Err) + "."
	}
	return kit.Banner(text, width, s.Theme.Warn)
}

// frame shows the list under some notes, and puts a layer's own hints near the start.
func (s *entryList) frame(width, height int, notes []string, own ...kit.Hint) kit.Frame {
	filter := s.Hint(action.Search, "filter")
	f := kit.Frame{Activity: cmp.Or(s.task.Activity(), s.finding.Activity())}
	banner := slices.Concat(s.banner(width), notes)
	_, onOther := s.other(s.list.Cursor)
	switch {
	case s.waits():
		f.Body = s.Notice(width, "Looking up the papers…", "", s.Hint(action.Back, "stop, and go back"))
	case s.Count() == 0:
		f.Body = s.Notice(width, "Nothing matches.", "", s.Hint(action.Back, "clear the filter"))
	case onOther:
		f.Body, f.Divider = s.list.View(width, height, banner)
		f.Hints = append(own, s.Hint(action.FullText, "search for it"), filter)
	default:
		f.Body, f.Divider = s.list.View(width, height, banner)
		read := s.Hint(action.Read, "read") // it leads here, since it is how a trail is followed
		others := slices.DeleteFunc(s.list.Hints(filter), func(h kit.Hint) bool { return h == read })
		f.Hints = slices.Concat([]kit.Hint{read}, own, others)
	}
	f.Hints = s.filter.Hints(f.Hints)
	return f
}
