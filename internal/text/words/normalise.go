package words

import (
	"strings"

	"golang.org/x/text/width"

	"github.com/papersift/papersift/internal/text/lazyregexp"
)

var (
	// debris is what terminals and chat programs leave in copied text.
	debris = lazyregexp.New(`\x1b\[[\d;:]*[mK]|:?contentReference\[oaicite:\d+\](?:\{index=\d+\})?|\[oaicite:\d+\]|` +
		`【[\d:]+†[^】\n]*】|\x{e200}[^\x{e201}\n]*\x{e201}|\bcite(?:turn\d+[a-z]+\d+)+|\[cite_start\]|\[cite: [\d, ]+\]`)
	stopInID = lazyregexp.New(`([0-9A-Za-z])。([0-9a-z])`)

	spelledOut = strings.NewReplacer(
		"ﬀ", "ff", "ﬁ", "fi", "ﬂ", "fl", "ﬃ", "ffi", "ﬄ", "ffl", "\u00ad\n", "-\n",
		"。 ", ". ", "， ", ", ", "，\n", ",\n", "。\n", ".\n", "。", ". ", "，", ", ", "、", ", ",
	)
)

// Normalise undoes full-width forms, ligatures, debris and invisible characters. Lines stay as they are.
func Normalise(text string) string {
	unusual := strings.ContainsFunc(text, func(r rune) bool { return r > '~' || r < ' ' && r != '\n' && r != '\t' })
	hasMarker := strings.Contains(text, "oaicite") || strings.Contains(text, "citeturn") || strings.Contains(text, "[cite")
	if hasMarker || unusual && strings.ContainsAny(text, "\x1b†\ue200") {
		text = debris.ReplaceAllString(text, "")
	}
	if !unusual {
		return text
	}
	if strings.Contains(text, "。") {
		text = stopInID.ReplaceAllString(text, "$1.$2")
	}
	return strings.Map(plainForm, spelledOut.Replace(text))
}

func plainForm(r rune) rune {
	switch {
	case r >= '！' && r <= '～':
		return width.LookupRune(r).Narrow()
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
	case r < ' ' && r != '\n' && r != '\t', r >= '\u200b' && r <= '\u200f', r == '\ufeff', r == '\u00ad', r == '\u2060':
		return -1
	}
	return r
}
