package report

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
)

const contextLines = 3

// edit replaces a range of a text.
type edit struct {
	start, end int
	text       string
}

// change replaces whole lines, counted from 0.
type change struct {
	first, end int
	lines      []string
}

func changesOf(text string, edits []edit) []change {
	var changes []change
	line, counted := 0, 0
	for len(edits) > 0 {
		start := strings.LastIndexByte(text[:edits[0].start], '\n') + 1
		var replaced strings.Builder
		at, end := start, start
		for ; len(edits) > 0 && (at == start || edits[0].start < end); edits = edits[1:] {
			replaced.WriteString(text[at:edits[0].start] + edits[0].text)
			if at = edits[0].end; at >= end {
				if end = at + strings.IndexByte(text[at:], '\n') + 1; end == at {
					end = len(text)
				}
			}
		}
		line, counted = line+strings.Count(text[counted:start], "\n"), start
		changes = append(changes, change{line, line + strings.Count(text[start:end-1], "\n") + 1, slices.Collect(strings.Lines(replaced.String() + text[at:end]))})
	}
	return changes
}

// diff returns the unified diff of edits that are in order and do not overlap.
func diff(name, text string, edits []edit) []byte {
	old := slices.Collect(strings.Lines(text))
	var out bytes.Buffer
	fmt.Fprintf(&out, "--- a/%s\t\n+++ b/%s\t\n", name, name)
	shift := 0
	for changes := changesOf(text, edits); len(changes) > 0; {
		var body bytes.Buffer
		write := func(sign string, lines []string) {
			for _, line := range lines {
				if body.WriteString(sign + line); !strings.HasSuffix(line, "\n") {
					body.WriteString("\n\\ No newline at end of file\n")
				}
			}
		}
		from := max(changes[0].first-contextLines, 0)
		at, growth := from, 0
		for ; len(changes) > 0 && changes[0].first <= at+2*contextLines; changes = changes[1:] {
			c := changes[0]
			write(" ", old[at:c.first])
			write("-", old[c.first:c.end])
			write("+", c.lines)
			at, growth = c.end, growth+len(c.lines)-(c.end-c.first)
		}
		end := min(at+contextLines, len(old))
		write(" ", old[at:end])
		fmt.Fprintf(&out, "@@ -%d,%d +%d,%d @@\n%s", from+1, end-from, from+1+shift, end-from+growth, &body)
		shift += growth
	}
	return out.Bytes()
}
