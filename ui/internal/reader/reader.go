// Package reader is the layer on which a paper's full text is read.
package reader

import (
	"context"
	"maps"
	"slices"
	"sync"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/internal/check"
	"github.com/papersift/papersift/internal/fulltext"
	"github.com/papersift/papersift/internal/fulltext/highlights"
	"github.com/papersift/papersift/internal/fulltext/xref"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/ui/internal/action"
	"github.com/papersift/papersift/ui/internal/figures"
	"github.com/papersift/papersift/ui/internal/kit"
	"github.com/papersift/papersift/ui/internal/triage"
	"github.com/papersift/papersift/ui/internal/typeset"
)

// screen is the layer on which one paper's full text is read.
type screen struct {
	*kit.Env
	paper paper.Paper
	task  *kit.Task
	err   error
	text  *fulltext.Text // nil until it has arrived

	figures *figures.Inline // nil if the text has none

	whole *pager
	pager *pager // whole, or the skim view

	search    textSearch
	lastQuery string
	picked    *extent // the sentence to quote or highlight, while one is being chosen
	sought    string  // a sentence to open on
	wanted    kit.OpenText

	linking
	highlights   []highlighted
	marker       func() *highlights.Index // of the text, made at its first use
	highlighting bool                     // that is what the sentence is picked for

	check    *check.Check // the check by hand that it is read for, while that is under way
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

// New returns a reader, and starts fetching its text. forCheck is nil unless the text is read for a check by hand.
func New(env *kit.Env, wanted kit.OpenText, forCheck *check.Check) kit.Layer {
	s := &screen{Env: env, paper: wanted.Paper, wanted: wanted, sought: words.Printable(wanted.Sentence), check: forCheck, recorded: map[int]bool{}}
	s.fetch()
	return s
}

func (s *screen) fetch() {
	s.err = nil
	s.reloadMarks()
	p := s.paper
	kit.Start(s.Env, &s.task, "fetching the text", func(ctx context.Context) (opened textOpened, err error) {
		opened.paper, err = triage.WholeRecord(ctx, s.Service, p)
		if err == nil {
			opened.text, err = s.Service.FullText.Read(ctx, opened.paper.Paper)
		}
		if err == nil {
			opened.place, _ = s.Service.FullText.Place(ctx, opened.paper.ID) // without it, the text opens at its start
		}
		return opened, err
	}, s.show)
}

// reloadMarks reads those of the paper, and of the papers that it cites.
func (s *screen) reloadMarks() {
	papers := []paper.Paper{s.paper}
	if s.cited != nil {
		papers = slices.AppendSeq(papers, maps.Values(s.cited.Records))
	}
	kit.Load(s.Env, func(ctx context.Context) ([]paper.Paper, error) { return s.Service.Library.Refreshed(ctx, papers) }, s.takeMarks)
}

func (s *screen) takeMarks(papers []paper.Paper) {
	update := func(p paper.Paper) paper.Paper {
		if i := slices.IndexFunc(papers, func(now paper.Paper) bool { return now.ID.Base == p.ID.Base }); i >= 0 {
			p.Marks, p.Key = papers[i].Marks, papers[i].Key
		}
		return p
	}
	s.paper = update(s.paper)
	if s.cited != nil {
		records := maps.Clone(s.cited.Records) // a task may be reading them
		for r, p := range records {
			records[r] = update(p)
		}
		s.cited.Records = records
	}
}

func (s *screen) Typing() bool   { return false }
func (s *screen) skimming() bool { return s.pager != s.whole }

func (s *screen) AtTop() bool {
	return s.picked == nil && s.link == nil && len(s.search.matches) == 0 && len(s.history) == 0
}

func (s *screen) Leave() {
	s.Env.Leave()
	s.save()
}

func (s *screen) Receive(msg tea.Msg) {
	switch msg := msg.(type) {
	case kit.CheckChanged:
		if s.checking() && msg.ID == s.check.ID {
			s.check = new(check.Check(msg))
		}
	case triage.MarksEdited:
		s.takeMarks(msg.Papers)
	case kit.LibraryChanged:
		s.reloadMarks()
		s.loadHighlights()
	case kit.Pulse:
		if s.text != nil {
			s.saveIfStill()
		}
	}
}

func (s *screen) show(opened textOpened, err error) {
	s.paper.Paper = opened.paper.Paper // the marks may have changed during the wait
	s.err = err
	if err != nil {
		return
	}
	s.text = opened.text
	s.marker = sync.OnceValue(s.text.HighlightIndex)
	s.figures = figures.NewInline(s.Env, s.text)
	s.whole = &pager{parts: typeset.Whole(s.text)}
	s.pager = s.whole
	s.layOut()
	s.index = xref.New(s.text)
	s.loadHighlights()
	if at, found := s.locate(); found {
		s.sought = s.whole.parts[at.part].Text[at.start:at.end]
		s.whole.reveal(at)
	} else if opened.place > 0 {
		s.whole.jumpToPlace(opened.place)
		s.Say("This is where you left off; %s goes to the start", s.Keys.Label(action.Top))
	}
	s.savedPlace = s.whole.here().Place
}

// saveIfStill saves the place once scrolling has stopped, to spare the disk.
func (s *screen) saveIfStill() {
	place := s.whole.here().Place
	if place == s.lastPlace {
		s.save()
	}
	s.lastPlace = place
}

// save stores the place, and what a check was shown.
func (s *screen) save() {
	if s.text == nil {
		return
	}
	s.recordShown()
	id := s.paper.ID
	place := s.whole.here().Place
	if place == s.savedPlace {
		return
	}
	s.savedPlace = place
	s.Enqueue(func(ctx context.Context) kit.Outcome {
		_ = s.Service.FullText.SetPlace(ctx, id, place) // not worth an error over the text, or on quitting
		return kit.Outcome{}
	})
}

func (s *screen) Input(msg tea.Msg) {
	const wheelRows = 3
	event, isMouse := msg.(tea.MouseMsg)
	if !isMouse || s.text == nil {
		return
	}
	s.picked, s.link = nil, nil
	at := event.Mouse()
	row := at.Y - kit.BodyTop
	switch step := kit.Wheel(msg); {
	case step != 0:
		s.pager.scroll(step * wheelRows)
	case at.Button == tea.MouseLeft && at.X < outlineWidth && row >= 0 && row < len(s.outlined):
		s.pager.jump(s.outlined[row])
	}
}

func (s *screen) Actions() []action.Action {
	actions := []action.Action{action.Back, action.Open, action.OpenPDF, action.CopyID, action.SavePDF}
	if triage.HasRecord(s.paper) {
		actions = append(actions, action.Keep, action.Dismiss, action.Unmark, action.Note, action.Tags, action.CopyBibTeX, action.Cite, action.Similar, action.CitedBy)
	}
	if s.text == nil {
		return append(actions, action.Refresh, action.Highlight)
	}
	if s.link != nil {
		actions = append(actions, action.Refresh)
	}
	if s.checking() {
		actions = append(actions, action.Confirm, action.Reject)
	}
	return slices.Concat(actions, action.ForPane, []action.Action{
		action.Search, action.NextMatch, action.PrevMatch, action.Outline, action.NextSection, action.PrevSection,
		action.Skim, action.Quote, action.Highlight, action.Link, action.Figures, action.Page, action.References, action.VerifyReferences,
	})
}

func (s *screen) ToCheck() (claim, about string) { return "", s.paper.ID.String() }

// HelpFor rewords the actions that differ in a full text.
func (s *screen) HelpFor() map[action.Action]string {
	help := map[action.Action]string{
		action.Search:      "find in the text",
		action.Refresh:     "try again",
		action.Down:        "a line down",
		action.Up:          "a line up",
		action.Top:         "the start",
		action.Bottom:      "the end",
		action.NextSegment: "a screen down",
		action.PrevSegment: "a screen up",
		action.Read:        "a line down",
		action.Keep:        "keep",
		action.Dismiss:     "dismiss",
		action.Confirm:     "a sentence supports",
		action.Reject:      "a sentence contradicts",
	}
	if s.picked == nil && s.link == nil {
		return help
	}
	help[action.Down], help[action.Up] = "pick the next", "pick the one before"
	for _, hint := range s.hints() { // the footer says what a key does to what is picked
		for _, a := range s.Actions() {
			if s.Keys.Label(a) == hint.Key {
				help[a] = hint.Text
			}
		}
	}
	return help
}

func (s *screen) Act(a action.Action) {
	if s.picked != nil && s.actOnPick(a) || s.link != nil && s.actOnLink(a) || s.text != nil && s.pager.act(a) {
		return
	}
	if a == action.Highlight && s.text == nil {
		s.Say("Only a full text can be highlighted; %s writes a note", s.Keys.Label(action.Note))
		return
	}
	switch a {
	case action.Refresh:
		if s.task == nil {
			s.fetch()
		}
	case action.Back:
		if len(s.search.matches) == 0 && len(s.history) > 0 {
			s.goBack()
		}
		s.search = textSearch{}
	case action.Figures, action.Page:
		s.Send(kit.OpenFigures{Text: s.text, Place: s.pager.here().Place, Pages: a == action.Page})
	case action.Link:
		s.beginLinking()
	case action.Search:
		s.askSearch()
	case action.NextMatch:
		s.nextMatch(1)
	case action.PrevMatch:
		s.nextMatch(-1)
	case action.Outline:
		s.askSection()
	case action.NextSection:
		s.pager.nextSection()
	case action.PrevSection:
		s.pager.previousSection()
	case action.Skim:
		s.toggleSkim()
	case action.Quote, action.Confirm, action.Reject, action.Highlight:
		s.highlighting = a == action.Highlight
		s.beginPicking()
	case action.References, action.VerifyReferences:
		if len(s.text.References) == 0 {
			s.Say("No list of references was found in this text")
		} else if a == action.References {
			s.Send(kit.OpenReferences{Text: s.text})
		} else {
			s.Send(kit.VerifyReferences{Text: s.text})
		}
	default:
		triage.Act(s.Env, a, s.paper)
	}
}

// toggleSkim comes back at the passage that was skimmed to, or where it began if nothing was.
func (s *screen) toggleSkim() {
	s.search = textSearch{}
	if s.skimming() {
		if s.pager.anchor.part > 0 {
			s.whole.jumpToPlace(s.pager.here().Place)
		}
		s.pager = s.whole
	} else if parts := typeset.Skim(s.text); parts != nil {
		s.pager = &pager{parts: parts}
	} else {
		s.Say("There is nothing to skim: no introduction, caption or conclusion was found")
	}
	s.layOut()
}
