package ui

import (
	"cmp"
	"context"
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/check"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/report"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/skill"
)

// maxChecksListed bounds the tab; the unreviewed come first, and `papersift checks` lists all.
const maxChecksListed = 500

// checksScreen puts agents' checks in front of a person, and hosts the person's own.
type checksScreen struct {
	pane
	checks []check.Check
	// evidence is the piece under review, of the check whose id is evidenceOf.
	evidence    int
	evidenceOf  string
	moved       bool   // the user has chosen a place in the list
	reviewFirst string // the check whose review was just asked for, and so leads its page
	reviewing   *task
}

type checksLoaded []check.Check

// checkSaved is a check as it now is on disk.
type checkSaved struct {
	check.Check
	show     bool // put the cursor on it
	evidence int  // and on this piece
}

func newChecksScreen(sh *shell) *checksScreen {
	s := &checksScreen{}
	s.pane = pane{shell: sh, content: s}
	return s
}

func (s *checksScreen) count() int   { return len(s.checks) }
func (s *checksScreen) typing() bool { return s.work != nil && s.work.search.typing() }

func (s *checksScreen) tab() (string, int) {
	unreviewed := 0
	for _, c := range s.checks {
		if !c.Reviewed() {
			unreviewed++
		}
	}
	return "Checks", unreviewed
}

// enter starts on the newest check to review, unless the user left off in the middle of another.
func (s *checksScreen) enter() tea.Cmd {
	if s.work == nil && s.count() > 0 && (!s.moved || s.checks[s.cursor].Reviewed()) {
		s.moveTo(0)
	}
	return nil
}

func (s *checksScreen) indexOf(id string) int {
	return slices.IndexFunc(s.checks, func(c check.Check) bool { return c.ID == id })
}

// current is the index of the selected check's piece of evidence under review.
func (s *checksScreen) current(c check.Check) int {
	if s.evidenceOf != c.ID {
		return 0
	}
	return max(min(s.evidence, len(c.Evidence)-1), 0)
}

func (s *checksScreen) turnTo(c check.Check, evidence int) {
	s.reviewFirst = ""
	s.evidenceOf = c.ID
	s.evidence = max(min(evidence, len(c.Evidence)-1), 0)
	s.segment = 0
}

func (s *checksScreen) receive(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case libraryChanged:
		s.queue.addLoad(func(ctx context.Context) outcome {
			checks, err := s.service.Checks.List(ctx, maxChecksListed)
			return outcome{reply: checksLoaded(checks), err: err}
		})
	case checksLoaded:
		selected := ""
		if s.cursor < len(s.checks) {
			selected = s.checks[s.cursor].ID
		}
		s.checks = msg
		s.cursor = max(s.indexOf(selected), 0)
	case checkSaved:
		if s.indexOf(msg.ID) < 0 {
			s.checks, s.cursor = slices.Insert(s.checks, 0, msg.Check), min(s.cursor+1, len(s.checks))
		}
		s.checks[s.indexOf(msg.ID)] = msg.Check
		if msg.show {
			s.moveTo(s.indexOf(msg.ID))
			s.turnTo(msg.Check, msg.evidence)
		}
		if s.work != nil && s.work.check.ID == msg.ID && msg.Verdict != "" {
			s.leaveWork()
		}
	case reply[reviewed]:
		if msg.settles(&s.reviewing) {
			s.showReview(check.Check(msg.value), msg.err)
		}
	case checkStarted:
		s.receive(checkSaved{Check: check.Check(msg), show: true})
		return s.resume(check.Check(msg))
	}
	if s.work != nil {
		return s.work.receive(msg)
	}
	return nil
}

func (s *checksScreen) resume(c check.Check) tea.Cmd {
	s.leaveWork()
	s.work = newHandCheck(s.shell, c)
	if s.work.isAboutOne() {
		return s.work.fetchPaper()
	}
	return nil
}

func (s *checksScreen) leaveWork() {
	if s.work != nil {
		stop(&s.work.search.task)
		stop(&s.work.fetching)
		s.work = nil
	}
}

func (s *checksScreen) input(msg tea.Msg) tea.Cmd {
	if s.work != nil {
		return s.work.input(msg)
	}
	s.moved = true
	s.mouse(msg)
	return nil
}

func (s *checksScreen) actions() []action {
	deciding := []action{actVerdict, actConfirm, actReject, actUnmark}
	if s.work != nil {
		return slices.Concat(deciding, s.work.actions())
	}
	return slices.Concat(paneActions, deciding, []action{
		actReview, actDismiss, actNote, actExport, actNextEvidence, actPrevEvidence, actOpen, actOpenPDF, actCopyID,
		actFullText, actSavePDF,
	})
}

func (s *checksScreen) act(a action) tea.Cmd {
	s.moved = true
	if s.work != nil {
		if a == actBack && s.work.atTop() {
			s.leaveWork()
			s.say("The check is saved as it stands; %s on it resumes", s.keys.label(actRead))
			return nil
		}
		return s.work.act(a)
	}
	if s.count() == 0 {
		return nil
	}
	c := s.checks[s.cursor]
	if c.Verdict == "" && (a == actRead || a == actVerdict) {
		return s.resume(c)
	}
	if s.pane.act(a) {
		return nil
	}
	switch a {
	case actReview:
		return s.askReview(c)
	case actBack:
		stop(&s.reviewing)
	case actDismiss:
		s.discard(c)
	case actVerdict:
		s.askVerdict(c)
	case actNote:
		s.editText("Note on check "+c.ID, c.Note, func(edit paper.NoteEdit, editor overlay) {
			s.assess(c, check.Assessment{Note: &edit}, "Saved the note on check "+c.ID, editor)
		})
	case actExport:
		s.askReport("check-"+c.ID, "check "+c.ID, func(ctx context.Context) ([]byte, error) {
			c, err := s.service.Checks.Get(ctx, c.ID)
			return report.Check(c, s.service.Config.Demo), err
		})
	default:
		if len(c.Evidence) > 0 {
			return s.actOnEvidence(a, c, s.current(c))
		}
		if c.Read != nil {
			return s.actOnSource(a, c.Read.ID, c.Read.Title, "")
		}
	}
	return nil
}

func (s *checksScreen) actOnEvidence(a action, c check.Check, at int) tea.Cmd {
	e := c.Evidence[at]
	decide := func(decision, verb string, step int) {
		s.assess(c, check.Assessment{Decision: &decision, Evidence: at}, verb+" the evidence from "+e.ID, nil)
		s.turnTo(c, at+step)
	}
	switch {
	case a == actNextEvidence:
		s.turnTo(c, at+1)
	case a == actPrevEvidence:
		s.turnTo(c, at-1)
	case c.Verdict == "" && a == actUnmark:
		id, _ := arxiv.ParseID(e.ID)
		record := arxiv.Paper{ID: id, Title: e.Title, Abstract: e.Abstract}
		s.quote(c.ID, skill.Passage{Paper: record, Section: e.Section, Text: e.Passage}, e.Quote, "")
	case c.Verdict == "" && (a == actConfirm || a == actReject):
		s.say("This check is unfinished: %s resumes it, and %s takes this quote out", s.keys.label(actRead), s.keys.label(actUnmark))
	case a == actConfirm:
		decide(verify.Confirmed, "Confirmed", 1)
	case a == actReject:
		decide(verify.Rejected, "Rejected", 1)
	case a == actUnmark:
		decide("", "Cleared your decision on", 0)
	default:
		return s.actOnSource(a, e.ID, e.Title, e.Sentence)
	}
	return nil
}

// actOnSource opens, saves or copies a paper that a check rests on. Its full text opens at the sentence.
func (s *checksScreen) actOnSource(a action, name, title, sentence string) tea.Cmd {
	id, err := arxiv.ParseID(name)
	if err != nil {
		return nil
	}
	switch a {
	case actFullText:
		return s.readPaper(paper.Paper{Paper: arxiv.Paper{ID: id, Title: title}}, sentence)
	case actOpen, actOpenPDF, actCopyID, actSavePDF:
		return s.actOnPaper(a, paper.Paper{Paper: arxiv.Paper{ID: id}})
	}
	return nil
}

var verdicts = []string{skill.Supported, skill.Contradicted, skill.Mixed, skill.NoEvidence}

func (s *checksScreen) askVerdict(c check.Check) {
	if c.Kind == check.ByHuman {
		s.say("This check is yours, and has its verdict; %s starts another", s.keys.label(actCheck))
		return
	}
	options := verdicts
	if c.Kind == check.Audited {
		options = []string{check.AuditSound, check.AuditUnsound}
	}
	s.choose("Your verdict, which is kept beside the agent's", options, suggestedVerdict(c), func(verdict string) {
		s.assess(c, check.Assessment{Verdict: &verdict}, "Your verdict on check "+c.ID+" is "+report.Verdict(verdict), nil)
		s.advance()
	})
}

// suggestedVerdict follows the evidence that the user has not rejected.
func suggestedVerdict(c check.Check) string {
	if c.Reviewed() || c.Kind == check.Audited {
		return cmp.Or(c.HumanVerdict, c.Verdict)
	}
	c.Evidence = slices.DeleteFunc(slices.Clone(c.Evidence), func(e check.Evidence) bool { return e.Decision == verify.Rejected })
	return check.DraftReport(c).Verdict
}

func (s *checksScreen) assess(c check.Check, a check.Assessment, status string, retype overlay) {
	s.queue.add(func(ctx context.Context) outcome {
		saved, err := s.service.Checks.Assess(ctx, c.ID, a)
		say := func(status string, r check.Assessed) string {
			if r.BothKept {
				return paper.BothKept
			}
			return status
		}
		return outcome{
			reply:  checkSaved{Check: saved.Check},
			status: dotted(say(status, saved), s.keys.label(actUndo)+" undoes"),
			err:    err,
			retype: retype,
			undo: func(ctx context.Context) outcome {
				restored, err := s.service.Checks.Assess(ctx, c.ID, saved.Undo)
				return outcome{reply: checkSaved{restored.Check, true, a.Evidence}, status: say("Undone: "+status, restored), err: err}
			},
		}
	})
}

// discard deletes a check that has no verdict yet.
func (s *checksScreen) discard(c check.Check) {
	s.queue.add(func(ctx context.Context) outcome {
		c, err := s.service.Checks.Discard(ctx, c.ID)
		status := "Discarded check " + c.ID
		if c.Note != "" {
			status += "; its note stays in papersift shortlist history"
		}
		return outcome{
			reply:  libraryChanged{},
			status: dotted(status, s.keys.label(actUndo)+" undoes"),
			err:    err,
			undo: func(ctx context.Context) outcome {
				return outcome{
					reply:  checkSaved{Check: c, show: true},
					status: "Undone: Discarded check " + c.ID,
					err:    s.service.Checks.Restore(ctx, c),
				}
			},
		}
	})
}
