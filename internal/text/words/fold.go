package words

import (
	"iter"
	"strings"
	"sync"
	"sync/atomic"
	"unicode"
	"unicode/utf8"

	"github.com/kljensen/snowball/english"
	"golang.org/x/text/unicode/norm"
)

// plainLetters spells the letters that Unicode does not decompose.
var plainLetters = map[rune]string{
	'ß': "ss", 'æ': "ae", 'œ': "oe", 'ø': "o", 'ł': "l", 'đ': "d", 'ð': "d", 'þ': "th", 'ı': "i", 'ȷ': "j", 'ħ': "h",
}

// Fold removes case, accents and compatibility forms such as ligatures and
// full-width letters.
func Fold(s string) string {
	if !strings.ContainsFunc(s, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return strings.ToLower(s)
	}
	var b strings.Builder
	for _, r := range norm.NFKD.String(s) {
		r = unicode.ToLower(r)
		if plain, ok := plainLetters[r]; ok {
			b.WriteString(plain)
		} else if !unicode.Is(unicode.Mn, r) {
			b.WriteRune(r)
		}
	}
	return b.String()
}

// InWord reports whether r can be part of a word.
func InWord(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsNumber(r) || r >= utf8.RuneSelf && unicode.Is(unicode.Mn, r)
}

// Split returns the folded runs of letters and digits in s.
func Split(s string) []string {
	return strings.FieldsFunc(Fold(s), func(r rune) bool { return !InWord(r) })
}

// Spaced puts a space on each side of every folded word, so that one result
// contains another only on whole words.
func Spaced(s string) string { return " " + strings.Join(Split(s), " ") + " " }

// Spans yields the start and end, in bytes, of each run of letters and digits.
func Spans(s string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		start := -1
		for i, r := range s {
			if in := InWord(r); in && start < 0 {
				start = i
			} else if !in && start >= 0 {
				if !yield(start, i) {
					return
				}
				start = -1
			}
		}
		if start >= 0 {
			yield(start, len(s))
		}
	}
}

// Stem reduces a folded English word to the part its inflections share.
func Stem(word string) string {
	if stem, known := remembered.Load(word); known {
		return stem.(string)
	}
	stem := english.Stem(word, true)
	if len(word) <= longestRemembered && stemsAsked.Add(1) <= stemsRemembered {
		remembered.Store(strings.Clone(word), strings.Clone(stem))
	}
	return stem
}

// Stemming is slow, and a text has few different words.
const stemsRemembered, longestRemembered = 20_000, 30

var (
	remembered sync.Map
	stemsAsked atomic.Int64
)

// Stems returns the set of stems of the words in s, without function words.
func Stems(s string) map[string]bool {
	stems := map[string]bool{}
	for _, word := range Split(s) {
		if !IsFunction(word) {
			stems[Stem(word)] = true
		}
	}
	return stems
}

// Shared counts the words that are in both sets.
func Shared(a, b map[string]bool) (count int) {
	for word := range a {
		if b[word] {
			count++
		}
	}
	return count
}

// Capitalised puts the first letter of text in upper case.
func Capitalised(text string) string {
	_, size := utf8.DecodeRuneInString(text)
	return strings.ToUpper(text[:size]) + text[size:]
}

// IsCoined reports a word that is spelt as only a name is, with a capital after its first letter or beside a digit.
func IsCoined(word string) bool {
	_, first := utf8.DecodeRuneInString(word)
	return strings.ContainsFunc(word[first:], unicode.IsUpper) || word != strings.ToLower(word) && strings.ContainsFunc(word, unicode.IsDigit)
}

// Letters drops everything else from s.
func Letters(s string) string {
	return strings.Join(strings.FieldsFunc(s, func(r rune) bool { return !unicode.IsLetter(r) }), "")
}

// StartsLower reports whether s starts with a lower-case letter.
func StartsLower(s string) bool {
	first, _ := utf8.DecodeRuneInString(s)
	return unicode.IsLower(first)
}
