package checks

import (
	"fmt"
	"slices"

	"github.com/papersift/papersift/internal/check"
	"github.com/papersift/papersift/internal/report"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/skill"
	"github.com/papersift/papersift/ui/internal/action"
	"github.com/papersift/papersift/ui/internal/kit"
)

// steps returns the check's steps, which are done, and the index of the next.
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
			bar += w.Theme.Tab.Render(fmt.Sprintf(" %d %s ", i+1, name))
		case done[i]:
			bar += w.Theme.Good.Render(" ✓ " + name + " ")
		default:
			bar += w.Theme.Dim.Render(fmt.Sprintf(" %d %s ", i+1, name))
		}
	}
	return bar
}

// nextStep describes what is missing, or else the verdict that the evidence gives.
func (w *handCheck) nextStep() (text string, ready bool) {
	verdict := check.DraftReport(w.check).Verdict
	key := w.Keys.Label(action.Verdict)
	missing := w.ruling.Problems
	switch {
	case w.isAboutOne() && w.ruling.Reading == nil:
		return "About " + w.check.About, false
	case len(missing) > 0 && missing[0].Rule == "effort":
		ways := fmt.Sprintf("Read a paper with %s, or widen with %s. ", w.Keys.Label(action.Read), w.Keys.Label(action.Filters))
		return ways + missing[0].Fault, false
	case len(missing) > 0 && missing[0].Rule == "support":
		return "Take it out (" + w.Keys.Label(action.Unmark) + " on its sentence): " + missing[0].Fault, false
	case len(missing) > 0:
		return missing[0].Fault, false
	case w.isAboutOne() && verdict == skill.NoEvidence:
		return fmt.Sprintf("Quote a sentence, or %s if the paper does not say so. Read: %s.", key, w.ruling.Reading), false
	}
	return fmt.Sprintf("Ready: %s gives the verdict %s.", key, report.Verdict(verdict)), true
}

func (w *handCheck) quotingHints() []kit.Hint {
	return []kit.Hint{w.Hint(action.Confirm, "supports"), w.Hint(action.Reject, "contradicts"), w.Hint(action.Verdict, "verdict")}
}

func (w *handCheck) standing(width int) []string {
	text, ready := w.nextStep()
	style := w.Theme.Warn
	if ready {
		style = w.Theme.Good
	}
	claim := kit.Pad(w.Theme.Strong.Render(w.check.Claim), width-2)
	return kit.Indent(" ", append([]string{claim}, kit.LimitRows(kit.Wrap(text, width-2, style), 2, width-2)...))
}

func (w *handCheck) view(width, height int) kit.Frame {
	top := w.standing(width)
	counts := kit.JoinDots(words.Count(len(w.trail.Searches), "search"), words.Count(len(w.check.Evidence), "quote"))
	verdict := w.Hint(action.Verdict, "verdict")
	var f kit.Frame
	if w.picker != nil {
		top = append(top, w.Theme.Dim.Render(" Its sentences, the closest to the claim first"))
	}
	switch {
	case w.isAboutOne():
		counts = kit.JoinDots("about "+w.check.About, words.Count(len(w.check.Evidence), "quote"))
		f = w.aboutView(width, max(height-len(top)-1, 1))
	case w.picker != nil:
		f.Body, f.Divider = w.picker.View(width, max(height-len(top)-1, 1), nil)
		f.Hints = slices.Concat(w.quotingHints(), []kit.Hint{
			w.Hint(action.Back, "results"),
			w.Hint(action.FullText, "full text"),
			w.Hint(action.Search, "search"),
		},
			w.picker.ReaderHints(), []kit.Hint{w.Hint(action.Unmark, "clear")})
	default:
		f = w.search.View(width, max(height-len(top)-2, 1))
		top = append(top, f.Header)
		if w.search.IsUnused() {
			f.Body = w.Notice(width, "Search for terms that an abstract would use.",
				"Make two or three searches that differ in concept. If hits are few, add synonyms or drop filters with "+w.Keys.Label(action.Filters)+".")
			f.Body = append(f.Body, kit.Indent("   ", searchLines(w.Theme, w.trail.Searches, width-4))...)
		}
		if !w.search.Typing() {
			f.Hints = []kit.Hint{w.Hint(action.Search, "search"), w.Hint(action.Filters, "widen"), verdict, w.Hint(action.Back, "leave")}
			if w.search.Selected() != nil {
				f.Hints = slices.Insert(f.Hints, 0, w.Hint(action.Read, "read and quote"), w.Hint(action.FullText, "full text"))
			}
		}
	}
	w.above = len(top) + 1
	f.Header = kit.Justify(w.stepBar(), w.Theme.Dim.Render(counts+" "), width)
	f.Body = slices.Concat(top, []string{w.Theme.RuleAcross(width, f.Divider, "┬")}, f.Body)
	return f
}
