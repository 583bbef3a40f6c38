package words

import (
	"regexp"
	"strings"
	"unicode/utf8"
)

const lostByte = string(utf8.RuneError)

// FillUndecoded replaces each word that has an undecodable byte by the word of known that it could be.
func FillUndecoded(text, known string) string {
	if !strings.Contains(text, lostByte) {
		return text
	}
	candidates := Split(known)
	var filled strings.Builder
	from := 0
	// The stand-in is a letter of the same length, so that the word stays whole.
	for start, end := range Spans(strings.ReplaceAll(text, lostByte, "あ")) {
		if !strings.Contains(text[start:end], lostByte) || end-start == len(lostByte) {
			continue
		}
		pattern := strings.ReplaceAll(regexp.QuoteMeta(Fold(text[start:end])), lostByte, ".{1,2}")
		could := regexp.MustCompile("^" + pattern + "$")
		for _, word := range candidates {
			if could.MatchString(word) {
				filled.WriteString(text[from:start] + Capitalised(word))
				from = end
				break
			}
		}
	}
	return filled.String() + text[from:]
}
