package paper

import (
	"strings"
	"unicode"

	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/names"
	"github.com/papersift/papersift/internal/text/tex"
)

// Protect stops BibTeX from changing the case of latex or splitting it.
func Protect(latex string) string {
	switch {
	case latex == "":
		return ""
	case latex[0] == '\\':
		return "{{}" + latex + "}" // BibTeX takes {\...} for one accented letter
	}
	return "{" + latex + "}"
}

// BibTeXNames keeps every name, on lines that an editor can show.
func BibTeXNames(authors []names.Author, escape func(string) string) string {
	const lineLength = 100
	var b strings.Builder
	lineStart := 0
	for _, n := range authors {
		text := bibName(n, escape)
		switch {
		case text == "":
		case b.Len() == 0:
		case b.Len()-lineStart+len(text) > lineLength:
			b.WriteString(" and\n    ")
			lineStart = b.Len()
		default:
			b.WriteString(" and ")
		}
		b.WriteString(text)
	}
	return b.String()
}

// nameSyntax finds what BibTeX would split a name at, or cut in half for an initial.
var nameSyntax = lazyregexp.New(`(?i)[,$]|\band\b|^-|-$`)

func bibName(n names.Author, escape func(string) string) string {
	given := escape(n.Given)
	family := escape(n.Family)
	switch {
	case given == "" || family == "" || nameSyntax.MatchString(given) || nameSyntax.MatchString(family):
		return Protect(escape(n.String()))
	case n.Suffix != "":
		return family + ", " + n.Suffix + ", " + given
	}
	return family + ", " + given // in the other order BibTeX misreads "Xiao-hui Wang"
}

var pageDash = lazyregexp.New(`\s*[-–]+\s*`)

// Fields returns the parts that are known, as BibTeX's fields.
func (l Location) Fields() []Field {
	var e Entry
	e.Add("volume", tex.Escape(l.Volume))
	e.Add("number", tex.Escape(l.Issue))
	e.Add("pages", pageDash.ReplaceAllString(tex.Escape(l.Pages), "--"))
	return e.Fields
}

// PageRange returns the first page and the last, which may be "".
func (l Location) PageRange() (first, last string) {
	first, last, _ = strings.Cut(pageDash.ReplaceAllString(l.Pages, "-"), "-")
	return first, last
}

// inOwnScript is escape for Latin text. It leaves other scripts as they are, which escape would romanise or replace.
func inOwnScript(escape func(string) string) func(string) string {
	return func(text string) string {
		if strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) && !unicode.In(r, unicode.Latin, unicode.Greek) }) {
			return tex.EscapeLines(text)
		}
		return escape(text)
	}
}
