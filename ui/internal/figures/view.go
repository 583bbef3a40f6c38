package figures

import (
	"cmp"
	"fmt"
	"image"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/fulltext"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/ui/internal/action"
	"github.com/papersift/papersift/ui/internal/kit"
	"github.com/papersift/papersift/ui/internal/typeset"
)

const captionWidth = 100

func (s *screen) View(width, height int) kit.Frame {
	f := kit.Frame{Header: s.header(width), Activity: s.task.Activity()}
	if s.set == nil {
		f.Body = s.waiting(width)
		return f
	}
	f.Hints = s.hints()
	under := s.under(width, height)
	room := image.Pt(max(width-2, 1), max(height-len(under), 1))
	size := s.lens.layOut(s.Graphics, s.region().Box.Size(), room)
	top := (room.Y - size.Y) / 2
	f.Body = make([]string, top+size.Y)
	if s.err != nil {
		f.Body = s.Notice(width, s.name()+" could not be drawn.", kit.ErrorText(s.err), s.Hint(action.Refresh, "try again"))
	} else if s.shown.whole != nil {
		im := s.lens.crop(s.shown.forView(s.Graphics, &s.lens))
		im.X, im.Y, im.Width, im.Height = (width-size.X)/2, top, size.X, size.Y
		f.Images = []tea.Image{im}
	}
	f.Body = append(f.Body, under...)
	return f
}

// under draws the caption, and what the user should know of the picture.
func (s *screen) under(width, height int) (lines []string) {
	measure := max(min(width-4, captionWidth), 2)
	if !s.pages {
		figure := s.set.Figures[s.index]
		caption := typeset.Part{Kind: fulltext.Caption, Text: words.Clean(cmp.Or(s.captions[s.index], figure.Caption))}
		most := max(height/5, 1)
		if s.longCaption {
			most = max(height-4, 1)
		}
		lines = kit.Wrap(caption.Text, measure, s.Theme.Plain, typeset.LabelSpans(s.Theme, caption)...)
		lines = append([]string{""}, kit.LimitRows(lines, most, measure)...)
		if s.set.IsWholePage(figure) {
			lines = append(lines, kit.Wrap("The figure could not be told apart from its page.", measure, s.Theme.Dim)...)
		}
	}
	if s.Graphics.Coarse() && s.err == nil {
		advice := fmt.Sprintf("This terminal draws only blocks; %s opens the picture in a viewer.", s.Keys.Label(action.Open))
		lines = append(lines, kit.Wrap(advice, measure, s.Theme.Warn)...)
	}
	return kit.Indent(strings.Repeat(" ", max(width-measure, 0)/2), lines)
}

func (s *screen) header(width int) string {
	title := " " + s.Theme.Strong.Render(cmp.Or(tex.ToUnicode(s.text.Paper.Title), s.text.Paper.ID.String()))
	if s.set == nil {
		return kit.Pad(title, width)
	}
	where := fmt.Sprintf("page %d of %d ", s.region().Page+1, len(s.set.Pages))
	if !s.pages {
		where = fmt.Sprintf("figure %d of %d · page %d ", s.index+1, s.count(), s.region().Page+1)
	}
	if s.lens.step > 0 {
		where = kit.JoinDots(fmt.Sprintf("%g×", zooms[s.lens.step]), where)
	}
	return kit.Justify(title, s.Theme.Dim.Render(where), width)
}

func (s *screen) waiting(width int) []string {
	if s.err == nil {
		return s.Notice(width, "Reading the PDF…",
			"It has every figure, and takes one request, of which arXiv allows one every 15 s. After that, they open at once.",
			s.Hint(action.Back, "stop, and go back"))
	}
	heading := "The PDF could not be shown."
	if s.Service.Config.Offline && arxiv.Unavailable(s.err) {
		heading = "You are offline, and this PDF was not fetched before."
	}
	return s.Notice(width, heading, kit.ErrorText(s.err), s.Hint(action.Refresh, "try again"), s.Hint(action.Back, "go back"))
}

func (s *screen) hints() []kit.Hint {
	pair := func(a, b action.Action, text string) kit.Hint {
		return kit.Hint{Key: s.Keys.Label(a) + " " + s.Keys.Label(b), Text: text}
	}
	hints := []kit.Hint{pair(action.NextEvidence, action.PrevEvidence, "step"), pair(action.ZoomIn, action.Unmark, "zoom")}
	if s.lens.step > 0 {
		hints = append(hints, kit.Hint{Key: "arrows", Text: "pan"})
	}
	hints = append(hints, s.Hint(action.Open, "viewer"))
	if !s.pages {
		return append(hints, s.Hint(action.Page, "its page"), s.Hint(action.Read, "caption"))
	}
	if len(s.set.Figures) > 0 {
		hints = append(hints, s.Hint(action.Figures, "figures"))
	}
	return hints
}
