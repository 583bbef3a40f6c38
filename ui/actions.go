package ui

import (
	"context"
	"fmt"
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

// actOnPaper does what a key means for a paper, on whichever tab it is shown.
func (s *shell) actOnPaper(a action, p paper.Paper) tea.Cmd {
	name := "“" + words.Shorten(tex.ToUnicode(p.Title), 44) + "”"
	edit := func(change library.Change, status string, retype overlay) {
		s.queue.addOwn(func(ctx context.Context) outcome { return s.mark(ctx, []paper.Paper{p}, change, status, retype) })
	}
	switch a {
	case actKeep:
		edit(library.Change{Mark: new(paper.Kept)}, "Kept "+name, nil)
	case actDismiss:
		edit(library.Change{Mark: new(paper.Dismissed)}, "Dismissed "+name, nil)
	case actUnmark:
		edit(library.Change{Mark: new(paper.Unmarked)}, "Cleared the mark on "+name, nil)
	case actNote:
		s.editText("Note on "+name, p.Note, func(note string, editor overlay) {
			edit(library.Change{Note: &note}, "Saved the note on "+name, editor)
		})
	case actTags:
		s.ask("Tags for "+name+", separated by commas", strings.Join(append(slices.Clone(p.Tags), ""), ", "), func(text string, prompt overlay) tea.Cmd {
			edit(library.Change{Tags: new(library.ParseTags(text))}, "Saved the tags on "+name, prompt)
			return nil
		})
	case actSimilar:
		return func() tea.Msg { return similarWanted{p.ID.Base, name} }
	case actOpen:
		return s.open(p.ID.AbsURL())
	case actOpenPDF:
		return s.open(p.ID.PDFURL())
	case actCopyID:
		s.say("Copied %s", p.ID.Base)
		return s.copy(p.ID.Base)
	case actCopyBibTeX:
		s.queue.add(func(ctx context.Context) outcome {
			entry, err := s.service.Library.Export(ctx, export.BibTeX, []paper.Paper{p})
			return outcome{reply: copyText(entry), status: "Copied BibTeX for " + name, err: err}
		})
	}
	return nil
}

func (s *shell) mark(ctx context.Context, papers []paper.Paper, change library.Change, status string, retype overlay) outcome {
	edits, err := s.service.Library.Mark(ctx, papers, change)
	if len(edits) == 1 && edits[0].Before.Mark != edits[0].After.Mark && edits[0].Before.Mark != paper.Unmarked {
		status += " (was " + string(edits[0].Before.Mark) + ")"
	}
	return outcome{
		reply:  edited(edits, false),
		status: dotted(status, s.keys.label(actUndo)+" undoes"),
		err:    err,
		retype: retype,
		undo: func(ctx context.Context) outcome {
			restored, err := s.service.Library.Undo(ctx, edits)
			return outcome{reply: edited(restored, true), status: "Undone: " + status, err: err}
		},
	}
}

// dismissUndecided goes by the marks on disk, since a keep may still be on its way there.
func (s *shell) dismissUndecided(papers []paper.Paper) {
	s.queue.addOwn(func(ctx context.Context) outcome {
		papers, err := s.service.Library.Refreshed(ctx, papers)
		papers = slices.DeleteFunc(papers, func(p paper.Paper) bool { return p.Mark == paper.Kept || p.Mark == paper.Dismissed })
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

// exportShortlist asks for a file and writes the kept papers that pass the filter.
func (s *shell) exportShortlist(filter func(*paper.Paper) bool, what string) {
	var extensions []string
	for _, format := range export.Formats() {
		extensions = append(extensions, format.Extension())
	}
	s.askPath("Export "+what+" to", "shortlist", extensions, func(ctx context.Context, path string) ([]byte, string, error) {
		format, ok := export.FormatOf(path)
		if !ok {
			return nil, "", fmt.Errorf("the name must end in one of %s, which picks the format", strings.Join(extensions, " "))
		}
		papers, err := s.service.Library.Marked(ctx, nil, paper.Kept)
		if err != nil {
			return nil, "", err
		}
		papers = slices.DeleteFunc(papers, func(p paper.Paper) bool { return !filter(&p) })
		if len(papers) == 0 {
			return nil, "", fmt.Errorf("there is no kept paper to export: press esc, then %s on a paper", s.keys.label(actKeep))
		}
		data, err := s.service.Library.Export(ctx, format, papers)
		return data, words.Count(len(papers), "paper"), err
	})
}
