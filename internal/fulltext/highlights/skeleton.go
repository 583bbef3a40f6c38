package highlights

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

func skeletonOf(text string) string { return string(appendSkeleton(nil, text, nil)) }

// appendSkeleton also gives in spans, unless that is nil, the bytes of text that each new byte came from.
func appendSkeleton(skeleton []byte, text string, spans *[][2]int) []byte {
	for i, size := 0, 0; i < len(text); i += size {
		had := len(skeleton)
		size = 1
		switch c := text[i]; {
		case isLetter(c):
			skeleton = append(skeleton, c|0x20)
		case isDigit(c):
			skeleton = append(skeleton, c)
		case c == '[':
			size = max(citationLength(text[i:]), 1)
		case c >= utf8.RuneSelf:
			var r rune
			if r, size = utf8.DecodeRuneInString(text[i:]); 'α' <= r && r <= 'ω' && r != 'ς' { // common, and folded already
				skeleton = append(skeleton, text[i:i+size]...)
			} else if isAlphanumeric(r) {
				for _, folded := range words.Fold(text[i : i+size]) {
					if isAlphanumeric(folded) {
						skeleton = utf8.AppendRune(skeleton, folded)
					}
				}
			}
		}
		for ; spans != nil && had < len(skeleton); had++ {
			*spans = append(*spans, [2]int{i, i + size})
		}
	}
	return skeleton
}

func isLetter(c byte) bool       { return c|0x20-'a' < 26 }
func isDigit(c byte) bool        { return c-'0' < 10 }
func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }

// citationLength is that of the "[3, 5–7]" with which text opens, or 0. Such numbers change between versions.
func citationLength(text string) int {
	for i, r := range text[1:] {
		if r == ']' {
			return i + 2
		}
		if !strings.ContainsRune("0123456789,;–- ", r) {
			break
		}
	}
	return 0
}

// run is some words of prose in a row.
type run struct {
	skeleton string
	room     int // for what may stand between it and the run before
}

// roomFor is how long the skeleton of some maths or a citation may be when it is printed otherwise.
func roomFor(text string) int {
	const forAuthors = 60
	if citation.MatchString(text) {
		return forAuthors * (1 + strings.Count(text, ","))
	}
	return 2*len(skeletonOf(text)) + 12
}

const citationPattern = `\p{Lu}\pL+(?: et al\.| and \p{Lu}\pL+)? \((?:19|20)\d\d[a-z]?\)|` +
	`\[[\d,; –-]+\]|[(\[][^()\[\]]*\b(?:19|20)\d\d[a-z]?[)\]]`

var (
	citation = lazyregexp.New(citationPattern)
	field    = lazyregexp.New(citationPattern + `|\$[^$]+\$|\S+`)
	// prose is a word of two letters or more, or a number of two digits or more.
	prose = lazyregexp.New(`^[("“‘']*(?:[a-zA-ZÀ-ÖØ-öø-ɏﬀ-ﬄ][-–/'’a-zA-ZÀ-ÖØ-öø-ɏﬀ-ﬄ]+|\d[\d.,]*\d%?)[)"”’'.,;:?!]*$`)
)

// proseOf returns nothing if there is too little to go by.
func proseOf(text string) (runs []run) {
	const leastLetters = 16
	letters, end := 0, 0
	for _, at := range field.FindAllStringIndex(text, -1) {
		word := text[at[0]:at[1]]
		if !isProse(word) {
			continue
		}
		if between := strings.TrimSpace(text[end:at[0]]); between != "" || len(runs) == 0 {
			runs = append(runs, run{room: roomFor(between)})
		}
		runs[len(runs)-1].skeleton += skeletonOf(word)
		letters, end = letters+len(word), at[1]
	}
	if letters < leastLetters {
		return nil
	}
	return runs
}

func isProse(word string) bool { return prose.MatchString(word) && !citation.MatchString(word) }

// endsOf returns what stands before the first letter or digit of prose, and after the last.
func endsOf(text string) (head, tail string) {
	first, last := len(text), 0
	for _, at := range field.FindAllStringIndex(text, -1) {
		if word := text[at[0]:at[1]]; isProse(word) {
			first = min(first, at[0]+strings.IndexFunc(word, isAlphanumeric))
			last = at[0] + len(strings.TrimRightFunc(word, func(r rune) bool { return !isAlphanumeric(r) }))
		}
	}
	return text[:first], text[last:]
}
