package pdf

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

var (
	// looseAccent is one that TeX set as a character of its own, before its letter.
	looseAccent = lazyregexp.New("[´¨ˆ˜ˇ˘˚˝¸] ?[A-Za-zı]|\\pL`[aeiouı]")
	combining   = map[rune]string{
		'´': "\u0301", '`': "\u0300", '¨': "\u0308", 'ˆ': "\u0302", '˜': "\u0303",
		'ˇ': "\u030c", '˘': "\u0306", '˚': "\u030a", '˝': "\u030b", '¸': "\u0327",
	}
	// ligatureWords are parts of common words, by which an unnamed glyph is known for a ligature.
	ligatureWords = map[string][]string{
		"fi":  {"_rst", "de_n", "_nal", "_nd", "speci_c", "signi_c", "_eld"},
		"ff":  {"di_er", "e_ect", "e_ort", "o_er"},
		"fl":  {"_ow", "re_ect", "in_uen", "_exib", "_oat", "_uct"},
		"ffi": {"e_cien", "su_cien", "di_cult"},
	}
)

// isUnnamed reports a glyph whose font does not say which character it is.
func isUnnamed(r rune) bool { return unicode.Is(unicode.Co, r) || r < ' ' && r != '\t' }

// RepairLine puts accents on their letters and spells out ligatures, in a line or a part of one.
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
	return looseAccent.ReplaceAllStringFunc(words.Normalise(text.String()), accented)
}

func accented(match string) string {
	runes := []rune(strings.NewReplacer(" ", "", "ı", "i").Replace(match))
	last := len(runes) - 1
	return string(runes[:last-1]) + norm.NFC.String(string(runes[last])+combining[runes[last-1]])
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
