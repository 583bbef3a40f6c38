package words

import (
	"strings"
	"unicode/utf8"
)

var abbreviations = Set("al e.g i.e cf vs fig figs eq eqs sec ref refs no resp approx dr prof mr ms st vol pp w.r.t i.i.d a.k.a u.s")

// Sentences cuts text at the ends of its sentences. Each piece keeps the space
// that follows it, so that the pieces joined are the text. Maths is never cut.
func Sentences(text string) []string {
	var sentences []string
	maths := MathSpans(text)
	start := 0
	for i := 0; i < len(text); {
		if len(maths) > 0 && i >= maths[0][0] {
			i, maths = max(i, maths[0][1]), maths[1:]
			continue
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		next := i + size
		if strings.ContainsRune(".?!。？！", r) {
			closed := len(text) - len(strings.TrimLeft(text[next:], `"')]”’`))
			next = len(text) - len(strings.TrimLeft(text[closed:], " \n"))
			spaced := next > closed || r >= utf8.RuneSelf
			if spaced && next < len(text) && !StartsLower(text[next:]) && (r != '.' || EndsSentence(text[start:i])) {
				sentences = append(sentences, text[start:next])
				start = next
			}
		}
		i = next
	}
	if start < len(text) {
		sentences = append(sentences, text[start:])
	}
	return sentences
}

// EndsSentence reports whether a full stop after some text would end a sentence, and not an initial or an abbreviation.
func EndsSentence(before string) bool {
	last := before[strings.LastIndexAny(before, " \n([~")+1:]
	initial := len(last) == 1 && last[0] >= 'A' && last[0] <= 'Z'
	return !initial && !abbreviations[strings.ToLower(last)]
}

// MathSpans returns the byte ranges of the TeX maths in text, delimiters
// included. A dollar sign that reads as a price opens none.
func MathSpans(text string) [][2]int {
	var spans [][2]int
	for i := 0; i < len(text); i++ {
		closer := MathCloser(text[i:])
		if closer == "" {
			if text[i] == '\\' {
				i++
			}
			continue
		}
		open := len(closer)
		body := text[i+open : min(len(text), i+maxMathBytes)]
		if end := indexUnescaped(body, closer); end > 0 && (closer != "$" || !betweenPrices(body, end)) {
			spans = append(spans, [2]int{i, i + open + end + len(closer)})
			i += open + end + len(closer) - 1
		}
	}
	return spans
}

// MathCloser returns what would end the maths that text opens, or "" if it opens
// none. The opening delimiter is as long as the closing one.
func MathCloser(text string) string {
	switch {
	case strings.HasPrefix(text, `\(`):
		return `\)`
	case strings.HasPrefix(text, `\[`):
		return `\]`
	case strings.HasPrefix(text, "$$"):
		return "$$"
	case strings.HasPrefix(text, "$"):
		return "$"
	}
	return ""
}

// maxMathBytes keeps a stray delimiter from swallowing a document.
const maxMathBytes = 1000

func indexUnescaped(s, closer string) int {
	for i := 0; i < len(s); i++ {
		if strings.HasPrefix(s[i:], closer) {
			return i
		}
		if s[i] == '\\' {
			i++
		}
	}
	return -1
}

// betweenPrices spots "$5 and $10" and "$5-$10".
func betweenPrices(body string, end int) bool {
	digit := func(i int) bool { return i < len(body) && body[i] >= '0' && body[i] <= '9' }
	return digit(0) && digit(end+1) && strings.ContainsRune(" -(/", rune(body[end-1]))
}
