package ui

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/words"
)

// justKept is a paper that was kept with no note or tags. Keeping advances the cursor,
// so the note and tag keys each go back to it once, until any other key is pressed.
type justKept struct {
	paper   *paper.Paper
	awaited []action
}

// take returns the paper if the action is still meant for it.
func (k *justKept) take(a action) *paper.Paper {
	i := slices.Index(k.awaited, a)
	if i < 0 {
		return nil
	}
	k.awaited = slices.Delete(k.awaited, i, i+1)
	return k.paper
}

func (l *paperList) act(a action) tea.Cmd {
	if a == actBack && !l.reading {
		clear(l.picked)
	}
	if kept := l.justKept.take(a); kept != nil {
		return l.annotate(a, kept)
	}
	if l.pane.act(a) {
		return nil
	}
	if picked := l.pickedPapers(); len(picked) > 0 && slices.Contains(bulkActions, a) {
		return l.actOnPapers(a, picked, func() { clear(l.picked) })
	}
	if a == actExport {
		l.exportShortlist(func(*paper.Paper) bool { return true }, "the shortlist")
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
		if p.Note == "" && len(p.Tags) == 0 {
			l.justKept = justKept{p, []action{actNote, actTags}}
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

// pickedPapers includes those that a filter now hides.
func (l *paperList) pickedPapers() (papers []paper.Paper) {
	if len(l.picked) == 0 {
		return nil
	}
	for _, p := range l.all {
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
	if len(l.picked) > 0 {
		return []hint{
			l.keys.hint(actSelect, "select"), keep, dismiss, l.keys.hint(actTags, "tag"),
			l.keys.hint(actExport, "export"), l.keys.hint(actCite, "cite"), l.keys.hint(actBack, "select none"),
		}
	}
	deciding := []hint{keep, dismiss}
	if p := l.selected(); p != nil && p.Mark == paper.Kept {
		deciding = deciding[1:]
	}
	return slices.Concat(deciding, l.annotationHints(), l.readerHints(), own, []hint{
		l.keys.hint(actSelect, "select"), l.keys.hint(actCite, "cite"), l.keys.hint(actOpen, "open"), l.keys.hint(actSimilar, "similar"),
	})
}

func (l *paperList) annotationHints() []hint {
	note, tags := l.keys.hint(actNote, "note"), l.keys.hint(actTags, "tags")
	if slices.Contains(l.justKept.awaited, actNote) {
		note.text = "note on the kept one"
	}
	if slices.Contains(l.justKept.awaited, actTags) {
		tags.text = "tag the kept one"
	}
	return []hint{note, tags}
}
