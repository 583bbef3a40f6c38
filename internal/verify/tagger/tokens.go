package tagger

import (
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/papersift/papersift/internal/text/words"
)

// token is a word, or a blanked id or address.
type token struct {
	Range
	word      string // in lower case
	shape     string
	gap       string // the punctuation before it, with one character for each kind
	marks     uint32 // a bit for each style
	enclosure uint32
}

// What may enclose a token.
const (
	inQuotes = 1 << iota
	inBrackets
	inOwn
)

// The shapes of the tokens that are no words.
const (
	ownID   = "@"
	address = "/"
)

// Words returns the range of each word, id and address in a text.
func Words(text string) (all []Range) {
	for at := 0; at < len(text); {
		char, size := utf8.DecodeRuneInString(text[at:])
		if char == 0 {
			size = len(text[at:]) - len(strings.TrimLeft(text[at:], "\x00"))
		} else if words.InWord(char) && char != utf8.RuneError {
			size = wordLength(text[at:])
		} else {
			at += size
			continue
		}
		all = append(all, Range{at, at + size})
		at += size
	}
	return all
}

// wordLength takes in one hyphen, apostrophe or undecodable byte at a time.
func wordLength(text string) (length int) {
	for at, char := range text {
		switch {
		case char != utf8.RuneError && words.InWord(char):
			length = at + utf8.RuneLen(char)
		case at > length || !strings.ContainsRune("-‐‑'’´¨\ufffd", char):
			return length
		}
	}
	return length
}

func tokenize(in Input) []token {
	ranges := Words(in.Text)
	tokens := make([]token, len(ranges))
	end := 0
	for i, r := range ranges {
		text := r.Of(in.Text)
		t := token{Range: r, word: strings.ToLower(text), shape: shapeOf(text), gap: gapOf(in.Text[end:r.Start])}
		if r.Start < in.Own.End && in.Own.Start < r.End {
			t.enclosure = inOwn
		}
		if text[0] == 0 && t.enclosure == inOwn {
			t.shape = ownID
		}
		if text[0] <= '9' { // an id or a number
			t.word = t.shape
		}
		tokens[i], end = t, r.End
	}
	addMarks(tokens, in.Marks)
	addEnclosures(tokens, closingGap(in, tokens))
	return tokens
}

func closingGap(in Input, tokens []token) string {
	if len(tokens) == 0 {
		return ""
	}
	return gapOf(in.Text[tokens[len(tokens)-1].End:])
}

// shapeOf gives "Xx" for "Deep", "XX" for "IEEE" and "year" for "2020a".
func shapeOf(word string) string {
	const longest = 5
	if word[0] == 0 {
		return address
	}
	if word[0] <= '9' && len(word) <= len("2020a") && words.HasYear(word) {
		return "year"
	}
	shape := make([]byte, 0, longest)
	for _, char := range word {
		class := byte('-')
		switch {
		case unicode.IsUpper(char):
			class = 'X'
		case unicode.IsLower(char):
			class = 'x'
		case unicode.IsDigit(char):
			class = '9'
		case unicode.IsLetter(char):
			class = 'o'
		}
		n := len(shape)
		isRepeat := n > 0 && shape[n-1] == class && (class == 'x' || n > 1 && shape[n-2] == class)
		if !isRepeat && n < longest {
			shape = append(shape, class)
		}
	}
	return string(shape)
}

// gapOf keeps the start and the end of a long gap.
func gapOf(text string) string {
	const longest = 6
	if text == " " {
		return text
	}
	var gap []byte
	for _, char := range text {
		class := byte('*')
		switch {
		case strings.ContainsRune("'`‘’‚", char):
			class = '\''
		case strings.ContainsRune("\"„《》「」\ufffd", char) || unicode.In(char, unicode.Pi, unicode.Pf):
			class = '"'
		case char == '\n' || char == '\t':
			class = byte(char)
		case unicode.IsSpace(char):
			class = ' '
		case unicode.Is(unicode.Pd, char):
			class = '-'
		case char == '…':
			gap, class = append(gap, '.'), '.'
		case char == '!':
			class = '?'
		case char < utf8.RuneSelf:
			class = byte(char)
		}
		if n := len(gap); n == 0 || gap[n-1] != class || class == '.' && (n < 2 || gap[n-2] != '.') {
			gap = append(gap, class)
		}
	}
	if len(gap) > longest {
		gap = append(gap[:longest/2], gap[len(gap)-longest/2:]...)
	}
	return string(gap)
}

func addMarks(tokens []token, marks []Mark) {
	for _, m := range marks {
		first := sort.Search(len(tokens), func(i int) bool { return tokens[i].End > m.Start })
		for i := first; i < len(tokens) && tokens[i].Start < m.End; i++ {
			tokens[i].marks |= 1 << m.Style
		}
	}
}

// addEnclosures pairs quotation marks and brackets. One that is never closed encloses nothing.
func addEnclosures(tokens []token, closing string) {
	for _, pair := range []struct {
		opens, closes string
		enclosure     uint32
	}{{"([", ")]", inBrackets}, {`"`, `"`, inQuotes}, {"'", "'", inQuotes}} {
		from := -1
		for i := range len(tokens) + 1 {
			gap := closing
			if i < len(tokens) {
				gap = tokens[i].gap
			}
			opening, closer := strings.LastIndexAny(gap, pair.opens), strings.IndexAny(gap, pair.closes)
			startsWord := i < len(tokens) && opening == len(gap)-1 && (i == 0 || len(gap) > 1)
			if from >= 0 && closer >= 0 && (closer != opening || !startsWord) {
				for ; from < i; from++ {
					tokens[from].enclosure |= pair.enclosure
				}
				from = -1
				if closer >= opening {
					continue
				}
			}
			if from < 0 && opening >= 0 && (startsWord || pair.opens != "'") {
				from = i
			}
		}
	}
}
