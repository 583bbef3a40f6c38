package reader

import (
	"image"
	"maps"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/ui/internal/action"
	"github.com/papersift/papersift/ui/internal/kit"
	"github.com/papersift/papersift/ui/internal/typeset"
)

// extent is bytes start to end of one part.
type extent struct{ part, start, end int }

// pager scrolls through parts. Its place is in the text and not a row, so it outlasts a resize.
type pager struct {
	parts  []typeset.Part
	anchor extent // the first text in view

	// What the last layout made.
	theme   *kit.Theme
	front   []string
	figures map[int]image.Point // the cells of each, by its caption's place
	room    int
	height  int
	rows    []typeset.Row
	firsts  []int // each part's first row, and then the number of rows
	top     int
}

// layOut does nothing unless the width, the theme, the rows of the front or the figures have changed.
func (p *pager) layOut(t *kit.Theme, front []string, figures map[int]image.Point, room, height int) {
	p.height = max(height, 1)
	if t == p.theme && room == p.room && slices.Equal(front, p.front) && maps.Equal(figures, p.figures) {
		return
	}
	p.theme = t
	p.room = room
	p.front = front
	p.figures = figures
	p.rows = p.rows[:0]
	p.firsts = p.firsts[:0]
	for i, current := range p.parts {
		first := len(p.rows)
		p.firsts = append(p.firsts, first)
		if current.Kind == typeset.Front {
			for _, line := range front {
				p.rows = append(p.rows, typeset.Row{Lead: line})
			}
		}
		if size := p.figureOver(current); size.Y > 0 {
			p.rows = append(p.rows, make([]typeset.Row, size.Y+1)...)
		}
		p.rows = append(p.rows, typeset.Rows(t, current, room)...)
		if i+1 < len(p.parts) && !typeset.RunsOn(current, p.parts[i+1]) {
			p.rows = append(p.rows, typeset.Row{})
		}
		for r := first; r < len(p.rows); r++ {
			p.rows[r].Part = i
		}
	}
	p.firsts = append(p.firsts, len(p.rows))
	p.top, _ = p.rowsOf(p.anchor)
}

// rowsOf returns the first and the last row of an extent. For an empty one at a part's start, both are the part's first.
func (p *pager) rowsOf(s extent) (first, last int) {
	first = min(p.firsts[s.part], len(p.rows)-1)
	last = first
	found := false
	for i := first; i < p.firsts[s.part+1]; i++ {
		if !slices.ContainsFunc(p.rows[i].Cells, func(c typeset.Cell) bool { return c.Start < s.end && s.start < c.End }) {
			if found { // a wide table has the same row again further down
				break
			}
			continue
		}
		if !found {
			first = i
		}
		found = true
		last = i
	}
	return first, last
}

// setTop may go past the last screenful, so that any heading can come to the top.
func (p *pager) setTop(top int) {
	p.top = max(min(top, len(p.rows)-1), 0)
	for i, r := range p.rows[p.top:] {
		switch {
		case p.top+i == p.firsts[r.Part], r.Part == 0 && r.Lead != "":
			p.anchor = extent{part: r.Part}
			return
		case len(r.Cells) > 0:
			c := r.Cells[len(r.Cells)-1]
			p.anchor = extent{r.Part, c.Start, c.Start + 1}
			return
		}
	}
}

func (p *pager) lastTop() int { return max(len(p.rows)-p.height, 0) }

func (p *pager) scroll(by int) { p.setTop(min(p.top+by, max(p.lastTop(), p.top))) }

// jump brings a part to the top. It needs no layout.
func (p *pager) jump(index int) { p.jumpTo(extent{part: index}) }

func (p *pager) jumpTo(anchor extent) {
	p.anchor = anchor
	if p.rows != nil {
		p.top, _ = p.rowsOf(p.anchor)
	}
}

// jumpToPlace brings a passage to the top, with the headings above it.
func (p *pager) jumpToPlace(place int) {
	p.jump(max(slices.IndexFunc(p.parts, func(at typeset.Part) bool { return at.Place >= place }), 0))
}

// reveal scrolls only if an extent is not all in view, and then leaves some text above it.
func (p *pager) reveal(s extent) {
	first, last := p.rowsOf(s)
	if first < p.top || last >= p.top+p.height {
		above := max(min(p.height/3, p.height-(last-first+1)), 0)
		p.setTop(min(first-above, p.lastTop()))
	}
}

// neighbour returns the item after current, or with a step of -1 the one before. Current is among the items of part.
func neighbour[T comparable](p *pager, itemsIn func(part int) []T, part int, current T, step int) (item T, found bool) {
	items := itemsIn(part)
	if next := slices.Index(items, current) + step; next >= 0 && next < len(items) {
		return items[next], true
	}
	switch items = nextItems(p, itemsIn, part, step); {
	case len(items) == 0:
		return item, false
	case step < 0:
		return items[len(items)-1], true
	}
	return items[0], true
}

// nextItems returns those of the nearest part after one, or before it, that has any.
func nextItems[T any](p *pager, itemsIn func(part int) []T, part, step int) []T {
	for part += step; part >= 0 && part < len(p.parts); part += step {
		if items := itemsIn(part); len(items) > 0 {
			return items
		}
	}
	return nil
}

// act handles the keys that scroll, and reports whether a was one.
func (p *pager) act(a action.Action) bool {
	page := max(p.height-1, 1) // one row stays, for the eye to find its place
	half := max(p.height/2, 1)
	switch a {
	case action.Down, action.Read:
		p.scroll(1)
	case action.Up:
		p.scroll(-1)
	case action.PageDown:
		p.scroll(half)
	case action.PageUp:
		p.scroll(-half)
	case action.NextSegment:
		p.scroll(page)
	case action.PrevSegment:
		p.scroll(-page)
	case action.Top:
		p.setTop(0)
	case action.Bottom:
		p.setTop(p.lastTop())
	default:
		return false
	}
	return true
}

func (p *pager) inView() []typeset.Row { return p.rows[p.top:min(p.top+p.height, len(p.rows))] }

// here returns the part at the top of the screen.
func (p *pager) here() typeset.Part { return p.parts[p.anchor.part] }

// percent returns how much of the text lies above the bottom of the screen.
func (p *pager) percent() int { return (p.top + len(p.inView())) * 100 / max(len(p.rows), 1) }

const (
	// From outlineFrom columns, the outline stands beside the text.
	outlineFrom  = 120
	outlineWidth = 32
)

// headings returns the indices of those above a level.
func (p *pager) headings(above int) (indices []int) {
	for i, at := range p.parts {
		if at.Kind == typeset.Heading && at.Level < above {
			indices = append(indices, i)
		}
	}
	return indices
}

// within finds the heading that the top of the screen comes under; -1 before the first.
func (p *pager) within(headings []int) int {
	after, _ := slices.BinarySearch(headings, p.anchor.part+1)
	return after - 1
}

func (p *pager) nextSection() {
	headings := p.headings(typeset.RunInLevel)
	if next := p.within(headings) + 1; next < len(headings) {
		p.jump(headings[next])
	}
}

// previousSection goes first to the start of the one shown.
func (p *pager) previousSection() {
	target := 0
	for _, index := range p.headings(typeset.RunInLevel) {
		if p.firsts[index] < p.top {
			target = index
		}
	}
	p.jump(target)
}

func outlineEntry(h typeset.Part) string {
	return strings.Repeat("  ", max(min(h.Level, typeset.RunInLevel)-1, 0)) + h.Text
}

func (s *screen) askSection() {
	const everyLevel = 100
	headings := s.pager.headings(everyLevel)
	m := s.NewMenu("Go to a section", "its number, or words of its title", func(typed string) (options []kit.Option) {
		for _, index := range headings {
			if h := s.pager.parts[index]; strings.Contains(words.Fold(h.Text), words.Fold(typed)) {
				options = append(options, kit.Option{Label: outlineEntry(h), Choose: func() { s.pager.jump(index) }})
			}
		}
		return options
	})
	m.Rows = len(headings)
	m.Chosen = max(s.pager.within(headings), 0)
	s.Send(m)
}

// outline draws the headings around the one shown, and notes them for the mouse.
func (s *screen) outline(height int) (lines []string) {
	headings := s.pager.headings(typeset.RunInLevel)
	current := s.pager.within(headings)
	first := max(min(current-height/2, len(headings)-height), 0)
	s.outlined = headings[first:min(first+height, len(headings))]
	for i, index := range s.outlined {
		entry := kit.Pad(outlineEntry(s.pager.parts[index]), outlineWidth-3)
		if first+i == current {
			lines = append(lines, s.Theme.Title.Render("▌ "+entry))
		} else {
			lines = append(lines, s.Theme.Dim.Render("  "+entry))
		}
	}
	return lines
}
