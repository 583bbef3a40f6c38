package ui

import (
	"cmp"
	"context"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/internal/export"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
)

// marksEdited is papers with the marks that this program has just stored.
type marksEdited struct {
	papers []paper.Paper
	undone bool
}

func edited(edits []library.Edit, undone bool) marksEdited {
	msg := marksEdited{undone: undone}
	for _, e := range edits {
		msg.papers = append(msg.papers, e.After)
	}
	return msg
}

// similarWanted asks the Search tab for the papers that are like this one.
type similarWanted struct{ id, name string }

// bulkActions can be done to several papers at once.
var bulkActions = []action{actKeep, actDismiss, actUnmark, actTags, actCopyID, actCopyBibTeX, actCite, actExport}

// nameOf is the title of one paper, or the number of several.
func nameOf(papers ...paper.Paper) string {
	if len(papers) == 1 {
		return "“" + words.Shorten(tex.ToUnicode(papers[0].Title), 44) + "”"
	}
	return words.Count(len(papers), "paper")
}

func noteHeading(p paper.Paper) string { return notePrefix + p.ID.Base + " " + nameOf(p) }

// actOnPaper does what a key means for a paper, on whichever tab it is shown.
func (s *shell) actOnPaper(a action, p paper.Paper) tea.Cmd {
	name := nameOf(p)
	switch a {
	case actNote:
		s.editText(noteHeading(p), p.Note, func(edit paper.NoteEdit, editor overlay) {
			s.justKept.annotated(p, actNote)
			s.edit([]paper.Paper{p}, library.Change{Note: &edit.Text, BaseNote: &edit.Base}, "Saved the note on "+name, editor)
		})
	case actTags:
		s.askTags("Tags for "+p.ID.Base+" "+name, p.Tags, func(tags []string, prompt overlay) {
			s.justKept.annotated(p, actTags)
			s.edit([]paper.Paper{p}, library.Change{Tags: &tags, BaseTags: &p.Tags}, "Saved the tags on "+name, prompt)
		})
	case actFullText:
		return s.readPaper(p, "")
	case actSavePDF:
		s.askDownload(p)
	case actCitedBy:
		return s.listCiting(p)
	case actSimilar:
		return func() tea.Msg { return similarWanted{p.ID.Base, name} }
	case actOpen:
		return s.open(p.ID.AbsURL())
	case actOpenPDF:
		return s.open(p.ID.PDFURL())
	default:
		return s.actOnPapers(a, []paper.Paper{p}, func() {})
	}
	return nil
}

// actOnPapers does one of bulkActions, and calls begun unless the user cancels it.
func (s *shell) actOnPapers(a action, papers []paper.Paper, begun func()) (cmd tea.Cmd) {
	name := nameOf(papers...)
	switch a {
	case actTags:
		s.askTags("Add tags to "+name, nil, func(tags []string, prompt overlay) {
			begun()
			s.edit(papers, library.Change{AddTags: tags}, "Tagged "+name, prompt)
		})
		return nil
	case actExport:
		s.askExport(name, begun, func(ctx context.Context) ([]paper.Paper, error) { return s.service.Library.Whole(ctx, papers) })
		return nil
	case actCite:
		s.cite(papers, begun)
		return nil
	case actKeep:
		s.edit(papers, library.Change{Mark: new(paper.Kept)}, "Kept "+name, nil)
	case actDismiss:
		s.edit(papers, library.Change{Mark: new(paper.Dismissed)}, "Dismissed "+name, nil)
	case actUnmark:
		s.edit(papers, library.Change{Mark: new(paper.Unmarked)}, "Cleared the mark on "+name, nil)
	case actCopyID:
		var ids []string
		for _, p := range papers {
			ids = append(ids, p.ID.Base)
		}
		s.say("Copied %s", strings.Join(ids, " "))
		cmd = s.copy(strings.Join(ids, " "))
	case actCopyBibTeX:
		s.queue.add(func(ctx context.Context) outcome {
			entries, err := s.service.Library.Export(ctx, export.BibTeX, papers, export.Options{})
			return outcome{reply: copyText(entries), status: "Copied BibTeX for " + name, err: err}
		})
	}
	begun()
	return cmd
}

func (s *shell) edit(papers []paper.Paper, change library.Change, status string, retype overlay) {
	s.queue.addOwn(func(ctx context.Context) outcome { return s.mark(ctx, papers, change, status, retype) })
}

func (s *shell) mark(ctx context.Context, papers []paper.Paper, change library.Change, status string, retype overlay) outcome {
	edits, err := s.service.Library.Mark(ctx, papers, change)
	remarked := slices.ContainsFunc(edits, func(e library.Edit) bool { return e.Before.Mark != e.After.Mark })
	said := status
	switch {
	case remarked && change.Mark == nil:
		said = dotted("Kept", status)
	case remarked && len(edits) == 1 && edits[0].Before.Mark != paper.Unmarked:
		status += " (was " + string(edits[0].Before.Mark) + ")"
		said = status
	}
	return outcome{
		reply:  edited(edits, false),
		status: dotted(cmp.Or(conflictIn(edits), said), s.keys.label(actUndo)+" undoes"),
		err:    err,
		retype: retype,
		undo: func(ctx context.Context) outcome {
			restored, err := s.service.Library.Undo(ctx, edits)
			return outcome{reply: edited(restored, true), status: cmp.Or(conflictIn(restored), "Undone: "+status), err: err}
		},
	}
}

// conflictIn is what to tell the user of changes that another process made meanwhile, or "".
func conflictIn(edits []library.Edit) string {
	for _, e := range edits {
		if e.Conflict != "" {
			return e.Conflict
		}
	}
	return ""
}

// dismissUndecided goes by the marks on disk, since a keep may still be on its way there.
func (s *shell) dismissUndecided(papers []paper.Paper) {
	s.queue.addOwn(func(ctx context.Context) outcome {
		papers, err := s.service.Library.Refreshed(ctx, papers)
		papers = slices.DeleteFunc(papers, func(p paper.Paper) bool { return !p.Mark.IsUndecided() })
		if len(papers) == 0 {
			return outcome{status: "Nothing here is undecided", err: err}
		}
		return s.mark(ctx, papers, library.Change{Mark: new(paper.Dismissed)}, "Dismissed "+words.Count(len(papers), "paper"), nil)
	})
}

func (s *shell) open(url string) tea.Cmd {
	if s.service.Config.Demo {
		s.say("A demo paper is invented, so it has no page to open")
		return nil
	}
	s.say("Opening %s", url)
	return func() tea.Msg {
		if err := s.options.OpenURL(url); err != nil {
			return outcome{reply: copyText(url), status: "No browser would open, so this was copied: " + url}
		}
		return nil
	}
}

// copyText asks the root to put text on the clipboard.
type copyText string

func (s *shell) copy(text string) tea.Cmd {
	return tea.Batch(tea.SetClipboard(text), func() tea.Msg {
		_ = s.options.Copy(text) // there may be no local clipboard
		return nil
	})
}
