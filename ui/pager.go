package ui

import (
	"slices"
)

// stretch is bytes start to end of one part.
type stretch struct{ part, start, end int }

// pager scrolls through parts. Its place is in the text and not a row, so it outlasts a resize.
type pager struct {
	parts  []part
	anchor stretch // the first text in view

	// What the last layout made.
	theme  *theme
	front  []string
	room   int
	height int
	rows   []row
	firsts []int // each part's first row, and then the number of rows
	top    int
}

// layOut does nothing unless the width, the theme or the rows of the front have changed.
func (p *pager) layOut(t *theme, front []string, room, height int) {
	p.height = max(height, 1)
	if t == p.theme && room == p.room && slices.Equal(front, p.front) {
		return
	}
	p.theme = t
	p.room = room
	p.front = front
	p.rows = p.rows[:0]
	p.firsts = p.firsts[:0]
	for i, current := range p.parts {
		first := len(p.rows)
		p.firsts = append(p.firsts, first)
		if current.kind == frontPart {
			for _, line := range front {
				p.rows = append(p.rows, row{lead: line})
			}
		}
		p.rows = append(p.rows, t.typeset(current, room)...)
		if i+1 < len(p.parts) && !runsOn(current, p.parts[i+1]) {
			p.rows = append(p.rows, row{})
		}
		for r := first; r < len(p.rows); r++ {
			p.rows[r].part = i
		}
	}
	p.firsts = append(p.firsts, len(p.rows))
	p.top, _ = p.rowsOf(p.anchor)
}

// rowsOf returns the first and the last row of a stretch. For an empty one at a part's start, both are the part's first.
func (p *pager) rowsOf(s stretch) (first, last int) {
	first = min(p.firsts[s.part], len(p.rows)-1)
	last = first
	found := false
	for i := first; i < p.firsts[s.part+1]; i++ {
		if !slices.ContainsFunc(p.rows[i].cells, func(c cell) bool { return c.start < s.end && s.start < c.end }) {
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
		case p.top+i == p.firsts[r.part], r.part == 0 && r.lead != "":
			p.anchor = stretch{part: r.part}
			return
		case len(r.cells) > 0:
			c := r.cells[len(r.cells)-1]
			p.anchor = stretch{r.part, c.start, c.start + 1}
			return
		}
	}
}

func (p *pager) lastTop() int { return max(len(p.rows)-p.height, 0) }

func (p *pager) scroll(by int) { p.setTop(min(p.top+by, max(p.lastTop(), p.top))) }

// jump brings a part to the top. It needs no layout.
func (p *pager) jump(index int) {
	p.anchor = stretch{part: index}
	if p.rows != nil {
		p.top, _ = p.rowsOf(p.anchor)
	}
}

// jumpToPlace takes in the headings above a passage.
func (p *pager) jumpToPlace(place int) {
	p.jump(max(slices.IndexFunc(p.parts, func(at part) bool { return at.place >= place }), 0))
}

// reveal scrolls only if a stretch is not all in view, and then leaves some text above it.
func (p *pager) reveal(s stretch) {
	first, last := p.rowsOf(s)
	if first < p.top || last >= p.top+p.height {
		above := max(min(p.height/3, p.height-(last-first+1)), 0)
		p.setTop(min(first-above, p.lastTop()))
	}
}

// act handles the keys that scroll, and reports whether a was one.
func (p *pager) act(a action) bool {
	page := max(p.height-1, 1) // one row stays, for the eye to find its place
	half := max(p.height/2, 1)
	switch a {
	case actDown, actRead:
		p.scroll(1)
	case actUp:
		p.scroll(-1)
	case actPageDown:
		p.scroll(half)
	case actPageUp:
		p.scroll(-half)
	case actNextSegment:
		p.scroll(page)
	case actPrevSegment:
		p.scroll(-page)
	case actTop:
		p.setTop(0)
	case actBottom:
		p.setTop(p.lastTop())
	default:
		return false
	}
	return true
}

func (p *pager) inView() []row { return p.rows[p.top:min(p.top+p.height, len(p.rows))] }

// here is the part at the top.
func (p *pager) here() part { return p.parts[p.anchor.part] }

// percent is how much lies above the bottom of the screen.
func (p *pager) percent() int { return (p.top + len(p.inView())) * 100 / max(len(p.rows), 1) }
