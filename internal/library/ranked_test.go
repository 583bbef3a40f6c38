package library_test

import (
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
)

func TestRankedAnswersAQuestionOfflineWithinItsFilters(t *testing.T) {
	t.Parallel()
	r, _ := rig.Stocked(t)
	s := r.Reopen(t, rig.Offline)
	const question = "Which papers explain quantum kettles on Saturn?"
	result := rig.Searched(t, s, library.SearchArgs{Query: question})
	if result.Strategy != library.StrategyRanked || !result.Relaxed() || result.Total != 3 || !strings.HasPrefix(rig.Digits(result.Papers), "1") {
		t.Errorf("got %s: %s", rig.Digits(result.Papers), result.Summary())
	}
	for _, c := range []struct {
		args library.SearchArgs
		want string
	}{
		{library.SearchArgs{Categories: []string{"hep-th"}}, "3"},
		{library.SearchArgs{MLOnly: true}, "2"},
		{library.SearchArgs{Authors: []string{"John Doe"}}, "2"},
		{library.SearchArgs{AnyOf: []string{"shadows", "dropout"}}, "2"},
		{library.SearchArgs{From: "2024-01-02", To: "2024-01-02"}, "2"},
		{library.SearchArgs{Sort: "submitted"}, "321"},
		{library.SearchArgs{Sort: "submitted", Order: "ascending"}, "123"},
		{library.SearchArgs{Sort: "updated"}, "132"},
		{library.SearchArgs{Field: "abstract"}, ""},
		{library.SearchArgs{Match: "phrase"}, ""},
	} {
		c.args.Query = question
		expect.Equal(t, strings.Join(c.args.Filters(), ", ")+c.args.Sort, rig.Digits(rig.Searched(t, s, c.args).Papers), c.want)
	}
}

func TestRankedFillsAShortPageAndPagesWithoutRepeats(t *testing.T) {
	t.Parallel()
	r, _ := rig.Stocked(t)
	s := r.Reopen(t, rig.Offline)
	whole := rig.Searched(t, s, library.SearchArgs{Query: "quantum gravity"})
	if got := rig.Digits(whole.Papers); len(got) != 4 || got[0] != '3' || !whole.Relaxed() {
		t.Errorf("got %s: %s", got, whole.Summary())
	}
	expect.Note(t, whole.Notes, "Only the first")
	for limit := 1; limit <= 3; limit++ {
		paged := ""
		for offset := 0; offset <= 6; offset += limit {
			paged += rig.Digits(rig.Searched(t, s, library.SearchArgs{Query: "quantum gravity", Limit: &limit, Offset: offset}).Papers)
		}
		expect.Equal(t, "page by page", paged, rig.Digits(whole.Papers))
	}
	expect.Equal(t, "raw syntax", rig.Digits(rig.Searched(t, s, library.SearchArgs{Query: "ti:quantum AND ti:gravity"}).Papers), "3")
}
