package words

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"unicode"

	"pgregory.net/rapid"
)

func TestStringFunctions(t *testing.T) {
	for _, c := range [][2]string{
		{Clean("  a\tb\r\n c\u00a0d "), "a b c d"},
		{Clean("a\x1b[2J\u009b\u202e\u200bb"), "a[2Jb"},
		{Clean("a\x9bb"), "a\ufffdb"},
		{Printable("a\r\n\tb\x07"), "a\n b"},
		{Shorten("量子计算", 4), "量子计算"},
		{Shorten("量子计算", 3), "量子…"},
		{Fold("Erdős, Łukasz, STRAßE, ﬁ, Ａ"), "erdos, lukasz, strasse, fi, a"},
		{strings.Join(Split("Self-supervised GPT-4, naïve"), "|"), "self|supervised|gpt|4|naive"},
		{strings.Join(slices.Sorted(maps.Keys(Stems("The models of modelling cats"))), "|"), "cat|model"},
		{Count(1, "paper"), "1 paper"},
		{Count(0, "match"), "0 matches"},
		{Count(1234567, "entry"), "1,234,567 entries"},
		{Number(100), "100"},
		{Nearest("LIMT", []string{"theme", "limit"}), "limit"},
		{Nearest("zebra", []string{"theme", "limit"}), ""},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestCleanLeavesOneSafeLine(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := Clean(rapid.String().Draw(t, "text"))
		if strings.ContainsFunc(s, unicode.IsControl) || strings.Contains(s, "  ") || strings.TrimSpace(s) != s || Clean(s) != s {
			t.Fatalf("got %q", s)
		}
	})
}

func TestSpans(t *testing.T) {
	const text = "¿Qué e\u0301s-2"
	var got []string
	for start, end := range Spans(text) {
		got = append(got, text[start:end])
	}
	if !slices.Equal(got, []string{"Qué", "e\u0301s", "2"}) {
		t.Errorf("got %q", got)
	}
}

func TestDistance(t *testing.T) {
	for pair, want := range map[[2]string]int{{"", "abc"}: 3, {"same", "same"}: 0, {"form", "from"}: 1, {"kitten", "sitting"}: 3} {
		a, b := []rune(pair[0]), []rune(pair[1])
		if Distance(a, b) != want || Distance(b, a) != want {
			t.Errorf("%q: got %d and %d, want %d", pair, Distance(a, b), Distance(b, a), want)
		}
	}
}

func TestSentences(t *testing.T) {
	for _, want := range [][]string{
		{"One. ", "Two? ", `"Three!" `, "Four"},
		{"J. Lin et al. Show 3.5 in Fig. 2. ", "Good."},
		{"Let $a. B$ and \\(c. D\\) hold. ", "Done."},
		{"It costs $5. ", "Or $10."},
		{"猫だ。", "犬だ。"},
	} {
		if got := Sentences(strings.Join(want, "")); !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestMathSpans(t *testing.T) {
	for text, want := range map[string]string{`a $x$ b $$y$$ \[z\]`: `$x$$$y$$\[z\]`, `\$1 or \$2`: "", "$5-$10": "", "open $x": "", `$a\$b$`: `$a\$b$`, `$`: ""} {
		var got string
		for _, span := range MathSpans(text) {
			got += text[span[0]:span[1]]
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}
