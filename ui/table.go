package ui

import (
	"slices"
	"strings"
	"unicode"

	"github.com/charmbracelet/x/ansi"
)

const (
	columnGap = 2
	// A cell up to this wide is never broken, so that "26.5 ± 1.3" stays whole. A head may be.
	shortCell = 14
	// A column of longer cells is narrowed no further than this.
	narrowColumn = 18
	mostHeadRows = 3
)

// table keeps each cell as a range of its text, so that a match or a quotation can be marked in it.
type table struct {
	text  string
	cells [][][2]int // by row and column; a row may be short
	head  int        // how many rows
}

// column is one that has text, with the widths that it would like and can bear.
type column struct{ index, width, least int }

// parseTable reads a row from each line of the form "| a | b |".
func parseTable(text string) table {
	t := table{text: text}
	at := 0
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
		}
		at += len(line)
	}
	for t.head < min(len(t.cells)-1, mostHeadRows) && (t.head == 0 || t.continuesHead(t.head)) {
		t.head++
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

// continuesHead takes a row with no name and no figures for more of the head.
func (t table) continuesHead(row int) bool {
	for i := range t.cells[row] {
		text, _ := t.cell(row, i)
		if text != "" && (i == 0 || !strings.ContainsFunc(text, unicode.IsLetter) && unicode.IsDigit(rune(text[0]))) {
			return false
		}
	}
	return true
}

func (t table) columns() (columns []column) {
	count := 0
	for _, cells := range t.cells {
		count = max(count, len(cells))
	}
	for i := range count {
		c := column{index: i}
		for row := range t.cells {
			text, _ := t.cell(row, i)
			width := ansi.StringWidth(text)
			c.width = max(c.width, width)
			if row < t.head {
				width = longestWord(text)
			}
			if width > shortCell {
				width = min(width, narrowColumn)
			}
			c.least = max(c.least, width)
		}
		if c.width > 0 {
			columns = append(columns, c)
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
func panels(columns []column, room int) (groups [][]column) {
	used := 0
	for i, c := range columns {
		if i == 0 || i > 1 && used+columnGap+c.least > room {
			groups = append(groups, []column{columns[0]})
			used = columns[0].least
		}
		if i > 0 {
			groups[len(groups)-1] = append(groups[len(groups)-1], c)
			used += columnGap + c.least
		}
	}
	return groups
}

// narrow takes from the columns with most to spare until all fit, and returns their whole width.
func narrow(columns []column, room int) int {
	total := -columnGap
	for i := range columns {
		columns[i].width = min(columns[i].width, room)
		total += columns[i].width + columnGap
	}
	for ; total > room; total-- {
		widest := &columns[0]
		for i, c := range columns {
			if c.width-c.least > widest.width-widest.least {
				widest = &columns[i]
			}
		}
		if widest.width <= 2 {
			break
		}
		widest.width--
	}
	return total
}

// lines wraps the cells of one row.
func (t table) lines(index int, columns []column) (rows []row) {
	at := 0
	for _, c := range columns {
		text, start := t.cell(index, c.index)
		for i, r := range lineRanges(text, max(c.width, 2)) {
			if i == len(rows) {
				rows = append(rows, row{strong: index < t.head})
			}
			rows[i].cells = append(rows[i].cells, cell{at, start + r[0], start + r[1]})
		}
		at += c.width + columnGap
	}
	return rows
}

// typesetTable hides nothing: it wraps long cells, and sets the columns that still do not fit below the others.
func (t *theme) typesetTable(text string, room int) (rows []row) {
	parsed := parseTable(text)
	for i, columns := range panels(parsed.columns(), room) {
		if i > 0 {
			rows = append(rows, row{lead: t.dim.Render("more columns:")})
		}
		rows = append(rows, t.typesetPanel(parsed, columns, room)...)
	}
	return rows
}

func (t *theme) typesetPanel(parsed table, columns []column, room int) []row {
	width := narrow(columns, room)
	rule := row{lead: t.dim.Render(strings.Repeat("─", width))}
	between := row{lead: t.rule.Render(strings.Repeat("┄", width))}
	var lines [][]row
	for i := range parsed.cells {
		lines = append(lines, parsed.lines(i, columns))
	}
	wraps := slices.ContainsFunc(lines[parsed.head:], func(rows []row) bool { return len(rows) > 1 })
	rows := []row{rule}
	for i, wrapped := range lines {
		switch {
		case i > 0 && i == parsed.head:
			rows = append(rows, rule)
		case i > parsed.head && wraps && len(wrapped) > 0:
			rows = append(rows, between)
		}
		rows = append(rows, wrapped...)
	}
	return append(rows, rule)
}
