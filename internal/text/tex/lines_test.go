package tex

import (
	"testing"
	"unicode/utf8"

	"github.com/papersift/papersift/internal/text/words"
)

func FuzzEscapeLinesIsReadBack(f *testing.F) {
	for _, seed := range []string{
		"one\n\ntwo\nthree", `$\sqrt{d_k}$ & 50% of #1 ~ x^2 }{ \url{a}`, "`code` --- --flag ''' \"q\" it's !` ?`",
		"Привет, 你好 🙂 é α² “q”", "@misc{a,\n@b", `ends in \`, "see https://a.b/c_d%20e~f#g--h?i=$1&j={k}@l www.a.b/\\x",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) {
			return
		}
		if got, want := PlainLines(EscapeLines(text)), mapLines(text, words.Clean); got != want {
			t.Errorf("%q was written as %q and read as %q", want, EscapeLines(text), got)
		}
	})
}
