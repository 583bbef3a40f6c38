package xref_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/fulltext"
	"github.com/papersift/papersift/internal/fulltext/xref"
	"github.com/papersift/papersift/internal/testkit"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
)

func describe(x *xref.Index, passage string) string {
	var all []string
	for _, l := range x.In(passage) {
		target := fmt.Sprint(l.References)
		if l.References == nil {
			target = fmt.Sprint("@", l.First)
		}
		all = append(all, passage[l.Start:l.End]+target)
	}
	return strings.Join(all, " | ")
}

func TestCitationsByLabel(t *testing.T) {
	t.Parallel()
	x := xref.New(&fulltext.Text{References: []fulltext.Reference{{Label: "1"}, {Label: "2"}, {Label: "3"}, {Label: "BK20"}}})
	for passage, want := range map[string]string{
		"as in [1; 3] and [BK20]":     "1[0] | 3[2] | BK20[3]",
		"see [1–3] or [2, Section 9]": "1–3[0 1 2] | 2[1]",
		"in [0, 1], [9] and x[i]":     "",
	} {
		expect.Equal(t, passage, describe(x, passage), want)
	}
}

func TestCitationsByName(t *testing.T) {
	t.Parallel()
	x := xref.New(&fulltext.Text{References: []fulltext.Reference{
		{Label: "Lund et al. 2022a", Text: "A. Lund, B. Marsh and C. Oak. Kettles, 2022."},
		{Label: "Lund et al. 2022b", Text: "A. Lund, C. Oak and B. Marsh. Teapots, 2022."},
		{Text: "Bo Marsh and Ada van Dijk. 2019. Lids."},
		{Text: "Cy Oak, Bo Marsh. 2019. Spouts."},
		{Text: "Müller-Ström, E. (2001). Saucers."},
	}})
	for passage, want := range map[string]string{
		"(Lund et al., 2022b; Oak et al. 2019)":      "Lund et al., 2022b[1] | Oak et al. 2019[3]",
		"Lund et al. (2022a, b)":                     "Lund et al. (2022a[0] | b[1]",
		"Lund et al., 2022":                          "Lund et al., 2022[0 1]",
		"Marsh & van Dijk (2019)":                    "Marsh & van Dijk (2019[2]",
		"Marsh, 2019":                                "Marsh, 2019[2]",
		"cups and Müller-Ström (2001)":               "Müller-Ström (2001[4]",
		"Oak (2020), since 2019, or Lids 2019 again": "",
	} {
		expect.Equal(t, passage, describe(x, passage), want)
	}
}

func TestLinksToParts(t *testing.T) {
	t.Parallel()
	x := xref.New(&fulltext.Text{
		Sections: []fulltext.Section{{Number: "1", Title: "Start", Level: 1, End: 3}, {Number: "A", Title: "Proofs", Level: 1, First: 3, End: 4}},
		Passages: []fulltext.Passage{
			{Kind: fulltext.Caption, Text: "Figure 1: Lids."},
			{Kind: fulltext.Caption, Text: "Figure 2: Spouts."},
			{Kind: fulltext.Formula, Text: "a = b (3)"},
			{Kind: fulltext.Paragraph, Text: "It holds."},
		},
	})
	for passage, want := range map[string]string{
		"Figs. 1 and 2, by Eq. (3)":                    "Figs. 1@0 | 2@1 | Eq. (3)@2",
		"see Appendix A and §1":                        "Appendix A@3 | §1@0",
		"Figure 9 has (1) lids, (2) cups and (3) more": "",
		"Applying (3) to f(3)":                         "(3)@2",
	} {
		expect.Equal(t, passage, describe(x, passage), want)
	}
}

// A paper cites nearly every one of its references, so one that no link leads to was probably missed.
func TestRealPapersLinkToTheirReferences(t *testing.T) {
	t.Parallel()
	r := rig.New(t, nil)
	expect.NoError(t, r.Arxiv.LoadBodies(testkit.Data(t, "fulltext")))
	ids := []string{"2305.18290v2", "2402.07043v1", "2402.06196v2", "2403.19270v1", "2404.19705v2", "2311.08545"}
	if !testing.Short() {
		ids = append(ids, "2403.15796v2", "1001.0012v2", "2304.10117v1", "1905.00506v2") // from their PDFs
	}
	for _, id := range ids {
		text, err := r.Service.FullText.Select(t.Context(), fulltext.Args{ID: id, Whole: true})
		expect.NoError(t, err)
		x, reached := xref.New(text.Text), map[int]bool{}
		for _, p := range text.Passages {
			for _, l := range x.In(p.Text) {
				for _, reference := range l.References {
					reached[reference] = true
				}
			}
		}
		t.Logf("%s: %d of %d", id, len(reached), len(text.References))
		if len(text.References) == 0 || 10*len(reached) < 9*len(text.References) {
			t.Errorf("%s: only %d of %d references are linked", id, len(reached), len(text.References))
		}
	}
}
