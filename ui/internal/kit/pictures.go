package kit

import (
	"image"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/internal/fulltext"
)

// Requests about pictures.
type (
	// WantGraphics asks the terminal how it draws pictures, unless that was done. The answer comes in Props.
	WantGraphics struct{}
	// OpenFigures shows the figure whose caption is next from a passage, or with Pages the PDF's page that has the passage.
	OpenFigures struct {
		Text  *fulltext.Text
		Place int
		Pages bool
	}
	// ViewPicture opens a picture in the system's viewer.
	ViewPicture struct {
		Name    string
		Picture image.Image
	}
)

// Graphics is how the terminal draws pictures. It is zero until that is known.
type Graphics tea.ImageSupportMsg

// Coarse reports whether pictures are known to be drawn with half-blocks.
func (g Graphics) Coarse() bool { return g.Protocol == tea.ImageProtocolHalfBlocks }

// Sharp reports whether the terminal is known to draw pixels.
func (g Graphics) Sharp() bool { return g.Protocol != tea.ImageProtocolAuto && !g.Coarse() }

// Cell returns the size of a cell in pixels.
func (g Graphics) Cell() (width, height float64) {
	if g.CellWidth <= 0 || g.CellHeight <= 0 {
		return 10, 20 // as Bubble Tea assumes
	}
	return float64(g.CellWidth), float64(g.CellHeight)
}
