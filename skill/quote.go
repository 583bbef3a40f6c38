package skill

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
)

// Quotation is a quote found in a paper. Its text has TeX shown as Unicode.
type Quotation struct {
	Paper arxiv.Paper
	// Sentence is the whole of the sentences that it touches, so that a clipped "not" is seen.
	Sentence string
	// Matched is the part of Sentence that was quoted.
	Matched string
}

func display(text string) string { return strings.TrimSpace(tex.ToUnicode(text)) }

// Sentences returns an abstract's sentences as a person sees them.
func Sentences(p arxiv.Paper) []string {
	sentences := words.Sentences(p.Abstract)
	for i, sentence := range sentences {
		sentences[i] = display(sentence)
	}
	return sentences
}

// countWords takes two characters of a script without spaces as a word.
func countWords(text string) int {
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

var formatting = lazyregexp.New(`\\(?:text[a-z]{0,2}|emph|math[a-z]{2,4}|em|it|bf|rm|left|right)\b|\\[()\[\],;!]`)

// locate tries the quote against the text as shown, and then as written, which
// is what serves when a quote cuts through maths or drops its dollar signs.
func locate(p arxiv.Paper, quote string) (Quotation, bool) {
	quote = strings.Trim(words.Clean(quote), `"“”«» `)
	unformatted := func(text string) string { return formatting.ReplaceAllString(text, "") }
	for _, sentences := range [][]string{words.Sentences(p.Abstract), {p.Title}} {
		for attempt, form := range []func(string) string{display, unformatted} {
			var text strings.Builder
			var ends []int
			for _, sentence := range sentences {
				text.WriteString(norm.NFC.String(form(sentence)) + " ")
				ends = append(ends, text.Len())
			}
			start, end, found := findRun(text.String(), norm.NFC.String(quote))
			if !found {
				start, end, found = findRun(text.String(), norm.NFC.String(form(quote)))
			}
			// The paper's words are what count: spaces in the quote could make four of one.
			if !found || countWords(text.String()[start:end]) < leastQuoteWords {
				continue
			}
			var touched []string
			for i, sentence := range sentences {
				if ends[i] > start && (i == 0 || ends[i-1] < end) {
					touched = append(touched, display(sentence))
				}
			}
			q := Quotation{Paper: p, Sentence: strings.Join(touched, " "), Matched: text.String()[start:end]}
			if attempt > 0 || !strings.Contains(q.Sentence, q.Matched) {
				q.Matched = q.Sentence
			}
			return q, true
		}
	}
	return Quotation{}, false
}

// essence drops what a quotation may differ in, and gives each byte that is left its offset in text.
func essence(text string) (string, []int) {
	var kept []byte
	var offsets []int
	previous := rune(0)
	for i, r := range text {
		switch {
		case unicode.IsSpace(r) || strings.ContainsRune(`${}\~`, r):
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

// findRun never starts or ends inside a word or a number: "possible" is not in "impossible".
func findRun(text, quote string) (start, end int, found bool) {
	haystack, offsets := essence(text)
	needle, _ := essence(quote)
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

// Quotes reports whether quote is an unbroken run of a paper's title or abstract.
func Quotes(p arxiv.Paper, quote string) bool {
	_, found := locate(p, quote)
	return found
}
