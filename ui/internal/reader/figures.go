package reader

import (
	"image"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/internal/fulltext"
	"github.com/papersift/papersift/ui/internal/typeset"
)

// figureRoom leaves rows for a figure's caption to be in view with it.
func (s *screen) figureRoom() image.Point {
	const captionRows = 5
	_, room := s.margin()
	return image.Pt(room, s.height-captionRows)
}

// figureOver returns the cells of the figure that stands over a part, or zero.
func (p *pager) figureOver(part typeset.Part) image.Point {
	if part.Kind != fulltext.Caption {
		return image.Point{}
	}
	return p.figures[part.Place]
}

// figuresIn returns the parts with a figure that have a row from first up to end.
func (p *pager) figuresIn(first, end int) (parts []int) {
	for i := p.rows[min(max(first, 0), len(p.rows)-1)].Part; i < len(p.parts) && p.firsts[i] < end; i++ {
		if p.figureOver(p.parts[i]).Y > 0 {
			parts = append(parts, i)
		}
	}
	return parts
}

// Prefetch asks for the figures in view, and then for those within two screens.
func (s *screen) Prefetch() {
	if s.figures == nil || !s.Graphics.Sharp() {
		return
	}
	s.layOut()
	var places []int
	p := s.pager
	for _, i := range append(p.figuresIn(p.top, p.top+3*p.height), p.figuresIn(p.top-2*p.height, p.top)...) {
		places = append(places, p.parts[i].Place)
	}
	s.figures.Load(places)
}

// images centres each figure in view over the prose, which begins at the column left.
func (s *screen) images(left int) (images []tea.Image) {
	p := s.pager
	clip := image.Rect(0, 0, s.width, p.height)
	for _, i := range p.figuresIn(p.top, p.top+p.height) {
		if picture := s.figures.Picture(p.parts[i].Place); picture != nil {
			size := p.figureOver(p.parts[i])
			x := left + max(min(p.room, typeset.ProseWidth)-size.X, 0)/2
			images = append(images, tea.Image{Image: picture, X: x, Y: p.firsts[i] - p.top, Width: size.X, Height: size.Y, Clip: &clip})
		}
	}
	return images
}
