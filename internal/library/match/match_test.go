package match

import (
	"strings"
	"testing"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/testkit/expect"
)

func TestAMatchSaysHowAPaperHasTheWords(t *testing.T) {
	p := arxiv.Paper{Title: "Quantized Caches", Abstract: "Memory is dear. We shrink it on phones.", Authors: []string{"Adam Lund"}}
	for query, want := range map[string]string{
		"quantized cache":       "exact",
		"cache quantization":    "all words",
		"improved phone caches": "key words",
		"cache eviction":        "1 of 2 words",
		"ADAM":                  "author's name only",
		"adam cache":            "all words, adam as an author",
	} {
		expect.Equal(t, query, Read(query, "all").Of(p, Some).String(), want)
	}
	sentence, _ := Read("phone", "all").Sentence(p.Abstract)
	expect.Equal(t, "the sentence", sentence, "We shrink it on phones.")
}

func TestCloserMatchesRankFirstWhateverTheIndexSaid(t *testing.T) {
	var candidates []arxiv.Paper
	for _, title := range []string{"Kettles Kettles Kettles", "Copper for Kettles", "Copper Kettles"} {
		candidates = append(candidates, arxiv.Paper{Title: title})
	}
	var titles []string
	for _, r := range Read("copper kettles", "all").Rank(candidates) {
		titles = append(titles, r.Paper.Title)
	}
	expect.Equal(t, "the order", strings.Join(titles, "; "), "Copper Kettles; Copper for Kettles; Kettles Kettles Kettles")
}

func TestAPastedTitleWithItsDetailsRanksFirst(t *testing.T) {
	ranked := Read("Kettles Are All You Need. Lund et al., ICML 2017", "all").Rank([]arxiv.Paper{
		{Title: "Do You Need Kettles?", Abstract: "Lund et al. said at ICML 2017 that they are all that you need."},
		{Title: "Kettles Are All You Need"},
	})
	expect.Equal(t, "the first", ranked[0].Paper.Title, "Kettles Are All You Need")
}
