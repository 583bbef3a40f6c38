// Package quote finds a quotation in the text that it is credited to.
package quote

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
)

// Tolerance is what a quotation may differ in. It never starts or ends inside a word or a number.
type Tolerance int

// The tolerances.
const (
	Exact Tolerance = iota // case, spaces, TeX, and the kinds of dash and quotation mark
	Cells                  // and the bars of a table
	Loose                  // and any punctuation outside numbers, as after retyping or a PDF
)

// Match is a quotation that was found. Its text has TeX shown as Unicode.
type Match struct {
	Sentence string // the whole of the sentences that it touches, so that a clipped "not" is seen
	Matched  string // the part of Sentence that was quoted
	Words    int    // in that part
	// Before and After are what the quotation leaves out of those sentences. They may hold TeX.
	Before, After string

	quoted string // what stands between them
}

var formatting = lazyregexp.New(`\\(?:text[a-z]{0,2}|emph|math[a-z]{2,4}|em|it|bf|rm|left|right)\b|\\[()\[\],;!]`)

func unformatted(text string) string { return formatting.ReplaceAllString(text, "") }

// Locate tries the quotation against the sentences as shown, and then as written,
// which is what serves when it cuts through maths or drops its dollar signs.
func (t Tolerance) Locate(sentences []string, quotation string) (Match, bool) {
	quotation = strings.Trim(words.Clean(quotation), `"“”«» `)
	for attempt, form := range []func(string) string{tex.ToUnicode, unformatted} {
		var text strings.Builder
		var ends []int
		for _, sentence := range sentences {
			text.WriteString(norm.NFC.String(form(sentence)) + " ")
			ends = append(ends, text.Len())
		}
		start, end, found := t.find(text.String(), norm.NFC.String(quotation))
		if !found {
			start, end, found = t.find(text.String(), norm.NFC.String(form(quotation)))
		}
		if !found {
			continue
		}
		var touched []string
		from, to := 0, 0
		for i, sentence := range sentences {
			switch {
			case ends[i] <= start:
				from = ends[i]
			case i == 0 || ends[i-1] < end:
				touched = append(touched, tex.ToUnicode(sentence))
				to = ends[i]
			}
		}
		m := Match{
			Sentence: strings.Join(touched, " "),
			Matched:  text.String()[start:end],
			Before:   text.String()[from:start],
			After:    text.String()[end:to],
			quoted:   text.String()[start:end],
		}
		m.Words = CountWords(m.Matched)
		if attempt > 0 || !strings.Contains(m.Sentence, m.Matched) {
			m.Matched = m.Sentence
		}
		return m, true
	}
	return Match{}, false
}

// CountWords takes two characters of a script without spaces as a word.
func CountWords(text string) int {
	halves := 0
	for field := range strings.FieldsSeq(text) {
		if strings.ContainsFunc(field, words.InWord) {
			halves += 2
		}
	}
	for _, r := range text {
		if unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana) {
			halves++
		}
	}
	return halves / 2
}

// essence drops what a quotation may differ in, and gives each byte that is left its offset in text.
func (t Tolerance) essence(text string) (string, []int) {
	var kept []byte
	var offsets []int
	previous := rune(0)
	for i, r := range text {
		switch {
		case unicode.IsSpace(r) || strings.ContainsRune(`${}\~`, r):
			continue
		case t == Cells && r == '|', t == Loose && !words.InWord(r) && !isDecimalPoint(text, i):
			continue
		case strings.ContainsRune("'\"`‘’“”„«»", r):
			r = '\''
		case unicode.Is(unicode.Pd, r) || r == '−':
			r = '-'
		}
		if (r == '-' || r == '\'') && r == previous {
			continue
		}
		previous = r
		for kept = utf8.AppendRune(kept, unicode.ToLower(r)); len(offsets) < len(kept); {
			offsets = append(offsets, i)
		}
	}
	return string(kept), offsets
}

func isDecimalPoint(text string, at int) bool {
	return text[at] == '.' && at > 0 && at+1 < len(text) && unicode.IsDigit(rune(text[at-1])) && unicode.IsDigit(rune(text[at+1]))
}

// find returns where a quotation is in text. It matches whole words only, so "possible" is not found in "impossible".
func (t Tolerance) find(text, quotation string) (start, end int, found bool) {
	haystack, offsets := t.essence(text)
	needle, _ := t.essence(quotation)
	for from := 0; needle != ""; from++ {
		at := strings.Index(haystack[from:], needle)
		if at < 0 {
			break
		}
		from += at
		start, end = offsets[from], offsets[from+len(needle)-1]
		_, size := utf8.DecodeRuneInString(text[end:])
		end += size
		if !splitsWord(text, start) && !splitsWord(text, end) {
			return start, end, true
		}
	}
	return 0, 0, false
}

// badCut matches a cut, shown as NUL, inside a number or through a negation such as "can't" or "non-zero".
var badCut = lazyregexp.New(`(?i)\d[.,]\x00\d|\d\x00[.,]\d|n\x00['’]t|n['’]\x00t|\bnon-\x00|\bnon\x00-`)

func splitsWord(text string, at int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	after, _ := utf8.DecodeRuneInString(text[at:])
	spaced := func(r rune) bool { return words.InWord(r) && r < 0x2e80 }
	return spaced(before) && spaced(after) || badCut.MatchString(text[max(at-5, 0):at]+"\x00"+text[at:min(at+4, len(text))])
}

var elision = lazyregexp.New(`\.\.\.|…|\[[^\]]*\]`)

// Abridged is a Loose match that allows for words left out or put in brackets.
func Abridged(text, quotation string) bool {
	return !slices.ContainsFunc(elision.Split(quotation, -1), func(part string) bool {
		_, found := Loose.Locate([]string{text}, part)
		return !found && len(words.Split(part)) > 0
	})
}
