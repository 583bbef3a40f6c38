package fulltext_test

import (
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/fulltext"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/sample"
)

// textFrom makes a passage of each line "kind: text".
func textFrom(source, lines string) *fulltext.Text {
	text := &fulltext.Text{Source: source}
	for line := range strings.Lines(strings.TrimSpace(lines)) {
		kind, passage, _ := strings.Cut(strings.TrimSpace(line), ": ")
		text.Passages = append(text.Passages, fulltext.Passage{Kind: fulltext.Kind(kind), Text: passage})
	}
	return text
}

func expectLabelled(t *testing.T, text *fulltext.Text, cases map[string][2]int) {
	t.Helper()
	for names, want := range cases {
		for name := range strings.SplitSeq(names, "; ") {
			first, end, ok := text.Labelled(name)
			if got := [2]int{first, end}; got != want || ok != (want[1] > 0) {
				t.Errorf("%s: got %v, %t, want %v", name, got, ok, want)
			}
		}
	}
}

func TestLabelsInHTML(t *testing.T) {
	t.Parallel()
	text := textFrom(fulltext.HTML, `
		paragraph: Table 2 and Theorem 2 follow from (3)
		table: | one |
		caption: Table 1: Below.
		table: | two |
		caption: Table 2: Below too.
		paragraph: Theorem 2 is next.
		paragraph: Theorem 2 (Kettles). If
		formula: a=b, (3)
		paragraph: then it boils.
		paragraph: Proof. Plain.
		caption: (a) Left
		caption: Figure 3: Both.
		caption: Algorithm 1 Pouring
		listing: pour
		paragraph: So it goes.
		caption: Table A.1: Above.
		table: | three |
		table: | four |
		caption: Table 12: Above too.
		table: | five |`)
	text.Sections = []fulltext.Section{{Number: "3", End: 14}, {Number: "3.2", First: 5, End: 14}, {Number: "A", First: 14, End: 20}}
	expectLabelled(t, text, map[string][2]int{
		"Table 1": {1, 3},
		"Table 2; Tab. 2; table2; TABLE II; Tbl 2": {3, 5},
		"Table A.1; table a.1":                     {15, 18},
		"Table 12":                                 {18, 20},
		"Figure 3; Fig. 3b; fig 3(a); Figs. 3":     {10, 12},
		"Eq. 3; Equation (3); eqn 3; Eq.(3)":       {7, 8},
		"Algorithm 1; Alg. 1":                      {12, 14},
		"Theorem 2; Thm. 2":                        {6, 9},
		"Section 3.2; Sec. 3.2; § 3.2":             {5, 14},
		"§3":                                       {0, 14},
		"Appendix A; App. A; appendix a":           {14, 20},
		"Table 3; Lemma 2; Eq. 2; Section 2; 2; Table; Tables; to 2; ": {},
	})
}

func TestLabelsInAPDF(t *testing.T) {
	t.Parallel()
	expectLabelled(t, textFrom(fulltext.PDF, `
		paragraph: With n = 2 it follows from Eq. (2) that all is well.
		caption: TABLE I: Errors
		paragraph: Model Error
		listing: Small 0.1
		paragraph: (B)
		paragraph: Large 0.2 Larger 0.3
		paragraph: As the table shows, it is given by
		paragraph: a = b (1)
		paragraph: and c = d + 1, (2) where d is small.`), map[string][2]int{
		"Table 1; Table I": {1, 6},
		"Eq. 1":            {7, 8},
		"Eq. 2":            {8, 9},
	})
}

func TestAPDFsHeaderAndFormulaComeWithWhatNamesThem(t *testing.T) {
	t.Parallel()
	expectLabelled(t, textFrom(fulltext.PDF, `
		paragraph: All of this is shown for the Kettle.
		paragraph: Passages SQuAD Dev NQ Dev Acc. Acc.
		listing: Gold 89.42% 69.76%
		caption: Table 4: Passages.
		paragraph: So it is that we have:
		paragraph: p = 1
		paragraph: 1 + exp β
		paragraph: (6)
		paragraph: It is also the case that we have:
		paragraph: (7)
		paragraph: q = 2`), map[string][2]int{
		"Table 4": {1, 4},
		"Eq. 6":   {5, 8},
		"Eq. 7":   {9, 11},
	})
}

func TestATableIsSelectedWholeWithItsCaption(t *testing.T) {
	t.Parallel()
	const table = `<figure><table class="ltx_tabular"><tr class="ltx_tr"><td class="ltx_td">Pot</td></tr><tr class="ltx_tr"><td class="ltx_td">0.3</td></tr></table>
		<figcaption class="ltx_caption">Table 1: Heat.</figcaption></figure>`
	r := serving(t, sample.Page(tuning, filler+sample.Section("2", "Kettles", "Table 1 has the kettles, and Table 1 is long.")+table), nil)
	const want = "table: | Pot |\n| 0.3 |\ncaption: Table 1: Heat."
	for _, args := range []fulltext.Args{
		{Section: "Table 1"}, {Find: "Table 1"}, {Find: "tab. 1", Limit: new(1)}, {Find: "what is in Table 1?"}, {Find: "kettles in Table 1", Limit: new(2)},
	} {
		args.ID = "2403.00012"
		s, err := r.Service.FullText.Select(t.Context(), args)
		expect.NoError(t, err)
		expect.Equal(t, args.Section+args.Find, listed(s.Selected), want)
	}
}
