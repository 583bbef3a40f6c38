package arxiv_test

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/papersift/papersift/arxiv"
)

func TestSegments(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		limit int
		want  []string
	}{
		{0, []string{"All of it. In one piece."}},
		{24, []string{"It works. ", "We show that it does."}},
		{30, []string{"Yes. ", "See Lin et al. For more on it."}},
		{14, []string{"We bound ", "$a + b + c$ ", "above"}},
		{6, []string{"これは猫だ。", "あれは犬だ。"}},
		{3, []string{"abc", "def", "g"}},
		{3, []string{"ab", "e\u0301f"}},
	} {
		if got := arxiv.Segments(strings.Join(c.want, ""), c.limit); !slices.Equal(got, c.want) {
			t.Errorf("limit %d: got %q, want %q", c.limit, got, c.want)
		}
	}
}

func TestTruncatePrefersALateSentenceEnd(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"This one is long enough. And more follows.":  "This one is long enough.…",
		"No. This sentence runs on well past the end": "No. This sentence runs on…",
	} {
		if got, _ := arxiv.Truncate(text, 30); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func prose(t *rapid.T, extra ...string) string {
	pieces := append([]string{"word", "Two", " ", " ", ". ", "? ", " $x + y. Z$ ", "é", "量子", "。", "e.g. "}, extra...)
	return strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 60).Draw(t, "pieces"), "")
}

func TestSegmentsHoldTheWholeText(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		text, limit := prose(t, "$", `\(`, `\`, "\u0301", "😀"), rapid.IntRange(1, 50).Draw(t, "limit")
		segments := arxiv.Segments(text, limit)
		if strings.Join(segments, "") != text {
			t.Fatalf("%q is not %q", segments, text)
		}
		for _, s := range segments {
			if !utf8.ValidString(s) || utf8.RuneCountInString(s) > limit || s == "" && text != "" {
				t.Fatalf("segment %q at limit %d", s, limit)
			}
		}
	})
}

func TestSegmentsKeepMathsThatFits(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		for _, s := range arxiv.Segments(prose(t), rapid.IntRange(10, 50).Draw(t, "limit")) {
			if strings.Count(s, "$")%2 != 0 {
				t.Fatalf("%q cuts maths", s)
			}
		}
	})
}

func TestTruncateGivesAPrefixWithinTheLimit(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		text, limit := prose(t, "$", "\u0301"), rapid.IntRange(1, 80).Draw(t, "limit")
		short, cut := arxiv.Truncate(text, limit)
		kept, marked := strings.CutSuffix(short, "…")
		if cut != (utf8.RuneCountInString(text) > limit) || cut != marked || !cut && short != text ||
			!strings.HasPrefix(text, kept) || !utf8.ValidString(short) || utf8.RuneCountInString(short) > limit {
			t.Fatalf("Truncate(%q, %d) = %q, %t", text, limit, short, cut)
		}
	})
}
