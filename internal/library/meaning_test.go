package library_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/inbox/suggest"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/library/match"
	"github.com/papersift/papersift/internal/model"
	"github.com/papersift/papersift/internal/rank"
	"github.com/papersift/papersift/internal/testkit"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
)

const kettleQuestion = "Which copper kettles whistle on Saturn?"

// withKettles has 130 papers that differ in little, at arXiv and in the library, and a tiny encoder.
func withKettles(t *testing.T) *rig.Rig {
	var papers []arxiv.Paper
	for i := range 130 {
		title := fmt.Sprintf("%d copper kettles of type %c", i*37%101, 'a'+i%26)
		papers = append(papers, sample.Paper(fmt.Sprintf("2401.%05d", i+1), title, "We boil water.", "Mei Lin"))
	}
	papers[77].Title = "Copper Kettles"
	r := rig.New(t, papers).InstallModels(t)
	expect.NoError(t, r.Service.Library.Add(t.Context(), papers))
	return r
}

func withoutMeaning(c *config.Config) { c.Meaning = false }

func baseIDs(r library.SearchResult) (ids []string) {
	for _, p := range r.Papers {
		ids = append(ids, p.ID.Base)
	}
	return ids
}

func everyPage(t *testing.T, s *core.Service, query string, limit int) (ids []string) {
	for offset := 0; offset < 130; offset += limit {
		ids = append(ids, baseIDs(rig.Searched(t, s, library.SearchArgs{Query: query, Limit: &limit, Offset: offset}))...)
	}
	return ids
}

func TestMeaningReordersPagesAndLosesNoPaper(t *testing.T) {
	t.Parallel()
	r := withKettles(t)
	for _, where := range []func(*config.Config){func(*config.Config) {}, rig.Offline} {
		fused, plain := r.Reopen(t, where), r.Reopen(t, where, withoutMeaning)
		for _, query := range []string{kettleQuestion, "copper kettles"} {
			got, byWords := everyPage(t, fused, query, 30), everyPage(t, plain, query, 30)
			if slices.Equal(got, byWords) || !slices.Equal(got, everyPage(t, fused, query, 50)) {
				t.Errorf("%q is in the order of words, or depends on the page's size: %v", query, got)
			}
			if query != kettleQuestion {
				expect.Equal(t, "the exact title", got[0], "2401.00078")
			}
			slices.Sort(got)
			expect.Equal(t, "papers", len(slices.Compact(got)), 130)
			expect.Equal(t, "with", rig.Searched(t, fused, library.SearchArgs{Query: query}).RankedBy, rank.ByMeaning)
			expect.Equal(t, "without", rig.Searched(t, plain, library.SearchArgs{Query: query}).RankedBy, rank.ByWords)
		}
	}
}

func TestALaterPageContinuesTheFirstWhateverWasEncodedSince(t *testing.T) {
	t.Parallel()
	r := withKettles(t)
	page := func(ctx context.Context, s *core.Service, offset int) []string {
		found, err := s.Library.Search(ctx, library.SearchArgs{Query: kettleQuestion, Limit: new(50), Offset: offset})
		expect.NoError(t, err)
		return baseIDs(found)
	}
	pool := rig.Searched(t, r.Service, library.SearchArgs{Query: kettleQuestion, FillLater: true}).Pool
	for pool.Settle(t.Context(), time.Nanosecond).Reached < 30 {
	}
	cutShort := page(model.Idle(t.Context()), r.Service, 0)
	pool.Settle(t.Context(), model.Unlimited)
	stateless := func() *core.Service { return r.Reopen(t, func(c *config.Config) { c.Stateless = true }) }
	for _, ids := range [][]string{
		slices.Concat(cutShort, page(t.Context(), r.Service, 50), page(t.Context(), r.Service, 100)),
		slices.Concat(page(t.Context(), stateless(), 0), page(t.Context(), stateless(), 50), page(t.Context(), stateless(), 100)),
	} {
		slices.Sort(ids)
		expect.Equal(t, "different papers", len(slices.Compact(ids)), 130)
	}
}

func TestMeaningLeavesAnExactSearchAlone(t *testing.T) {
	t.Parallel()
	r := withKettles(t)
	plain := r.Reopen(t, withoutMeaning)
	for _, args := range []library.SearchArgs{
		{Query: "2401.00007 2401.00003"},
		{Query: "Mei Lin"},
		{Authors: []string{"Mei Lin"}},
		{Query: `"copper kettles"`},
		{Query: `"copper kettles" water`},
		{Query: "ti:copper AND abs:water"},
		{Query: "copper kettles", Match: "phrase"},
		{Query: "37 Copper Kettles of Type B"},
		{Query: kettleQuestion, Sort: "submitted"},
		{Query: kettleQuestion, Order: "ascending"},
	} {
		got, want := rig.Searched(t, r.Service, args), rig.Searched(t, plain, args)
		if got.RankedBy != rank.ByWords || len(got.Papers) == 0 || !slices.Equal(baseIDs(got), baseIDs(want)) {
			t.Errorf("%+v is ranked by %s: %v, want %v", args, got.RankedBy, baseIDs(got), baseIDs(want))
		}
	}
}

func TestAQuestionsScatteredWordsEarnNoFixedPlace(t *testing.T) {
	t.Parallel()
	r := withKettles(t)
	scattered := sample.Paper("2402.00001", "Saturn", "Kettles whistle. Copper does not.", "Mei Lin")
	r.Arxiv.Add(scattered)
	expect.NoError(t, r.Service.Library.Add(t.Context(), []arxiv.Paper{scattered}))
	for _, s := range []*core.Service{r.Service, r.Reopen(t, rig.Offline)} {
		found := rig.Searched(t, s, library.SearchArgs{Query: kettleQuestion, FillLater: true})
		m := found.Match(found.Papers[slices.Index(baseIDs(found), "2402.00001")])
		expect.Equal(t, "its match and group", fmt.Sprint(m.Kind, found.Group(m)), fmt.Sprint(match.AllWords, match.Some))
		expect.Equal(t, "a note on the first", strings.Contains(fmt.Sprint(found.Notes), "Only the first"), false)
	}
}

func TestMeaningCostsNoRequest(t *testing.T) {
	t.Parallel()
	r := withKettles(t)
	for _, query := range []string{kettleQuestion, "copper kettles"} {
		before := len(r.Arxiv.Requests())
		rig.Searched(t, r.Reopen(t, rig.Refresh), library.SearchArgs{Query: query})
		expect.Equal(t, query, len(r.Arxiv.Requests())-before, 1)
	}
}

func TestAScreenGetsThePoolAtOnce(t *testing.T) {
	t.Parallel()
	r := withKettles(t)
	args := library.SearchArgs{Query: kettleQuestion, FillLater: true}
	first := rig.Searched(t, r.Service, args)
	expect.Equal(t, "at first", fmt.Sprint(first.RankedBy, len(first.Papers)), "words130")
	settled := first.Pool.Settle(t.Context(), model.Unlimited)
	again := rig.Searched(t, r.Service, args)
	if settled.Pending || again.RankedBy != rank.ByMeaning || again.Papers[5].ID != settled.Papers[5].ID {
		t.Errorf("once settled, it is ranked by %s", again.RankedBy)
	}
}

func TestADamagedEncoderIsNamedAndWordsGoOn(t *testing.T) {
	t.Parallel()
	r := withKettles(t)
	expect.NoError(t, os.Truncate(filepath.Join(r.Service.Encoder.Dir, model.WeightsFile), 100))
	got := rig.Searched(t, r.Service, library.SearchArgs{Query: kettleQuestion})
	want := rig.Searched(t, r.Reopen(t, withoutMeaning), library.SearchArgs{Query: kettleQuestion})
	expect.Equal(t, "the order", fmt.Sprint(got.RankedBy, baseIDs(got)), fmt.Sprint(rank.ByWords, baseIDs(want)))
	expect.Note(t, got.Notes, "papersift models get encoder")
}

func TestTheRealEncoderFindsAQuestionInOtherWords(t *testing.T) {
	if testing.Short() {
		t.Skip("runs a real model")
	}
	t.Parallel()
	var papers []arxiv.Paper
	for i, text := range []string{
		"Making Chatbots Sound Polite: We make chatbots greet people and thank them for things.",
		"Chatbots in Shops: Chatbots make things easier to sell, and stop queues from building up.",
		"Why Trains Stop: Things on the line make trains stop, and we count them up.",
		"Reducing Hallucination in Dialogue: Chatbots fabricate false facts. Grounding them in sources prevents invented answers.",
		"Retrieval Against Confabulation: Language assistants assert untrue statements, and citing evidence keeps chatbots factual.",
	} {
		title, abstract, _ := strings.Cut(text, ": ")
		papers = append(papers, sample.Paper(fmt.Sprintf("2401.%05d", i+1), title, abstract, "Mei Lin"))
	}
	r := rig.New(t, papers, func(c *config.Config) { c.ModelDir = testkit.Models(t, model.Encoder.Folder()) })
	args := library.SearchArgs{Query: "how can we stop chatbots from lying and making false things up?"}
	byWords := rig.Digits(rig.Searched(t, r.Reopen(t, withoutMeaning), args).Papers)
	byMeaning := rig.Digits(rig.Searched(t, r.Service, args).Papers)
	if byWords[0] == '4' || byMeaning[0] != '4' {
		t.Errorf("by words %s, by meaning %s", byWords, byMeaning)
	}
	similar, err := r.Service.Suggestions.Like(t.Context(), suggest.LikeArgs{IDs: []string{"2401.00004"}, Limit: 1})
	expect.NoError(t, err)
	expect.Equal(t, "similar", fmt.Sprint(similar.RankedBy, " ", rig.Digits(similar.Papers)), "meaning 5")
}
