package ui

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/words"
)

// justKept is what was kept with no note or tags. Keeping advances the cursor, so the
// note and tag keys go back to it until each has been used, or any other key is pressed.
type justKept struct {
	papers  []paper.Paper
	awaited []action
}

// used is told of a note or tags that were entered.
func (k *justKept) used(a action) {
	k.awaited = slices.DeleteFunc(k.awaited, func(awaited action) bool { return awaited == a })
}

// annotated is used for one paper. That keeps an undecided one, which may then
// leave its list, so the other key goes back to it too.
func (k *justKept) annotated(p paper.Paper, a action) {
	if len(k.papers) == 0 && p.Mark.IsUndecided() {
		*k = justKept{[]paper.Paper{p}, []action{actNote, actTags}}
	}
	k.used(a)
}

func (l *paperList) act(a action) tea.Cmd {
	if a == actBack && !l.reading {
		clear(l.picked)
	}
	if kept := l.justKept.papers; slices.Contains(l.justKept.awaited, a) {
		if len(kept) == 1 {
			return l.annotate(a, &kept[0])
		}
		return l.actOnPapers(a, kept, func() {})
	}
	if l.pane.act(a) {
		return nil
	}
	if picked := l.pickedPapers(); len(picked) > 0 && slices.Contains(bulkActions, a) {
		if a == actKeep {
			l.justKept = justKept{picked, []action{actTags}}
		}
		return l.actOnPapers(a, picked, func() { clear(l.picked) })
	}
	if a == actCounts || a == actSortByCounts {
		return l.actOnCounts(a)
	}
	if a == actExport {
		l.exportShortlist(func(*paper.Paper) bool { return true }, false, "the shortlist")
		return nil
	}
	if p := l.selected(); p != nil {
		return l.actOnSelected(a, p)
	}
	return nil
}

func (l *paperList) actOnSelected(a action, p *paper.Paper) tea.Cmd {
	switch a {
	case actKeep:
		if !p.IsNoted() {
			l.justKept = justKept{[]paper.Paper{*p}, []action{actNote, actTags}}
		}
		l.advance()
	case actDismiss:
		l.advance()
	case actDismissRest:
		l.dismissUndecided(values(l.visible))
	case actSelect:
		l.togglePick(p.ID.Base)
		l.advance()
	case actNote, actTags:
		return l.annotate(a, p)
	}
	return l.actOnPaper(a, *p)
}

func (l *paperList) annotate(a action, p *paper.Paper) tea.Cmd {
	l.annotated = p
	return l.actOnPaper(a, *p)
}

func (l *paperList) togglePick(id string) {
	if l.picked[id] {
		delete(l.picked, id)
	} else {
		l.picked[id] = true
	}
}

// pickedPapers leaves out those that a filter hides.
func (l *paperList) pickedPapers() (papers []paper.Paper) {
	if len(l.picked) == 0 {
		return nil
	}
	for _, p := range l.visible {
		if l.picked[p.ID.Base] {
			papers = append(papers, *p)
		}
	}
	return papers
}

func (l *paperList) pickedRemark() string {
	if count := len(l.pickedPapers()); count > 0 {
		return " · " + words.Number(count) + " selected"
	}
	return ""
}

// canGoBack reports whether the list itself has a use for the back key.
func (l *paperList) canGoBack() bool { return l.reading || len(l.picked) > 0 }

// hints puts a screen's own among the list's, by how often each is needed.
func (l *paperList) hints(own ...hint) []hint {
	keep, dismiss := l.keys.hint(actKeep, "keep"), l.keys.hint(actDismiss, "dismiss")
	if len(l.pickedPapers()) > 0 {
		return []hint{
			l.keys.hint(actSelect, "select"), keep, dismiss, l.keys.hint(actTags, "tag"),
			l.keys.hint(actExport, "export"), l.keys.hint(actCite, "cite"), l.keys.hint(actBack, "select none"),
		}
	}
	deciding := []hint{keep, dismiss}
	if p := l.selected(); p != nil && p.Mark == paper.Kept {
		deciding = deciding[1:]
	}
	return slices.Concat(deciding, l.annotationHints(), l.readerHints(), []hint{l.keys.hint(actFullText, "full text")}, own, []hint{
		l.countsHint(), l.keys.hint(actCitedBy, "cited by"),
		l.keys.hint(actSelect, "select"), l.keys.hint(actCite, "cite"), l.keys.hint(actOpen, "open"), l.keys.hint(actSimilar, "similar"),
	})
}

func (l *paperList) annotationHints() []hint {
	note, tags := l.keys.hint(actNote, "note"), l.keys.hint(actTags, "tags")
	if slices.Contains(l.justKept.awaited, actNote) {
		note.text = "note on the kept one"
	}
	if slices.Contains(l.justKept.awaited, actTags) {
		tags.text = "tag what was kept"
	}
	return []hint{note, tags}
}
