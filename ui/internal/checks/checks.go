// Package checks is the Checks tab: agents' checks to review, and checks made by hand.
package checks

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
	"github.com/papersift/papersift/ui/internal/action"
	"github.com/papersift/papersift/ui/internal/kit"
	"github.com/papersift/papersift/ui/internal/triage"
)

// maxChecksListed bounds the tab; the unreviewed come first, and `papersift checks` lists all.
const maxChecksListed = 500

// Screen puts agents' checks in front of a person, and hosts the person's own.
type Screen struct {
	kit.Pane
	checks      []check.Check
	moved       bool   // the user has chosen a place in the list
	reviewFirst string // the check whose review was just asked for, and so leads its page
	reviewing   *kit.Task
	work        *handCheck // nil unless a check is being made by hand
}

// checkSaved is a check as it now is on disk.
type checkSaved struct {
	check.Check
	show     bool // put the cursor on it
	evidence int  // and on this piece
}

// New returns the Checks tab.
func New(env *kit.Env) *Screen {
	s := &Screen{}
	s.Pane = kit.Pane{Env: env, Content: s}
	return s
}

func (s *Screen) Count() int   { return len(s.checks) }
func (s *Screen) Typing() bool { return s.work != nil && s.work.search.Typing() }

func (s *Screen) Tab() (string, int) {
	return "Checks", len(s.checks) - kit.Count(s.checks, check.Check.Reviewed)
}

// Enter starts on the first check to review, unless the user left off in the middle of another.
func (s *Screen) Enter() {
	if s.work == nil && s.Count() > 0 && (!s.moved || s.checks[s.Cursor].Reviewed()) {
		s.MoveTo(0)
	}
}

func (s *Screen) indexOf(id string) int {
	return slices.IndexFunc(s.checks, func(c check.Check) bool { return c.ID == id })
}

// current returns the index of the piece of evidence under review.
func (s *Screen) current(c check.Check) int {
	return max(min(s.Piece, len(c.Evidence)-1), 0)
}

func (s *Screen) turnTo(c check.Check, evidence int) {
	s.reviewFirst = ""
	s.Piece = max(min(evidence, len(c.Evidence)-1), 0)
	s.Segment = 0
}

func (s *Screen) Receive(msg tea.Msg) {
	if s.work != nil {
		s.work.receive(msg)
	}
	switch msg := msg.(type) {
	case kit.LibraryChanged:
		kit.Load(s.Env, func(ctx context.Context) ([]check.Check, error) { return s.Service.Checks.List(ctx, maxChecksListed) }, s.show)
	case checkSaved:
		s.showSaved(msg)
	case Started:
		s.showSaved(checkSaved{Check: check.Check(msg), show: true})
		s.resume(check.Check(msg))
	}
}

func (s *Screen) show(checks []check.Check) {
	selected := ""
	if s.Cursor < len(s.checks) {
		selected = s.checks[s.Cursor].ID
	}
	s.checks = checks
	s.Cursor = max(s.indexOf(selected), 0)
}

func (s *Screen) showSaved(saved checkSaved) {
	if s.indexOf(saved.ID) < 0 {
		s.checks, s.Cursor = slices.Insert(s.checks, 0, saved.Check), min(s.Cursor+1, len(s.checks))
	}
	s.checks[s.indexOf(saved.ID)] = saved.Check
	if saved.show {
		s.MoveTo(s.indexOf(saved.ID))
		s.turnTo(saved.Check, saved.evidence)
	}
	if s.work != nil && s.work.check.ID == saved.ID && saved.Verdict != "" {
		s.leaveWork()
	}
}

// InProgress returns a copy of the check that is being made by hand, or nil.
func (s *Screen) InProgress() *check.Check {
	if s.work == nil {
		return nil
	}
	return new(s.work.check)
}

func (s *Screen) resume(c check.Check) {
	s.leaveWork()
	s.work = newHandCheck(s.Env, c)
	if s.work.isAboutOne() {
		s.work.fetchPaper()
	}
}

func (s *Screen) leaveWork() {
	if s.work != nil {
		s.work.search.Leave()
		kit.Stop(&s.work.fetching)
		s.work = nil
	}
}

func (s *Screen) Input(msg tea.Msg) {
	if s.work != nil {
		s.work.input(msg)
		return
	}
	s.moved = true
	s.Mouse(msg)
}

func (s *Screen) Actions() []action.Action {
	deciding := []action.Action{action.Verdict, action.Confirm, action.Reject, action.Unmark}
	if s.work != nil {
		return slices.Concat(deciding, s.work.actions())
	}
	return slices.Concat(action.ForPane, deciding, []action.Action{
		action.Review, action.Dismiss, action.Note, action.Export, action.NextEvidence, action.PrevEvidence, action.Open, action.OpenPDF, action.CopyID,
		action.FullText, action.SavePDF,
	})
}

func (s *Screen) Act(a action.Action) {
	s.moved = true
	switch {
	case s.work != nil && a == action.Back && s.work.atTop():
		s.leaveWork()
		s.Say("The check is saved as it stands; %s on it resumes", s.Keys.Label(action.Read))
	case s.work != nil:
		s.work.act(a)
	case s.Count() > 0:
		s.actOnCheck(a, s.checks[s.Cursor])
	}
}

func (s *Screen) actOnCheck(a action.Action, c check.Check) {
	switch {
	case c.Verdict == "" && (a == action.Read || a == action.Verdict):
		s.resume(c)
	case s.Pane.Act(a):
	case a == action.Review:
		s.askReview(c)
	case a == action.Back:
		kit.Stop(&s.reviewing)
	case a == action.Dismiss:
		s.discard(c)
	case a == action.Verdict:
		s.askVerdict(c)
	case a == action.Note:
		s.EditText(kit.NotePrefix+"check "+c.ID, c.Note, func(edit paper.NoteEdit) {
			s.assess(c, check.Assessment{Note: &edit}, "Saved the note on check "+c.ID)
		})
	case a == action.Export:
		s.AskReport("check-"+c.ID, "check "+c.ID, func(ctx context.Context) ([]byte, error) {
			c, err := s.Service.Checks.Get(ctx, c.ID)
			return report.Check(c, s.Service.Config.Demo), err
		})
	case len(c.Evidence) > 0:
		s.actOnEvidence(a, c, s.current(c))
	case c.Read != nil:
		s.actOnSource(a, c.Read.ID, c.Read.Title, "")
	}
}

func (s *Screen) actOnEvidence(a action.Action, c check.Check, at int) {
	e := c.Evidence[at]
	decide := func(decision, verb string, step int) {
		s.assess(c, check.Assessment{Decision: &decision, Evidence: at}, verb+" the evidence from "+e.ID)
		s.turnTo(c, at+step)
	}
	switch {
	case a == action.NextEvidence:
		s.turnTo(c, at+1)
	case a == action.PrevEvidence:
		s.turnTo(c, at-1)
	case c.Verdict == "" && a == action.Unmark:
		id, _ := paper.ParseID(e.ID)
		record := arxiv.Paper{ID: id, Title: e.Title, Abstract: e.Abstract}
		setStance(s.Env, c.ID, skill.Passage{Paper: record, Section: e.Section, Text: e.Passage}, e.Quote, "")
	case c.Verdict == "" && (a == action.Confirm || a == action.Reject):
		s.Say("This check is unfinished: %s resumes it, and %s takes this quote out", s.Keys.Label(action.Read), s.Keys.Label(action.Unmark))
	case a == action.Confirm:
		decide(verify.Confirmed, "Confirmed", 1)
	case a == action.Reject:
		decide(verify.Rejected, "Rejected", 1)
	case a == action.Unmark:
		decide("", "Cleared your decision on", 0)
	default:
		s.actOnSource(a, e.ID, e.Title, e.Sentence)
	}
}

// actOnSource opens, saves or copies a paper that a check rests on. Its full text opens at the sentence.
func (s *Screen) actOnSource(a action.Action, name, title, sentence string) {
	id, err := paper.ParseID(name)
	if err != nil {
		return
	}
	switch a {
	case action.FullText:
		s.Send(kit.OpenText{Paper: paper.Paper{Paper: arxiv.Paper{ID: id, Title: title}}, Sentence: sentence})
	case action.Open, action.OpenPDF, action.CopyID, action.SavePDF:
		triage.Act(s.Env, a, paper.Paper{Paper: arxiv.Paper{ID: id}})
	}
}

var verdicts = []string{skill.Supported, skill.Contradicted, skill.Mixed, skill.NoEvidence}

func (s *Screen) askVerdict(c check.Check) {
	if c.Kind == check.ByHuman {
		s.Say("This check is yours, and has its verdict; %s starts another", s.Keys.Label(action.Check))
		return
	}
	options := verdicts
	if c.Kind == check.Audited {
		options = []string{check.AuditSound, check.AuditUnsound}
	}
	choose(s.Env, "Your verdict, which is kept beside the agent's", options, suggestedVerdict(c), func(verdict string) {
		s.assess(c, check.Assessment{Verdict: &verdict}, "Your verdict on check "+c.ID+" is "+report.Verdict(verdict))
		s.Advance()
	})
}

// suggestedVerdict returns the verdict of the evidence that the user has not rejected.
func suggestedVerdict(c check.Check) string {
	if !c.Reviewed() && c.Verdict == check.AuditDoubted {
		return check.AuditUnsound // so that enter alone approves nothing
	}
	if c.Reviewed() || c.Kind == check.Audited {
		return cmp.Or(c.HumanVerdict, c.Verdict)
	}
	c.Evidence = slices.DeleteFunc(slices.Clone(c.Evidence), func(e check.Evidence) bool { return e.Decision == verify.Rejected })
	return check.DraftReport(c).Verdict
}

func (s *Screen) assess(c check.Check, a check.Assessment, status string) {
	s.Enqueue(func(ctx context.Context) kit.Outcome {
		saved, err := s.Service.Checks.Assess(ctx, c.ID, a)
		return kit.Outcome{
			Reply:  checkSaved{Check: saved.Check},
			Status: kit.UnlessMerged(status, saved.BothKept),
			Err:    err,
			Undo: func(ctx context.Context) kit.Outcome {
				restored, err := s.Service.Checks.Assess(ctx, c.ID, saved.Undo)
				return kit.Outcome{Reply: checkSaved{restored.Check, true, a.Evidence}, Status: kit.UnlessMerged("Undone: "+status, restored.BothKept), Err: err}
			},
		}
	})
}

// discard deletes a check that has no verdict yet.
func (s *Screen) discard(c check.Check) {
	s.Enqueue(func(ctx context.Context) kit.Outcome {
		c, err := s.Service.Checks.Discard(ctx, c.ID)
		status := "Discarded check " + c.ID
		if c.Note != "" {
			status += "; its note stays in papersift shortlist history"
		}
		return kit.Outcome{
			Reply:  kit.LibraryChanged{},
			Status: status,
			Err:    err,
			Undo: func(ctx context.Context) kit.Outcome {
				return kit.Outcome{
					Reply:  checkSaved{Check: c, show: true},
					Status: "Undone: Discarded check " + c.ID,
					Err:    s.Service.Checks.Restore(ctx, c),
				}
			},
		}
	})
}
