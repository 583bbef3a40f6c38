// Package words holds the plain-text routines that everything else shares:
// cleaning, folding, splitting into words and sentences, and spelling distance.
package words

import (
	"fmt"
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

// Visible spells out, as \u001b, whatever could steer a terminal, and replaces
// bytes that are not UTF-8. Tabs and the ends of lines stay, and JSON stays JSON.
func Visible(s string) string {
	var b strings.Builder
	for _, r := range strings.ReplaceAll(s, "\r\n", "\n") {
		steers := unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)
		if steers && r != '\n' && r != '\t' {
			fmt.Fprintf(&b, `\u%04x`, r)
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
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
