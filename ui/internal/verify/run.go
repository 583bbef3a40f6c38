package verify

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/internal/verify/judge"
	"github.com/papersift/papersift/ui/internal/action"
	"github.com/papersift/papersift/ui/internal/kit"
)

const catalogNames = "doi.org, Crossref, DataCite and dblp"

// run is one verification, whose results may come in parts.
type run struct {
	// soFar is the newest part. The verifier must never wait, so it is left here for the next pulse.
	soFar atomic.Pointer[verify.Result]
	// reviewed is the same for a review of the result, and is also read once that is stopped.
	reviewed atomic.Pointer[verify.Result]
	// What the user has stored meanwhile, which a result on its way may lack.
	decisions  map[string]verify.CitationDecision
	marks      map[string]paper.Marks
	touched    bool // the user has a place in the list
	stopped    bool
	weighsOnly bool // it repeats a finished run for the sake of a new model
	judgeCame  bool // since it began
}

func newRun() *run {
	return &run{decisions: map[string]verify.CitationDecision{}, marks: map[string]paper.Marks{}}
}

// load verifies other documents. Permission to ask the catalogs does not carry over to them.
func (s *Screen) load(read readDocuments) {
	s.read = read
	s.all = s.Service.Config.VerifyAll
	s.result, s.rows = nil, nil
	s.showsOthers, s.sawClaims = false, false
	s.stepped = sentenceKey{}
	s.loads++
	s.Reset()
	s.begin()
}

func (s *Screen) checkAll() {
	switch {
	case s.Count() == 0:
		s.Say("There is nothing to check yet")
	case s.all && s.task != nil:
		s.Say("Every entry is being checked")
	default:
		s.all = true
		s.begin()
	}
}

// begin starts a run. The last result is shown until there is another.
func (s *Screen) begin() {
	if s.read == nil {
		return
	}
	kit.Stop(&s.reviewing)
	read, run := s.read, newRun()
	run.touched = s.Cursor > 0
	s.run = run
	s.err = nil
	options := verify.Options{All: s.all, SoFar: func(v verify.Result) { run.soFar.Store(&v) }}
	kit.Start(s.Env, &s.task, "verifying", func(ctx context.Context) (*verify.Result, error) {
		documents, err := read(ctx)
		if err != nil || len(documents) == 0 {
			return nil, err
		}
		v, err := s.Service.Verifier.VerifyWith(ctx, documents, options)
		return &v, err
	}, s.finish)
}

// weighIfDue repeats the run, whose answers are cached, for a judge that has come since. A review is finished first.
func (s *Screen) weighIfDue() {
	if !s.run.judgeCame || s.run.stopped || s.reviewing != nil || !slices.ContainsFunc(s.rows, row.hasComparedClaim) {
		return
	}
	asking := s.asking()
	s.begin()
	s.run.touched, s.run.weighsOnly = true, !asking
}

// filling reports whether the list shown is still to change.
func (s *Screen) filling() bool { return s.task != nil && s.result != nil }

// asking reports whether verdicts on references are still to come.
func (s *Screen) asking() bool { return s.filling() && !s.result.Weighing && !s.run.weighsOnly }

func (s *Screen) awaits(c verify.Citation) bool {
	return s.asking() && c.Status == judge.Unchecked
}

func (s *Screen) showSoFar() {
	if v := s.run.soFar.Swap(nil); v != nil && (v.Weighing || !s.run.weighsOnly) {
		s.show(v)
	}
}

func (s *Screen) finish(v *verify.Result, err error) {
	s.err = err
	if err != nil || v == nil {
		s.result, s.rows = nil, nil
		return
	}
	s.show(v)
	if s.Cursor > 0 && (!s.run.touched || s.run.weighsOnly) {
		s.Send(kit.IfShown{Screen: s, Do: func() {
			s.Say("The list is in order, and you kept your place; %s goes to the most doubtful", s.Keys.Label(action.Top))
		}})
	}
}

// cancel stops the run, and keeps what has been judged.
func (s *Screen) cancel() {
	kit.Stop(&s.task)
	s.showSoFar()
	if s.result == nil {
		s.err = context.Canceled
		return
	}
	s.run.stopped = true
	if s.result.Weighing || s.run.weighsOnly {
		return
	}
	for i := range s.result.Citations {
		if c := &s.result.Citations[i]; c.Status == judge.Unchecked && s.result.All {
			c.Reason = "the check was stopped before its answers had come"
		}
	}
}

// show keeps the cursor on its row and its claim, wherever the new order puts them.
// Only a row that had no verdict to read yet, and that the user did not choose, gives way to the first.
func (s *Screen) show(v *verify.Result) {
	was := s.row()
	stays := s.Count() > 0 && (s.run.touched || was.paper != nil && was.paper[0].Status != judge.Unchecked)
	reading, _ := s.claim()
	s.result = v
	s.applyEdits()
	s.listRows()
	s.Reading = s.Reading && s.Count() > 0
	i := slices.IndexFunc(s.rows, func(row row) bool { return row.id == was.id })
	switch {
	case !stays:
		s.Cursor, s.Segment, s.Piece = 0, 0, 0
	case i < 0:
		s.Segment, s.Piece = 0, 0
		s.MoveTo(s.Cursor)
	default:
		s.Cursor = i
		s.Piece = max(slices.IndexFunc(s.row().paper.Claims(), func(c verify.Claim) bool { return keyOf(c) == keyOf(reading) }), 0)
	}
}

func (s *Screen) applyEdits() {
	if s.result == nil {
		return
	}
	for i := range s.result.Citations {
		c := &s.result.Citations[i]
		if decision, edited := s.run.decisions[c.Key]; edited {
			c.TakeDecision(decision)
		}
		for _, p := range []*paper.Paper{c.Record, c.Suggested} {
			if p == nil {
				continue
			}
			if marks, edited := s.run.marks[p.ID.Base]; edited {
				p.Marks = marks
			}
		}
	}
}

// runNotice names the catalogs that are being asked, or that would be.
func (s *Screen) runNotice() string {
	switch checkable := s.result.Summary.Checkable; {
	case s.asking() && s.all:
		return "Asking " + catalogNames + "; the list fills as they answer."
	case s.run.stopped:
		return "Stopped. " + s.Keys.Label(action.Refresh) + " goes on, and asks only for what is missing."
	case checkable > 0:
		return s.Keys.Label(action.VerifyAll) + " checks " + words.Count(checkable, "entry") + " with no arXiv id, at " + catalogNames + "."
	}
	return ""
}

func (s *Screen) runHints() []kit.Hint {
	switch {
	case (s.filling() || s.reviewing != nil) && !s.Reading:
		return []kit.Hint{s.Hint(action.Back, "stop")}
	case s.run.stopped:
		return []kit.Hint{s.Hint(action.Refresh, "go on")}
	case s.result.Summary.Checkable > 0:
		return []kit.Hint{s.Hint(action.VerifyAll, "check all")}
	}
	return nil
}
