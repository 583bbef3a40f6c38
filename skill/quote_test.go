package skill_test

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/demo"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/skill"
)

// quoted locates a quotation, whether or not the other rules would accept it.
func quoted(p arxiv.Paper, quote string) (skill.Quotation, bool) {
	evidence := skill.Evidence{ID: p.ID.String(), Quote: quote, Stance: skill.Supports}
	r := skill.Apply(skill.Trail{Searches: thorough, Read: []arxiv.Paper{p}}, report(skill.Supported, evidence))
	if len(r.Quotations) == 0 {
		return skill.Quotation{}, false
	}
	return r.Quotations[0], true
}

func TestQuotations(t *testing.T) {
	t.Parallel()
	p := sample.Paper("2401.00001", "On Kettles", `It is impossible to boil ice in 12.5 seconds. We do not find that salt helps at all. `+
		`The small copper kettle can't sing. Lids give non-trivial gains in every trial. A dry boil lasts 3--4 minutes. `+
		`We \emph{strongly} bound heat by $O(\sqrt{T})$ when $\alpha \leq 1$ holds. Erd\H{o}s saved 30\% of it. 我们证明水壶可以烧水。`)
	for quote, want := range map[string]bool{
		"IMPOSSIBLE  to\nboil ice": true, "“impossible to boil ice”": true, "12.5 seconds. We do not": true,
		"small copper kettle can’t": true, "lasts 3–4 minutes. We strongly": true, "strongly bound heat by O(√T)": true,
		`bound heat by O(\sqrt{T}) when \alpha \leq 1`: true, "Erdős saved 30% of it": true, "我们证明水壶可以烧水": true,

		"possible to boil ice": false, "to boil ice in 12": false, "5 seconds. We do not": false, "We do find that salt helps": false,
		"We do not ... salt helps": false, "The small copper kettle can": false, "trivial gains in every trial": false,
		"im po ssi ble": false, `heat by O(T) when \alpha`: false, `when $\alpha \geq 1$ holds`: false, "Kettles It is impossible to": false,
		"水壶": false, "": false,
	} {
		if _, got := quoted(p, quote); got != want {
			t.Errorf("%q: found is %t", quote, got)
		}
	}
	if q, _ := quoted(p, "find that Salt helps"); q.Sentence != "We do not find that salt helps at all." || q.Matched != "find that salt helps" {
		t.Errorf("a clipped negation must be seen in its sentence, got %q in %q", q.Matched, q.Sentence)
	}
}

func TestQuotationsOfDemoPapers(t *testing.T) {
	t.Parallel()
	onlyTrueQuotations(t, demo.Papers(time.Date(2026, 3, 10, 0, 0, 0, 0, time.UTC)))
}

func TestQuotationsOfRealTeX(t *testing.T) {
	t.Parallel()
	onlyTrueQuotations(t, rig.SomeRealPapers(t, func(l rig.RealLine) bool { return bytes.Count(l.JSON, []byte(`\\`)) >= 6 }))
}

var plainWord = regexp.MustCompile(`^[a-zA-Z]{2,}$`)

// onlyTrueQuotations takes a run of an abstract, as written or as shown, and then alters it.
func onlyTrueQuotations(t *testing.T, papers []arxiv.Paper) {
	rapid.Check(t, func(t *rapid.T) {
		p := papers[rapid.IntRange(0, len(papers)-1).Draw(t, "paper")]
		text := p.Abstract
		if rapid.Bool().Draw(t, "as shown") {
			text = tex.ToUnicode(text)
		}
		all := strings.Fields(text)
		start := rapid.IntRange(0, max(len(all)-8, 0)).Draw(t, "start")
		run := all[start:min(start+rapid.IntRange(8, 40).Draw(t, "length"), len(all))]
		var plain []int
		for i, word := range run {
			if plainWord.MatchString(word) {
				plain = append(plain, i)
			}
		}
		if len(plain) < 4 {
			t.Skip("too few words")
		}
		quote := strings.Join(run, rapid.SampledFrom([]string{" ", "  ", "\n"}).Draw(t, "space"))
		if q, ok := quoted(p, quote); !ok || q.Matched == "" || !strings.Contains(q.Sentence, q.Matched) {
			t.Fatalf("%s: the true %q gave %t, %q in %q", p.ID, quote, ok, q.Matched, q.Sentence)
		}

		at := rapid.SampledFrom(plain[1:len(plain)-1]).Draw(t, "word")
		word := run[at]
		altered := slices.Clone(run)
		altered[at] = rapid.SampledFrom([]string{"", "…", "not " + word, "un" + word, word + "s", word[1:], "7", word + " " + word}).Draw(t, "change")
		quote = strings.Join(altered, " ")
		if squeezed := func(s string) string { return strings.ToLower(strings.Join(strings.Fields(s), "")) }; strings.Contains(squeezed(text), squeezed(quote)) {
			t.Skip("true by chance")
		}
		if q, ok := quoted(p, quote); ok {
			t.Fatalf("%s: the altered %q was accepted as %q", p.ID, quote, q.Sentence)
		}
	})
}
