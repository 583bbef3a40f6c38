package report

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"
	"golang.org/x/text/encoding/charmap"

	"github.com/papersift/papersift/internal/export"
	"github.com/papersift/papersift/internal/text/bibtex"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/internal/verify/cite"
)

// correct makes the certain corrections edits of a document's bytes, and returns notes on those that could not be made.
func (f *correctedFile) correct(d *cite.Document, citations []verify.Citation, o PatchOptions) (notes []string) {
	ids := map[*bibtex.Entry]int{}
	for _, c := range citations {
		ids[c.Reference.Entry]++
	}
	parents := parentKeys(d)
	for _, c := range citations {
		entry := c.Reference.Entry
		// An entry that cites two papers has no certain meaning, and a person's word stands.
		if entry == nil || ids[entry] > 1 || c.Decision.Decision == verify.Confirmed {
			continue
		}
		m := entryFix{editor: bibtex.NewEditor(d.Text, entry), entry: entry, Citation: c}
		m.apply(o)
		edits := m.editor.Edits()
		switch problem := m.problemWith(d.Text, edits); {
		case len(edits) == 0:
			notes = append(notes, m.notes...)
		case parents[strings.ToLower(entry.Key)]:
			notes = append(notes, c.Where()+" has corrections, but other entries inherit its fields; correct it by hand.")
		case problem != "":
			notes = append(notes, c.Where()+" "+problem+"; correct it by hand.")
		default:
			notes = append(notes, m.notes...)
			f.edits = append(f.edits, edits...)
			f.entries++
			if m.published {
				f.published++
			}
		}
	}
	if f.entries == 0 {
		return notes
	}
	f.edits = append(preambleFor(d.Text, f.edits, citations), f.edits...)
	if !moveToRaw(d, f.edits) {
		f.entries = 0
		return append(notes, d.Name+" has corrections, but a patch cannot apply to its encoding or line endings; save it as UTF-8 and run this again.")
	}
	return notes
}

// parentKeys has, in lower case, the keys of the entries that others inherit from.
func parentKeys(d *cite.Document) map[string]bool {
	keys := map[string]bool{}
	for ref := range d.All() {
		if ref.Entry != nil {
			keys[strings.ToLower(strings.TrimSpace(ref.Entry.Field("crossref").Value))] = true
		}
	}
	delete(keys, "")
	return keys
}

// preambleFor defines the commands that the edits bring in and LaTeX lacks, above the first entry that changes.
func preambleFor(text string, edits []udiff.Edit, citations []verify.Citation) []udiff.Edit {
	var written strings.Builder
	for _, e := range edits {
		written.WriteString(e.New + " ")
	}
	lacking := slices.DeleteFunc(tex.Preamble(written.String()), func(definition string) bool { return strings.Contains(text, definition) })
	if len(lacking) == 0 {
		return nil
	}
	at := slices.IndexFunc(citations, func(c verify.Citation) bool {
		entry := c.Reference.Entry
		return entry != nil && entry.Start <= edits[0].Start && edits[0].Start < entry.End
	})
	start := citations[at].Reference.Entry.Start
	return []udiff.Edit{{Start: start, End: start, New: export.BibTeXPreamble(lacking)}}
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
