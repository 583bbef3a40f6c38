package core_test

import (
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/core"
)

func TestRankedAnswersAQuestionOfflineWithinItsFilters(t *testing.T) {
	r, _ := stockedRig(t)
	s := r.Reopen(t, goOffline)
	const question = "Which papers explain quantum kettles on Saturn?"
	result := searched(t, s, core.SearchArgs{Query: question})
	if result.Strategy != core.StrategyRanked || !result.Relaxed || result.Total != 3 || !strings.HasPrefix(digits(result.Records), "1") {
		t.Errorf("got %s: %s", digits(result.Records), result.Summary())
	}
	for _, c := range []struct {
		args core.SearchArgs
		want string
	}{
		{category("hep-th"), "3"},
		{core.SearchArgs{MLOnly: true}, "2"},
		{core.SearchArgs{Authors: []string{"John Doe"}}, "2"},
		{core.SearchArgs{AnyOf: []string{"shadows", "dropout"}}, "2"},
		{core.SearchArgs{From: "2024-01-02", To: "2024-01-02"}, "2"},
		{core.SearchArgs{Sort: "submitted"}, "321"},
		{core.SearchArgs{Sort: "submitted", Order: "ascending"}, "123"},
		{core.SearchArgs{Sort: "updated"}, "132"},
		{core.SearchArgs{Field: "abstract"}, ""},
		{core.SearchArgs{Match: "phrase"}, ""},
	} {
		c.args.Query = question
		expect(t, strings.Join(c.args.Filters(), ", ")+c.args.Sort, digits(searched(t, s, c.args).Records), c.want)
	}
}

func TestRankedFillsAShortPageAndPagesWithoutRepeats(t *testing.T) {
	r, _ := stockedRig(t)
	s := r.Reopen(t, goOffline)
	whole := searched(t, s, core.SearchArgs{Query: "quantum gravity"})
	if got := digits(whole.Records); len(got) != 4 || got[0] != '3' || !whole.Relaxed {
		t.Errorf("got %s: %s", got, whole.Summary())
	}
	expectNote(t, whole.Notes, "Only the first")
	for limit := 1; limit <= 3; limit++ {
		paged := ""
		for offset := 0; offset <= 6; offset += limit {
			paged += digits(searched(t, s, core.SearchArgs{Query: "quantum gravity", Limit: &limit, Offset: offset}).Records)
		}
		expect(t, "page by page", paged, digits(whole.Records))
	}
	expect(t, "raw syntax", digits(searched(t, s, core.SearchArgs{Query: "ti:quantum AND ti:gravity"}).Records), "3")
}

func TestSimilarLeavesOutThePaperItself(t *testing.T) {
	r, _ := stockedRig(t)
	result, err := r.Reopen(t, goOffline).Similar(t.Context(), "arXiv:2401.00001v1", 2)
	must(t, err)
	expect(t, "similar", digits(result.Records), "23")
	for _, s := range []*core.Service{r.Service, r.Reopen(t, goOffline)} {
		for _, id := range []string{"2401.00099", "tea", ""} {
			_, err := s.Similar(t.Context(), id, 2)
			expect(t, id+" fails", err != nil, true)
		}
	}
}
