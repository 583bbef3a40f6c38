package ui

import (
	"cmp"
	"context"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/fulltext"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/words"
)

// entryList is what the layers of references and of citing papers share: first the papers, then the entries that lead to none.
type entryList struct {
	*shell
	references []fulltext.Reference
	headlines  headlines
	list       *paperList
	filter     wordFilter
	task       *task
	err        error    // why some records are missing
	absent     []string // the ids that arXiv says it lacks

	entries map[string]fulltext.Reference // of the papers, by id
	others  []fulltext.Reference
	shown   []fulltext.Reference // the others that pass the filter
}

type recordsFound library.GetResult

func newEntryList(sh *shell) *entryList {
	s := &entryList{shell: sh}
	s.list = newPaperList(sh, func(p *paper.Paper) bool { return s.passes(s.entries[p.ID.Base].String() + " " + p.Title) })
	s.list.content = s
	s.list.divider = s.divider
	return s
}

// citedBase is the id of the paper that an entry names, without a version; "" for none.
func citedBase(r fulltext.Reference) string {
	id, _ := arxiv.ParseID(r.ID)
	return id.Base
}

func (s *entryList) lookUp() tea.Cmd {
	var ids []string
	for _, r := range s.references {
		if id := citedBase(r); id != "" {
			ids = append(ids, id)
		}
	}
	if len(ids) == 0 {
		s.show(recordsFound{}, nil)
		return nil
	}
	return start(s.shell, &s.task, "looking them up", func(ctx context.Context) (recordsFound, error) {
		found, err := s.service.Library.Get(ctx, library.GetArgs{IDs: ids})
		if arxiv.HasCode(err, arxiv.CodeNotFound) {
			return recordsFound{Missing: ids}, nil
		}
		return recordsFound(found), err
	})
}

// show keeps the entries' own order within each group. An entry that repeats a paper is listed once.
func (s *entryList) show(found recordsFound, err error) {
	records := map[string]*paper.Paper{}
	for _, p := range pointers(found.Papers) {
		records[p.ID.Base] = p
	}
	s.err = err
	s.absent = found.Missing
	s.entries = map[string]fulltext.Reference{}
	s.others = nil
	s.list.all = nil
	for _, r := range s.references {
		id := citedBase(r)
		if _, listed := s.entries[id]; listed {
			continue
		}
		if p := records[id]; p != nil {
			s.entries[id] = r
			s.list.all = append(s.list.all, p)
		} else {
			s.others = append(s.others, r)
		}
	}
	s.refilter()
}

func (s *entryList) passes(text string) bool {
	text = words.Fold(text)
	return !slices.ContainsFunc(s.filter.wanted, func(word string) bool { return !strings.Contains(text, word) })
}

func (s *entryList) refilter() {
	s.shown = slices.DeleteFunc(slices.Clone(s.others), func(r fulltext.Reference) bool { return !s.passes(r.String()) })
	s.list.refilter()
}

func (s *entryList) typing() bool { return s.filter.field.Focused() }
func (s *entryList) atTop() bool  { return !s.list.canGoBack() && !s.filter.isOn() }
func (s *entryList) leave()       { stop(&s.task) }

func (s *entryList) receive(msg tea.Msg) tea.Cmd {
	if r, ok := msg.(reply[recordsFound]); ok && r.settles(&s.task) {
		s.show(r.value, r.err)
	}
	s.list.track(msg)
	return nil
}

func (s *entryList) input(msg tea.Msg) tea.Cmd {
	s.list.mouse(msg)
	s.filter.input(msg)
	s.refilter()
	return nil
}

func (s *entryList) actions() []action {
	if s.task != nil {
		return []action{actBack}
	}
	return slices.Concat([]action{actSearch, actRefresh}, listActions)
}

// other is the entry at an index, if that is one with no paper.
func (s *entryList) other(index int) (fulltext.Reference, bool) {
	index -= s.list.count()
	if index < 0 || index >= len(s.shown) {
		return fulltext.Reference{}, false
	}
	return s.shown[index], true
}

func (s *entryList) act(a action) tea.Cmd {
	entry, onOther := s.other(s.list.cursor)
	isForList := slices.Contains(paneActions, a) || a == actExport || a == actCounts || a == actSortByCounts
	needsPaper := !isForList && len(s.list.picked)+len(s.justKept.awaited) == 0
	switch {
	case a == actSearch:
		s.filter.field.Focus()
	case a == actRefresh:
		return s.lookUp()
	case a == actBack && !s.list.canGoBack():
		s.filter.clear()
		s.refilter()
	case a == actFollow:
		s.askFollow(library.SearchArgs{}, s.list.selected())
	case onOther && a == actFullText:
		return s.pushSearch().run(library.SearchArgs{Query: cmp.Or(s.headlines[entry].title, entry.Text)})
	case onOther && needsPaper:
		s.say("This entry has no record to act on; %s searches arXiv for it", s.keys.label(actFullText))
	default:
		return s.list.act(a)
	}
	return nil
}
