package cite

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/text/words"
)

// noteUnreadList marks a document whose list of references yielded nothing, so that it cannot pass for a clean one.
func (r *reader) noteUnreadList() {
	line, hasList := r.listStart()
	inList := func(ref Reference) bool { return ref.Line >= line }
	if !hasList || slices.ContainsFunc(r.References, inList) || slices.ContainsFunc(r.WithoutID, inList) ||
		line > 0 && slices.ContainsFunc(r.Links, func(l Link) bool { return l.Line >= line }) {
		return
	}
	r.Unread = true
	r.Problems = append(r.Problems, r.Name+" has a list of references, and none of them could be read; give them as BibTeX, or as text with one to a line")
}

// listStart is the line of a heading of references with a year below it, or 0 for a file that is a bibliography.
func (r *reader) listStart() (line int, found bool) {
	isBibliography := slices.Contains([]string{".bib", ".bbl", ".ris"}, strings.ToLower(path.Ext(r.Name)))
	for _, b := range r.Prose {
		if isBibliography && words.HasYear(b.Text) {
			return 0, true
		}
		for text := range strings.Lines(b.Text) {
			if !found && b.Kind != document.Row && b.Kind != document.Code && isListHeading(text) {
				line, found = b.Line, true
			} else if found && words.HasYear(text) {
				return line, true
			}
		}
		if b.Kind == document.Heading && b.Line > line {
			found = false
		}
	}
	return 0, false
}

// isListHeading reports whether text heads a list of references. It allows a number, marks and a remark in brackets.
func isListHeading(text string) bool {
	const longest = 80
	if len(text) > longest {
		return false
	}
	text, _, _ = strings.Cut(text, "(")
	text = strings.TrimFunc(text, func(char rune) bool { return !unicode.IsLetter(char) })
	_, noun, _ := strings.Cut(text, " ") // as in "Selected Bibliography"
	return document.IsReferencesTitle(text) || document.IsReferencesTitle(noun) && !strings.EqualFold(noun, "reference") ||
		strings.EqualFold(text, "sources") || strings.EqualFold(text, "citations")
}
