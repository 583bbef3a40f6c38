package ui

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/report"
	"github.com/papersift/papersift/internal/words"
	"github.com/papersift/papersift/skill"
)

// handCheck leads a person through the steps that an agent follows, under the same rules.
type handCheck struct {
	*shell
	check   core.Check
	trail   skill.Trail
	missing []skill.Problem // what stands in the way of the verdict that the evidence allows
	search  *searchScreen
	picker  *sentencePicker // nil unless a paper is being read
}

// handProgress is a check and its trail, as they are on disk.
type handProgress struct {
	work    *handCheck
	check   core.Check
	trail   skill.Trail
	missing []skill.Problem
	opening bool
}

func newHandCheck(sh *shell, c core.Check) *handCheck {
	w := &handCheck{shell: sh, check: c, search: newSearchScreen(sh)}
	w.search.onAnswer = func(args core.SearchArgs, result core.SearchResult) {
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
			p.check, err = w.service.Check(ctx, id)
		}
		if err == nil {
			p.trail, err = w.service.CheckTrail(ctx, p.check)
		}
		p.missing = skill.Apply(p.trail, core.DraftReport(p.check)).Problems
		return outcome{reply: p, err: err}
	})
}

func (w *handCheck) receive(msg tea.Msg) tea.Cmd {
	p, ok := msg.(handProgress)
	if !ok || p.work != w {
		return w.search.receive(msg)
	}
	w.check, w.trail, w.missing = p.check, p.trail, p.missing
	if p.opening {
		for _, earlier := range w.trail.Searches {
			if earlier.Asked != "" {
				w.search.box.remember(earlier.Asked)
			}
		}
		if len(w.trail.Searches) == 0 {
			w.search.box.open()
		}
	}
	return nil
}

// atTop reports whether there is nothing within the check for Esc to close.
func (w *handCheck) atTop() bool {
	return w.picker == nil && (w.search.task == nil || w.search.first != nil)
}

func (w *handCheck) input(msg tea.Msg) tea.Cmd {
	if w.picker != nil {
		w.picker.mouse(msg)
		return nil
	}
	return w.search.input(msg)
}

func (w *handCheck) act(a action) tea.Cmd {
	stance, picks := map[action]string{actConfirm: skill.Supports, actReject: skill.Contradicts, actUnmark: ""}[a]
	switch selected := w.search.list.selected(); {
	case a == actVerdict:
		w.choose("Step 5, Report: your verdict", verdicts, core.DraftReport(w.check).Verdict, w.finish)
	case w.picker == nil && a == actRead && selected != nil && selected.Abstract != "":
		p := selected.Paper
		w.picker = newSentencePicker(w, p)
		w.step(false, func(ctx context.Context, trail core.Trail) error { return trail.Read(ctx, p) })
	case w.picker == nil:
		return w.search.act(a)
	case a == actBack || a == actRead:
		w.picker = nil
	case a == actSearch || a == actFilters:
		w.picker = nil
		return w.search.act(a)
	case picks:
		w.quote(w.picker.paper, w.picker.sentences[w.picker.cursor], stance)
	default:
		w.picker.act(a)
	}
	return nil
}

func (w *handCheck) quote(p arxiv.Paper, sentence, stance string) {
	id := w.check.ID
	w.step(false, func(ctx context.Context, _ core.Trail) error {
		_, err := w.service.Quote(ctx, id, p, sentence, stance)
		return err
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
		result, err := w.service.FinishCheck(ctx, id, verdict)
		if err == nil && !result.Accepted {
			err = errors.New("Not yet. " + faultsOf(result.Problems))
		}
		if err != nil {
			return outcome{err: err}
		}
		c, err := w.service.Check(ctx, id)
		return outcome{reply: checkSaved{Check: c, show: true}, status: "Saved check " + id + " as " + report.Verdict(verdict), err: err}
	})
}

// stepBar ticks the steps that are done, and marks the one to do next.
func (w *handCheck) stepBar() string {
	searched := !slices.ContainsFunc(w.missing, func(p skill.Problem) bool { return p.Rule == "queries" })
	widened := searched && (len(w.trail.Read) > 0 || len(w.missing) == 0)
	done := []bool{true, searched, widened, len(w.check.Evidence) > 0, false}
	next := slices.Index(done, false)
	if w.picker != nil && next < 3 {
		next = 3
	}
	bar := ""
	for i, name := range skill.Steps() {
		switch {
		case i == next:
			bar += w.theme.tab.Render(fmt.Sprintf(" %d %s ", i+1, name))
		case done[i]:
			bar += w.theme.good.Render(" ✓ " + name + " ")
		default:
			bar += w.theme.dim.Render(fmt.Sprintf(" %d %s ", i+1, name))
		}
	}
	return bar
}

func (w *handCheck) standing(width int) []string {
	verdict := core.DraftReport(w.check).Verdict
	text, style := fmt.Sprintf("Ready: %s gives the verdict %s.", w.keys.label(actVerdict), report.Verdict(verdict)), w.theme.good
	if len(w.missing) > 0 {
		text, style = faultsOf(w.missing[:1]), w.theme.warn
		if w.missing[0].Rule == "effort" {
			text = fmt.Sprintf("Read a paper with %s, or widen with %s. %s", w.keys.label(actRead), w.keys.label(actFilters), text)
		}
	}
	return indent(" ", append([]string{fit(w.theme.strong.Render(w.check.Claim), width-2)}, atMost(wrap(text, width-2, style), 2, width-2)...))
}

func (w *handCheck) view(width, height int) frame {
	top := w.standing(width)
	counts := dotted(words.Count(len(w.trail.Searches), "search"), words.Count(len(w.check.Evidence), "quote"))
	verdict := w.keys.hint(actVerdict, "verdict")
	var f frame
	if w.picker != nil {
		top = append(top, w.theme.dim.Render(" Its sentences, the closest to the claim first"))
		f.body, _ = w.picker.view(width, max(height-len(top)-1, 1), nil)
		f.hints = slices.Concat([]hint{w.keys.hint(actConfirm, "supports"), w.keys.hint(actReject, "contradicts"), verdict, w.keys.hint(actBack, "results")},
			w.picker.readerHints(), []hint{w.keys.hint(actUnmark, "clear")})
	} else {
		f = w.search.view(width, max(height-len(top)-2, 1))
		top = append(top, f.header)
		if w.search.first == nil && w.search.task == nil && w.search.err == nil {
			f.body = w.message(width, "Search for terms that an abstract would use.",
				"Make two or three searches that differ in concept. If hits are few, add synonyms or drop filters with "+w.keys.label(actFilters)+".")
		}
		if !w.search.typing() {
			f.hints = []hint{w.keys.hint(actRead, "read and quote"), w.keys.hint(actSearch, "search"), w.keys.hint(actFilters, "widen"), verdict, w.keys.hint(actBack, "leave for now")}
		}
	}
	f.header, f.divider = spread(w.stepBar(), w.theme.dim.Render(counts+" "), width), 0
	f.body = slices.Concat(top, []string{w.theme.rule.Render(strings.Repeat("─", width))}, f.body)
	return f
}
