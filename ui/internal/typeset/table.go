package typeset

import (
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/papersift/papersift/internal/text/quote"
	"github.com/papersift/papersift/ui/internal/kit"
)

const (
	usualGap = 2
	// A cell up to this wide may be a figure, such as "26.5 ± 1.3", and keeps to its column.
	shortCell = 14
	// A table is split before a cell is wrapped in less than this.
	narrowColumn = 18
)

// table keeps each cell as a range of its text, so that a match or a quotation can be marked in it.
type table struct {
	text  string
	cells [][][2]int // by row and column; a row may be short
	head  int        // how many rows
	gap   int        // between columns
}

// column is the measurements of a column that is not empty.
type column struct {
	index int
	width int
	body  int // the width at which only its head wraps
	least int
}

// parseTable reads a row from each line of the form "| a | b |".
func parseTable(text string) table {
	t := table{text: text, gap: usualGap}
	at, header := 0, quote.Header(text)
	for line := range strings.Lines(text) {
		var cells [][2]int
		start := at
		for field := range strings.SplitAfterSeq(line, "|") {
			content := strings.TrimRight(field, "| \n")
			if start > at && (content != "" || strings.HasSuffix(field, "|")) {
				blanks := len(content) - len(strings.TrimLeft(content, " "))
				cells = append(cells, [2]int{start + blanks, start + len(content)})
			}
			start += len(field)
		}
		if slices.ContainsFunc(cells, func(c [2]int) bool { return c[0] < c[1] }) {
			t.cells = append(t.cells, cells)
			if at < len(header) {
				t.head++
			}
		}
		at += len(line)
	}
	return t
}

func (t table) cell(row, column int) (text string, start int) {
	if column >= len(t.cells[row]) {
		return "", 0
	}
	c := t.cells[row][column]
	return t.text[c[0]:c[1]], c[0]
}

// spills reports whether a cell spans columns, as a long one before an empty one does.
func (t table) spills(row, column int) bool {
	text, _ := t.cell(row, column)
	next, _ := t.cell(row, column+1)
	return next == "" && column+1 < len(t.cells[row]) && ansi.StringWidth(text) > shortCell
}

// hasOnlyWords reports whether one space is enough to tell its cells apart.
func (t table) hasOnlyWords() bool {
	for row, cells := range t.cells {
		for column := range cells {
			if text, _ := t.cell(row, column); strings.Contains(text, " ") && !t.spills(row, column) {
				return false
			}
		}
	}
	return true
}

// reach returns the width that a row's cell in the first of columns may take.
func (t table) reach(row int, columns []column) int {
	width := columns[0].width
	for _, next := range columns[1:] {
		if text, _ := t.cell(row, next.index); text != "" || !t.spills(row, columns[0].index) {
			break
		}
		width += t.gap + next.width
	}
	return width
}

func (t table) measure(index int) column {
	c := column{index: index}
	for row := range t.cells {
		text, _ := t.cell(row, index)
		width := ansi.StringWidth(text)
		if t.spills(row, index) {
			width = shortCell / 2
		}
		c.width = max(c.width, width)
		if row < t.head {
			width = min(width, longestWord(text))
		}
		c.body = max(c.body, width)
		c.least = max(c.least, min(width, narrowColumn))
	}
	return c
}

// columns returns the columns, each wide enough that no cell wraps.
func (t table) columns() (columns []column) {
	count := 0
	for _, cells := range t.cells {
		count = max(count, len(cells))
	}
	for i := range count {
		if c := t.measure(i); c.width > 0 {
			columns = append(columns, c)
		}
	}
	for i := range slices.Backward(columns) {
		for row := range t.cells {
			text, _ := t.cell(row, columns[i].index)
			columns[i].width += max(ansi.StringWidth(text)-t.reach(row, columns[i:]), 0)
		}
	}
	return columns
}

func longestWord(text string) (width int) {
	for word := range strings.FieldsSeq(text) {
		width = max(width, ansi.StringWidth(word))
	}
	return width
}

// panels splits columns that cannot fit into groups that can, each led by the first, which names the rows.
func (t table) panels(columns []column, room int) (groups [][]column) {
	used := 0
	for i, c := range columns {
		if i == 0 || i > 1 && used+t.gap+c.least > room {
			groups = append(groups, []column{columns[0]})
			used = columns[0].least
		}
		if i > 0 {
			groups[len(groups)-1] = append(groups[len(groups)-1], c)
			used += t.gap + c.least
		}
	}
	return groups
}

func (t table) widthOf(columns []column) int {
	total := -t.gap
	for _, c := range columns {
		total += c.width + t.gap
	}
	return total
}

// narrow wraps heads first, then long cells, and on a tiny screen anything.
func (t table) narrow(columns []column, room int) {
	for i := range columns {
		columns[i].width = min(columns[i].width, room)
	}
	for _, spare := range []func(column) int{
		func(c column) int { return c.width - c.body },
		func(c column) int { return c.width - c.least },
		func(c column) int { return c.width - 2 },
	} {
		for t.widthOf(columns) > room {
			loosest := slices.MaxFunc(columns, func(a, b column) int { return spare(a) - spare(b) })
			if spare(loosest) <= 0 {
				break
			}
			columns[slices.Index(columns, loosest)].width--
		}
	}
}

// lines wraps the cells of one row. An empty row keeps its line, so that a table's panels can be compared.
func (t table) lines(index int, columns []column) []Row {
	rows := []Row{{strong: index < t.head}}
	at := 0
	for n, c := range columns {
		text, start := t.cell(index, c.index)
		for i, r := range kit.LineRanges(text, max(t.reach(index, columns[n:]), 2)) {
			if i == len(rows) {
				rows = append(rows, Row{strong: index < t.head})
			}
			rows[i].Cells = append(rows[i].Cells, Cell{at, start + r[0], start + r[1]})
		}
		at += c.width + t.gap
	}
	return rows
}

// typesetTable hides nothing: it wraps long cells, and sets the columns that still do not fit below the others.
func typesetTable(t *kit.Theme, text string, room int) (rows []Row) {
	parsed := parseTable(text)
	if len(parsed.panels(parsed.columns(), room)) > 1 && parsed.hasOnlyWords() {
		parsed.gap = 1
	}
	for i, columns := range parsed.panels(parsed.columns(), room) {
		if i > 0 {
			rows = append(rows, Row{Lead: t.Dim.Render("more columns:")})
		}
		rows = append(rows, typesetPanel(t, parsed, columns, room)...)
	}
	return rows
}

func typesetPanel(t *kit.Theme, parsed table, columns []column, room int) []Row {
	parsed.narrow(columns, room)
	width := parsed.widthOf(columns)
	rule := Row{Lead: t.Dim.Render(strings.Repeat("─", width))}
	between := Row{Lead: t.Rule.Render(strings.Repeat("┄", width))}
	var lines [][]Row
	for i := range parsed.cells {
		lines = append(lines, parsed.lines(i, columns))
	}
	body := lines[parsed.head:]
	crowded := len(slices.Concat(body...)) > len(body)*3/2 // so many cells wrap that the rows run together
	rows := []Row{rule}
	for i, wrapped := range lines {
		switch {
		case i > 0 && i == parsed.head:
			rows = append(rows, rule)
		case i > parsed.head && crowded:
			rows = append(rows, between)
		}
		rows = append(rows, wrapped...)
	}
	return append(rows, rule)
}
