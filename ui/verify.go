package ui

import (
	"cmp"
	"context"
	"os"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/report"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/internal/verify/cite"
)

// readDocuments is run again on a retry, so that a file is read afresh.
type readDocuments = func(context.Context) ([]cite.Document, error)

// verifyScreen puts each citation beside the real record, for a person to decide.
type verifyScreen struct {
	pane
	read        readDocuments
	task        *task
	fetching    *task // of one paper's record
	err         error
	result      *verify.Result
	rows        []verifyRow
	showsOthers bool       // the other links have rows of their own
	claim       int        // which of the paper's claims is chosen
	claimOf     int        // the row that that holds for
	all         bool       // the other catalogs are asked too
	run         *verifyRun // the last that was begun
}

// citationDecided has the decisions that are now on disk.
type citationDecided struct {
	verify.Decided
	undone bool
}

func newVerifyScreen(sh *shell) *verifyScreen {
	s := &verifyScreen{run: newVerifyRun()}
	s.pane = pane{shell: sh, content: s, divider: s.divider}
	return s
}

func (s *verifyScreen) typing() bool { return false }
func (s *verifyScreen) atTop() bool  { return !s.reading && !s.filling() }

func (s *verifyScreen) leave() {
	stop(&s.task)
	stop(&s.fetching)
}

func (s *verifyScreen) count() int { return len(s.rows) }

// row is the zero row if the list is empty.
func (s *verifyScreen) row() verifyRow {
	if s.cursor >= len(s.rows) {
		return verifyRow{}
	}
	return s.rows[s.cursor]
}

// tab counts the problems that are still undecided.
func (s *verifyScreen) tab() (string, int) {
	open := 0
	for _, row := range s.rows {
		if g := row.paper; g != nil && g[0].Severity() == verify.Sound {
			break
		} else if g != nil && g.Decided() == "" && !s.awaits(*g[0]) || row.key != nil {
			open++
		}
	}
	return "Verify", open
}

func (s *verifyScreen) receive(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case reply[*verify.Result]:
		if msg.settles(&s.task) {
			s.finish(msg.value, msg.err)
		}
	case reply[preprintFetched]:
		if msg.settles(&s.fetching) {
			return s.usePreprint(msg.value, msg.err)
		}
	case pulse:
		if s.task != nil {
			s.showSoFar()
		}
	case verifyRequested:
		if msg.screen == s {
			return s.load(msg.read)
		}
	case citationDecided:
		changed := map[string]bool{}
		for _, e := range msg.Edits {
			s.run.decisions[e.After.Key], changed[e.After.Key] = e.After, true
		}
		s.applyEdits()
		isUndone := func(c *verify.Citation) bool { return changed[c.Key] && msg.undone }
		if i := slices.IndexFunc(s.rows, func(row verifyRow) bool { return slices.ContainsFunc(row.paper, isUndone) }); i >= 0 {
			s.moveTo(i)
		}
	case marksEdited:
		for _, p := range msg.papers {
			s.run.marks[p.ID.Base] = p.Marks
		}
		s.applyEdits()
	}
	return nil
}

type verifyRequested struct {
	screen *verifyScreen
	read   readDocuments
}

func (s *verifyScreen) input(msg tea.Msg) tea.Cmd {
	if paste, ok := msg.(tea.PasteMsg); ok {
		return s.load(s.readText(paste.Content))
	}
	s.run.touched = true
	s.mouse(msg)
	return nil
}

// readText also takes a path, which is what dropping a file on a terminal pastes.
func (s *verifyScreen) readText(text string) readDocuments {
	return func(ctx context.Context) ([]cite.Document, error) {
		if path := typedPath(text); strings.ContainsAny(path, `/\`) {
			if _, err := os.Stat(path); err == nil {
				return verify.Files(s.service.Config).ReadPath(ctx, path)
			}
		}
		d, err := cite.ReadText(ctx, "pasted", text)
		return []cite.Document{d}, err
	}
}

func (s *verifyScreen) actions() []action {
	return slices.Concat(paneActions, []action{
		actPaste, actSearch, actOpenFile, actRefresh, actExport, actConfirm, actReject, actUnmark, actNote,
		actVerifyAll, actNextEvidence, actPrevEvidence,
	}, recordActions)
}

func (s *verifyScreen) act(a action) tea.Cmd {
	s.run.touched = true
	switch row := s.row(); {
	case a == actPaste || a == actSearch:
		s.editText("Text or ids to verify; a long text can be pasted straight onto the tab", "", func(edit paper.NoteEdit, _ overlay) {
			text := edit.Text
			s.queue.add(func(context.Context) outcome { return outcome{reply: verifyRequested{s, s.readText(text)}} })
		})
	case a == actOpenFile:
		prompt := s.ask("File or folder to verify", "", func(path string, _ overlay) tea.Cmd {
			return s.load(func(ctx context.Context) ([]cite.Document, error) {
				return verify.Files(s.service.Config).ReadPath(ctx, typedPath(cmp.Or(path, ".")))
			})
		})
		prompt.tabHint = "complete"
		prompt.complete = completePath
	case a == actRefresh:
		return s.begin()
	case a == actVerifyAll:
		return s.checkAll()
	case a == actBack && s.task != nil && !s.reading:
		s.cancel()
	case a == actExport && s.result != nil:
		s.exportReport()
	case a == actRead && row.fold && len(s.result.URLs) > 0:
		s.showsOthers = !s.showsOthers
		s.listRows()
	case s.pane.act(a):
	case row.paper != nil:
		return s.actOnCitations(a, row.paper)
	case row.entry != nil:
		return s.actOnEntry(a, *row.entry)
	case row.link != nil && a == actCopyID:
		address := words.Clean(row.link.URL)
		s.say("Copied %s", address)
		return s.copy(address)
	case row.link != nil && a == actOpen:
		s.say("Only records are opened from here; %s copies the link", s.keys.label(actCopyID))
	}
	return nil
}

func (s *verifyScreen) actOnCitations(a action, g verify.Group) tea.Cmd {
	c := *g[0]
	name := words.Clean(c.Handle())
	switch a {
	case actConfirm:
		s.decide(g.Worst(), new(verify.Confirmed), nil, "Confirmed "+name, nil)
		s.advance()
	case actReject:
		s.decide(g.Worst(), new(verify.Rejected), nil, "Rejected "+name, nil)
		s.advance()
	case actUnmark:
		s.decide(g, new(""), nil, "Cleared your decision on "+name, nil)
	case actNote:
		if noted := slices.IndexFunc(g, func(c *verify.Citation) bool { return c.Note != "" }); noted >= 0 {
			c = *g[noted]
		}
		s.editText("Note on "+name+" at "+c.Where(), c.Note, func(edit paper.NoteEdit, editor overlay) {
			s.decide(verify.Group{&c}, nil, &edit, "Saved the note on "+name, editor)
		})
	case actNextEvidence:
		s.chooseClaim(1)
	case actPrevEvidence:
		s.chooseClaim(-1)
	default:
		if slices.Contains(recordActions, a) {
			return s.actOnRecord(a, c)
		}
	}
	return nil
}

func (s *verifyScreen) decide(g verify.Group, decision *string, note *paper.NoteEdit, status string, retype overlay) {
	citations := make([]verify.Citation, len(g))
	for i, c := range g {
		citations[i] = *c
	}
	saying := func(status string, done verify.Decided) string {
		if done.BothKept {
			return paper.BothKept
		}
		return status
	}
	s.queue.add(func(ctx context.Context) outcome {
		done, err := s.service.Verifier.Decide(ctx, citations, verify.DecisionChange{Decision: decision, Note: note})
		return outcome{
			reply:  citationDecided{Decided: done},
			status: dotted(saying(status, done), s.keys.label(actUndo)+" undoes"),
			err:    err,
			retype: retype,
			undo: func(ctx context.Context) outcome {
				undone, err := s.service.Verifier.Undo(ctx, done)
				return outcome{reply: citationDecided{undone, true}, status: saying("Undone: "+status, undone), err: err}
			},
		}
	})
}

func (s *verifyScreen) exportReport() {
	snapshot := *s.result
	snapshot.Citations = slices.Clone(snapshot.Citations)
	s.askReport("citation-report", "the report", func(ctx context.Context) ([]byte, error) {
		err := s.service.Verifier.LoadDecisions(ctx, &snapshot) // one may have been on its way to disk
		return report.Verification(snapshot, s.service.Config.Demo), err
	})
}
