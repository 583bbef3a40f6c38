package cite

import (
	"slices"
	"strings"
)

// lineIndex turns offsets into line numbers.
type lineIndex []int

func indexLines(text string) lineIndex {
	starts := lineIndex{0}
	for i := range len(text) {
		if text[i] == '\n' {
			starts = append(starts, i+1)
		}
	}
	return starts
}

func (starts lineIndex) at(offset int) int {
	line, exact := slices.BinarySearch(starts, offset)
	if exact {
		line++
	}
	return line
}

// blankOut removes ranges, which are in order, from text but keeps its lines.
func blankOut(text string, ranges [][2]int) string {
	var b strings.Builder
	from := 0
	for _, r := range ranges {
		b.WriteString(text[from:r[0]])
		b.WriteString(blockBreak + linesOf(text[r[0]:r[1]]))
		from = r[1]
	}
	return b.String() + text[from:]
}

// linesOf returns just the line feeds in text.
func linesOf(text string) string { return strings.Repeat("\n", strings.Count(text, "\n")) }
