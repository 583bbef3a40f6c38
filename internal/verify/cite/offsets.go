package cite

import (
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/text/textfile"
)

// RawRanges returns a function that finds a range of Text in Raw, for a range
// that starts and ends with visible characters. It is nil if the lines of the
// two do not correspond, as in UTF-16.
func (d *Document) RawRanges() func(start, end int) (int, int) {
	raw := string(d.Raw)
	lines, rawLines := textfile.IndexLines(d.Text), textfile.IndexLines(raw)
	if len(lines) != len(rawLines) || strings.Contains(raw, "\x00") {
		return nil
	}
	// after finds the end of the character that holds a byte of Text.
	after := func(offset int) int {
		line := lines.At(offset) - 1
		before, from, upTo := d.Text[lines[line]:offset+1], rawLines[line], len(raw)
		if strings.HasPrefix(raw[from:], before) {
			return from + len(before)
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
			return len(document.TextOf(d.Raw[from:ends[i]])) >= len(before)
		})]
	}
	return func(start, end int) (int, int) {
		first := after(start)
		_, size := utf8.DecodeLastRuneInString(raw[:first])
		return first - size, after(end - 1)
	}
}
