package ui

import (
	"cmp"
	"context"
	"os"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/internal/report"
	"github.com/papersift/papersift/internal/stored"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/internal/verify/cite"
)

// readDocuments is run again on a retry, so that a file is read afresh.
type readDocuments = func(context.Context) ([]cite.Document, error)

// verifyScreen puts each citation beside the real record, for a person to decide.
type verifyScreen struct {
	pane
	read     readDocuments
	task     *task
	fetching *task // of one paper's record
	err      error
	result   *verify.Result // its citations are in the list's order
	all      bool           // the other catalogs are asked too
	run      *verifyRun     // the last that was begun
}

// citationDecided is a decision that is now on disk.
type citationDecided struct {
	key      string
	decision stored.Decision
	undone   bool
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

func (s *verifyScreen) citations() int {
	if s.result == nil {
		return 0
	}
	return len(s.result.Citations)
}

// count takes in the entries that were not checked, and then the other links, which follow the citations.
func (s *verifyScreen) count() int {
	if s.result == nil {
		return 0
	}
	return s.firstLink() + len(s.result.URLs)
}

func (s *verifyScreen) firstLink() int { return s.citations() + len(s.result.NotChecked) }

func (s *verifyScreen) onCitation() bool { return s.cursor < s.citations() }

// tab counts the problems that are still undecided.
func (s *verifyScreen) tab() (string, int) {
	open := 0
	for i := 0; i < s.citations() && s.result.Citations[i].Severity() != verify.Sound; i++ {
		if c := s.result.Citations[i]; c.Decision.Decision == "" && !s.awaits(c) {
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
		s.run.decisions[msg.key] = msg.decision
		for i := s.citations() - 1; i >= 0; i-- {
			if c := &s.result.Citations[i]; c.Key == msg.key {
				c.Decision = msg.decision
				if msg.undone {
					s.moveTo(i)
				}
			}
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
		actVerifyAll,
	}, recordActions)
}

func (s *verifyScreen) act(a action) tea.Cmd {
	s.run.touched = true
	switch {
	case a == actPaste || a == actSearch:
		s.editText("Text or ids to verify; a long text can be pasted straight onto the tab", "", func(text string, _ overlay) {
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
	case s.pane.act(a):
	case s.onCitation():
		return s.actOnCitation(a, s.result.Citations[s.cursor])
	case s.count() > 0 && s.cursor < s.firstLink():
		return s.actOnEntry(a, s.result.NotChecked[s.cursor-s.citations()])
	case s.count() > 0 && a == actCopyID:
		address := words.Clean(s.result.URLs[s.cursor-s.firstLink()].URL)
		s.say("Copied %s", address)
		return s.copy(address)
	case s.count() > 0 && a == actOpen:
		s.say("Only records are opened from here; %s copies the link", s.keys.label(actCopyID))
	}
	return nil
}

func (s *verifyScreen) actOnCitation(a action, c verify.Citation) tea.Cmd {
	name := words.Clean(c.Handle())
	switch a {
	case actConfirm:
		s.decide(c, new(stored.Confirmed), nil, "Confirmed "+name, nil)
		s.advance()
	case actReject:
		s.decide(c, new(stored.Rejected), nil, "Rejected "+name, nil)
		s.advance()
	case actUnmark:
		s.decide(c, new(""), nil, "Cleared your decision on "+name, nil)
	case actNote:
		s.editText("Note on "+name+" at "+c.Where(), c.Note, func(note string, editor overlay) {
			s.decide(c, nil, &note, "Saved the note on "+name, editor)
		})
	default:
		if slices.Contains(recordActions, a) {
			return s.actOnRecord(a, c)
		}
	}
	return nil
}

func (s *verifyScreen) decide(c verify.Citation, decision, note *string, status string, retype overlay) {
	s.queue.add(func(ctx context.Context) outcome {
		before, after, err := s.service.Verifier.Decide(ctx, c.Key, decision, note)
		return outcome{
			reply:  citationDecided{key: c.Key, decision: after},
			status: dotted(status, s.keys.label(actUndo)+" undoes"),
			err:    err,
			retype: retype,
			undo: func(ctx context.Context) outcome {
				_, restored, err := s.service.Verifier.Decide(ctx, c.Key, &before.Decision, &before.Note)
				return outcome{reply: citationDecided{c.Key, restored, true}, status: "Undone: " + status, err: err}
			},
		}
	})
}

func (s *verifyScreen) exportReport() {
	snapshot := *s.result
	snapshot.Citations = slices.Clone(snapshot.Citations)
	s.askReport("citation-report", "the report", func(ctx context.Context) ([]byte, error) {
		err := s.service.Verifier.LoadDecisions(ctx, snapshot.Citations) // one may have been on its way to disk
		return report.Verification(snapshot, s.service.Config.Demo), err
	})
}

var citedID = lazyregexp.New(`\s*(?:[(\[]?arXiv:[^\s)\]]*\w[)\]]?|\[(?:\^[^\]]+|[\d,; –-]+)\])`)

// claim is the selected citation's sentence, and its paper if arXiv has that.
func (s *verifyScreen) claim() checkClaim {
	wanted := checkClaim{claim: s.sentence()}
	if s.onCitation() && s.result.Citations[s.cursor].Record != nil {
		wanted.about = s.result.Citations[s.cursor].Record.ID.String()
	}
	return wanted
}

// sentence is the selected passage as a claim to check, without its id or number.
func (s *verifyScreen) sentence() string {
	if !s.onCitation() {
		return ""
	}
	cited := s.result.Citations[s.cursor].Cited
	passage := cited.Text
	sentences := words.Sentences(cited.Text)
	if len(cited.Sentences) > 0 {
		passage = cited.Sentences[0].Text
	} else if i := slices.IndexFunc(sentences, citedID.MatchString); i >= 0 && len(strings.Fields(sentences[i])) > 5 {
		passage = sentences[i]
	}
	return strings.TrimLeft(words.Clean(citedID.ReplaceAllString(passage, "")), "-–:, ")
}
