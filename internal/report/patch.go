package report

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/papersift/papersift/internal/bibtex"
	"github.com/papersift/papersift/internal/cite"
	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/export"
)

// Patch returns a unified diff of the corrections to BibTeX entries that are
// certain, how many entries it changes, and notes on files that it cannot patch.
func Patch(v core.Verification) (patch []byte, entries int, notes []string) {
	cited := map[*cite.Reference]core.Citation{}
	for _, c := range v.Citations {
		cited[c.Reference] = c
	}
	patched := map[string]bool{}
	for _, d := range v.Documents {
		var citations []core.Citation
		for i := range d.References {
			citations = append(citations, cited[&d.References[i]])
		}
		name := patchName(d.Name)
		edits, count := editsOf(d, citations)
		if count == 0 || patched[name] {
			continue
		}
		patched[name] = true
		if !moveToRaw(d, edits) {
			notes = append(notes, d.Name+" has corrections, but a patch cannot apply to its encoding or line endings; save it as UTF-8 and run this again.")
			continue
		}
		patch, entries = append(patch, diff(name, string(d.Raw), edits)...), entries+count
	}
	return patch, entries, notes
}

// patchName is relative to the working folder, if the file is under it.
func patchName(path string) string {
	if here, err := os.Getwd(); err == nil {
		if relative, err := filepath.Rel(here, path); err == nil && filepath.IsLocal(relative) {
			path = relative
		}
	}
	return strings.TrimPrefix(filepath.ToSlash(filepath.Clean(path)), "/")
}

// moveToRaw makes edits of a document's text apply to its bytes, so that all else stays as it was saved.
func moveToRaw(d cite.Document, edits []edit) bool {
	rawRange := d.RawRanges()
	if rawRange == nil {
		return false
	}
	isUTF8 := utf8.Valid(d.Raw)
	for i := range edits {
		e := &edits[i]
		e.start, e.end = rawRange(e.start, e.end)
		if encoded, err := charmap.Windows1252.NewEncoder().String(e.text); !isUTF8 && err == nil {
			e.text = encoded
		}
	}
	return true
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
	// An old id may be written with its class in one field, and without it in another.
	base := strings.Replace(regexp.QuoteMeta(cmp.Or(c.Reference.ID.Base, c.Reference.Written)), "/", `(?:\.[a-z-]+)?/`, 1)
	pattern := regexp.MustCompile(`(?i)` + base + `(?:v\d+)?\b`)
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
