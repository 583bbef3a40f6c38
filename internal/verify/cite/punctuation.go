package cite

import (
	"strings"

	"github.com/papersift/papersift/internal/text/lazyregexp"
)

// plainPunctuation undoes full-width forms, ligatures, colour codes and invisible characters. Lines stay as they are.
func plainPunctuation(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r > '~' || r < ' ' && r != '\n' && r != '\t' }) {
		return text
	}
	text = colourCode.ReplaceAllString(text, "")
	text = strings.NewReplacer("ﬀ", "ff", "ﬁ", "fi", "ﬂ", "fl", "ﬃ", "ffi", "ﬄ", "ffl", "\u00ad\n", "-\n", "。", ". ", "，", ", ", "、", ", ").
		Replace(strings.NewReplacer("。 ", ". ", "， ", ", ", "，\n", ",\n", "。\n", ".\n").Replace(ideographicStopInID.ReplaceAllString(text, "$1.$2")))
	return strings.Map(func(r rune) rune {
		switch {
		case r >= '！' && r <= '～':
			return r - '！' + '!'
		case r == '【' || r == '】':
			return '[' + 2*(r-'【')
		case r == '《' || r == '「':
			return '“'
		case r == '》' || r == '」':
			return '”'
		case r == '\u2010' || r == '\u2011':
			return '-'
		case r == '\u00a0' || r == '\u3000' || r == '\u202f' || r >= '\u2000' && r <= '\u200a' || r == '\f':
			return ' '
		case r < ' ' && r != '\n' && r != '\t', r >= '\u200b' && r <= '\u200f', r == '\ufeff', r == '\u00ad', r == '\u2060', isMarker(r):
			return -1
		}
		return r
	}, text)
}

var colourCode = lazyregexp.New(`\x1b\[[\d;:]*[mK]`)

var ideographicStopInID = lazyregexp.New(`([0-9A-Za-z])。([0-9a-z])`)
