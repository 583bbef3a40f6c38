package figures

import (
	"fmt"
	"image"
	"math"

	tea "charm.land/bubbletea/v2"
	"golang.org/x/image/draw"

	"github.com/papersift/papersift/ui/internal/kit"
)

// zooms are multiples of the size at which all of a picture fits.
var zooms = []float64{1, 1.5, 2, 3, 4, 6}

// lens is the part of a picture that is in view. Lengths are parts of the picture's width and height.
type lens struct {
	step int     // in zooms
	x, y float64 // the middle of the view

	// What the last view laid out.
	across, down float64 // how much is in view
	fitted       float64 // the picture's width on the screen with no zoom, in pixels
}

// zoom starts from the middle of a figure, and from the top of a page.
func (l *lens) zoom(by int, fromTop bool) {
	if l.step == 0 {
		l.x, l.y = 0.5, 0.5
		if fromTop {
			l.y = 0
		}
	}
	l.step = max(min(l.step+by, len(zooms)-1), 0)
}

// pan moves by parts of the view. The next layout keeps it within the picture.
func (l *lens) pan(right, down float64) {
	l.x += right * l.across
	l.y += down * l.down
}

func (l *lens) pixelsAcross() float64 { return l.fitted * zooms[l.step] }

// layOut returns how many cells of room a picture of some shape takes.
func (l *lens) layOut(g kit.Graphics, shape, room image.Point) image.Point {
	cellWidth, cellHeight := g.Cell()
	roomWidth, roomHeight := float64(room.X)*cellWidth, float64(room.Y)*cellHeight
	aspect := float64(shape.Y) / float64(shape.X)
	l.fitted = min(roomWidth, roomHeight/aspect)
	width, height := l.pixelsAcross(), l.pixelsAcross()*aspect
	l.across, l.down = min(roomWidth/width, 1), min(roomHeight/height, 1)
	l.x = max(min(l.x, 1-l.across/2), l.across/2)
	l.y = max(min(l.y, 1-l.down/2), l.down/2)
	return image.Pt(min(int(math.Ceil(width/cellWidth)), room.X), min(int(math.Ceil(height/cellHeight)), room.Y))
}

// crop returns the part of a picture that is in view, without copying its pixels.
func (l *lens) crop(picture image.Image) tea.Image {
	size := picture.Bounds().Size()
	at := func(x, y float64) image.Point {
		return image.Pt(int(math.Round(x*float64(size.X))), int(math.Round(y*float64(size.Y))))
	}
	part := image.Rectangle{at(l.x-l.across/2, l.y-l.down/2), at(l.x+l.across/2, l.y+l.down/2)}
	whole := picture.(interface {
		SubImage(image.Rectangle) image.Image
	})
	return tea.Image{Image: whole.SubImage(part), Key: fmt.Sprintf("%p %v", picture, part)}
}

// pictures are one region at several sizes. Any but the whole may be nil.
type pictures struct{ small, whole, detail image.Image }

// forView picks the smallest that has enough pixels. Bubble Tea takes only a few samples
// for each that it draws, and would lose the thin lines of a larger one.
func (p pictures) forView(g kit.Graphics, l *lens) image.Image {
	needed := l.pixelsAcross()
	if cellWidth, _ := g.Cell(); g.Coarse() {
		needed /= cellWidth
	}
	switch {
	case p.small != nil && g.Coarse() && needed <= float64(p.small.Bounds().Dx()):
		return p.small
	case p.detail != nil && needed > float64(p.whole.Bounds().Dx()):
		return p.detail
	}
	return p.whole
}

// shrunk returns a small copy of a picture, to draw with half-blocks.
func shrunk(picture image.Image) image.Image {
	const times = 5
	small := image.NewRGBA(image.Rectangle{Max: picture.Bounds().Size().Div(times).Add(image.Pt(1, 1))})
	draw.BiLinear.Scale(small, small.Rect, picture, picture.Bounds(), draw.Src, nil)
	return small
}
