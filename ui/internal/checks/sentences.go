package checks

import (
	"slices"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/check"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/rank"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/skill"
	"github.com/papersift/papersift/ui/internal/action"
	"github.com/papersift/papersift/ui/internal/kit"
	"github.com/papersift/papersift/ui/internal/triage"
)

// sentencePicker lists an abstract's sentences, and shows each where it stands.
type sentencePicker struct {
	kit.Pane
	work      *handCheck
	paper     arxiv.Paper
	abstract  string
	sentences []string // the closest to the claim first
}

func newSentencePicker(w *handCheck, p arxiv.Paper) *sentencePicker {
	inOrder := skill.Sentences(p)
	if len(inOrder) == 0 { // an imported record may have no abstract
		inOrder = []string{tex.ToUnicode(p.Title)}
	}
	s := &sentencePicker{
		work:      w,
		paper:     p,
		abstract:  strings.Join(inOrder, " "),
		sentences: rank.Closest(inOrder, w.check.Claim),
	}
	s.Pane = kit.Pane{Env: w.Env, Content: s}
	return s
}

func (s *sentencePicker) Count() int { return len(s.sentences) }

func (s *sentencePicker) Item(index, width int, selected, compact bool) []string {
	it := kit.Item{Glyph: " ", Title: s.sentences[index]}
	evidence := s.work.check.Evidence
	if i := slices.IndexFunc(evidence, func(e check.Evidence) bool { return e.ID == s.paper.ID.String() && e.Quote == it.Title }); i >= 0 {
		it.Glyph = s.Theme.Accent.Render("●")
		it.Brief = styleVerdict(s.Theme, evidence[i].Stance)
	}
	it.Detail = it.Brief
	return s.Theme.Item(it, width, selected, compact)
}

// Document starts with the sentence whole, since the list may have cut it.
func (s *sentencePicker) Document(index, width int) kit.Document {
	t, sentence := s.Theme, s.sentences[index]
	return kit.Document{Tail: slices.Concat(
		kit.Indent(t.Accent.Render("│ "), kit.Wrap(sentence, width-2, t.Match)), []string{""}, t.PaperHead(&paper.Paper{Paper: s.paper}, nil, width), []string{""},
		kit.Wrap(s.abstract, width, t.Plain, quoteSpans(t, s.abstract, sentence, sentence)...))}
}

// A check about one paper has no search: it opens on that paper's sentences, and stays there.

func (w *handCheck) isAboutOne() bool { return w.check.About != "" }

func (w *handCheck) fetchPaper() {
	w.fetchErr = nil
	triage.FetchRecord(w.Env, &w.fetching, "fetching the paper", w.check.About, func(p paper.Paper, err error) {
		w.fetchErr = err
		if err == nil {
			w.readAbstract(p.Paper)
		}
	})
}

var aboutActions = slices.Concat(action.ForPane, []action.Action{action.FullText, action.Open, action.OpenPDF, action.Refresh, action.Search})

func (w *handCheck) actOnAbout(a action.Action) {
	switch {
	case w.picker == nil && a == action.Refresh:
		w.fetchPaper()
	case w.picker == nil:
	case a == action.Search:
		w.Say("This check is about one paper: %s opens its full text, where %s finds words", w.Keys.Label(action.FullText), w.Keys.Label(action.Search))
	case a == action.Open || a == action.OpenPDF:
		triage.Act(w.Env, a, paper.Paper{Paper: w.picker.paper})
	default:
		w.actOnSentence(a)
	}
}

func (w *handCheck) aboutView(width, height int) kit.Frame {
	leave := w.Hint(action.Back, "leave")
	f := kit.Frame{Hints: []kit.Hint{leave}, Activity: w.fetching.Activity()}
	switch {
	case w.fetchErr != nil:
		retry := w.Hint(action.Refresh, "try again")
		discard := w.Hint(action.Back, "leave; "+w.Keys.Label(action.Dismiss)+" then discards the check")
		f.Body = w.Notice(width, w.check.About+" could not be fetched.", kit.ErrorText(w.fetchErr), retry, discard)
		f.Hints = []kit.Hint{retry, leave}
	case w.picker == nil:
		f.Body = w.Notice(width, "Fetching "+w.check.About+"…", "")
	default:
		f.Body, f.Divider = w.picker.View(width, height, nil)
		f.Hints = append(w.quotingHints(), w.Hint(action.FullText, "full text"))
		if w.atTop() {
			f.Hints = append(f.Hints, leave)
		}
		f.Hints = slices.Concat(f.Hints, w.picker.ReaderHints(), []kit.Hint{w.Hint(action.Unmark, "clear")})
	}
	return f
}
