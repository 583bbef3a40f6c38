package ui

import (
	"fmt"
	"slices"

	"github.com/papersift/papersift/internal/check"
	"github.com/papersift/papersift/internal/report"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/skill"
)

// stepBar ticks the steps that are done, and marks the one to do next.
func (w *handCheck) stepBar() string {
	searched := !slices.ContainsFunc(w.missing, func(p skill.Problem) bool { return p.Rule == "queries" })
	widened := searched && (len(w.trail.Read)+len(w.trail.Passages) > 0 || len(w.missing) == 0)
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
	verdict := check.DraftReport(w.check).Verdict
	text := fmt.Sprintf("Ready: %s gives the verdict %s.", w.keys.label(actVerdict), report.Verdict(verdict))
	style := w.theme.good
	if len(w.missing) > 0 {
		text, style = faultsOf(w.missing[:1]), w.theme.warn
		if w.missing[0].Rule == "effort" {
			text = fmt.Sprintf("Read a paper with %s, or widen with %s. %s", w.keys.label(actRead), w.keys.label(actFilters), text)
		}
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
		f.body, f.divider = w.picker.view(width, max(height-len(top)-1, 1), nil)
		f.hints = slices.Concat([]hint{
			w.keys.hint(actConfirm, "supports"),
			w.keys.hint(actReject, "contradicts"),
			verdict,
			w.keys.hint(actBack, "results"),
			w.keys.hint(actFullText, "full text"),
			w.keys.hint(actSearch, "search"),
		},
			w.picker.readerHints(), []hint{w.keys.hint(actUnmark, "clear")})
	} else {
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
