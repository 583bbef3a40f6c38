package ui

import (
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
)

// content is what a pane shows: a list of items, and a document for each.
type content interface {
	count() int
	// item draws one entry of the list, on a single row if compact.
	item(index, width int, selected, compact bool) []string
	document(index, width int) document
}

// pane is the list and the reader that every tab shares. They sit side by side
// from sideBySideWidth columns, and stack below that.
type pane struct {
	*shell
	content content
	cursor  int
	segment int  // from 0
	atEnd   bool // a decision was just made on the last item
	more    bool // there are more items than have been loaded
	reading bool // the reader has the whole body
	spaced  bool // a blank row parts items that have several rows
	// divider, if set, names a group of items at its first, and is "" for the others.
	divider func(index int) string
	// remark, if set, is said beside the position.
	remark func() string

	// What the last view laid out, for paging and the mouse.
	top       int
	rowItems  []int // the item on each row of the body
	listWidth int
	pages     int
}

const (
	sideBySideWidth = 100
	readingWidth    = 100 // longer lines are hard to follow
)

func (p *pane) moveTo(index int) {
	index = max(min(index, p.content.count()-1), 0)
	if index != p.cursor {
		p.cursor = index
		p.segment = 0
		p.atEnd = false
	}
}

// advance moves on after a decision. At the end it cannot, and says so, since
// the next key would otherwise overwrite that decision unnoticed.
func (p *pane) advance() {
	p.atEnd = p.cursor >= p.content.count()-1
	p.moveTo(p.cursor + 1)
}

// act handles the keys that move and read, and reports whether a was one.
func (p *pane) act(a action) bool {
	half := 1
	if len(p.rowItems) > 0 {
		half = max((slices.Max(p.rowItems)-p.top+1)/2, 1)
	}
	switch a {
	case actDown:
		p.moveTo(p.cursor + 1)
	case actUp:
		p.moveTo(p.cursor - 1)
	case actPageDown:
		p.moveTo(p.cursor + half)
	case actPageUp:
		p.moveTo(p.cursor - half)
	case actTop:
		p.moveTo(0)
	case actBottom:
		p.moveTo(p.content.count())
	case actNextSegment:
		p.turn(1)
	case actPrevSegment:
		p.turn(-1)
	case actRead:
		p.reading = !p.reading && p.content.count() > 0
	case actBack:
		was := p.reading
		p.reading = false
		return was
	default:
		return false
	}
	return true
}

func (p *pane) turn(by int) {
	last := max(p.pages-1, 0)
	p.segment = max(min(min(p.segment, last)+by, last), 0)
}

func (p *pane) mouse(msg tea.Msg) {
	event, ok := msg.(tea.MouseMsg)
	if !ok {
		return
	}
	at := event.Mouse()
	row := at.Y - bodyTop
	onList := at.X < p.listWidth && row >= 0 && row < len(p.rowItems)
	step := map[tea.MouseButton]int{tea.MouseWheelDown: 1, tea.MouseWheelUp: -1}[at.Button]
	switch {
	case step != 0 && onList:
		p.moveTo(p.cursor + step)
	case step != 0:
		p.turn(step)
	case at.Button == tea.MouseLeft && onList && p.rowItems[row] >= 0:
		p.moveTo(p.rowItems[row])
	}
}

// view lays out the body under a banner. The content must not be empty.
func (p *pane) view(width, height int, banner []string) (body []string, divider int) {
	banner = atMost(banner, min(height/4, 4), width)
	if len(banner) > 0 {
		banner = append(banner, "") // for a rule, once the divider is known
	}
	height -= len(banner)
	p.moveTo(p.cursor)
	p.rowItems, p.listWidth = p.rowItems[:0], width
	for range banner {
		p.rowItems = append(p.rowItems, -1)
	}
	switch {
	case p.reading:
		textWidth := min(width-2, readingWidth)
		body = indent(strings.Repeat(" ", max((width-textWidth)/2, 0)), p.reader(textWidth, height))
	case width >= sideBySideWidth:
		p.listWidth = min(width*p.listShare()/100, 84)
		list := block(p.list(p.listWidth-1, height, false), height)
		body = columns(list, p.reader(min(width-p.listWidth-3, readingWidth), height), p.listWidth, p.theme.rule.Render("│ "))
		divider = p.listWidth
	case height < 9:
		body = p.list(width-1, height, true)
	default:
		rows := p.compactRows(width, height/3)
		body = append(block(p.list(width-1, rows, true), rows), p.theme.ruleAcross(width, 0, ""))
		body = append(body, indent(" ", p.reader(width-2, height-rows-1))...)
	}
	if len(banner) > 0 {
		banner[len(banner)-1] = p.theme.ruleAcross(width, divider, "┬")
	}
	return append(banner, body...), divider
}

// compactRows is how many rows the whole list takes at one an item, with its dividers, up to a limit.
func (p *pane) compactRows(width, limit int) (rows int) {
	for index := range min(p.content.count(), limit) {
		rows++
		if index > 0 {
			rows += len(p.above(index, width, true))
		}
	}
	return min(rows, limit)
}

// listShare is the list's part of the width, in percent.
func (p *pane) listShare() int {
	if p.spaced {
		return 48
	}
	return 44
}

// above is the rows that come before an item.
func (p *pane) above(index, width int, compact bool) (rows []string) {
	if p.spaced && !compact {
		rows = append(rows, "")
	}
	if p.divider == nil || p.divider(index) == "" {
		return rows
	}
	label := p.theme.rule.Render(" ── ") + p.theme.dim.Render(p.divider(index)) + " "
	return append(rows, label+p.theme.ruleAcross(max(width-ansi.StringWidth(label), 0), 0, ""))
}

// list draws only the items in view, so its cost does not grow with their number.
func (p *pane) list(width, height int, compact bool) []string {
	drawn := map[int][]string{}
	draw := func(index int) []string {
		if drawn[index] == nil {
			drawn[index] = p.content.item(index, width-1, index == p.cursor, compact)
		}
		return drawn[index]
	}
	// Scroll no more than it takes to show the cursor and the item after it.
	first := min(p.cursor+1, p.content.count()-1)
	for used := len(draw(first)); first > 0; first-- {
		used += len(p.above(first, width, compact)) + len(draw(first-1))
		if used > height && first <= p.cursor {
			break
		}
	}
	p.top = max(min(p.top, p.cursor), first)

	var rows []string
	for index := p.top; index < p.content.count() && len(rows) < height; index++ {
		if index > p.top {
			for _, row := range p.above(index, width, compact) {
				rows = append(rows, row)
				p.rowItems = append(p.rowItems, -1)
			}
		}
		gutter := " "
		if index == p.cursor {
			gutter = p.theme.accent.Render("▌")
		}
		for _, row := range draw(index)[:max(min(len(draw(index)), height-len(rows)), 0)] {
			rows = append(rows, gutter+row)
			p.rowItems = append(p.rowItems, index)
		}
	}
	return rows[:min(len(rows), height)]
}

func (p *pane) reader(width, height int) []string {
	pages, segments := p.content.document(p.cursor, width).pages(width, height-1)
	p.pages = len(pages)
	segment := min(p.segment, len(pages)-1)
	position := fmt.Sprintf("%d of %d", p.cursor+1, p.content.count())
	if p.more {
		position += " loaded"
	} else if p.atEnd && p.cursor == p.content.count()-1 {
		position += " · end of the list"
	}
	position = p.theme.dim.Render(position)
	if p.remark != nil {
		position += p.theme.accent.Render(p.remark())
	}
	more := pageLabel(segment+1, len(pages), segments)
	return append(block(pages[segment], height-1), spread(position, p.theme.accent.Render(more), width))
}

func (p *pane) readerHints() (hints []hint) {
	if p.pages > 1 {
		hints = append(hints, p.keys.hint(actNextSegment, "more"))
	}
	if p.reading {
		hints = append(hints, p.keys.hint(actBack, "back"))
	}
	return hints
}
