package ui

import (
	"context"
	"errors"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/check"
	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/report"
	"github.com/papersift/papersift/skill"
)

// handCheck leads a person through the steps that an agent follows, under the same rules.
type handCheck struct {
	*shell
	check  check.Check
	trail  skill.Trail
	ruling skill.Ruling // on the verdict that the evidence allows
	search *searchScreen
	picker *sentencePicker // nil unless a paper is being read
	above  int             // rows of the last view above the list, for the mouse

	// Of the paper, in a check about one.
	fetching *task
	fetchErr error
}

// handProgress is a check and its trail, as they are on disk.
type handProgress struct {
	work    *handCheck
	check   check.Check
	trail   skill.Trail
	opening bool
}

func newHandCheck(sh *shell, c check.Check) *handCheck {
	w := &handCheck{shell: sh, check: c, search: newSearchScreen(sh)}
	w.search.onAnswer = func(args library.SearchArgs, result library.SearchResult) {
		w.step(false, func(ctx context.Context, trail core.Trail) error { return trail.Searched(ctx, args, result) })
	}
	w.step(true, func(context.Context, core.Trail) error { return nil })
	return w
}

// step stores something, and then shows where the check stands.
func (w *handCheck) step(opening bool, do func(context.Context, core.Trail) error) {
	id, session := w.check.ID, w.check.Session
	w.queue.add(func(ctx context.Context) outcome {
		p := handProgress{work: w, opening: opening}
		err := do(ctx, w.service.Trail(session, ""))
		if err == nil {
			p.check, err = w.service.Checks.Get(ctx, id)
		}
		if err == nil {
			p.trail, err = w.service.Checks.Seen(ctx, p.check)
		}
		return outcome{reply: p, err: err}
	})
}

func (w *handCheck) receive(msg tea.Msg) tea.Cmd {
	if saved, ok := msg.(checkSaved); ok && saved.ID == w.check.ID {
		w.review(saved.Check)
	}
	if fetched, ok := msg.(reply[aboutFetched]); ok && fetched.settles(&w.fetching) {
		w.showPaper(arxiv.Paper(fetched.value), fetched.err)
	}
	p, ok := msg.(handProgress)
	if !ok || p.work != w {
		return w.search.receive(msg)
	}
	w.trail = p.trail
	w.review(p.check)
	if p.opening && !w.isAboutOne() {
		for _, earlier := range w.trail.Searches {
			if earlier.Asked != "" {
				w.search.box.remember(earlier.Asked)
			}
		}
		if len(w.trail.Searches) == 0 {
			w.search.box.open("")
		}
	}
	return nil
}

func (w *handCheck) review(c check.Check) {
	w.check = c
	w.ruling = skill.Apply(w.trail, check.DraftReport(c))
}

// atTop reports whether there is nothing within the check for Esc to close.
func (w *handCheck) atTop() bool {
	if w.isAboutOne() {
		return w.picker == nil || !w.picker.reading
	}
	return w.picker == nil && len(w.search.list.picked) == 0 && (w.search.task == nil || w.search.first != nil)
}

func (w *handCheck) input(msg tea.Msg) tea.Cmd {
	switch event := msg.(type) {
	case tea.MouseClickMsg:
		event.Y -= w.above
		msg = event
	case tea.MouseWheelMsg:
		event.Y -= w.above
		msg = event
	}
	if w.picker != nil {
		w.picker.mouse(msg)
		return nil
	}
	if w.isAboutOne() {
		return nil
	}
	return w.search.input(msg)
}

func (w *handCheck) actions() []action {
	if w.isAboutOne() {
		return aboutActions
	}
	return w.search.actions()
}

func (w *handCheck) act(a action) tea.Cmd {
	switch selected := w.search.list.selected(); {
	case a == actVerdict:
		w.askVerdict()
	case w.isAboutOne():
		return w.actOnAbout(a)
	case w.picker == nil && a == actRead && selected != nil && selected.Abstract != "":
		w.readAbstract(selected.Paper)
	case w.picker == nil:
		return w.search.act(a)
	case a == actBack || a == actRead:
		w.picker = nil
	case a == actSearch || a == actFilters:
		w.picker = nil
		return w.search.act(a)
	default:
		return w.actOnSentence(a)
	}
	return nil
}

func (w *handCheck) askVerdict() {
	question := "Step 5, Report: your verdict"
	if w.isAboutOne() {
		question = "Step 3, Report: your verdict. No evidence means that what you read does not say so"
	}
	w.choose(question, verdicts, check.DraftReport(w.check).Verdict, w.finish)
}

func (w *handCheck) readAbstract(p arxiv.Paper) {
	w.picker = newSentencePicker(w, p)
	w.step(false, func(ctx context.Context, trail core.Trail) error { return trail.Read(ctx, p) })
}

func (w *handCheck) actOnSentence(a action) tea.Cmd {
	stance, picks := stances[a]
	switch {
	case a == actFullText:
		return w.readPaper(paper.Paper{Paper: w.picker.paper}, "")
	case picks:
		w.quote(w.check.ID, skill.Passage{Paper: w.picker.paper}, w.picker.sentences[w.picker.cursor], stance)
	default:
		w.picker.act(a)
	}
	return nil
}

// quote gives a sentence a stance in a check, or with none takes it out.
func (s *shell) quote(id string, from skill.Passage, sentence, stance string) {
	p := from.Paper
	status := "Quoted " + p.ID.String() + ": it " + stance
	if stance == "" {
		status = "Took out the quote from " + p.ID.String()
	}
	s.queue.add(func(ctx context.Context) outcome {
		c, err := s.service.Checks.Get(ctx, id)
		was := ""
		for _, e := range c.Evidence {
			if e.ID == p.ID.String() && e.Quote == sentence {
				was = e.Stance
			}
		}
		if err != nil || was == stance {
			return outcome{err: err}
		}
		c, err = s.service.Checks.Quote(ctx, id, from, sentence, stance)
		return outcome{
			reply:  checkSaved{Check: c},
			status: dotted(status, s.keys.label(actUndo)+" undoes"),
			err:    err,
			undo: func(ctx context.Context) outcome {
				if c, err := s.service.Checks.Get(ctx, id); err == nil && c.Verdict != "" {
					return outcome{status: "Check " + id + " has its verdict, so its quotes stay"}
				}
				c, err := s.service.Checks.Quote(ctx, id, from, sentence, was)
				return outcome{reply: checkSaved{Check: c}, status: "Undone: " + status, err: err}
			},
		}
	})
}

func faultsOf(problems []skill.Problem) string {
	faults := make([]string, len(problems))
	for i, p := range problems {
		faults[i] = p.Fault
	}
	return strings.Join(faults, " ")
}

func (w *handCheck) finish(verdict string) {
	id := w.check.ID
	w.queue.add(func(ctx context.Context) outcome {
		result, err := w.service.Checks.Finish(ctx, id, verdict)
		if err == nil && !result.Accepted {
			err = errors.New("Not yet. " + faultsOf(result.Problems))
		}
		if err != nil {
			return outcome{err: err}
		}
		c, err := w.service.Checks.Get(ctx, id)
		return outcome{
			reply:  checkSaved{Check: c, show: true},
			status: "Saved check " + id + " as " + report.Verdict(verdict),
			err:    err,
		}
	})
}
