// Package verify is the Verify tab: each citation beside its real record.
package verify

import (
	"cmp"
	"context"
	"os"
	"slices"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/report"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/internal/verify/cite"
	"github.com/papersift/papersift/ui/internal/action"
	"github.com/papersift/papersift/ui/internal/kit"
	"github.com/papersift/papersift/ui/internal/triage"
)

// readDocuments is run again on a retry, so that a file is read afresh.
type readDocuments = func(context.Context) ([]cite.Document, error)

// Screen puts each citation beside the real record, for a person to decide. It is a tab, and also a layer.
type Screen struct {
	kit.Pane
	read        readDocuments
	task        *kit.Task
	fetching    *kit.Task // of one paper's record
	reviewing   *kit.Task
	err         error
	result      *verify.Result
	rows        []row
	claimsOnly  int         // the papers whose only warnings are on their claims
	showsOthers bool        // the other links have rows of their own
	all         bool        // the other catalogs are asked too
	run         *run        // the last that was begun
	stepped     sentenceKey // where the user last stepped to, among the claims
	loads       int         // how many texts have been loaded
	sawClaims   bool        // a row with compared claims has been selected in this text
}

// citationDecided has the decisions that are now on disk.
type citationDecided struct {
	verify.Decided
	undone bool
}

// New returns a screen that starts verifying what read returns, unless read is nil.
func New(env *kit.Env, read readDocuments) *Screen {
	s := &Screen{run: newRun()}
	s.Pane = kit.Pane{Env: env, Content: s, Divider: s.divider, Remark: s.remark}
	s.load(read)
	return s
}

func (s *Screen) Typing() bool { return false }
func (s *Screen) AtTop() bool  { return !s.Reading && !s.filling() && s.reviewing == nil }

func (s *Screen) Count() int { return len(s.rows) }

// row returns the row at the cursor, or the zero row.
func (s *Screen) row() row {
	if s.Cursor >= len(s.rows) {
		return row{}
	}
	return s.rows[s.Cursor]
}

// Tab counts the problems that are still undecided.
func (s *Screen) Tab() (string, int) {
	open := 0
	for _, row := range s.rows {
		if g := row.paper; g != nil && g[0].Severity() == verify.Sound {
			break
		} else if g != nil && g.Decided() == "" && !s.awaits(*g[0]) || row.isDangling {
			open++
		}
	}
	return "Verify", open
}

func (s *Screen) Receive(msg tea.Msg) {
	switch msg := msg.(type) {
	case kit.Pulse:
		if s.task != nil {
			s.showSoFar()
		}
		s.showAnswers()
	case kit.ModelArrived:
		if msg.Model == s.Service.Judge {
			s.run.judgeCame = true
			s.weighIfDue()
		}
	case citationDecided:
		changed := map[string]bool{}
		for _, e := range msg.Edits {
			s.run.decisions[e.After.Key], changed[e.After.Key] = e.After, true
		}
		s.applyEdits()
		isUndone := func(c *verify.Citation) bool { return changed[c.Key] && msg.undone }
		if i := slices.IndexFunc(s.rows, func(row row) bool { return slices.ContainsFunc(row.paper, isUndone) }); i >= 0 {
			s.MoveTo(i)
		}
	case triage.MarksEdited:
		for _, p := range msg.Papers {
			s.run.marks[p.ID.Base] = p.Marks
		}
		s.applyEdits()
	}
}

func (s *Screen) Input(msg tea.Msg) {
	if paste, ok := msg.(tea.PasteMsg); ok {
		s.load(s.readText(paste.Content))
		return
	}
	s.run.touched = true
	s.Mouse(msg)
}

// readText also takes a path, which is what dropping a file on a terminal pastes.
func (s *Screen) readText(text string) readDocuments {
	return func(ctx context.Context) ([]cite.Document, error) {
		if path := kit.TypedPath(text); strings.ContainsAny(path, `/\`) {
			if _, err := os.Stat(path); err == nil {
				return verify.Files(s.Service.Config).ReadPath(ctx, path)
			}
		}
		d, err := cite.ReadText(ctx, "pasted", text)
		return []cite.Document{d}, err
	}
}

func (s *Screen) Actions() []action.Action {
	return slices.Concat(action.ForPane, []action.Action{
		action.Paste, action.Search, action.OpenFile, action.Refresh, action.Export, action.Confirm, action.Reject, action.Unmark, action.Note,
		action.VerifyAll, action.Review, action.NextEvidence, action.PrevEvidence, action.NextSection, action.PrevSection,
	}, recordActions)
}

func (s *Screen) HelpFor() map[action.Action]string {
	return map[action.Action]string{
		action.Review:       "put claims to your reviewer",
		action.NextEvidence: "next claim",
		action.PrevEvidence: "previous claim",
		action.NextSection:  "next sentence for the claim",
		action.PrevSection:  "previous sentence",
		action.FullText:     "read on from that sentence",
	}
}

// Wants asks for the judge from the first look at a claim until another text is loaded, so that the offer does not come and go.
func (s *Screen) Wants() kit.Want {
	s.sawClaims = s.sawClaims || s.row().hasComparedClaim()
	if !s.sawClaims || s.Count() == 0 {
		return kit.Want{}
	}
	return kit.Want{
		Model:    s.Service.Judge,
		With:     s.Service.Encoder,
		Gain:     "puts doubtful claims first, and flags some that a paper contradicts. It misses most of those, and proves no claim true",
		Occasion: strconv.Itoa(s.loads),
	}
}

func (s *Screen) Act(a action.Action) {
	s.run.touched = true
	switch row := s.row(); {
	case a == action.Paste || a == action.Search:
		s.EditText("Text or ids to verify; a long text can be pasted straight onto the tab", "", func(edit paper.NoteEdit) {
			s.load(s.readText(edit.Text))
		})
	case a == action.OpenFile:
		s.AskPath("File or folder to verify", "", func(path string) {
			s.load(func(ctx context.Context) ([]cite.Document, error) {
				return verify.Files(s.Service.Config).ReadPath(ctx, kit.TypedPath(cmp.Or(path, ".")))
			})
		})
	case a == action.Refresh:
		s.begin()
	case a == action.VerifyAll:
		s.checkAll()
	case a == action.Back && s.task != nil && !s.Reading:
		s.cancel()
	case a == action.Back && s.reviewing != nil && !s.Reading:
		s.stopReview()
	case a == action.Review:
		s.askReview()
	case a == action.Export && s.result != nil:
		s.exportReport()
	case a == action.Read && row.isFold && len(s.result.URLs) > 0:
		s.showsOthers = !s.showsOthers
		s.listRows()
	case a == action.Top:
		s.MoveTo(0)
		s.Piece, s.Segment = 0, 0
	case s.Pane.Act(a):
	case row.paper != nil:
		s.actOnCitations(a, row.paper)
	case row.entry != nil:
		s.actOnEntry(a, *row.entry)
	case row.link != nil && a == action.CopyID:
		s.Copy(words.Clean(row.link.URL))
	case row.link != nil && a == action.Open:
		s.Say("Only records are opened from here; %s copies the link", s.Keys.Label(action.CopyID))
	}
}

func (s *Screen) actOnCitations(a action.Action, g verify.Group) {
	c := *g[0]
	name := words.Clean(c.Handle())
	switch a {
	case action.Confirm:
		s.decide(g.Worst(), new(verify.Confirmed), nil, "Confirmed "+name)
		s.Advance()
	case action.Reject:
		s.decide(g.Worst(), new(verify.Rejected), nil, "Rejected "+name)
		s.Advance()
	case action.Unmark:
		s.decide(g, new(""), nil, "Cleared your decision on "+name)
	case action.Note:
		if noted := slices.IndexFunc(g, func(c *verify.Citation) bool { return c.Note != "" }); noted >= 0 {
			c = *g[noted]
		}
		s.EditText(kit.NotePrefix+name+" at "+c.Where(), c.Note, func(edit paper.NoteEdit) {
			s.decide(verify.Group{&c}, nil, &edit, "Saved the note on "+name)
		})
	case action.NextEvidence:
		s.chooseClaim(1)
	case action.PrevEvidence:
		s.chooseClaim(-1)
	case action.NextSection:
		s.chooseSentence(1)
	case action.PrevSection:
		s.chooseSentence(-1)
	default:
		if slices.Contains(recordActions, a) {
			s.actOnRecord(a, c)
		}
	}
}

func (s *Screen) decide(g verify.Group, decision *string, note *paper.NoteEdit, status string) {
	citations := make([]verify.Citation, len(g))
	for i, c := range g {
		citations[i] = *c
	}
	s.Enqueue(func(ctx context.Context) kit.Outcome {
		done, err := s.Service.Verifier.Decide(ctx, citations, verify.DecisionChange{Decision: decision, Note: note})
		return kit.Outcome{
			Reply:  citationDecided{Decided: done},
			Status: kit.UnlessMerged(status, done.BothKept),
			Err:    err,
			Undo: func(ctx context.Context) kit.Outcome {
				undone, err := s.Service.Verifier.Undo(ctx, done)
				return kit.Outcome{Reply: citationDecided{undone, true}, Status: kit.UnlessMerged("Undone: "+status, undone.BothKept), Err: err}
			},
		}
	})
}

func (s *Screen) exportReport() {
	snapshot := s.result.Clone()
	s.AskReport("citation-report", "the report", func(ctx context.Context) ([]byte, error) {
		err := s.Service.Verifier.LoadDecisions(ctx, &snapshot) // one may have been on its way to disk
		return report.Verification(snapshot, s.Service.Config.Demo), err
	})
}

// Advice is for the help.
func (s *Screen) Advice() string {
	return "Paste a text or open a file, and each reference is looked up. Problems come first. " +
		"*Verified* means that the reference is real, not that the paper supports the sentence: read each claim beside the paper's closest sentences."
}
