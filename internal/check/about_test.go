package check_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
	"github.com/papersift/papersift/skill"
)

// searchesOf lists what an accepted report's check has stored as asked.
func (c conversation) searchesOf(report skill.Report) string {
	c.t.Helper()
	result := succeeded(c.Report(c.t.Context(), report))(c.t)
	if !result.Accepted {
		c.t.Fatalf("refused: %+v", result.Problems)
	}
	var asked []string
	for _, s := range succeeded(c.Service.Checks.Get(c.t.Context(), result.CheckID))(c.t).Searches {
		asked = append(asked, s.Asked)
	}
	return strings.Join(asked, ", ")
}

func TestEachCheckTakesOnlyItsOwnSearches(t *testing.T) {
	t.Parallel()
	c := converse(t, rig.New(t, sample.Papers()), "a").read("2403.00012", "1906.00005").search("banana", "banana bread")
	expect.Equal(t, "bananas", c.broken(tuningReport()), "queries")

	c.search("lookup table", "memorised answers", "rlhf", "preference tuning")
	aboutOne := tuningReport()
	aboutOne.About = "2403.00012"
	expect.Equal(t, "about one paper", c.searchesOf(aboutOne), "")
	expect.Equal(t, "the later question", c.searchesOf(tuningReport()), "rlhf, preference tuning")
	expect.Equal(t, "the earlier question", c.searchesOf(skill.Report{
		Claim:    "Memorising is enough to answer questions",
		Verdict:  skill.Supported,
		Evidence: []skill.Evidence{{ID: "1906.00005", Quote: "A lookup table answers every", Stance: skill.Supports}},
	}), "lookup table, memorised answers")
}

func TestASearchCountsByACitedPaperOnAnyOfItsPages(t *testing.T) {
	t.Parallel()
	c := converse(t, rig.New(t, sample.Numbered(3)), "a").search("widgets")
	var last library.SearchResult
	for offset := range 3 {
		args := library.SearchArgs{Categories: []string{"cs.LG"}, Limit: new(1), Offset: offset}
		last = succeeded(c.Search(t.Context(), args))(t)
	}
	id := last.Papers[0].ID.Base
	report := skill.Report{
		Claim:    "The height of a pile is bounded",
		Verdict:  skill.Supported,
		Evidence: []skill.Evidence{{ID: id, Quote: "bound the height of the pile", Stance: skill.Supports}},
	}
	expect.Equal(t, "broken", c.read(id).broken(report), "")
}

func TestAPaperThatDoesNotSaySoMayBeWithdrawn(t *testing.T) {
	t.Parallel()
	c := converse(t, rig.New(t, sample.Papers()), "a").read("2105.00009")
	result := succeeded(c.Report(t.Context(), skill.Report{Claim: "It uses lidar", Verdict: skill.NoEvidence, About: "arXiv:2105.00009"}))(t)
	expect.Note(t, result.Caveats, "2105.00009 appears to be withdrawn")
	check := succeeded(c.Service.Checks.Get(t.Context(), result.CheckID))(t)
	expect.Equal(t, "stored", fmt.Sprint(check.About, ": ", check.Read), "2105.00009: the abstract only")
}
