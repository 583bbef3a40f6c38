package ui

import (
	"fmt"
	"slices"

	"github.com/papersift/papersift/internal/check"
	"github.com/papersift/papersift/internal/report"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/skill"
)

// steps lists those that this check has, with which are done, and the one to do next.
func (w *handCheck) steps() (names []string, done []bool, next int) {
	names = skill.Steps()
	quoted := len(w.check.Evidence) > 0
	if w.isAboutOne() {
		done = []bool{true, quoted, false}
		return slices.Delete(names, 1, 3), done, slices.Index(done, false)
	}
	missing := w.ruling.Problems
	searched := !slices.ContainsFunc(missing, func(p skill.Problem) bool { return p.Rule == "queries" })
	widened := searched && (len(w.trail.Read)+len(w.trail.Passages) > 0 || len(missing) == 0)
	done = []bool{true, searched, widened, quoted, false}
	next = slices.Index(done, false)
	if w.picker != nil && next < 3 {
		next = 3
	}
	return names, done, next
}

// stepBar ticks the steps that are done, and marks the one to do next.
func (w *handCheck) stepBar() string {
	names, done, next := w.steps()
	bar := ""
	for i, name := range names {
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

// nextStep says what is missing, or else what the verdict would be.
func (w *handCheck) nextStep() (text string, ready bool) {
	verdict := check.DraftReport(w.check).Verdict
	key := w.keys.label(actVerdict)
	missing := w.ruling.Problems
	switch {
	case w.isAboutOne() && w.ruling.Reading == nil:
		return "About " + w.check.About, false
	case len(missing) > 0 && missing[0].Rule == "effort":
		ways := fmt.Sprintf("Read a paper with %s, or widen with %s. ", w.keys.label(actRead), w.keys.label(actFilters))
		return ways + missing[0].Fault, false
	case len(missing) > 0 && missing[0].Rule == "support":
		return "Take it out (" + w.keys.label(actUnmark) + " on its sentence): " + missing[0].Fault, false
	case len(missing) > 0:
		return missing[0].Fault, false
	case w.isAboutOne() && verdict == skill.NoEvidence:
		return fmt.Sprintf("Quote a sentence, or %s if the paper does not say so. Read: %s.", key, w.ruling.Reading), false
	}
	return fmt.Sprintf("Ready: %s gives the verdict %s.", key, report.Verdict(verdict)), true
}

func (w *handCheck) quotingHints() []hint {
	return []hint{w.keys.hint(actConfirm, "supports"), w.keys.hint(actReject, "contradicts"), w.keys.hint(actVerdict, "verdict")}
}

func (w *handCheck) standing(width int) []string {
	text, ready := w.nextStep()
	style := w.theme.warn
	if ready {
		style = w.theme.good
	}
	return indent(
		" ",
		append([]string{fit(w.theme.strong.Render(w.check.Claim), width-2)}, atMost(wrap(text, width-2, style), 2, width-2)...),
	)
}

func (w *handCheck) view(width, height int) frame {
	top := w.standing(width)
	counts := dotted(words.Count(len(w.trail.Searches), "search"), words.Count(len(w.check.Evidence), "quote"))
	verdict := w.keys.hint(actVerdict, "verdict")
	var f frame
	if w.picker != nil {
		top = append(top, w.theme.dim.Render(" Its sentences, the closest to the claim first"))
	}
	switch {
	case w.isAboutOne():
		counts = dotted("about "+w.check.About, words.Count(len(w.check.Evidence), "quote"))
		f = w.aboutView(width, max(height-len(top)-1, 1))
	case w.picker != nil:
		f.body, f.divider = w.picker.view(width, max(height-len(top)-1, 1), nil)
		f.hints = slices.Concat(w.quotingHints(), []hint{
			w.keys.hint(actBack, "results"),
			w.keys.hint(actFullText, "full text"),
			w.keys.hint(actSearch, "search"),
		},
			w.picker.readerHints(), []hint{w.keys.hint(actUnmark, "clear")})
	default:
		f = w.search.view(width, max(height-len(top)-2, 1))
		top = append(top, f.header)
		if w.search.first == nil && w.search.task == nil && w.search.err == nil {
			f.body = w.message(width, "Search for terms that an abstract would use.",
				"Make two or three searches that differ in concept. If hits are few, add synonyms or drop filters with "+w.keys.label(actFilters)+".")
			f.body = append(f.body, indent("   ", w.theme.searches(w.trail.Searches, width-4))...)
		}
		if !w.search.typing() {
			f.hints = []hint{w.keys.hint(actSearch, "search"), w.keys.hint(actFilters, "widen"), verdict, w.keys.hint(actBack, "leave")}
			if w.search.list.count() > 0 {
				f.hints = slices.Insert(f.hints, 0, w.keys.hint(actRead, "read and quote"), w.keys.hint(actFullText, "full text"))
			}
		}
	}
	w.above = len(top) + 1
	f.header = spread(w.stepBar(), w.theme.dim.Render(counts+" "), width)
	f.body = slices.Concat(top, []string{w.theme.ruleAcross(width, f.divider, "┬")}, f.body)
	return f
}
