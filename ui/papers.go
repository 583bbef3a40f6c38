package ui

import (
	"cmp"
	"context"
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/words"
)

// paperList is a pane of papers that can be marked.
type paperList struct {
	pane
	all       []*paper.Paper
	visible   []*paper.Paper
	shows     func(*paper.Paper) bool
	highlight highlighter
	// explain, if set, says why a paper is in the list, and which of its words to point out.
	explain func(*paper.Paper) (string, highlighter)
	picked  map[string]bool // by id; the next action is for all of these
	// byCitations puts the most cited first, in place of the screen's own order.
	byCitations bool
	filling     bool // abstracts are on their way, or failed and wait for the next libraryChanged
}

func newPaperList(s *shell, shows func(*paper.Paper) bool) *paperList {
	l := &paperList{shows: shows, picked: map[string]bool{}}
	l.pane = pane{shell: s, content: l, spaced: true, remark: func() string { return l.pickedRemark() + l.countsRemark() }}
	return l
}

func (l *paperList) count() int { return len(l.visible) }

func (l *paperList) item(index, width int, selected, compact bool) []string {
	p := l.withBibKey(l.visible[index])
	it := l.theme.paperItem(p, l.impacts[p.ID.Base], l.highlight)
	if len(l.picked) == 0 {
		return l.theme.item(it, width, selected, compact)
	}
	box := l.theme.dim.Render("○ ")
	if l.picked[p.ID.Base] {
		box = l.theme.title.Render("● ")
	}
	return columns([]string{box}, l.theme.item(it, width-2, selected, compact), 2, "")
}

func (l *paperList) withBibKey(p *paper.Paper) *paper.Paper {
	marked := *p
	marked.BibKey = l.cited.KeyOf(p.Paper)
	return &marked
}

// document is of the paper that an open field is for, which the cursor may have left.
func (l *paperList) document(index, width int) document {
	p := l.withBibKey(cmp.Or(l.annotated, l.visible[index]))
	why, telling := "", l.highlight
	if l.explain != nil {
		why, telling = l.explain(p)
	}
	d := l.theme.paperDocument(p, telling, width)
	l.addImpact(&d, p.ID.Base, width)
	d.head = append(d.head, atMost(wrap(words.Clean(why), width, l.theme.accent), 2, width)...)
	return d
}

// selected is nil in an empty list.
func (l *paperList) selected() *paper.Paper {
	if l.cursor >= len(l.visible) {
		return nil
	}
	return l.visible[l.cursor]
}

func (l *paperList) clear() {
	clear(l.picked)
	l.byCitations = false
	l.all = nil
	l.visible = nil
	l.cursor = 0
	l.segment = 0
	l.reading = false
}

// refilter works out what is visible, and keeps the cursor on its paper or else on its row.
func (l *paperList) refilter() {
	was := l.selected()
	l.visible = slices.DeleteFunc(append(l.visible[:0], l.all...), func(p *paper.Paper) bool { return !l.shows(p) })
	if l.byCitations {
		slices.SortStableFunc(l.visible, l.mostCitedFirst)
	}
	l.reading = l.reading && l.content.count() > 0
	if was == nil || !l.follow(was.ID.Base) {
		l.segment = 0
		l.moveTo(l.cursor)
	}
}

// follow puts the cursor on a paper, if that is visible.
func (l *paperList) follow(id string) bool {
	index := slices.IndexFunc(l.visible, func(p *paper.Paper) bool { return p.ID.Base == id })
	if index >= 0 {
		l.cursor = index
	}
	return index >= 0
}

// applyMarks shows marks that are now on disk. After an undo the cursor returns
// to the paper that it was about.
func (l *paperList) applyMarks(edited marksEdited) {
	changed := make(map[string]*paper.Paper, len(edited.papers))
	for i := range edited.papers {
		changed[edited.papers[i].ID.Base] = &edited.papers[i]
	}
	for _, p := range l.all {
		if now, ok := changed[p.ID.Base]; ok {
			p.Marks, p.Key = now.Marks, now.Key
		}
	}
	l.refilter()
	if edited.undone && len(edited.papers) == 1 && l.follow(edited.papers[0].ID.Base) {
		l.segment = 0
	}
}

type abstractsLoaded struct {
	list      *paperList
	papers    []*paper.Paper
	abstracts map[string]string
}

// fill loads the abstracts around the cursor before they are needed. A long
// list holds only the opening of each, which keeps it small.
func (l *paperList) fill() {
	const near, far = 5, 25
	briefWithin := func(reach int) []*paper.Paper {
		around := l.visible[min(max(l.cursor-reach, 0), len(l.visible)):min(l.cursor+reach, len(l.visible))]
		return slices.DeleteFunc(slices.Clone(around), func(p *paper.Paper) bool { return !p.Brief })
	}
	if l.filling || len(briefWithin(near)) == 0 {
		return
	}
	l.filling = true
	papers := briefWithin(far)
	var ids []string
	for _, p := range papers {
		ids = append(ids, p.ID.Base)
	}
	l.queue.addLoad(func(ctx context.Context) outcome {
		abstracts, err := l.service.Library.Abstracts(ctx, ids)
		return outcome{reply: abstractsLoaded{l, papers, abstracts}, err: err}
	})
}

// marksReloaded is the marks of one list's papers as another process left them.
type marksReloaded struct {
	list   *paperList
	papers []paper.Paper
}

// track keeps the marks of a list whose papers do not depend on them up to date.
func (l *paperList) track(msg tea.Msg) {
	switch msg := msg.(type) {
	case marksEdited:
		l.applyMarks(msg)
	case marksReloaded:
		if msg.list == l {
			l.applyMarks(marksEdited{papers: msg.papers})
		}
	case abstractsLoaded:
		if msg.list == l {
			l.filling = false
			for _, p := range msg.papers {
				p.Abstract = cmp.Or(msg.abstracts[p.ID.Base], p.Abstract)
				p.Brief = false
			}
		}
	case libraryChanged:
		l.filling = false
		if papers := values(l.all); len(papers) > 0 {
			l.queue.addLoad(func(ctx context.Context) outcome {
				papers, err := l.service.Library.Refreshed(ctx, papers)
				return outcome{reply: marksReloaded{l, papers}, err: err}
			})
		}
	}
}

// values copies papers for a job, which must not share them with the screen.
func values(papers []*paper.Paper) []paper.Paper {
	copies := make([]paper.Paper, len(papers))
	for i, p := range papers {
		copies[i] = *p
	}
	return copies
}

func pointers(papers []paper.Paper) []*paper.Paper {
	all := make([]*paper.Paper, len(papers))
	for i := range papers {
		all[i] = &papers[i]
	}
	return all
}
