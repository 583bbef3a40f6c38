package cite

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/names"
	"github.com/papersift/papersift/internal/text/words"
)

var (
	describingVerbs = words.Set(`introduces introduced proposes proposed presents presented shows showed finds found demonstrates demonstrated
		describes described studies studied explores explored argues argued provides provided analyzes analyses examines investigates
		uses used develops developed reports reported extends covers discusses this these we they it see also here source sources besides unlike`)
	labelWords = words.Set("paper papers preprint pdf link here code blog post website arxiv abstract source read article")
	// aboutAPaper spots "the famous paper that started it all", and a part of one.
	aboutAPaper = lazyregexp.New(`(?i)^(?:section|chapter|appendix|table|figure) \d|\b(?:paper|preprint|tech(?:nical)? report|write-?up|blog post)(?: (?:that|which|from|by|on|about|where|introducing|describing|behind)\b|$)`)
	// noTitle is advice to the reader, or the name of a page that lists a subject.
	noTitle = lazyregexp.New(`(?i)\b(?:must[- ]read|worth (?:a )?read|starting point|start here|getting started|for (?:beginners|newcomers)|` +
		`highly recommended|my favou?rite|seminal|follow-?up (?:in|on|to|work|paper|by))\b|^[\pL -]+ > [\pL ,-]+$`)
)

// The lengths of a title, in words.
const (
	shortestTitle        = 4
	shortestSentenceCase = 5
	longestTitle         = 40
)

// trimmed removes the punctuation and icons around a title.
func trimmed(text string) string {
	text = strings.TrimLeftFunc(words.Clean(text), func(r rune) bool {
		return r >= '←' && unicode.In(r, unicode.So, unicode.Sk, unicode.Mn, unicode.Me) && r != utf8.RuneError || strings.ContainsRune(`*_"“‘«„.,:;|-–—)]> `, r)
	})
	return strings.TrimRight(strings.TrimSuffix(text, "()"), `*_"”».,:;|-–—([< `)
}

// isTitleCase reports whether nearly all the words that a title would capitalise are capitalised.
func isTitleCase(text string) bool {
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

// IsSentenceCase reports a title that has no more capitals than a remark, and no subtitle.
func (t Title) IsSentenceCase() bool {
	return !isTitleCase(t.Text) && !strings.ContainsAny(t.Text, ":…")
}

// readsAsTitle goes by shape alone. Sentence case is enough only where
// a title is expected, since a description looks the same.
func readsAsTitle(text string, expected bool) bool {
	spaced := len(strings.Fields(text))
	longEnough := len(words.Split(text)) >= shortestTitle && spaced >= shortestTitle-1
	return longEnough && (isTitleCase(text) || expected && spaced >= shortestSentenceCase) && MayBeTitle(text)
}

// MayBeTitle rules out text that is plainly a description, a byline or a label such as "the paper".
func MayBeTitle(text string) bool {
	all := words.Split(text)
	if len(all) == 0 || len(all) >= longestTitle || !startsTitle(text) {
		return false
	}
	first, _, _ := strings.Cut(text, " ")
	isLabel := !slices.ContainsFunc(all, isOfASubject) || len(all) < 8 && labelWords[all[len(all)-1]] || !isTitleCase(text) && aboutAPaper.MatchString(text)
	return !describingVerbs[strings.ToLower(strings.TrimRight(first, ",:"))] && !isLabel && !noTitle.MatchString(text) && !isByline(text)
}

// sectionWords make up the headings of a reading list.
var sectionWords = words.Set("further reading readings sources bibliography background additional recommended suggested key selected useful links")

func isOfASubject(word string) bool { return words.IsTopical(word) && !sectionWords[word] }

// startsTitle accepts a capital or digit anywhere in the first word, as in "iGibson" or "3D", or after a name such as "fairseq:".
func startsTitle(text string) bool {
	first, rest, _ := strings.Cut(text, " ")
	if name, isName := strings.CutSuffix(first, ":"); isName && name == strings.ToLower(name) && document.RoleOf(name) == document.Other {
		first, _, _ = strings.Cut(rest, " ")
	}
	return strings.ContainsFunc(first, func(r rune) bool { return !unicode.IsLower(r) && words.InWord(r) || r == '$' })
}

// isByline reports whether text is only authors, with perhaps a date or a venue.
func isByline(text string) bool {
	authors, rest := names.Leading(text)
	others := len(words.Split(rest))
	twoPhrases := len(authors.Names) == 2 && rest == "" && !strings.Contains(text, ".") && len(strings.Fields(text)) > 5
	return len(authors.Names) > 0 && !twoPhrases && (authors.Evident() && others < 5 || words.HasYear(rest) && others < 4)
}

// isQuotation tells quoted words from a quoted title or term, when nothing else does.
func isQuotation(text string) bool { return len(strings.Fields(text)) >= 5 && !isTitleCase(text) }
