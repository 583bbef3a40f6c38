package document

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/papersift/papersift/internal/document/pdf"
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

// mendGlyphs puts accents on their letters and spells out ligatures. It leaves the offsets of links wrong.
func mendGlyphs(pages []pdf.Page) {
	ligatures := ligaturesOf(pages)
	for _, page := range pages {
		for i, l := range page {
			page[i].Text = withGlyphsMended(l.Text, ligatures)
		}
	}
}

func withGlyphsMended(line string, ligatures map[rune]string) string {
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
	return looseAccent.ReplaceAllStringFunc(normalised(text.String()), accented)
}

func accented(match string) string {
	runes := []rune(strings.NewReplacer(" ", "", "ı", "i").Replace(match))
	last := len(runes) - 1
	return string(runes[:last-1]) + norm.NFC.String(string(runes[last])+combining[runes[last-1]])
}

func ligaturesOf(pages []pdf.Page) map[rune]string {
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

func bare(word string) string {
	return strings.ToLower(strings.TrimFunc(word, func(r rune) bool { return !words.InWord(r) }))
}

func vocabularyOf(lines []placedLine) map[string]bool {
	vocabulary := map[string]bool{}
	for _, l := range lines {
		for word := range strings.FieldsSeq(l.Text) {
			vocabulary[bare(word)] = true
		}
	}
	return vocabulary
}

// unwrapped joins lines. A hyphen at the end of one stays if the paper has the word with it elsewhere.
func (p *paper) unwrapped(lines []string) string {
	var text strings.Builder
	for i, l := range lines[:len(lines)-1] {
		end := l[strings.LastIndexByte(l, ' ')+1:]
		start, _, _ := strings.Cut(lines[i+1], " ")
		stem, hyphenated := strings.CutSuffix(end, "-")
		switch {
		case hyphenated && stem != "" && p.isOneWord(stem, start):
			text.WriteString(strings.TrimSuffix(l, "-"))
		case hyphenated && stem != "", cutAddress.MatchString(end + "\n" + start):
			text.WriteString(l)
		default:
			text.WriteString(l + " ")
		}
	}
	return text.String() + lines[len(lines)-1]
}

var cutAddress = lazyregexp.New(`https?:\n/|(?:/|arXiv:)\S*[/.]\n[\p{Ll}\d]\S*[\d/]|/\n\S*[\d/.]`)

func (p *paper) isOneWord(stem, rest string) bool {
	first, _ := utf8.DecodeRuneInString(rest)
	last, _ := utf8.DecodeLastRuneInString(stem)
	switch {
	case p.words[bare(stem+rest)]:
		return true
	case p.words[bare(stem+"-"+rest)], realHyphen.MatchString(stem + "-"):
		return false
	}
	return unicode.IsLower(first) && unicode.IsLower(last)
}
