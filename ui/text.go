package ui

import (
	"slices"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/papersift/papersift/internal/words"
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
	rows, right := block(left, height), block(right, height)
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

// span gives a byte range of some text its own style.
type span struct {
	start, end int
	style      lipgloss.Style
}

// wrap breaks plain text into styled lines. The spans are in order and do not overlap.
func wrap(text string, width int, base lipgloss.Style, spans ...span) []string {
	var lines []string
	for _, r := range lineRanges(text, max(width, 2)) {
		lines = append(lines, paint(text, r[0], r[1], base, spans))
	}
	return lines
}

func paint(text string, start, end int, base lipgloss.Style, spans []span) string {
	var line strings.Builder
	for _, s := range spans {
		if from, to := max(s.start, start), min(s.end, end); from < to {
			if from > start {
				line.WriteString(base.Render(text[start:from]))
			}
			line.WriteString(s.style.Render(text[from:to]))
			start = to
		}
	}
	if start < end {
		line.WriteString(base.Render(text[start:end]))
	}
	return line.String()
}

// lineRanges breaks at spaces, and anywhere in text that has none, such as Japanese.
func lineRanges(text string, width int) [][2]int {
	var ranges [][2]int
	start, used, lastBreak := 0, 0, 0
	for i := 0; i < len(text); {
		size, cells := 1, 1
		if text[i] >= 0x80 || i+1 < len(text) && text[i+1] >= 0x80 {
			cluster, clusterWidth := ansi.FirstGraphemeCluster(text[i:], ansi.GraphemeWidth)
			size, cells = max(len(cluster), 1), clusterWidth
		}
		if text[i] == ' ' || cells == 2 {
			lastBreak = i
		}
		if text[i] == '\n' {
			ranges = append(ranges, [2]int{start, i})
			i, start, used = i+1, i+1, 0
		} else if used+cells > width && i > start {
			if lastBreak > start {
				i = lastBreak
			}
			ranges = append(ranges, [2]int{start, i})
			i = len(text) - len(strings.TrimLeft(text[i:], " "))
			start, used = i, 0
		} else {
			i, used = i+size, used+cells
		}
	}
	if start < len(text) {
		ranges = append(ranges, [2]int{start, len(text)})
	}
	return ranges
}

// highlighter is the stems of the words to point out.
type highlighter map[string]bool

func (h highlighter) spans(text string, style lipgloss.Style) []span {
	if len(h) == 0 {
		return nil
	}
	var spans []span
	for start, end := range words.Spans(text) {
		if h.has(words.Fold(text[start:end])) {
			spans = append(spans, span{start, end, style})
		}
	}
	return spans
}

// has stems only a word that starts like one of the stems, since stemming is slow.
func (h highlighter) has(word string) bool {
	for stem := range h {
		if strings.HasPrefix(word, stem[:min(len(stem), 2)]) {
			return h[words.Stem(word)]
		}
	}
	return false
}

// sentence starts a message with a capital, unless it starts with a name such as arXiv.
func sentence(text string) string {
	first, _, _ := strings.Cut(text, " ")
	if first == "" || strings.ContainsFunc(first, func(r rune) bool { return r < 'a' || r > 'z' }) {
		return text
	}
	return strings.ToUpper(text[:1]) + text[1:]
}

func dotted(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), " · ")
}
