package cite

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/names"
	"github.com/papersift/papersift/internal/text/words"
)

var (
	describingVerbs = words.Set(`introduces introduced proposes proposed presents presented shows showed finds found demonstrates demonstrated
		describes described studies studied explores explored argues argued provides provided analyzes analyses examines investigates
		uses used develops developed reports reported extends covers discusses this these we they it see also here source sources`)
	labelWords = words.Set("paper papers preprint pdf link here code blog post website arxiv abstract source read article")
)

// cleanTitle removes the markup and punctuation around a title.
func cleanTitle(text string) string {
	text = strings.Map(func(r rune) rune {
		if isMarker(r) {
			return -1
		}
		return r
	}, text)
	text = strings.TrimLeft(withoutIcons(words.Clean(strings.ReplaceAll(text, "**", ""))), `*_"“‘.,:;|-–—)] `)
	return strings.TrimRight(text, `*_"”.,:;|-–—([< `)
}

// titleCase reports whether nearly all the words that a title would capitalise are capitalised.
func titleCase(text string) bool {
	upper, lower := 0, 0
	for word := range strings.FieldsSeq(text) {
		first, _ := utf8.DecodeRuneInString(strings.TrimLeft(word, `("'“‘`))
		if unicode.IsUpper(first) {
			upper++
		} else if unicode.IsLower(first) && word == strings.ToLower(word) && !words.IsFunction(strings.Trim(word, ",:?")) {
			lower++
		}
	}
	return upper >= 2 && lower*3 <= upper
}

// certaintyOf judges text by its shape alone. Sentence case is enough only
// where a title is expected, since a description looks the same.
func certaintyOf(text string, expected bool) Certainty {
	all := words.Split(text)
	spaced := len(strings.Fields(text))
	switch {
	case len(all) < 4 || spaced < 3 || spaced > 35 || describes(text) || endsAsLabel(all) || isByline(text) || speaksOfPaper(text) || isWhereabouts(text):
		return Doubtful
	case titleCase(text), expected && spaced > 4 && startsTitle(text):
		return Likely
	}
	return Doubtful
}

func describes(text string) bool {
	first, _, _ := strings.Cut(text, " ")
	return describingVerbs[strings.ToLower(strings.TrimRight(first, ",:"))]
}

// endsAsLabel spots "the original Transformer paper".
func endsAsLabel(all []string) bool { return len(all) < 8 && labelWords[all[len(all)-1]] }

var (
	paperWord   = lazyregexp.New(`(?i)^(?:section|chapter|appendix|table|figure) \d|\b(?:paper|preprint|tech(?:nical)? report|write-?up|blog post)(?: (?:that|which|from|by|on|about|where|introducing|describing|behind)\b|$)`)
	institution = lazyregexp.New(`(?:^|, |\()(?:(?:[\pL.]+ ){1,3}(?:University|Institute|College|Laboratory|Labs?)|(?:Microsoft|Google|IBM|Meta|AI|NVIDIA|Salesforce) Research|` +
		`University of(?: \pL+){1,2})(?:$|[,)])`)
	datedVenue = lazyregexp.New(`^\pL+ (?:19|20)\d\d(?:$|,| \()`)
)

// speaksOfPaper spots "the famous paper that started it all".
func speaksOfPaper(text string) bool { return !titleCase(text) && paperWord.MatchString(text) }

// isWhereabouts spots an affiliation, or a venue with its year.
func isWhereabouts(text string) bool {
	if venue := datedVenue.FindString(text); venue != "" && VenueIn(venue) != "" {
		return true
	}
	return strings.Count(text, " ") < 4*(strings.Count(text, ",")+1) && institution.MatchString(text)
}

// startsTitle accepts a capital or digit anywhere in the first word, as in "iGibson" or "3D".
func startsTitle(text string) bool {
	first, _, _ := strings.Cut(text, " ")
	return strings.ContainsFunc(first, func(r rune) bool { return !unicode.IsLower(r) && words.InWord(r) || r == '$' })
}

// isByline reports whether text is only authors, with perhaps a date or a venue.
func isByline(text string) bool {
	authors, rest := names.Leading(text)
	return len(authors.Names) > 0 && (authors.Evident() && len(words.Split(rest)) < 5 || hasYear(rest) && len(words.Split(rest)) < 4)
}

// isQuotation tells quoted words from a quoted title or term, when nothing else does.
func isQuotation(text string) bool { return len(strings.Fields(text)) >= 5 && !titleCase(text) }

// MayBeTitle rules out text that is plainly a description, a byline or a label such as "the paper".
func MayBeTitle(text string) bool {
	all := words.Split(text)
	return len(all) > 0 && len(all) < 40 && startsTitle(text) && !describes(text) && !endsAsLabel(all) && !isByline(text) &&
		!speaksOfPaper(text) && !isWhereabouts(text)
}
