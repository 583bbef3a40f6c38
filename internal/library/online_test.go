package library_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
)

func kitchen() []arxiv.Paper {
	var papers []arxiv.Paper
	for i, p := range [][3]string{
		{"Copper kettle acoustics in small tiled kitchens", "We listen.", "Mei Lin"},
		{"Acoustics of a kettle made of copper", "We listen again.", "Adam Roe"},
		{"Copper mining", "We dig.", "Adam Poe"},
		{"Kettle descaling with Adam", "We optimise vinegar.", "Bo Jones"},
		{"Teapots", "We pour.", "Kettle Smith"},
	} {
		paper := rig.Invented(i+1, p[0], "cs.SD", p[2])
		paper.Abstract = p[1]
		papers = append(papers, paper)
	}
	return papers
}

func attention() arxiv.Paper {
	p := rig.Invented(9, "Attention Is All You Need", "cs.CL", "Ashish Vaswani")
	p.ID.Base = "1706.03762"
	return p
}

// matches reads as "1 exact, 2 all words".
func matches(r library.SearchResult) string {
	var all []string
	for i, p := range r.Papers {
		all = append(all, rig.Digits(r.Papers[i:i+1])+" "+r.Match(p).String())
	}
	return strings.Join(all, ", ")
}

func TestWhatPlainTextFindsOnline(t *testing.T) {
	t.Parallel()
	type search = library.SearchArgs
	for _, c := range []struct {
		args     search
		strategy arxiv.Strategy
		want     string
		requests int
	}{
		{search{Query: "Which papers weigh copper kettles on Saturn?", Sort: "submitted"}, "ranked",
			"4 1 of 4 words, 3 1 of 4 words, 2 2 of 4 words, 1 2 of 4 words", 1},
		{search{Query: "Is a kettle copper?", To: "2024-01-03", Sort: "submitted"}, "ranked", "2 all words, 1 all words, 3 1 of 2 words", 1},
		{search{Query: "Is a kettle copper?", Limit: new(2), Sort: "submitted"}, "terms", "2 all words, 1 all words", 1},
		{search{Query: "Copper kettle acoustics in small tiled kitchens", Limit: new(2)}, "ranked", "1 exact, 2 3 of 6 words", 1},
		{search{Query: `Who has studied "copper mining" on the moons of Saturn?`}, "ranked", "3 2 of 4 words", 1},
		{search{Query: `"copper kettles on the frozen moons of Saturn"`}, "phrase", "", 2},
		{search{Query: "copper kettle", Limit: new(1)}, "phrase", "1 exact", 1},
		{search{Query: "copper kettle", FillLater: true}, "phrase", "1 exact", 1},
		{search{Query: "copper kettle"}, "ranked", "1 exact, 2 all words, 3 1 of 2 words, 4 1 of 2 words", 2},
		{search{Query: "acoustics copper"}, "ranked", "1 all words, 2 all words, 3 1 of 2 words", 2},
		{search{Query: "copper kettle", Match: "ranked", Limit: new(2)}, "ranked", "1 exact, 2 all words", 1},
		{search{Query: "copper zebra"}, "terms", "", 2},
		{search{Query: "papers on descaling"}, "keywords", "4 key words", 2},
		{search{Query: "ADAM", Sort: "submitted"}, "phrase", "4 exact", 2},
		{search{Query: "Jones"}, "phrase", "4 author's name only", 2},
		{search{Query: "Poe mining"}, "terms", "3 all words, poe as an author", 2},
	} {
		r := rig.New(t, append(kitchen(), attention()))
		result := rig.Searched(t, r.Service, c.args)
		expect.Equal(t, c.args.Query, fmt.Sprint(result.Strategy, ": ", matches(result)), fmt.Sprint(c.strategy, ": ", c.want))
		expect.Equal(t, c.args.Query+": requests", len(r.Arxiv.Requests()), c.requests)
	}
}

func TestRankedPagesComeFromOneRequestByRelevance(t *testing.T) {
	t.Parallel()
	r := rig.New(t, kitchen())
	var paged string
	for offset := range 5 {
		args := library.SearchArgs{Query: "copper kettle", Match: "ranked", Sort: "submitted", Limit: new(1), Offset: offset}
		paged += rig.Digits(rig.Searched(t, r.Service, args).Papers)
	}
	expect.Equal(t, "papers", paged, "1243")
	expect.Equal(t, "requests", len(r.Arxiv.Requests()), 1)
	expect.Equal(t, "sort", r.Arxiv.Requests()[0].Query.Get("sortBy"), "relevance")
}

func TestAQuestionWithManyFullMatchesGetsThemAll(t *testing.T) {
	t.Parallel()
	var papers []arxiv.Paper
	for n := range 260 {
		papers = append(papers, rig.Invented(n+1, "Kettles of copper", "cs.SD", "Mei Lin"))
	}
	r := rig.New(t, papers)
	result := rig.Searched(t, r.Service, library.SearchArgs{Query: "Is copper in kettles?"})
	expect.Equal(t, "result", fmt.Sprint(result.Strategy, result.Total, len(r.Arxiv.Requests())), "terms260 2")
}

func TestAPastedAbstractFitsOneRequest(t *testing.T) {
	t.Parallel()
	text := "copper"
	for n := range 60 {
		text += " " + strings.Repeat("量子", 7) + fmt.Sprint(n)
	}
	expect.Equal(t, "papers", len(rig.Searched(t, rig.New(t, kitchen()).Service, library.SearchArgs{Query: text}).Papers), 3)
}

func TestOnlyTheLastPageOfExactHitsTellsOfTheRest(t *testing.T) {
	t.Parallel()
	s := rig.New(t, kitchen()).Service
	for query, want := range map[string]bool{"copper kettle": true, "copper": false, "ti:copper": false, "copper zebra": false} {
		note := rig.Searched(t, s, library.SearchArgs{Query: query, Limit: new(1)}).LooserNote("ask")
		expect.Equal(t, query, note != "", want)
	}
}

func TestTheGistHasTheSentenceThatMatched(t *testing.T) {
	t.Parallel()
	p := rig.Invented(1, "Tea", "cs.SD", "Mei Lin")
	p.Abstract = strings.Repeat("Water is heated in many homes every day. ", 12) + "A copper kettle is quicker. Nothing else was tried."
	result := rig.Searched(t, rig.New(t, []arxiv.Paper{p}).Service, library.SearchArgs{Query: "copper kettles"})
	gist := result.Gist(result.Papers[0], 10)
	if !strings.HasPrefix(gist, "Water is heated") || !strings.HasSuffix(gist, "… A copper kettle is quicker.…") || len([]rune(gist)) > 350 {
		t.Errorf("got %q", gist)
	}
}

func TestAFilledSearchPagesWithoutGapsOrRepeats(t *testing.T) {
	t.Parallel()
	for _, query := range []string{"copper kettle", "acoustics copper", "Is a kettle copper?"} {
		s := rig.New(t, kitchen()).Service
		whole := rig.Digits(rig.Searched(t, s, library.SearchArgs{Query: query}).Papers)
		for limit := 1; limit <= 3; limit++ {
			paged := ""
			for offset := 0; offset <= 6; offset += limit {
				paged += rig.Digits(rig.Searched(t, s, library.SearchArgs{Query: query, Limit: &limit, Offset: offset}).Papers)
			}
			expect.Equal(t, query, paged, whole)
		}
	}
}

func TestAShortPageStandsIfItCannotBeFilled(t *testing.T) {
	t.Parallel()
	r := rig.New(t, kitchen())
	r.Arxiv.Fail(standin.Healthy, standin.LoginPage)
	result := rig.Searched(t, r.Service, library.SearchArgs{Query: "copper kettle"})
	expect.Equal(t, "papers", matches(result), "1 exact")
	expect.Note(t, result.Notes, "could not be added")
}

func TestThePaperWhoseTitleIsTheQueryComesFirst(t *testing.T) {
	t.Parallel()
	for _, title := range []string{"Steam Is All You Need", "Copper Kettles", "Why do kettles sing?", "Kettles of copper: a study of tea in tiled rooms"} {
		papers := []arxiv.Paper{rig.Invented(1, title, "cs.SD", "Mei Lin")}
		ids := papers[0].ID.Base
		for n := 2; n <= 40; n++ {
			p := rig.Invented(n, title+" Again", "cs.SD", "Mei Lin")
			p.Abstract = strings.Repeat(title+" ", 3)
			papers, ids = append(papers, p), ids+" "+p.ID.Base
		}
		r := rig.New(t, papers)
		rig.Fetched(t, r.Service, ids)
		for _, s := range []*core.Service{r.Service, r.Reopen(t, rig.Offline)} {
			for _, match := range []string{"", "ranked"} {
				var titles []string
				for offset := 0; offset < 40; offset += 10 {
					for _, p := range rig.Searched(t, s, library.SearchArgs{Query: strings.ToLower(title), Match: match, Offset: offset}).Papers {
						titles = append(titles, p.Title)
					}
				}
				if len(titles) != 40 || titles[0] != title || slices.Contains(titles[1:], title) {
					t.Errorf("%q, offline %t, match %q: it is at %d of %d", title, s.Config.Offline, match, slices.Index(titles, title), len(titles))
				}
			}
		}
	}
}

func TestEveryWordCountsInARankedSearch(t *testing.T) {
	t.Parallel()
	r := rig.New(t, []arxiv.Paper{
		rig.Invented(1, "Retrieval at length", "cs.IR", "Mei Lin"),
		rig.Invented(2, "Context in information retrieval", "cs.IR", "Mei Lin"),
		rig.Invented(3, "Information in context", "cs.IR", "Mei Lin"),
		rig.Invented(4, "Evidence of harm", "cs.IR", "Mei Lin"),
	})
	for _, s := range []*core.Service{r.Service, r.Reopen(t, rig.Offline)} {
		result := rig.Searched(t, s, library.SearchArgs{Query: "information retrieval context length", Match: "ranked"})
		expect.Equal(t, "hits", result.Total, 3)
		expect.Equal(t, "best", strings.HasPrefix(matches(result), "2 3 of 4 words"), true)
		expect.Equal(t, "generic words", rig.Searched(t, s, library.SearchArgs{Query: "harm evidence length", Match: "ranked"}).Total, 2)
	}
}
