package cite

import (
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/text/words"
)

// RawRanges returns a function that finds a range of Text in Raw. A range may be
// empty, or take in line endings. It is nil if the lines of the two do not
// correspond, as in UTF-16.
func (d *Document) RawRanges() func(start, end int) (int, int) {
	raw := string(d.Raw)
	lines, rawLines := words.IndexLines(d.Text), words.IndexLines(raw)
	if len(lines) != len(rawLines) || strings.Contains(raw, "\x00") {
		return nil
	}
	// after finds the end of the character that holds a byte of Text.
	after := func(offset int) int {
		line := lines.At(offset) - 1
		opening, from, upTo := d.Text[lines[line]:offset+1], rawLines[line], len(raw)
		if strings.HasPrefix(raw[from:], opening) {
			return from + len(opening)
		}
		if line+1 < len(rawLines) {
			upTo = rawLines[line+1]
		}
		var ends []int
		for at := from; at < upTo; {
			_, size := utf8.DecodeRuneInString(raw[at:])
			at += size
			ends = append(ends, at)
		}
		return ends[sort.Search(len(ends)-1, func(i int) bool {
			return len(document.TextOf(d.Raw[from:ends[i]])) >= len(opening)
		})]
	}
	before := func(offset int) int {
		end := after(offset)
		_, size := utf8.DecodeLastRuneInString(raw[:end])
		return end - size
	}
	// between finds the place that is just past what precedes an offset.
	between := func(offset int) int {
		switch line := lines.At(offset) - 1; {
		case offset == 0: // after any byte order mark
			return before(0)
		case offset == lines[line]:
			return rawLines[line]
		}
		return after(offset - 1)
	}
	return func(start, end int) (int, int) {
		if start == end || start > 0 && d.Text[start-1] == '\n' {
			return between(start), between(end)
		}
		return before(start), between(end)
	}
}
