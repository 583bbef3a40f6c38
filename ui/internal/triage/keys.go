package triage

import (
	"slices"

	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/ui/internal/action"
	"github.com/papersift/papersift/ui/internal/kit"
)

// justKept is what was kept with no note or tags. Keeping advances the cursor, so the
// note and tag keys go back to it until each has been used, or any other key is pressed.
type justKept struct {
	papers  []paper.Paper
	awaited []action.Action
}

// used records that the note or the tags were entered.
func (k *justKept) used(a action.Action) {
	k.awaited = slices.DeleteFunc(k.awaited, func(awaited action.Action) bool { return awaited == a })
}

// annotated is like used, for one paper. Annotating keeps an undecided paper, which
// may then leave its list, so the other key goes back to it too.
func (k *justKept) annotated(p paper.Paper, a action.Action) {
	if len(k.papers) == 0 && p.Mark.IsUndecided() {
		*k = justKept{[]paper.Paper{p}, []action.Action{action.Note, action.Tags}}
	}
	k.used(a)
}

// Act handles action.ForList. An action is for the papers just kept, else the picked ones, else the one at the cursor.
func (l *List) Act(a action.Action) {
	if a == action.Read && l.Selected() != nil {
		a = action.FullText
	}
	if a == action.Back && !l.Reading {
		clear(l.picked)
	}
	awaited, kept := slices.Contains(l.justKept.awaited, a), l.justKept.papers
	switch {
	case awaited && len(kept) == 1:
		l.annotate(a, &kept[0])
	case awaited:
		actOnAll(l.Env, a, kept, func() { l.justKept.used(a) })
	case l.Pane.Act(a):
	case slices.Contains(bulkActions, a) && len(l.pickedPapers()) > 0:
		if a == action.Keep {
			l.justKept = justKept{l.pickedPapers(), []action.Action{action.Tags}}
		}
		actOnAll(l.Env, a, l.pickedPapers(), func() { clear(l.picked) })
	case a == action.Counts || a == action.SortByCounts:
		l.actOnCounts(a == action.SortByCounts)
	case a == action.Export:
		ExportShortlist(l.Env, func(*paper.Paper) bool { return true }, false, "the shortlist")
	case a == action.Follow:
		l.AskFollow(library.SearchArgs{})
	case l.Selected() != nil:
		l.actOnSelected(a, l.Selected())
	}
}

// HasPicks reports whether any paper is picked.
func (l *List) HasPicks() bool { return len(l.picked) > 0 }

// AwaitsNotes reports whether the note or tag key would go back to what was just kept.
func (l *List) AwaitsNotes() bool { return len(l.justKept.awaited) > 0 }

// Annotating reports whether a note or tag field is open.
func (l *List) Annotating() bool { return l.annotated != nil }

func (l *List) actOnSelected(a action.Action, p *paper.Paper) {
	switch a {
	case action.Keep:
		if !p.IsNoted() {
			l.justKept = justKept{[]paper.Paper{*p}, []action.Action{action.Note, action.Tags}}
		}
		l.Advance()
	case action.Dismiss:
		l.Advance()
	case action.DismissRest:
		rest := slices.Clone(l.Visible)
		if l.Spares != nil {
			rest = slices.DeleteFunc(rest, l.Spares)
		}
		dismissUndecided(l.Env, values(rest), len(rest) < len(l.Visible))
	case action.Select:
		if l.picked[p.ID.Base] {
			delete(l.picked, p.ID.Base)
		} else {
			l.picked[p.ID.Base] = true
		}
		l.Advance()
	case action.Note, action.Tags:
		l.annotate(a, p)
		return
	}
	Act(l.Env, a, *p)
}

func (l *List) annotate(a action.Action, p *paper.Paper) {
	l.annotated = p
	before := *p
	annotatePaper(l.Env, a, before, func() { l.justKept.annotated(before, a) })
}

// pickedPapers leaves out those that a filter hides.
func (l *List) pickedPapers() (papers []paper.Paper) {
	if len(l.picked) == 0 {
		return nil
	}
	for _, p := range l.Visible {
		if l.picked[p.ID.Base] {
			papers = append(papers, *p)
		}
	}
	return papers
}

// PickedRemark says how many papers are picked, or returns "".
func (l *List) PickedRemark() string {
	if count := len(l.pickedPapers()); count > 0 {
		return " · " + words.Number(count) + " selected"
	}
	return ""
}

// CanGoBack reports whether the list itself has a use for the back key.
func (l *List) CanGoBack() bool { return l.Reading || len(l.picked) > 0 }

// Hints returns the list's hints with a screen's own among them, the most needed first.
func (l *List) Hints(own ...kit.Hint) []kit.Hint {
	keep, dismiss := l.Hint(action.Keep, "keep"), l.Hint(action.Dismiss, "dismiss")
	if len(l.pickedPapers()) > 0 {
		return []kit.Hint{
			l.Hint(action.Select, "select"), keep, dismiss, l.Hint(action.Tags, "tag"),
			l.Hint(action.Export, "export"), l.Hint(action.Cite, "cite"), l.Hint(action.Back, "select none"),
		}
	}
	deciding := []kit.Hint{keep, dismiss}
	if p := l.Selected(); p != nil && p.Mark == paper.Kept {
		deciding = deciding[1:]
	}
	return slices.Concat(deciding, []kit.Hint{l.Hint(action.Read, "read")}, l.AnnotationHints(), l.ReaderHints(), own, []kit.Hint{
		l.countsHint(), l.Hint(action.CitedBy, "cited by"),
		l.Hint(action.Select, "select"), l.Hint(action.Cite, "cite"), l.Hint(action.Open, "open"), l.Hint(action.Similar, "similar"),
	})
}

// AnnotationHints returns the hints for the note and tag keys.
func (l *List) AnnotationHints() []kit.Hint {
	note, tags := l.Hint(action.Note, "note"), l.Hint(action.Tags, "tags")
	if slices.Contains(l.justKept.awaited, action.Note) {
		note.Text = "note on the kept one"
	}
	if slices.Contains(l.justKept.awaited, action.Tags) {
		tags.Text = "tag what was kept"
	}
	return []kit.Hint{note, tags}
}
