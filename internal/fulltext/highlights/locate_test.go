package highlights_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/fulltext/highlights"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/testkit/expect"
)

func TestLocate(t *testing.T) {
	// Passages are parted by ¶, and what is to be found is between ‹ and ›.
	for _, c := range []struct{ name, text, before, paper string }{
		{"the same", "(We train it.)", "", "Tea.¶First. ‹(We train it.)› Then."},
		{"spacing, case and hyphens", "State-of-the-art “fine-tuning” works.", "", "So ‹state of the art \"ﬁne- tuning\"\nworks.› Yes."},
		{"scripts", "the loss xᵢ² falls", "", "Then ‹the loss x i 2 falls› fast."},
		{"maths in another order", "We minimise ∑ᵢxᵢ² over all the weights.", "", "‹We minimise P i x2 i over all the weights.› More."},
		{"TeX", `The rate $\frac{\alpha}{2}$ decays with each step`, "", "‹The rate α/2 decays with each step›."},
		{"maths at the end", "The error is bounded by ∑ᵢxᵢ².", "", "‹The error is bounded by X i x2 i.› Next one."},
		{"renumbered citations", "As in [3], dropout helps [4, 5].", "", "‹As in [12], dropout helps [7].› More."},
		{"another style of citation", "Dropout [3] helps small networks", "", "‹Dropout (Srivastava et al., 2014) helps small networks›."},
		{"a citation by name", "We take reviews Maas et al. (2011) as the prompts.", "", "‹We take reviews [22] as the prompts.›"},
		{"repeated signs", "∎", "so it holds.", "It fails. ∎¶So it holds. ‹∎›"},
		{"a repeat", "it works", "With more data,", "With less data, it works.¶With more data, ‹it works›."},
		{"a repeat that opens a passage", "It works.", "the second", "The first.¶It works.¶The second.¶‹It works.›"},
		{"signs tell formulas apart", "a = b − c", "", "a = b + c¶‹a = b − c›"},
		{"a paragraph that was cut", "The model is trained for a week on tea.", "", "The model¶‹is trained for a week on tea.›"},
		{"only signs", "≤", "", "Tea.¶a ‹≤› b"},
		{"no spaces", "注意力", "", "这是‹注意力›机制"},
		{"part of a word", "net", "", "The network."},
		{"another number", "The accuracy on the test set is 91.2% with αᵢ.", "", "The accuracy on the test set is 85.0% with αᵢ."},
		{"a word more", "Dropout does help with αᵢ in small networks.", "", "Dropout does not help with αᵢ in small networks."},
		{"nothing", "", "", "Tea."},
	} {
		passages := strings.Split(strings.NewReplacer("‹", "", "›", "").Replace(c.paper), "¶")
		if i, start, end, ok := highlights.NewIndex(passages, nil).Locate(paper.Highlight{Text: c.text, Before: c.before}); ok {
			passages[i] = passages[i][:start] + "‹" + passages[i][start:end] + "›" + passages[i][end:]
		}
		expect.Equal(t, c.name, strings.Join(passages, "¶"), c.paper)
	}
}

func TestARepeatIsFoundByItsSectionWhateverItsNumber(t *testing.T) {
	index := highlights.NewIndex([]string{"It works.", "It works."}, []string{"1 Introduction", "6 Conclusion"})
	at, _, _, _ := index.Locate(paper.Highlight{Text: "It works.", Section: "5 Conclusion"})
	expect.Equal(t, "the passage", at, 1)
}

func TestEachPlaceOfSomeWordsIsAHighlightOfItsOwn(t *testing.T) {
	const words = "It works."
	passages := []string{words, "With tea: " + words, words, "Cups crack.", words, "With tea: " + words}
	index := highlights.NewIndex(passages, []string{"1 Tea", "1 Tea", "1 Tea", "1 Tea", "1 Tea", "2 Cups"})
	keys := map[string]bool{}
	for i, text := range passages {
		if start := strings.Index(text, words); start >= 0 {
			h := index.Mark(i, start, len(text))
			at, _, _, _ := index.Locate(h)
			expect.Equal(t, "found again in passage", at, i)
			keys[h.Key()] = true
		}
	}
	expect.Equal(t, "keys", len(keys), 5)
	rewritten := highlights.NewIndex([]string{"Other words.", "Cups crack."}, nil)
	expect.Equal(t, "words that occur once, in another version", rewritten.Mark(1, 0, 11).Key(), index.Mark(3, 0, 11).Key())
}

func FuzzLocate(f *testing.F) {
	f.Add("the loss xᵢ² [3] falls over all the weights.", "So ﬁ the loss x 2 i falls over all the weights.¶¶[1")
	f.Fuzz(func(t *testing.T, text, body string) {
		passages := strings.Split(body, "¶")
		if i, start, end, ok := highlights.NewIndex(passages, nil).Locate(paper.Highlight{Text: text}); ok && (start >= end || end > len(passages[i])) {
			t.Errorf("bytes %d to %d of %q", start, end, passages[i])
		}
	})
}

func BenchmarkLocate200(b *testing.B) {
	var passages []string
	for i := range 200 {
		passages = append(passages, strings.Repeat("The kettle boils the water at a rate of α, and the tea steeps. ", 7)+fmt.Sprintf("Run %d converges quickly.", i))
	}
	for b.Loop() {
		index := highlights.NewIndex(passages, nil)
		for i := range 200 {
			index.Locate(paper.Highlight{Text: fmt.Sprintf("Run %d converges quickly.", i)})
		}
	}
}
