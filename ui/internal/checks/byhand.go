package checks

import (
	"context"
	"errors"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/check"
	"github.com/papersift/papersift/internal/document/mention"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/report"
	"github.com/papersift/papersift/skill"
	"github.com/papersift/papersift/ui/internal/action"
	"github.com/papersift/papersift/ui/internal/kit"
	"github.com/papersift/papersift/ui/internal/search"
)

// handCheck leads a person through the steps that an agent follows, under the same rules.
type handCheck struct {
	*kit.Env
	check  check.Check
	trail  skill.Trail
	ruling skill.Ruling // on the verdict that the evidence allows
	search *search.Screen
	picker *sentencePicker // nil unless a paper is being read
	above  int             // rows of the last view above the list, for the mouse

	// Of the paper, in a check about one.
	fetching *kit.Task
	fetchErr error
}

func newHandCheck(env *kit.Env, c check.Check) *handCheck {
	w := &handCheck{Env: env, check: c, search: search.New(env)}
	w.search.OnFirstPage = func(args library.SearchArgs, result library.SearchResult) {
		w.step(false, func(ctx context.Context, trail check.Trail) error { return trail.Searched(ctx, args, result) })
	}
	w.step(true, func(context.Context, check.Trail) error { return nil })
	return w
}

// step adds something to the trail, and then shows where the check stands.
func (w *handCheck) step(opening bool, do func(context.Context, check.Trail) error) {
	id, session := w.check.ID, w.check.Session
	w.Enqueue(func(ctx context.Context) kit.Outcome {
		if err := do(ctx, w.Service.Checks.Trail(session, "")); err != nil {
			return kit.Outcome{Err: err}
		}
		c, err := w.Service.Checks.Get(ctx, id)
		if err != nil {
			return kit.Outcome{Err: err}
		}
		trail, err := w.Service.Checks.Seen(ctx, c)
		return kit.Outcome{Err: err, Reply: kit.Reply(func() {
			w.trail = trail
			w.review(c)
			if opening && !w.isAboutOne() {
				w.search.Resume(trail.Searches)
			}
		})}
	})
}

func (w *handCheck) receive(msg tea.Msg) {
	switch msg := msg.(type) {
	case checkSaved:
		if msg.ID == w.check.ID {
			w.review(msg.Check)
		}
	case kit.QuoteWanted:
		setStance(w.Env, w.check.ID, msg.From, msg.Sentence, msg.Stance)
	case kit.PassagesShown:
		w.step(false, func(ctx context.Context, trail check.Trail) error {
			if notes := trail.ReadBody(ctx, msg.Paper, msg.Passages); len(notes) > 0 {
				return errors.New(strings.Join(notes, " "))
			}
			return nil
		})
	default:
		w.search.Receive(msg)
	}
}

func (w *handCheck) review(c check.Check) {
	w.check = c
	w.ruling = skill.Apply(w.trail, check.DraftReport(c))
	w.Send(kit.CheckChanged(c))
}

// atTop reports whether there is nothing within the check for Esc to close.
func (w *handCheck) atTop() bool {
	if w.isAboutOne() {
		return w.picker == nil || !w.picker.Reading
	}
	return w.picker == nil && !w.search.WantsBack()
}

func (w *handCheck) input(msg tea.Msg) {
	switch event := msg.(type) {
	case tea.MouseClickMsg:
		event.Y -= w.above
		msg = event
	case tea.MouseWheelMsg:
		event.Y -= w.above
		msg = event
	}
	if w.picker != nil {
		w.picker.Mouse(msg)
	} else if !w.isAboutOne() {
		w.search.Input(msg)
	}
}

func (w *handCheck) actions() []action.Action {
	if w.isAboutOne() {
		return aboutActions
	}
	return w.search.Actions()
}

func (w *handCheck) act(a action.Action) {
	switch selected := w.search.Selected(); {
	case a == action.Verdict:
		w.askVerdict()
	case w.isAboutOne():
		w.actOnAbout(a)
	case w.picker == nil && a == action.Read && selected != nil && selected.Abstract != "":
		w.readAbstract(selected.Paper)
	case w.picker == nil:
		w.search.Act(a)
	case a == action.Back || a == action.Read:
		w.picker = nil
	case a == action.Search || a == action.Filters:
		w.picker = nil
		w.search.Act(a)
	default:
		w.actOnSentence(a)
	}
}

func (w *handCheck) askVerdict() {
	question := "Step 5, Report: your verdict"
	if w.isAboutOne() {
		question = "Step 3, Report: your verdict. No evidence means that what you read does not say so"
	}
	choose(w.Env, question, verdicts, check.DraftReport(w.check).Verdict, w.finish)
}

func (w *handCheck) readAbstract(p arxiv.Paper) {
	w.picker = newSentencePicker(w, p)
	w.step(false, func(ctx context.Context, trail check.Trail) error { return trail.Read(ctx, p) })
}

func (w *handCheck) actOnSentence(a action.Action) {
	stance, picks := kit.Stances[a]
	switch {
	case a == action.FullText:
		w.Send(kit.OpenText{Paper: paper.Paper{Paper: w.picker.paper}})
	case picks:
		setStance(w.Env, w.check.ID, skill.Passage{Paper: w.picker.paper}, w.picker.sentences[w.picker.Cursor], stance)
	default:
		w.picker.Act(a)
	}
}

// setStance gives a sentence a stance in a check, or with none takes it out.
func setStance(env *kit.Env, id string, from skill.Passage, sentence, stance string) {
	p := from.Paper
	status := "Quoted " + p.ID.String() + ": it " + stance
	if stance == "" {
		status = "Took out the quote from " + p.ID.String()
	}
	env.Enqueue(func(ctx context.Context) kit.Outcome {
		c, err := env.Service.Checks.Get(ctx, id)
		was := ""
		for _, e := range c.Evidence {
			if e.ID == p.ID.String() && e.Quote == sentence {
				was = e.Stance
			}
		}
		if err != nil || was == stance {
			return kit.Outcome{Err: err}
		}
		c, err = env.Service.Checks.Quote(ctx, id, from, sentence, stance)
		return kit.Outcome{
			Reply:  checkSaved{Check: c},
			Status: status,
			Err:    err,
			Undo: func(ctx context.Context) kit.Outcome {
				if c, err := env.Service.Checks.Get(ctx, id); err == nil && c.Verdict != "" {
					return kit.Outcome{Status: "Check " + id + " has its verdict, so its quotes stay"}
				}
				c, err := env.Service.Checks.Quote(ctx, id, from, sentence, was)
				return kit.Outcome{Reply: checkSaved{Check: c}, Status: "Undone: " + status, Err: err}
			},
		}
	})
}

func (w *handCheck) finish(verdict string) {
	id := w.check.ID
	w.Enqueue(func(ctx context.Context) kit.Outcome {
		result, err := w.Service.Checks.Finish(ctx, id, verdict)
		if err == nil && !result.Accepted {
			text := "Not yet."
			for _, p := range result.Problems {
				text += " " + p.Fault
			}
			if result.CanInsist {
				text += " If you stand by it, give the verdict again."
			}
			err = errors.New(text)
		}
		if err != nil {
			return kit.Outcome{Err: err}
		}
		c, err := w.Service.Checks.Get(ctx, id)
		return kit.Outcome{
			Reply:  checkSaved{Check: c, show: true},
			Status: "Saved check " + id + " as " + report.Verdict(verdict),
			Err:    err,
		}
	})
}

// Started announces a new check by hand, for which the root opens the Checks tab.
type Started check.Check

// Start asks for the claim of a new check by hand, beginning from draft. The check is about
// the paper with the given id, or else the only paper that the claim names, or else the field.
func (s *Screen) Start(draft, id string) {
	paperFor := func(claim string) string {
		if named := mention.Distinct(mention.Find(claim)); id == "" && len(named) == 1 {
			return named[0].ID.String()
		}
		return id
	}
	const question = "Step 1, Restate: write the claim so that a paper could confirm or refute it"
	ofField := false
	prompt := s.Ask(question, draft, func(claim string) {
		about := paperFor(claim)
		if ofField {
			about = ""
		}
		s.Enqueue(func(ctx context.Context) kit.Outcome {
			c, err := s.Service.Checks.Start(ctx, claim, about)
			return kit.Outcome{Reply: Started(c), Err: err}
		})
	})
	prompt.OnTab = func(claim string) string {
		ofField = !ofField && paperFor(claim) != ""
		return claim
	}
	prompt.Below = func(claim string) string {
		about := paperFor(claim)
		switch {
		case about == "":
			return "If it is about one paper, put that paper's arXiv id in it: then it needs no search."
		case ofField:
			return "About the field, so it needs searches · tab: only about " + about
		}
		return "About " + about + ", so it needs no search · tab: about the field"
	}
}
