package report

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"
	"golang.org/x/text/encoding/charmap"

	"github.com/papersift/papersift/internal/export"
	"github.com/papersift/papersift/internal/stored"
	"github.com/papersift/papersift/internal/text/bibtex"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/internal/verify/cite"
)

// corrections returns the certain ones as edits of a document's bytes, how
// many entries they change, and notes on those that could not be made.
func corrections(d *cite.Document, citations []verify.Citation) (edits []udiff.Edit, entries int, notes []string) {
	ids := map[*bibtex.Entry]int{}
	for _, c := range citations {
		ids[c.Reference.Entry]++
	}
	for _, c := range citations {
		// An entry that cites two papers has no certain meaning, and a person's word stands.
		if c.Reference.Entry == nil || ids[c.Reference.Entry] > 1 || c.Decision.Decision == stored.Confirmed {
			continue
		}
		own := entryEdits(d.Text, c)
		switch {
		case len(own) == 0:
		case c.Fixes.ID != "" && !citesOnly(c.Fixes.ID, c.Reference.Entry, d.Text, own):
			notes = append(notes, fmt.Sprintf("%s should cite %s, but writes its id in a way that a patch cannot follow; correct it by hand.", c.Where(), c.Fixes.ID))
		default:
			edits = append(edits, own...)
			entries++
		}
	}
	if entries == 0 {
		return nil, 0, notes
	}
	if !moveToRaw(d, edits) {
		return nil, 0, append(notes, d.Name+" has corrections, but a patch cannot apply to its encoding or line endings; save it as UTF-8 and run this again.")
	}
	return edits, entries, notes
}

func entryEdits(text string, c verify.Citation) (edits []udiff.Edit) {
	entry := c.Reference.Entry
	set := func(name, value string) {
		if f := entry.Field(name); f.Name != "" {
			edits = append(edits, udiff.Edit{Start: f.Start, End: f.End, New: "{" + value + "}"})
		}
	}
	if c.Fixes.ID != "" {
		edits = idEdits(text, c)
	}
	if c.Fixes.Title != "" && entry.Field("subtitle").Name == "" {
		set("title", export.BibTeXTitle(c.Fixes.Title))
	}
	if c.Fixes.Authors != nil {
		authors := export.BibTeXAuthors(c.Fixes.Authors)
		if c.Fixes.EtAl {
			authors += " and others"
		}
		set("author", authors)
	}
	if c.Fixes.Year != 0 {
		set("year", strconv.Itoa(c.Fixes.Year))
	}
	return edits
}

// idEdits changes the id wherever the entry's fields have it. The key stays, since documents cite it.
func idEdits(text string, c verify.Citation) (edits []udiff.Edit) {
	// An old id may be written with its class in one field, and without it in another.
	base := strings.Replace(regexp.QuoteMeta(cmp.Or(c.Reference.ID.Base, c.Reference.Written)), "/", `(?:\.[a-z-]+)?/`, 1)
	pattern := regexp.MustCompile(`(?i)` + base + `(?:v\d+)?\b`)
	for _, f := range c.Reference.Entry.Fields {
		if slices.Contains([]string{"title", "author", "year", "file", "abstract"}, f.Name) {
			continue
		}
		written := text[f.Start:f.End]
		if !slices.Equal(pattern.FindAllString(written, -1), pattern.FindAllString(f.Value, -1)) {
			// The id comes from a @string, which other entries may rightly use.
			edits = append(edits, udiff.Edit{
				Start: f.Start,
				End:   f.End,
				New:   "{" + pattern.ReplaceAllLiteralString(f.Value, c.Fixes.ID) + "}",
			})
			continue
		}
		for _, at := range pattern.FindAllStringIndex(written, -1) {
			edits = append(edits, udiff.Edit{Start: f.Start + at[0], End: f.Start + at[1], New: c.Fixes.ID})
		}
	}
	return edits
}

// citesOnly reads an entry as the edits would leave it, so that no patch makes one cite two papers.
func citesOnly(id string, entry *bibtex.Entry, text string, edits []udiff.Edit) bool {
	edits = slices.Clone(edits)
	for i := range edits {
		edits[i].Start -= entry.Start
		edits[i].End -= entry.Start
	}
	after, err := udiff.Apply(text[entry.Start:entry.End], edits)
	cited := cite.Read("entry.bib", after).References
	return err == nil && len(cited) == 1 && cited[0].ID.Base == id
}

// moveToRaw makes edits of a document's text apply to its bytes, in their encoding
// and with their line endings, so that all else stays as it was saved.
func moveToRaw(d *cite.Document, edits []udiff.Edit) bool {
	rawRange := d.RawRanges()
	if rawRange == nil {
		return false
	}
	raw := string(d.Raw)
	isUTF8 := utf8.ValidString(raw)
	for i := range edits {
		e := &edits[i]
		e.Start, e.End = rawRange(e.Start, e.End)
		if encoded, err := charmap.Windows1252.NewEncoder().String(e.New); !isUTF8 && err == nil {
			e.New = encoded
		}
		e.New = strings.ReplaceAll(e.New, "\n", lineEndNear(raw, e.End))
	}
	return true
}

// lineEndNear is the ending of the line that holds an offset or, if it has none, of the one before.
func lineEndNear(text string, offset int) string {
	end := offset + strings.IndexByte(text[offset:], '\n')
	if end < offset {
		end = strings.LastIndexByte(text, '\n')
	}
	if end > 0 && text[end-1] == '\r' {
		return "\r\n"
	}
	return "\n"
}
