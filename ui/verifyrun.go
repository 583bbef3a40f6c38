package ui

import (
	"context"
	"slices"
	"sync/atomic"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/internal/verify/judge"
)

const catalogNames = "doi.org, Crossref, DataCite and dblp"

// verifyRun is one verification, whose results may come in parts.
type verifyRun struct {
	// soFar is the newest part. The verifier must never wait, so it is left here for the next pulse.
	soFar atomic.Pointer[verify.Result]
	// What the user has stored meanwhile, which a result on its way may lack.
	decisions map[string]verify.CitationDecision
	marks     map[string]paper.Marks
	touched   bool // the user has a place in the list
	stopped   bool
}

func newVerifyRun() *verifyRun {
	return &verifyRun{decisions: map[string]verify.CitationDecision{}, marks: map[string]paper.Marks{}}
}

// load verifies other documents. Leave to ask the catalogs does not carry over to them.
func (s *verifyScreen) load(read readDocuments) tea.Cmd {
	s.read = read
	s.all = s.service.Config.VerifyAll
	s.result, s.rows = nil, nil
	s.showsOthers = false
	s.claim = 0
	s.cursor = 0
	s.segment = 0
	s.reading = false
	return s.begin()
}

func (s *verifyScreen) checkAll() tea.Cmd {
	switch {
	case s.count() == 0:
		s.say("There is nothing to check yet")
	case s.all && s.task != nil:
		s.say("Every entry is being checked")
	default:
		s.all = true
		return s.begin()
	}
	return nil
}

// begin leaves the last result on show until there is another.
func (s *verifyScreen) begin() tea.Cmd {
	if s.read == nil {
		return nil
	}
	read, run := s.read, newVerifyRun()
	run.touched = s.cursor > 0
	s.run = run
	s.err = nil
	options := verify.Options{All: s.all, SoFar: func(v verify.Result) { run.soFar.Store(&v) }}
	return start(s.shell, &s.task, "verifying", func(ctx context.Context) (*verify.Result, error) {
		documents, err := read(ctx)
		if err != nil || len(documents) == 0 {
			return nil, err
		}
		v, err := s.service.Verifier.VerifyWith(ctx, documents, options)
		return &v, err
	})
}

// filling reports whether the list on show is still to change.
func (s *verifyScreen) filling() bool { return s.task != nil && s.result != nil }

func (s *verifyScreen) awaits(c verify.Citation) bool {
	return s.filling() && c.Status == judge.Unchecked
}

func (s *verifyScreen) showSoFar() {
	if v := s.run.soFar.Swap(nil); v != nil {
		s.show(v)
	}
}

func (s *verifyScreen) finish(v *verify.Result, err error) {
	s.err = err
	if err != nil || v == nil {
		s.result, s.rows = nil, nil
		return
	}
	s.show(v)
	if !s.run.touched {
		s.moveTo(0)
	}
}

// cancel keeps what has been judged.
func (s *verifyScreen) cancel() {
	stop(&s.task)
	s.showSoFar()
	if s.result == nil {
		s.err = context.Canceled
		return
	}
	s.run.stopped = true
	for i := range s.result.Citations {
		if c := &s.result.Citations[i]; c.Status == judge.Unchecked && s.result.All {
			c.Reason = "the check was stopped before its answers had come"
		}
	}
}

// show keeps the cursor on its item, wherever the new order puts that.
func (s *verifyScreen) show(v *verify.Result) {
	was, had := s.row().identity(), s.count() > 0
	s.result = v
	s.applyEdits()
	s.listRows()
	s.reading = s.reading && s.count() > 0
	if i := slices.IndexFunc(s.rows, func(row verifyRow) bool { return row.identity() == was }); i >= 0 && had {
		s.cursor = i
	}
	s.moveTo(s.cursor)
}

func (s *verifyScreen) applyEdits() {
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

// runNotice says who is asked, before they are and while they are.
func (s *verifyScreen) runNotice() string {
	switch checkable := s.result.Summary.Checkable; {
	case s.filling() && s.all:
		return "Asking " + catalogNames + "; the list fills as they answer."
	case s.run.stopped:
		return "Stopped. " + s.keys.label(actRefresh) + " goes on, and asks only for what is missing."
	case checkable > 0:
		return s.keys.label(actVerifyAll) + " checks " + words.Count(checkable, "entry") + " with no arXiv id, at " + catalogNames + "."
	}
	return ""
}

func (s *verifyScreen) runHints() []hint {
	switch {
	case s.filling() && !s.reading:
		return []hint{s.keys.hint(actBack, "stop")}
	case s.run.stopped:
		return []hint{s.keys.hint(actRefresh, "go on")}
	case s.result.Summary.Checkable > 0:
		return []hint{s.keys.hint(actVerifyAll, "check all")}
	}
	return nil
}
