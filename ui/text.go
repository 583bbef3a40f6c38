package ui

import (
	"slices"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"
)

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
	start := 0
	used := 0
	lastBreak := 0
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
