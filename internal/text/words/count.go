package words

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
)

// Count writes a number with its noun: "1 paper", "1,200 papers".
func Count(n int, noun string) string {
	plural := ""
	if strings.HasSuffix(noun, "search") { // the library would add only an s
		plural = noun + "es"
	}
	return Number(n) + " " + english.PluralWord(n, noun, plural)
}

// Number groups the digits of n in threes.
func Number(n int) string { return humanize.Comma(int64(n)) }

// Some names a few items and counts the rest.
func Some(items []string) string {
	const most = 10
	if len(items) <= most {
		return strings.Join(items, ", ")
	}
	return fmt.Sprintf("%s, and %d more", strings.Join(items[:most], ", "), len(items)-most)
}

var romanOnes = []string{"", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"}

// Roman returns the value of a Roman number from I to XXXIX, and 0 for anything else.
func Roman(number string) int {
	rest := strings.TrimLeft(number, "X")
	tens, ones := len(number)-len(rest), slices.Index(romanOnes, rest)
	if tens > 3 || ones < 0 {
		return 0
	}
	return 10*tens + ones
}
