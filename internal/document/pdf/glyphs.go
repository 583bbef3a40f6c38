package pdf

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/papersift/papersift/internal/text/words"
)

// ligatureWords are parts of common words, by which an unnamed glyph is known for a ligature.
var ligatureWords = map[string][]string{
	"fi":  {"_rst", "de_n", "_nal", "_nd", "speci_c", "signi_c", "_eld"},
	"ff":  {"di_er", "e_ect", "e_ort", "o_er"},
	"fl":  {"_ow", "re_ect", "in_uen", "_exib", "_oat", "_uct"},
	"ffi": {"e_cien", "su_cien", "di_cult"},
}

// isUnnamed reports a glyph whose font does not say which character it is.
func isUnnamed(r rune) bool { return unicode.Is(unicode.Co, r) || r < ' ' && r != '\t' }

// RepairLine spells out ligatures, in a line or a part of one.
func RepairLine(line string, ligatures map[rune]string) string {
	var text strings.Builder
	for at, r := range line {
		before, _ := utf8.DecodeLastRuneInString(line[:at])
		_, size := utf8.DecodeRuneInString(line[at:])
		after, _ := utf8.DecodeRuneInString(line[at+size:])
		switch {
		case !isUnnamed(r):
			text.WriteRune(r)
		case unicode.IsDigit(before) || unicode.IsDigit(after): // 28.4 must not become 284
			text.WriteRune(utf8.RuneError)
		case unicode.IsLower(before) || unicode.IsLower(after): // elsewhere it is of a font for maths
			text.WriteString(ligatures[r])
		}
	}
	return words.Normalise(text.String())
}

// Ligatures guesses the letters of each unnamed glyph from the words that it is in.
func Ligatures(pages []Page) map[rune]string {
	lines := map[rune][]string{}
	for _, page := range pages {
		for _, l := range page {
			seen := map[rune]bool{}
			for _, r := range l.Text {
				if isUnnamed(r) && !seen[r] {
					seen[r] = true
					lines[r] = append(lines[r], strings.ReplaceAll(l.Text, string(r), "_"))
				}
			}
		}
	}
	ligatures := map[rune]string{}
	for glyph := range lines {
		text := strings.Join(lines[glyph], " ")
		most := 0
		for _, letters := range []string{"fi", "ff", "fl", "ffi"} {
			count := 0
			for _, part := range ligatureWords[letters] {
				count += strings.Count(text, part)
			}
			if count > most {
				most, ligatures[glyph] = count, letters
			}
		}
	}
	return ligatures
}
