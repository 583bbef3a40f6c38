// Package figures shows a paper's figures and the pages of its PDF: on a layer of their own, and within its text.
package figures

import (
	"context"
	"fmt"
	"image"
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/internal/fulltext"
	"github.com/papersift/papersift/internal/fulltext/figures"
	"github.com/papersift/papersift/ui/internal/action"
	"github.com/papersift/papersift/ui/internal/kit"
)

// screen is the layer that shows one figure or page at a time.
type screen struct {
	*kit.Env
	text  *fulltext.Text
	place int // the passage that it was opened from
	task  *kit.Task
	err   error

	set      *figures.Set   // nil until it has arrived
	captions map[int]string // by figure, those that the text has, whose maths is better than the PDF's
	pages    bool
	index    int // of the figure or the page

	shown       pictures
	lens        lens
	longCaption bool
}

// New returns the layer, and starts fetching the PDF.
func New(env *kit.Env, wanted kit.OpenFigures) kit.Layer {
	s := &screen{Env: env, text: wanted.Text, place: wanted.Place, pages: wanted.Pages}
	s.Send(kit.WantGraphics{})
	s.open()
	return s
}

// opening is a set, and where the text meets it.
type opening struct {
	set          *figures.Set
	captions     map[int]string
	figure, page int // the nearest to the place
}

func (s *screen) open() {
	s.err = nil
	text, place := s.text, s.place
	kit.Start(s.Env, &s.task, "reading the PDF", func(ctx context.Context) (o opening, err error) {
		if o.set, err = s.Service.Figures.Open(ctx, text.Paper.ID); err != nil {
			return o, err
		}
		o.page, o.captions = o.set.PageOf(text, place), map[int]string{}
		o.figure = firstFrom(o.set, o.page)
		for i, p := range slices.Backward(text.Passages) {
			if figure := o.set.Captioned(p); figure >= 0 {
				o.captions[figure] = p.Text
				if i >= place {
					o.figure = figure
				}
			}
		}
		return o, nil
	}, func(o opening, err error) {
		s.set, s.captions, s.err = o.set, o.captions, err
		switch {
		case err != nil:
		case s.pages:
			s.show(o.page)
		case len(o.set.Figures) == 0:
			s.Say("No figure's caption was found in the PDF, so these are its pages")
			s.pages = true
			s.show(o.page)
		default:
			s.show(o.figure)
		}
	})
}

// firstFrom returns the first figure on or after a page, or else the last.
func firstFrom(set *figures.Set, page int) int {
	if i := slices.IndexFunc(set.Figures, func(f figures.Figure) bool { return f.Page >= page }); i >= 0 {
		return i
	}
	return len(set.Figures) - 1
}

func (s *screen) count() int {
	if s.pages {
		return len(s.set.Pages)
	}
	return len(s.set.Figures)
}

func (s *screen) region() figures.Region {
	if s.pages {
		return s.set.Pages[s.index].Region
	}
	return s.set.Figures[s.index].Region
}

func (s *screen) name() string {
	if s.pages {
		return fmt.Sprintf("Page %d", s.index+1)
	}
	return "Figure " + s.set.Figures[s.index].Number
}

// show keeps the zoom from page to page, and starts each at its top.
func (s *screen) show(index int) {
	s.index, s.err, s.shown = index, nil, pictures{}
	if s.pages {
		s.lens.y = 0
	} else {
		s.lens = lens{}
	}
	set, region, coarse := s.set, s.region(), !s.Graphics.Sharp()
	kit.Start(s.Env, &s.task, "drawing", func(ctx context.Context) (p pictures, err error) {
		if p.whole, err = s.Service.Figures.Picture(ctx, set, region); err == nil && coarse {
			p.small = shrunk(p.whole)
		}
		return p, err
	}, func(p pictures, err error) {
		s.shown, s.err = p, err
		s.sharpen()
	})
}

// sharpen draws a finer picture once the zoom has outgrown the stored one.
func (s *screen) sharpen() {
	if s.task != nil || s.shown.whole == nil || s.shown.detail != nil || !s.Graphics.Sharp() || s.lens.step == 0 ||
		s.lens.pixelsAcross() <= float64(s.shown.whole.Bounds().Dx()) {
		return
	}
	set, region := s.set, s.region()
	kit.Start(s.Env, &s.task, "sharpening", func(ctx context.Context) (image.Image, error) {
		return s.Service.Figures.Detail(ctx, set, region)
	}, func(detail image.Image, err error) {
		if s.shown.detail = detail; err != nil { // as when the PDF has given way, and we are offline
			s.shown.detail = s.shown.whole
		}
	})
}

func (s *screen) Typing() bool    { return false }
func (s *screen) AtTop() bool     { return true }
func (s *screen) Receive(tea.Msg) {}

func (s *screen) Input(msg tea.Msg) {
	const wheelPart = 0.1 // of the view
	s.lens.pan(0, wheelPart*float64(kit.Wheel(msg)))
}

func (s *screen) Actions() []action.Action {
	actions := []action.Action{action.Back}
	if s.err != nil {
		actions = append(actions, action.Refresh)
	}
	if s.set == nil {
		return actions
	}
	if s.shown.whole != nil {
		actions = append(actions, action.Open)
	}
	if !s.pages {
		actions = append(actions, action.Page, action.Read)
	} else if len(s.set.Figures) > 0 {
		actions = append(actions, action.Figures)
	}
	return append(actions, action.ZoomIn, action.Unmark, action.NextEvidence, action.PrevEvidence, action.Top, action.Bottom,
		action.Down, action.Up, action.PageDown, action.PageUp, action.NextSegment, action.PrevSegment)
}

// HelpFor rewords the actions that differ here.
func (s *screen) HelpFor() map[action.Action]string {
	return map[action.Action]string{
		action.Refresh:      "try again",
		action.Unmark:       "zoom out",
		action.Open:         "open in the system's viewer",
		action.Page:         "the page that has this figure",
		action.Figures:      "the figures",
		action.Read:         "the whole caption, or less",
		action.NextEvidence: "next figure or page",
		action.PrevEvidence: "previous figure or page",
		action.Down:         "pan down; next",
		action.Up:           "pan up; previous",
		action.NextSegment:  "pan right; next",
		action.PrevSegment:  "pan left; previous",
	}
}

// moves says how far each key pans, as a part of the view. With no zoom, they step instead.
var moves = map[action.Action][2]float64{
	action.Down: {0, 0.25}, action.Up: {0, -0.25}, action.PageDown: {0, 0.5}, action.PageUp: {0, -0.5},
	action.NextSegment: {0.25, 0}, action.PrevSegment: {-0.25, 0},
}

func (s *screen) Act(a action.Action) {
	if move, ok := moves[a]; ok {
		switch {
		case s.lens.step > 0:
			s.lens.pan(move[0], move[1])
		case move[0]+move[1] > 0:
			s.goTo(s.index + 1)
		default:
			s.goTo(s.index - 1)
		}
	}
	switch a {
	case action.Refresh:
		if s.set == nil {
			s.open()
		} else {
			s.show(s.index)
		}
	case action.NextEvidence:
		s.goTo(s.index + 1)
	case action.PrevEvidence:
		s.goTo(s.index - 1)
	case action.Top:
		s.goTo(0)
	case action.Bottom:
		s.goTo(s.count() - 1)
	case action.ZoomIn:
		s.lens.zoom(1, s.pages)
		s.sharpen()
	case action.Unmark:
		s.lens.zoom(-1, s.pages)
	case action.Read:
		s.longCaption = !s.longCaption
	case action.Page:
		page := s.region().Page
		s.pages, s.lens = true, lens{}
		s.show(page)
	case action.Figures:
		s.pages = false
		s.show(firstFrom(s.set, s.index))
	case action.Open:
		s.Send(kit.ViewPicture{Name: s.text.Paper.ID.String() + " " + s.name(), Picture: s.shown.whole})
	}
}

func (s *screen) goTo(index int) {
	if index != s.index && index >= 0 && index < s.count() {
		s.show(index)
	}
}
