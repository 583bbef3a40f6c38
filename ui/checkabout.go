package ui

import (
	"context"
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
)

// A check about one paper has no search: it opens on that paper's sentences, and stays there.

// aboutFetched is the paper that a check by hand is about.
type aboutFetched arxiv.Paper

func (w *handCheck) isAboutOne() bool { return w.check.About != "" }

func (w *handCheck) fetchPaper() tea.Cmd {
	w.fetchErr = nil
	args := library.GetArgs{IDs: []string{w.check.About}}
	return start(w.shell, &w.fetching, "fetching the paper", func(ctx context.Context) (aboutFetched, error) {
		found, err := w.service.Library.Get(ctx, args)
		if err != nil {
			return aboutFetched{}, err
		}
		return aboutFetched(found.Papers[0].Paper), nil
	})
}

func (w *handCheck) showPaper(p arxiv.Paper, err error) {
	w.fetchErr = err
	if err == nil {
		w.readAbstract(p)
	}
}

var aboutActions = slices.Concat(paneActions, []action{actFullText, actOpen, actOpenPDF, actRefresh, actSearch})

func (w *handCheck) actOnAbout(a action) tea.Cmd {
	switch {
	case w.picker == nil && a == actRefresh:
		return w.fetchPaper()
	case w.picker == nil:
	case a == actSearch:
		w.say("This check is about one paper: %s opens its full text, where %s finds words", w.keys.label(actFullText), w.keys.label(actSearch))
	case a == actOpen || a == actOpenPDF:
		return w.actOnPaper(a, paper.Paper{Paper: w.picker.paper})
	default:
		return w.actOnSentence(a)
	}
	return nil
}

func (w *handCheck) aboutView(width, height int) frame {
	leave := w.keys.hint(actBack, "leave")
	f := frame{hints: []hint{leave}, activity: w.fetching.activity()}
	switch {
	case w.fetchErr != nil:
		retry := w.keys.hint(actRefresh, "try again")
		discard := w.keys.hint(actBack, "leave; "+w.keys.label(actDismiss)+" then discards the check")
		f.body = w.message(width, w.check.About+" could not be fetched.", errorText(w.fetchErr), retry, discard)
		f.hints = []hint{retry, leave}
	case w.picker == nil:
		f.body = w.message(width, "Fetching "+w.check.About+"…", "")
	default:
		f.body, f.divider = w.picker.view(width, height, nil)
		f.hints = append(w.quotingHints(), w.keys.hint(actFullText, "full text"))
		if w.atTop() {
			f.hints = append(f.hints, leave)
		}
		f.hints = slices.Concat(f.hints, w.picker.readerHints(), []hint{w.keys.hint(actUnmark, "clear")})
	}
	return f
}
