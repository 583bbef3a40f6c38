// Package words holds the plain-text routines that everything else shares:
// cleaning, folding, splitting into words and sentences, and spelling distance.
package words

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Clean puts text on one line with single spaces, and removes whatever could
// steer a terminal or reorder what it shows.
func Clean(s string) string {
	if isClean(s) {
		return s
	}
	return strings.Join(strings.Fields(Printable(s)), " ")
}

func isClean(s string) bool {
	previous := byte(' ')
	for i := range len(s) {
		c := s[i]
		if c < ' ' || c > '~' || c == ' ' && previous == ' ' {
			return false
		}
		previous = c
	}
	return previous != ' '
}

// Printable is Clean for text whose line feeds and spacing matter.
func Printable(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n':
			return r
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r),
			r == '\u200b', r == '\ufeff', r == '\u00ad', r == '\u2060':
			return -1
		}
		return r
	}, strings.ReplaceAll(s, "\r\n", "\n"))
}

// Shorten cuts s to at most limit characters, ending in an ellipsis if it did.
func Shorten(s string, limit int) string {
	if utf8.RuneCountInString(s) <= limit {
		return s
	}
	end := 0
	for range max(limit-1, 0) {
		_, size := utf8.DecodeRuneInString(s[end:])
		end += size
	}
	return s[:end] + "…"
}
