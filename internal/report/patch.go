package report

import (
	"bytes"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"

	"github.com/papersift/papersift/internal/bibtex"
	"github.com/papersift/papersift/internal/cite"
	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/export"
)

const contextLines = 3

// Patch returns a unified diff of the corrections to BibTeX entries that are
// certain, how many entries it changes, and notes on files that it cannot patch.
func Patch(v core.Verification) (patch []byte, entries int, notes []string) {
	byFile := map[string][]core.Citation{}
	for _, c := range v.Citations {
		byFile[c.File] = append(byFile[c.File], c)
	}
	for _, d := range v.Documents {
		edits, count := editsOf(d, byFile[d.Name])
		if count == 0 {
			continue
		}
		if bytes.IndexByte(d.Raw, 0) >= 0 || bytes.Count(d.Raw, []byte("\n")) != strings.Count(d.Text, "\n") {
			notes = append(notes, d.Name+" has corrections, but a patch cannot apply to its encoding or line endings; save it as UTF-8 and run this again.")
			continue
		}
		patch, entries = append(patch, diff(d, edits)...), entries+count
	}
	return patch, entries, notes
}

// edit replaces a range of a document's text.
type edit struct {
	start, end int
	text       string
}

func editsOf(d cite.Document, citations []core.Citation) (edits []edit, entries int) {
	ids := map[*bibtex.Entry]int{}
	for _, c := range citations {
		ids[c.Reference.Entry]++
	}
	for _, c := range citations {
		entry := c.Reference.Entry
		// An entry that cites two papers has no certain meaning, and a person's word stands.
		if entry == nil || ids[entry] > 1 || c.Decision.Decision == core.Confirmed {
			continue
		}
		before := len(edits)
		set := func(name, value string) {
			if f := entry.Field(name); f.Name != "" {
				edits = append(edits, edit{f.Start, f.End, "{" + value + "}"})
			}
		}
		if c.Fixes.ID != "" {
			edits = append(edits, idEdits(d.Text, c)...)
		}
		if c.Fixes.Title != "" && entry.Field("subtitle").Name == "" {
			set("title", export.BibTeXTitle(c.Fixes.Title))
		}
		if c.Fixes.Authors != nil {
			set("author", export.BibTeXAuthors(c.Fixes.Authors))
		}
		if c.Fixes.Year != 0 {
			set("year", strconv.Itoa(c.Fixes.Year))
		}
		if len(edits) > before {
			entries++
		}
	}
	slices.SortFunc(edits, func(a, b edit) int { return a.start - b.start })
	return edits, entries
}

// idEdits changes the id wherever the entry's fields have it. The key stays, since documents cite it.
func idEdits(text string, c core.Citation) []edit {
	base := regexp.MustCompile(`v\d+$`).ReplaceAllString(c.Reference.Written, "")
	pattern := regexp.MustCompile(`(?i)` + regexp.QuoteMeta(base) + `(?:v\d+)?\b`)
	var edits []edit
	for _, f := range c.Reference.Entry.Fields {
		if slices.Contains([]string{"title", "author", "year", "file", "abstract"}, f.Name) {
			continue
		}
		for _, at := range pattern.FindAllStringIndex(text[f.Start:f.End], -1) {
			edits = append(edits, edit{f.Start + at[0], f.Start + at[1], c.Fixes.ID})
		}
	}
	return edits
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
		for ; len(edits) > 0 && (at == start || edits[0].start <= end); edits = edits[1:] {
			replaced.WriteString(text[at:edits[0].start] + edits[0].text)
			at = edits[0].end
			if end = at + strings.IndexByte(text[at:], '\n'); end < at {
				end = len(text)
			}
		}
		line, counted = line+strings.Count(text[counted:start], "\n"), start
		changes = append(changes, change{line, line + strings.Count(text[start:end], "\n") + 1, strings.Split(replaced.String()+text[at:end], "\n")})
	}
	return changes
}

// diff quotes the file's own bytes, so that the patch applies whatever its line endings.
func diff(d cite.Document, edits []edit) []byte {
	raw := slices.Collect(strings.Lines(string(d.Raw)))
	var out bytes.Buffer
	name := filepath.ToSlash(filepath.Clean(d.Name))
	fmt.Fprintf(&out, "--- a/%s\t\n+++ b/%s\t\n", strings.TrimPrefix(name, "/"), strings.TrimPrefix(name, "/"))
	shift := 0
	for changes := changesOf(d.Text, edits); len(changes) > 0; {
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
			write(" ", raw[at:c.first])
			write("-", raw[c.first:c.end])
			write("+", encodeLike(c, raw, utf8.Valid(d.Raw)))
			at, growth = c.end, growth+len(c.lines)-(c.end-c.first)
		}
		end := min(at+contextLines, len(raw))
		write(" ", raw[at:end])
		fmt.Fprintf(&out, "@@ -%d,%d +%d,%d @@\n%s", from+1, end-from, from+1+shift, end-from+growth, &body)
		shift += growth
	}
	return out.Bytes()
}

// encodeLike gives new lines the encoding, ending and byte-order mark of those they replace.
func encodeLike(c change, raw []string, isUTF8 bool) []string {
	lines := make([]string, len(c.lines))
	for i, line := range c.lines {
		if !isUTF8 {
			line, _ = encoding.ReplaceUnsupported(charmap.Windows1252.NewEncoder()).String(line)
		}
		old := raw[c.first]
		if i == len(lines)-1 {
			old = raw[c.end-1]
		}
		lines[i] = line + old[len(strings.TrimRight(old, "\r\n")):]
	}
	if strings.HasPrefix(raw[c.first], "\ufeff") {
		lines[0] = "\ufeff" + lines[0]
	}
	return lines
}
