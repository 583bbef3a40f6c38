package ui

import (
	"context"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/internal/fulltext"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
)

// textScreen is the layer on which one paper's full text is read.
type textScreen struct {
	*shell
	paper paper.Paper
	task  *task
	err   error
	text  *fulltext.Text // nil until it has arrived

	whole *pager
	pager *pager // whole, or the skim view

	search    textSearch
	lastQuery string
	picked    *stretch // the sentence to quote, while one is being chosen
	sought    string   // a sentence to open on

	check    *handCheck   // the one that it was opened for, if any
	recorded map[int]bool // the places that are on that check's trail

	savedPlace int
	lastPlace  int // at the last pulse

	// What the last view laid out.
	width, height int
	outlined      []int // the heading on each row of the outline
}

// textOpened has the paper's record if that was found, also when its text was not.
type textOpened struct {
	paper paper.Paper
	text  *fulltext.Text
	place int
}

// textMarks is a paper's marks as they are on disk.
type textMarks []paper.Paper

// readPaper opens a full text, at a sentence if it has that, and else where it was left.
func (s *shell) readPaper(p paper.Paper, sentence string) tea.Cmd {
	t := &textScreen{shell: s, paper: p, sought: drawable(sentence), recorded: map[int]bool{}}
	if s.active == checksTab {
		t.check = s.work
	}
	s.push(t)
	return t.fetch()
}

// hasRecord is false for a paper that is known only by its id, as a check's evidence is.
func hasRecord(p paper.Paper) bool { return len(p.Authors) > 0 }

// wholeRecord asks arXiv only if the record or its version is not known.
func (s *shell) wholeRecord(ctx context.Context, p paper.Paper) (paper.Paper, error) {
	if hasRecord(p) && p.ID.Version > 0 {
		papers, err := s.service.Library.Whole(ctx, []paper.Paper{p})
		if err != nil {
			return p, err
		}
		return papers[0], nil
	}
	found, err := s.service.Library.Get(ctx, library.GetArgs{IDs: []string{p.ID.String()}})
	if err != nil {
		return p, err
	}
	return found.Papers[0], nil
}

func (s *textScreen) fetch() tea.Cmd {
	s.err = nil
	s.reloadMarks()
	p := s.paper
	return start(s.shell, &s.task, "fetching the text", func(ctx context.Context) (opened textOpened, err error) {
		opened.paper, err = s.wholeRecord(ctx, p)
		if err == nil {
			opened.text, err = s.service.FullText.Read(ctx, opened.paper.Paper)
		}
		if err == nil {
			opened.place, _ = s.service.FullText.Place(ctx, opened.paper.ID) // without it, the text opens at its start
		}
		return opened, err
	})
}

func (s *textScreen) reloadMarks() {
	p := s.paper
	s.queue.addLoad(func(ctx context.Context) outcome {
		papers, err := s.service.Library.Refreshed(ctx, []paper.Paper{p})
		return outcome{reply: textMarks(papers), err: err}
	})
}

func (s *textScreen) takeMarks(papers []paper.Paper) {
	if i := slices.IndexFunc(papers, func(p paper.Paper) bool { return p.ID.Base == s.paper.ID.Base }); i >= 0 {
		s.paper.Marks = papers[i].Marks
		s.paper.Key = papers[i].Key
	}
}

func (s *textScreen) tab() (string, int) { return "Full text", 0 }
func (s *textScreen) typing() bool       { return false }
func (s *textScreen) skimming() bool     { return s.pager != s.whole }
func (s *textScreen) atTop() bool        { return s.picked == nil && len(s.search.matches) == 0 }

func (s *textScreen) leave() {
	stop(&s.task)
	s.save()
}

func (s *textScreen) receive(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case reply[textOpened]:
		if msg.settles(&s.task) {
			s.show(msg.value, msg.err)
		}
	case marksEdited:
		s.takeMarks(msg.papers)
	case textMarks:
		s.takeMarks(msg)
	case libraryChanged:
		s.reloadMarks()
	case pulse:
		if s.text != nil {
			s.saveIfStill()
		}
	}
	return nil
}

func (s *textScreen) show(opened textOpened, err error) {
	s.paper.Paper = opened.paper.Paper // the marks may have changed during the wait
	s.err = err
	if err != nil {
		return
	}
	s.text = opened.text
	s.whole = &pager{parts: wholeParts(s.text)}
	s.pager = s.whole
	s.layOut()
	if at := slices.IndexFunc(s.whole.parts, func(p part) bool { return strings.Contains(p.text, s.sought) }); at > 0 {
		start := strings.Index(s.whole.parts[at].text, s.sought)
		s.whole.reveal(stretch{at, start, start + len(s.sought)})
	} else if opened.place > 0 {
		s.whole.jumpToPlace(opened.place)
		s.say("This is where you left off; %s goes to the start", s.keys.label(actTop))
	}
	s.savedPlace = s.whole.here().place
}

// saveIfStill spares the disk a write for every row that scrolls by.
func (s *textScreen) saveIfStill() {
	place := s.whole.here().place
	if place == s.lastPlace {
		s.save()
	}
	s.lastPlace = place
}

// save stores the place, and what a check was shown.
func (s *textScreen) save() {
	if s.text == nil {
		return
	}
	s.recordShown()
	id := s.paper.ID
	place := s.whole.here().place
	if place == s.savedPlace {
		return
	}
	s.savedPlace = place
	s.queue.add(func(ctx context.Context) outcome {
		_ = s.service.FullText.SetPlace(ctx, id, place) // not worth an error over the text, or on quitting
		return outcome{}
	})
}

func (s *textScreen) input(msg tea.Msg) tea.Cmd {
	const wheelRows = 3
	event, isMouse := msg.(tea.MouseMsg)
	if !isMouse || s.text == nil {
		return nil
	}
	s.picked = nil
	at := event.Mouse()
	row := at.Y - bodyTop
	switch {
	case at.Button == tea.MouseWheelDown:
		s.pager.scroll(wheelRows)
	case at.Button == tea.MouseWheelUp:
		s.pager.scroll(-wheelRows)
	case at.Button == tea.MouseLeft && at.X < outlineWidth && row >= 0 && row < len(s.outlined):
		s.pager.jump(s.outlined[row])
	}
	return nil
}

func (s *textScreen) actions() []action {
	actions := []action{actBack, actOpen, actOpenPDF, actCopyID, actSavePDF}
	if hasRecord(s.paper) {
		actions = append(actions, actKeep, actDismiss, actUnmark, actNote, actTags, actCopyBibTeX, actCite, actSimilar, actCitedBy)
	}
	if s.text == nil {
		return append(actions, actRefresh)
	}
	if s.checking() {
		actions = append(actions, actConfirm, actReject)
	}
	return slices.Concat(actions, paneActions, []action{
		actSearch, actNextMatch, actPrevMatch, actOutline, actNextSection, actPrevSection,
		actSkim, actQuote, actReferences, actVerifyReferences,
	})
}

// helpFor words the keys that do something a little different here.
func (s *textScreen) helpFor() map[action]string {
	return map[action]string{
		actSearch:      "find in the text",
		actRefresh:     "try again",
		actDown:        "a line down",
		actUp:          "a line up",
		actTop:         "the start",
		actBottom:      "the end",
		actNextSegment: "a screen down",
		actPrevSegment: "a screen up",
		actRead:        "a line down; quote a sentence",
		actKeep:        "keep",
		actDismiss:     "dismiss",
		actConfirm:     "a sentence supports",
		actReject:      "a sentence contradicts",
	}
}

func (s *textScreen) act(a action) tea.Cmd {
	if s.picked != nil && s.actOnPick(a) || s.text != nil && s.pager.act(a) {
		return nil
	}
	switch a {
	case actRefresh:
		if s.task == nil {
			return s.fetch()
		}
	case actBack:
		s.search = textSearch{}
	case actSearch:
		s.askSearch()
	case actNextMatch:
		s.nextMatch(1)
	case actPrevMatch:
		s.nextMatch(-1)
	case actOutline:
		s.askSection()
	case actNextSection:
		s.pager.nextSection()
	case actPrevSection:
		s.pager.previousSection()
	case actSkim:
		s.toggleSkim()
	case actQuote, actConfirm, actReject:
		s.beginPicking()
	case actReferences:
		return s.listReferences(s.text)
	case actVerifyReferences:
		return s.verifyReferences(s.text)
	default:
		return s.actOnPaper(a, s.paper)
	}
	return nil
}

// toggleSkim comes back at the passage that was skimmed to, or where it began if nothing was.
func (s *textScreen) toggleSkim() {
	s.search = textSearch{}
	if s.skimming() {
		if s.pager.anchor.part > 0 {
			s.whole.jumpToPlace(s.pager.here().place)
		}
		s.pager = s.whole
	} else if parts := skimParts(s.text); parts != nil {
		s.pager = &pager{parts: parts}
	} else {
		s.say("There is nothing to skim: no introduction, caption or conclusion was found")
	}
	s.layOut()
}
