package ui

import (
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// fit pads or cuts a styled line to exactly width cells.
func fit(line string, width int) string {
	if width <= 0 {
		return ""
	}
	used := ansi.StringWidth(line)
	if used > width {
		line = ansi.Truncate(line, width, "…")
		used = ansi.StringWidth(line)
	}
	return line + strings.Repeat(" ", max(width-used, 0))
}

// spread puts right at the end of the line; left gives way if both do not fit.
func spread(left, right string, width int) string {
	if right == "" {
		return fit(left, width)
	}
	right = ansi.Truncate(right, max(width*3/4, 1), "…")
	return fit(left, width-ansi.StringWidth(right)-2) + "  " + right
}

// block pads or cuts lines to exactly height rows.
func block(lines []string, height int) []string {
	rows := make([]string, max(height, 0))
	copy(rows, lines)
	return rows
}

// columns sets two blocks side by side, the left one in leftWidth cells.
func columns(left, right []string, leftWidth int, gutter string) []string {
	height := max(len(left), len(right))
	rows := block(left, height)
	right = block(right, height)
	for i := range rows {
		rows[i] = fit(rows[i], leftWidth) + gutter + right[i]
	}
	return rows
}

func indent(prefix string, lines []string) []string {
	indented := make([]string, len(lines))
	for i, line := range lines {
		indented[i] = prefix + line
	}
	return indented
}

// atMost keeps the first rows of lines, and ends in an ellipsis if there were more.
func atMost(lines []string, rows, width int) []string {
	if len(lines) <= rows {
		return lines
	}
	lines = slices.Clone(lines[:max(rows, 0)])
	if rows > 0 {
		lines[rows-1] = ansi.Truncate(lines[rows-1], width-1, "") + "…"
	}
	return lines
}
