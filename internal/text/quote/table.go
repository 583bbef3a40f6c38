package quote

import (
	"strings"

	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

// IsTable reports whether a text is rows of the form "| a | b |".
func IsTable(text string) bool { return strings.HasPrefix(text, "|") }

var numberCell = lazyregexp.New(`\|[^\pL\d|×]*\d`)

// Header returns the lines that head a table, or "" for any other text. It goes on while a row has no number, and
// has no name or stands under a cell that spans columns, which leaves an empty one.
func Header(table string) string {
	const mostRows = 3
	rows := strings.SplitN(table, "\n", mostRows+1)
	if len(rows) < 2 || !IsTable(table) {
		return ""
	}
	isUnnamed := func(row int) bool { return strings.HasPrefix(rows[row], "|  |") }
	isUnderSpan := func(row int) bool { return strings.Contains(rows[row-1][1:], "|  |") && (row == 1 || isUnnamed(0)) }
	count := 1
	for count < len(rows)-1 && !numberCell.MatchString(rows[count]) && (isUnnamed(count) || isUnderSpan(count)) {
		count++
	}
	return strings.Join(rows[:count], "\n")
}

// HeaderOver returns the header to show above rows that are quoted from a table; "" if they open the table.
func HeaderOver(table, rows string) string {
	if !IsTable(rows) || strings.HasPrefix(words.Clean(table), words.Clean(rows)) {
		return ""
	}
	return Header(table)
}

// WithHeader puts that header above the rows, whose figures say little without it.
func WithHeader(table, rows string) string {
	if header := HeaderOver(table, rows); header != "" && !strings.Contains(header, rows) {
		return header + "\n" + rows
	}
	return rows
}
