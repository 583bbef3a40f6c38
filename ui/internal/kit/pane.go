package kit

import (
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/papersift/papersift/ui/internal/action"
)

// Content is what a pane shows: a list of items, and a document for each.
type Content interface {
	Count() int
	// Item draws one entry of the list, on a single row if compact.
	Item(index, width int, selected, compact bool) []string
	Document(index, width int) Document
}

// Pane is the list and the reader that every tab shares. They sit side by side
// from sideBySideWidth columns, and stack below that.
type Pane struct {
	*Env
	Content Content
	Cursor  int
	Segment int  // from 0
	Piece   int  // the item's piece of evidence, or its claim, that is under review; from 0
	atEnd   bool // a decision was just made on the last item
	More    bool // there are more items than have been loaded
	Reading bool // the reader has the whole body
	Spaced  bool // a blank row parts items that have several rows
	// Divider, if set, names a group of items at its first, and is "" for the others.
	Divider func(index int) string
	// Remark, if set, is said beside the position.
	Remark func() string
	// ReaderRows is the height that the list, where it is above the reader, shrinks to leave it.
	ReaderRows int

	// What the last view laid out, for paging and the mouse.
	top        int
	rowItems   []int // the item on each row of the body
	listWidth  int
	pages      int
	pageHeight int
}

const (
	sideBySideWidth = 100
	readingWidth    = 100 // longer lines are hard to follow
)

// MoveTo puts the cursor on the item nearest to index.
func (p *Pane) MoveTo(index int) {
	index = max(min(index, p.Content.Count()-1), 0)
	if index != p.Cursor {
		p.Cursor = index
		p.Segment, p.Piece = 0, 0
		p.atEnd = false
	}
}

// Reset returns to the first item, in the list.
func (p *Pane) Reset() { p.Cursor, p.Segment, p.Piece, p.Reading = 0, 0, 0, false }

// Advance moves on after a decision. At the end it cannot, and says so, since
// the next key would otherwise overwrite that decision unnoticed.
func (p *Pane) Advance() {
	p.atEnd = p.Cursor >= p.Content.Count()-1
	p.MoveTo(p.Cursor + 1)
}

// Act handles the keys that move and read, and reports whether a was one.
func (p *Pane) Act(a action.Action) bool {
	half := 1
	if len(p.rowItems) > 0 {
		half = max((slices.Max(p.rowItems)-p.top+1)/2, 1)
	}
	switch a {
	case action.Down:
		p.MoveTo(p.Cursor + 1)
	case action.Up:
		p.MoveTo(p.Cursor - 1)
	case action.PageDown:
		p.MoveTo(p.Cursor + half)
	case action.PageUp:
		p.MoveTo(p.Cursor - half)
	case action.Top:
		p.MoveTo(0)
	case action.Bottom:
		p.MoveTo(p.Content.Count())
	case action.NextSegment:
		p.turn(1)
	case action.PrevSegment:
		p.turn(-1)
	case action.Read, action.Enlarge:
		p.Reading = !p.Reading && p.Content.Count() > 0
	case action.Back:
		was := p.Reading
		p.Reading = false
		return was
	default:
		return false
	}
	return true
}

func (p *Pane) turn(by int) {
	last := max(p.pages-1, 0)
	p.Segment = max(min(min(p.Segment, last)+by, last), 0)
}

// Mouse handles a click or the wheel, and ignores any other message.
func (p *Pane) Mouse(msg tea.Msg) {
	event, ok := msg.(tea.MouseMsg)
	if !ok {
		return
	}
	at := event.Mouse()
	row := at.Y - BodyTop
	onList := at.X < p.listWidth && row >= 0 && row < len(p.rowItems)
	switch step := Wheel(msg); {
	case step != 0 && onList:
		p.MoveTo(p.Cursor + step)
	case step != 0:
		p.turn(step)
	case at.Button == tea.MouseLeft && onList && p.rowItems[row] >= 0:
		p.MoveTo(p.rowItems[row])
	}
}

// View lays out the body under a banner. The content must not be empty.
func (p *Pane) View(width, height int, banner []string) (body []string, divider int) {
	banner = LimitRows(banner, min(height/4, 4), width)
	if len(banner) > 0 {
		banner = append(banner, "") // for a rule, once the divider is known
	}
	height -= len(banner)
	p.MoveTo(p.Cursor)
	p.rowItems, p.listWidth = p.rowItems[:0], width
	for range banner {
		p.rowItems = append(p.rowItems, -1)
	}
	switch {
	case p.Reading:
		textWidth := min(width-2, readingWidth)
		body = Indent(strings.Repeat(" ", max((width-textWidth)/2, 0)), p.reader(textWidth, height))
	case width >= sideBySideWidth:
		percent := 44
		if p.Spaced {
			percent = 48
		}
		p.listWidth = min(width*percent/100, 84)
		list := PadRows(p.list(p.listWidth-1, height, false), height)
		body = Columns(list, p.reader(min(width-p.listWidth-3, readingWidth), height), p.listWidth, p.Theme.Rule.Render("│ "))
		divider = p.listWidth
	case height < 9:
		body = p.list(width-1, height, true)
	default:
		rows := p.compactRows(width, min(height/3, max(height-1-p.ReaderRows, 2)))
		body = append(PadRows(p.list(width-1, rows, true), rows), p.Theme.RuleAcross(width, 0, ""))
		body = append(body, Indent(" ", p.reader(width-2, height-rows-1))...)
	}
	if len(banner) > 0 {
		banner[len(banner)-1] = p.Theme.RuleAcross(width, divider, "┬")
	}
	return append(banner, body...), divider
}

// compactRows returns the height of the compact list with its dividers, up to limit.
func (p *Pane) compactRows(width, limit int) (rows int) {
	for index := range min(p.Content.Count(), limit) {
		rows++
		if index > 0 {
			rows += len(p.above(index, width, true))
		}
	}
	return min(rows, limit)
}

// above returns the rows that come before an item.
func (p *Pane) above(index, width int, compact bool) (rows []string) {
	if p.Spaced && !compact {
		rows = append(rows, "")
	}
	if p.Divider == nil || p.Divider(index) == "" {
		return rows
	}
	label := p.Theme.Rule.Render(" ── ") + p.Theme.Dim.Render(p.Divider(index)) + " "
	return append(rows, label+p.Theme.RuleAcross(max(width-ansi.StringWidth(label), 0), 0, ""))
}

// list draws only the items in view, so its cost does not grow with their number.
func (p *Pane) list(width, height int, compact bool) []string {
	drawn := map[int][]string{}
	draw := func(index int) []string {
		if drawn[index] == nil {
			drawn[index] = p.Content.Item(index, width-1, index == p.Cursor, compact)
		}
		return drawn[index]
	}
	// Scroll no more than it takes to show the cursor and the item after it.
	first := min(p.Cursor+1, p.Content.Count()-1)
	for used := len(draw(first)); first > 0; first-- {
		used += len(p.above(first, width, compact)) + len(draw(first-1))
		if used > height && first <= p.Cursor {
			break
		}
	}
	p.top = max(min(p.top, p.Cursor), first)

	var rows []string
	for index := p.top; index < p.Content.Count() && len(rows) < height; index++ {
		if index > p.top {
			for _, row := range p.above(index, width, compact) {
				rows = append(rows, row)
				p.rowItems = append(p.rowItems, -1)
			}
		}
		gutter := " "
		if index == p.Cursor {
			gutter = p.Theme.Accent.Render("▌")
		}
		for _, row := range draw(index)[:max(min(len(draw(index)), height-len(rows)), 0)] {
			rows = append(rows, gutter+row)
			p.rowItems = append(p.rowItems, index)
		}
	}
	return rows[:min(len(rows), height)]
}

// RowsUnder returns the rows that a page has under the head of the document that is being drawn.
func (p *Pane) RowsUnder(d Document) int {
	_, rows := d.frame(p.pageHeight)
	return rows
}

func (p *Pane) reader(width, height int) []string {
	p.pageHeight = height - 1
	pages, segments := p.Content.Document(p.Cursor, width).pages(width, p.pageHeight)
	p.pages = len(pages)
	segment := min(p.Segment, len(pages)-1)
	position := fmt.Sprintf("%d of %d", p.Cursor+1, p.Content.Count())
	if p.More {
		position += " loaded"
	} else if p.atEnd && p.Cursor == p.Content.Count()-1 {
		position += " · end of the list"
	}
	position = p.Theme.Dim.Render(position)
	if p.Remark != nil {
		position += p.Theme.Accent.Render(p.Remark())
	}
	more := pageLabel(segment+1, len(pages), segments)
	return append(PadRows(pages[segment], height-1), Justify(position, p.Theme.Accent.Render(more), width))
}

// ReaderHints returns the hints for paging and for leaving the reader, where they apply.
func (p *Pane) ReaderHints() (hints []Hint) {
	if p.pages > 1 {
		hints = append(hints, p.Hint(action.NextSegment, "more"))
	}
	if p.Reading {
		hints = append(hints, p.Hint(action.Back, "back"))
	}
	return hints
}
