package tex

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

// mathMark fences maths inside converted text, which has no control characters of its own.
const mathMark = "\x00"

// Portable rewrites a record's TeX as Escape does text. Maths is kept if it is
// sure to compile; any other command is converted or shown, never run.
func Portable(s string) string {
	var w writer
	for i, part := range strings.Split(convert(s, forLaTeX), mathMark) {
		if i%2 == 1 {
			w.math(part)
		} else {
			w.text(part)
		}
	}
	return words.Clean(string(w))
}

// Escape returns ASCII LaTeX that prints text. Its braces balance as BibTeX
// counts them, and it needs nothing but the definitions from Preamble. Cyrillic
// is romanised, and a character that LaTeX lacks becomes \unicode{x4E2D}.
func Escape(text string) string {
	var w writer
	w.text(words.Clean(text))
	return words.Clean(string(w))
}

// Preamble returns the definitions that the output of Escape and Portable
// needs, usually none. Each gives way to a package that does the job properly.
func Preamble(latex string) []string {
	needed := map[string]bool{}
	for _, m := range commandName.FindAllStringSubmatch(latex, -1) {
		if definition, ok := definitions[m[1]]; ok {
			needed[definition] = true
		}
	}
	return slices.Sorted(maps.Keys(needed))
}

var commandName = lazyregexp.New(`\\([A-Za-z]+)`)

type writer []byte

func (w *writer) put(s string) { *w = append(*w, s...) }

func (w *writer) math(s string) {
	if n := len(*w); n > 0 && (*w)[n-1] == '$' {
		w.put("{}") // $$ would read as display maths
	}
	w.put("$" + s + "$")
}

func (w *writer) text(s string) {
	for s = norm.NFC.String(s); s != ""; {
		c, size := utf8.DecodeRuneInString(s)
		if script, n := scriptAt(s); n > 0 {
			w.math(script)
			s = s[n:]
			continue
		}
		switch n := len(*w); {
		case c == '"' && (n == 0 || strings.ContainsRune(" ([", rune((*w)[n-1]))):
			w.put("``")
		case c == '-' && n > 0 && (*w)[n-1] == '-':
			w.put("{-}")
		default:
			w.character(c)
		}
		s = s[size:]
	}
}

// scriptAt returns the run of superscripts or subscripts that begins s as
// maths, and its length.
func scriptAt(s string) (maths string, length int) {
	var sign, body string
	for _, c := range s {
		script := scriptSpellings[c]
		if script == "" || sign != "" && script[:1] != sign {
			break
		}
		sign = script[:1]
		body = body + script[1:]
		length = length + utf8.RuneLen(c)
		if len(body) == 32 {
			break
		}
	}
	if length == 0 {
		return "", 0
	}
	return sign + "{" + body + "}", length
}

func (w *writer) character(c rune) {
	if text, ok := textSpellings[c]; ok {
		w.put(text)
	} else if c < utf8.RuneSelf {
		*w = append(*w, byte(c))
	} else if maths, ok := mathSpellings[c]; ok {
		w.math(maths)
	} else if letter, ok := accented(c); ok {
		w.put(letter)
	} else if latin := Romanise(string(c)); latin != string(c) {
		w.put(latin)
	} else if parts := norm.NFKD.String(string(c)); parts != string(c) && !strings.ContainsFunc(parts, isUnspellable) {
		for _, part := range parts {
			w.character(part)
		}
	} else if !isDecoration(c) {
		w.put(fmt.Sprintf(`{\unicode{x%04X}}`, c))
	}
}

func isUnspellable(c rune) bool {
	return c >= utf8.RuneSelf && textSpellings[c] == "" && mathSpellings[c] == "" && !isDecoration(c)
}

// isDecoration reports whether c is an accent that found no letter, or only
// selects how an emoji looks.
func isDecoration(c rune) bool {
	return '\u0300' <= c && c <= '\u036f' || c == '\u20d7' || c == '\u200d' || unicode.Is(unicode.Variation_Selector, c)
}

// accented spells a Latin letter with accents in the braces that make BibTeX
// treat it as one letter. Accents that LaTeX lacks, such as the horn, are left off.
func accented(c rune) (string, bool) {
	parts := []rune(norm.NFD.String(string(c)))
	if !isLetter(parts[0]) {
		return "", false
	}
	letter := string(parts[0])
	for _, mark := range parts[1:] {
		switch name := accentNames[mark]; {
		case name == "":
		case len(letter) == 1 && !isLetter(rune(name[0])):
			letter = `\` + name + letter
		default:
			letter = `\` + name + "{" + letter + "}"
		}
	}
	if len(letter) == 1 {
		return letter, true
	}
	return "{" + letter + "}", true
}
