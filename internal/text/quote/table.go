package quote

import (
	"slices"
	"strings"
	"unicode"
)

// Header returns the lines that head a table of rows "| a | b |", or "" for any other text.
// It goes on while the row above has an empty cell, as one that spans columns leaves, and no cell is a number.
func Header(table string) string {
	const mostRows = 3
	rows := strings.SplitN(table, "\n", mostRows+1)
	if len(rows) < 2 || !strings.HasPrefix(table, "|") {
		return ""
	}
	isNumber := func(cell string) bool {
		at := strings.IndexFunc(cell, func(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) })
		return at >= 0 && unicode.IsDigit(rune(cell[at]))
	}
	count := 1
	for count < len(rows)-1 && !slices.ContainsFunc(strings.Split(rows[count], "|"), isNumber) &&
		(strings.HasPrefix(rows[count], "|  |") || strings.Contains(rows[count-1][1:], "|  |")) {
		count++
	}
	return strings.Join(rows[:count], "\n")
}

// HeaderOver returns the header to show above rows that are quoted from a table; "" if they open the table.
func HeaderOver(table, rows string) string {
	header := Header(table)
	if !strings.HasPrefix(rows, "|") || strings.HasPrefix(strings.Join(strings.Fields(table), " "), strings.Join(strings.Fields(rows), " ")) {
		return ""
	}
	return header
}
