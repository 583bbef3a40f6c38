package kit

import (
	"cmp"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
)

// Span gives a byte range of some text its own style.
type Span struct {
	Start, End int
	Style      lipgloss.Style
}

// Wrap breaks plain text into styled lines. The spans are in order and do not overlap.
func Wrap(text string, width int, base lipgloss.Style, spans ...Span) []string {
	var lines []string
	for _, r := range LineRanges(text, max(width, 2)) {
		lines = append(lines, StyleRange(text, r[0], r[1], base, spans))
	}
	return lines
}

// Banner is Wrap with a margin of one cell on each side.
func Banner(text string, width int, style lipgloss.Style) []string {
	return Indent(" ", Wrap(text, width-2, style))
}

// StyleRange styles bytes start to end of text.
func StyleRange(text string, start, end int, base lipgloss.Style, spans []Span) string {
	var line strings.Builder
	for _, s := range spans {
		if from, to := max(s.Start, start), min(s.End, end); from < to {
			if from > start {
				line.WriteString(base.Render(text[start:from]))
			}
			line.WriteString(s.Style.Render(text[from:to]))
			start = to
		}
	}
	if start < end {
		line.WriteString(base.Render(text[start:end]))
	}
	return line.String()
}

// LineRanges returns the byte range of each line. It breaks at spaces, but not within a term of a formula.
func LineRanges(text string, width int) [][2]int { return lineRanges(&tex.Breaker{Text: text}, width) }

// FormulaRanges is LineRanges for a text that is all maths, where a space is no better a place than a sign.
func FormulaRanges(text string, width int) [][2]int {
	return lineRanges(&tex.Breaker{Text: text, IsFormula: true}, width)
}

func lineRanges(breaker *tex.Breaker, width int) [][2]int {
	var ranges [][2]int
	text := breaker.Text
	start := 0
	used := 0
	lastWide := 0
	for i := 0; i < len(text); {
		size, cells := 1, 1
		if text[i] >= 0x80 || i+1 < len(text) && text[i+1] >= 0x80 {
			cluster, clusterWidth := ansi.FirstGraphemeCluster(text[i:], ansi.GraphemeWidth)
			size, cells = max(len(cluster), 1), clusterWidth
		}
		if cells == 2 && i > start && !breaker.IsFormula {
			lastWide = i
		}
		if text[i] == '\n' {
			ranges = append(ranges, [2]int{start, i})
			i, start, used, lastWide = i+1, i+1, 0, 0
		} else if used+cells > width && i > start {
			if lastWide > 0 && !strings.Contains(text[lastWide:i+size], " ") {
				i = lastWide
			} else {
				i = cmp.Or(breaker.End(start, i), i)
			}
			ranges = append(ranges, [2]int{start, i})
			i = len(text) - len(strings.TrimLeft(text[i:], " "))
			start, used, lastWide = i, 0, 0
		} else {
			i, used = i+size, used+cells
		}
	}
	if start < len(text) {
		ranges = append(ranges, [2]int{start, len(text)})
	}
	return ranges
}

// Capitalize starts a message with a capital, unless it starts with a name such as arXiv.
func Capitalize(text string) string {
	first, _, _ := strings.Cut(text, " ")
	if first == "" || strings.ContainsFunc(first, func(r rune) bool { return r < 'a' || r > 'z' }) {
		return text
	}
	return words.Capitalised(text)
}

// JoinDots joins the parts that are not empty with " · ".
func JoinDots(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), " · ")
}

// ErrorText returns an error as a sentence that is safe to draw.
func ErrorText(err error) string { return Capitalize(words.Clean(err.Error())) }

// Highlighter is the stems of the words to point out.
type Highlighter map[string]bool

// Spans gives a style to each highlighted word of text.
func (h Highlighter) Spans(text string, style lipgloss.Style) []Span {
	if len(h) == 0 {
		return nil
	}
	var spans []Span
	for start, end := range words.Spans(text) {
		if h.has(words.Fold(text[start:end])) {
			spans = append(spans, Span{start, end, style})
		}
	}
	return spans
}

// has stems only a word that starts like one of the stems, since stemming is slow.
func (h Highlighter) has(word string) bool {
	for stem := range h {
		if strings.HasPrefix(word, stem[:min(len(stem), 2)]) {
			return h[words.Stem(word)]
		}
	}
	return false
}

// Pad pads or cuts a styled line to exactly width cells.
func Pad(line string, width int) string {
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

// Justify puts right at the end of the line; left gives way if both do not fit.
func Justify(left, right string, width int) string {
	if right == "" {
		return Pad(left, width)
	}
	right = ansi.Truncate(right, max(width*3/4, 1), "…")
	return Pad(left, width-ansi.StringWidth(right)-2) + "  " + right
}

// PadRows pads or cuts lines to exactly height rows.
func PadRows(lines []string, height int) []string {
	rows := make([]string, max(height, 0))
	copy(rows, lines)
	return rows
}

// Columns sets two blocks side by side, the left one in leftWidth cells.
func Columns(left, right []string, leftWidth int, gutter string) []string {
	height := max(len(left), len(right))
	rows := PadRows(left, height)
	right = PadRows(right, height)
	for i := range rows {
		rows[i] = Pad(rows[i], leftWidth) + gutter + right[i]
	}
	return rows
}

// Indent puts prefix before each line.
func Indent(prefix string, lines []string) []string {
	indented := make([]string, len(lines))
	for i, line := range lines {
		indented[i] = prefix + line
	}
	return indented
}

// LimitRows keeps the first rows of lines, and ends in an ellipsis if there were more.
func LimitRows(lines []string, rows, width int) []string {
	if len(lines) <= rows {
		return lines
	}
	lines = slices.Clone(lines[:max(rows, 0)])
	if rows > 0 {
		lines[rows-1] = ansi.Truncate(lines[rows-1], width-1, "") + "…"
	}
	return lines
}

// Count returns how many items pass a test.
func Count[T any](items []T, test func(T) bool) (n int) {
	for _, item := range items {
		if test(item) {
			n++
		}
	}
	return n
}
