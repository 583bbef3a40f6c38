package figures

import (
	"cmp"
	"errors"
	"image"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/document/pdf"
	"github.com/papersift/papersift/internal/text/words"
)

// Lengths on a page, in points.
const (
	leastSide = 20 // of a figure
	border    = 3  // of white around it
	beside    = 40 // above or below a caption, within which text at its side bounds the figure
	closeBy   = 16 // a rule this near a head or a table's caption belongs to it
	titleGap  = 18 // of white, between the authors and a figure on the first page
)

// find fills in the pages and the figures.
func (s *Set) find(d *pdf.Document) error {
	pages, err := d.Pages()
	if err != nil {
		return err
	}
	y := layoutOf(pages)
	var found []candidate
	for index, lines := range pages {
		sheet, err := d.Sheet(index)
		if err != nil {
			return err
		}
		var text strings.Builder
		for _, l := range lines {
			text.WriteString(letters(l.Text))
		}
		whole := Region{index, image.Rectangle{Max: sheet.Size}}
		s.Pages = append(s.Pages, Page{whole, text.String()})

		p := page{blocks: y.blocks(lines, sheet), gutter: y.gutter(sheet), first: index == 0}
		captions := slices.DeleteFunc(slices.Clone(p.blocks), func(b block) bool { return b.role != figureCaption })
		if len(captions) > 0 && !sheet.Turned {
			if p.ink.RGBA, err = d.Draw(index, whole.Box, 1); err != nil && !errors.Is(err, pdf.ErrOversized) {
				return err
			}
		}
		for _, c := range captions {
			above, below := p.around(c)
			found = append(found, candidate{Figure{whole, c.number, words.Clean(c.text)}, above, below})
		}
	}
	captionsLead := lead(found)
	for _, c := range found {
		if captionsLead {
			c.Box = cmp.Or(c.below, c.above, c.Box)
		} else {
			c.Box = cmp.Or(c.above, c.below, c.Box)
		}
		s.add(c.Figure)
	}
	return nil
}

// candidate is a caption, with what stands on each side of it.
type candidate struct {
	Figure
	above, below image.Rectangle
}

// lead reports whether a paper sets captions over its figures, going by those that have ink on one side only.
func lead(found []candidate) bool {
	votes := 0
	for _, c := range found {
		if c.above.Empty() {
			votes++
		}
		if c.below.Empty() {
			votes--
		}
	}
	return votes > 0
}

// add keeps one figure of each number, since a sentence may begin as a caption does.
func (s *Set) add(f Figure) {
	i := slices.IndexFunc(s.Figures, func(other Figure) bool { return other.Number == f.Number })
	if i < 0 {
		s.Figures = append(s.Figures, f)
	} else if s.IsWholePage(s.Figures[i]) && !s.IsWholePage(f) {
		s.Figures = append(slices.Delete(s.Figures, i, i+1), f)
	}
}

// IsWholePage reports whether a figure could not be told apart from its page.
func (s *Set) IsWholePage(f Figure) bool { return f.Region == s.Pages[f.Page].Region }

// page is one page with captions.
type page struct {
	blocks []block
	ink    ink
	gutter int
	first  bool
}

// around returns the bounds of what could be a caption's figure. Either may be zero.
func (p page) around(caption block) (above, below image.Rectangle) {
	if p.ink.RGBA == nil || caption.turned {
		return above, below
	}
	lane := p.lane(caption.box)
	return p.figureIn(p.above(caption.box, lane)), p.figureIn(p.below(caption.box, lane))
}

func (p page) figureIn(room image.Rectangle) image.Rectangle {
	box := p.ink.trimmed(room)
	if box.Dx() < leastSide || box.Dy() < leastSide {
		return image.Rectangle{}
	}
	return box.Inset(-border).Intersect(room)
}

// lane is the strip of the page that a caption has to itself: a column, or the room beside wrapped text or another figure.
func (p page) lane(caption image.Rectangle) image.Rectangle {
	lane := p.ink.Rect
	rows := image.Rect(0, caption.Min.Y-beside, lane.Max.X, caption.Max.Y)
	if g := p.gutter; g > 0 && p.ink.trimmed(image.Rect(g-1, rows.Min.Y, g+1, rows.Max.Y)).Empty() {
		if caption.Max.X < g {
			lane.Max.X = g
		} else if caption.Min.X > g {
			lane.Min.X = g
		}
	}
	for _, b := range p.blocks {
		isCaption := b.role >= figureCaption
		if !b.box.Overlaps(rows) && !(isCaption && b.box.Inset(-beside).Overlaps(rows)) {
			continue
		}
		switch {
		case b.box.Max.X <= caption.Min.X && isCaption:
			lane.Min.X = max(lane.Min.X, p.ink.parting(b.box.Max.X, caption.Min.X, caption.Min.Y))
		case b.box.Min.X >= caption.Max.X && isCaption:
			lane.Max.X = min(lane.Max.X, p.ink.parting(caption.Max.X, b.box.Min.X, caption.Min.Y))
		case b.box.Max.Y < caption.Min.Y-closeBy: // perhaps the short last line of a paragraph above
		case b.box.Max.X <= caption.Min.X:
			lane.Min.X = max(lane.Min.X, b.box.Max.X+border)
		case b.box.Min.X >= caption.Max.X:
			lane.Max.X = min(lane.Max.X, b.box.Min.X-1)
		}
	}
	return lane
}

func (p page) above(caption, lane image.Rectangle) image.Rectangle {
	room := lane
	room.Max.Y = caption.Min.Y
	var ceiling block
	for _, b := range p.blocks {
		inLane := b.role == runningHead || b.box.Intersect(lane).Dx() > 2*border
		if inLane && b.box.Max.Y <= caption.Min.Y+1 && b.box.Max.Y > room.Min.Y {
			ceiling, room.Min.Y = b, b.box.Max.Y
		}
	}
	bands := p.ink.bands(room)
	switch {
	case len(bands) < 2:
	case ceiling.role == runningHead && isRule(bands[0]) && bands[0].Min.Y < room.Min.Y+closeBy:
		room.Min.Y = bands[0].Max.Y
	case ceiling.role == prose && bands[0].Min.Y == room.Min.Y && bands[0].Dy() < leastSide: // the foot of a formula
		room.Min.Y = bands[0].Max.Y
	case ceiling.role == tableCaption && !p.endsTable(ceiling.box, lane):
		room.Min.Y = endOfTable(bands)
	case p.first:
		for i, band := range bands[1:] {
			if band.Min.Y-bands[i].Max.Y >= titleGap && room.Max.Y-band.Min.Y > 2*leastSide {
				room.Min.Y = bands[i].Max.Y
			}
		}
	}
	return room
}

func (p page) below(caption, lane image.Rectangle) image.Rectangle {
	room := lane
	room.Min.Y = caption.Max.Y
	for _, b := range p.blocks {
		if b.box.Overlaps(room) && b.box.Min.Y >= room.Min.Y {
			room.Max.Y = b.box.Min.Y
		}
	}
	return room
}

// endsTable reports whether a caption is under its table.
func (p page) endsTable(caption, lane image.Rectangle) bool {
	lane.Min.Y, lane.Max.Y = caption.Min.Y-closeBy, caption.Min.Y
	over := p.ink.trimmed(lane)
	return !over.Empty() && !slices.ContainsFunc(p.blocks, func(b block) bool { return b.box.Overlaps(over) })
}

// endOfTable returns the bottom of the table that bands begin with: its last rule, or else the first wide gap.
func endOfTable(bands []image.Rectangle) int {
	const rowGap = 11
	for i, band := range slices.Backward(bands[1 : len(bands)-1]) {
		if isRule(bands[0]) && isRule(band) && band.Min.X == bands[0].Min.X && band.Max.X == bands[0].Max.X {
			return bands[i+1].Max.Y
		}
	}
	for i, band := range bands[1:] {
		if band.Min.Y-bands[i].Max.Y >= rowGap {
			return bands[i].Max.Y
		}
	}
	return bands[0].Min.Y
}

func isRule(band image.Rectangle) bool { return band.Dy() <= 3 && band.Dx() > 3*leastSide }
