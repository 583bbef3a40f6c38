package inbox_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/inbox"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
)

func revised(p arxiv.Paper, day int) arxiv.Paper {
	p.ID.Version, p.Updated = p.ID.Version+1, rig.March(day)
	return p
}

func following(t *testing.T, searches ...library.SearchArgs) *rig.Rig {
	t.Helper()
	r := rig.New(t, []arxiv.Paper{rig.Invented(1, "Elsewhere", "math.GT", "Bo Jones")})
	for _, args := range searches {
		_, err := r.Service.Inbox.AddFollow(t.Context(), args)
		expect.NoError(t, err)
	}
	return r
}

func category(names ...string) library.SearchArgs { return library.SearchArgs{Categories: names} }

func inboxOf(t *testing.T, s *core.Service) []inbox.Item {
	t.Helper()
	inbox, err := s.Inbox.List(t.Context(), false)
	expect.NoError(t, err)
	return inbox.Items
}

// refreshed refreshes on a day of March, and names the inbox's papers by the last digit of their ids, sorted.
func refreshed(t *testing.T, r *rig.Rig, day int) string {
	t.Helper()
	r.Clock.Set(rig.March(day))
	expect.NoError(t, r.Service.Inbox.Refresh(t.Context()))
	var last []string
	for _, item := range inboxOf(t, r.Service) {
		last = append(last, item.ID.Base[len(item.ID.Base)-1:])
	}
	slices.Sort(last)
	return strings.Join(last, "")
}

func TestAPaperInTwoFollowsIsShownOnceWithBothReasons(t *testing.T) {
	t.Parallel()
	r := following(t, category("cs.CL", "cs.LG"))
	r.Arxiv.Announce(rig.March(10), rig.Submission("2603.00001", 9, "cs.CL", "cs.LG"), rig.Submission("2603.00002", 9, "hep-th"))
	expect.Equal(t, "inbox", refreshed(t, r, 10), "1")
	expect.Equal(t, "why", strings.Join(inboxOf(t, r.Service)[0].Why, "; "), "new in cs.CL; new in cs.LG")
	refreshed(t, r, 10)
	expect.Equal(t, "requests, one for each feed", len(r.Arxiv.Requests()), 2)
	_, err := r.Service.Inbox.RemoveFollow(t.Context(), "cs.cl")
	expect.NoError(t, err)
	expect.Equal(t, "why, with one follow left", strings.Join(inboxOf(t, r.Service)[0].Why, "; "), "new in cs.LG")
}

func TestNothingIsMissedWhicheverDaysOneLooks(t *testing.T) {
	t.Parallel()
	for name, looks := range map[string][]int{
		"daily": {10, 11, 12, 13, 14, 15, 16, 17}, "on a weekend": {10, 14}, "on a holiday": {10, 12, 16}, "long after": {10, 60}, "only late": {},
	} {
		for _, args := range []library.SearchArgs{category("cs.CL"), category("cs"), {Authors: []string{"Mei Lin"}}, {Query: "kettles", From: "2d"}} {
			t.Run(fmt.Sprint(name, args.Filters()), func(t *testing.T) {
				r := following(t, args)
				r.Arxiv.SetOAIPageSize(2)
				for day := 10; day <= 60; day++ {
					if n := slices.Index([]int{10, 11, 12, 13, 17}, day); n >= 0 {
						r.Arxiv.Announce(rig.March(day), rig.Submission(fmt.Sprintf("2603.0000%d", n+1), day-1, "cs.CL"))
					}
					if slices.Contains(looks, day) {
						refreshed(t, r, day)
					}
				}
				expect.Equal(t, "inbox", refreshed(t, r, 61), "12345")
			})
		}
	}
}

func TestNothingIsMissedAfterAnOutage(t *testing.T) {
	t.Parallel()
	for _, fault := range []standin.Fault{standin.LoginPage, standin.Truncated, standin.EmptyPage, standin.EmptyFeed} {
		r := following(t, category("cs.CL"), library.SearchArgs{Query: "kettles", Categories: []string{"hep-th"}})
		r.Arxiv.Announce(rig.March(10), rig.Submission("2603.00001", 9, "cs.CL"))
		refreshed(t, r, 10)
		r.Clock.Set(rig.March(11))
		r.Arxiv.Announce(rig.March(11), rig.Submission("2603.00002", 10, "cs.CL"), rig.Submission("2603.00003", 10, "hep-th"))
		r.Arxiv.FailAlways(fault)
		expect.Equal(t, string(fault)+" is an outage", arxiv.Unavailable(r.Service.Inbox.Refresh(t.Context())), true)
		r.Arxiv.FailAlways(standin.Healthy)
		r.Arxiv.Announce(rig.March(12), rig.Submission("2603.00004", 11, "cs.CL"))
		expect.Equal(t, "after "+string(fault), refreshed(t, r, 12), "1234")
	}
}

func TestCatchingUpTellsLateArrivalsFromChangesToOldPapers(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"cs.CL", "cs"} {
		r := following(t, category(name))
		r.Arxiv.SetOAIPageSize(2)
		known, moving := rig.Submission("2401.00006", -780, "stat.ML", "cs.CL"), rig.Submission("2401.00005", -780, "stat.ML")
		r.Arxiv.Add(known, moving)
		rig.Fetched(t, r.Service, "2401.00006 2401.00005")
		r.Arxiv.Announce(rig.March(10), rig.Submission("2603.00101", 9, "cs.CL"))
		refreshed(t, r, 10)

		held, heldAndReplaced := rig.Submission("2603.00202", -60, "cs.CL"), rig.Submission("2603.00303", -60, "cs.CL")
		crossed := rig.Submission("2401.00004", -780, "stat.ML", "cs.CL")
		moving.Categories = crossed.Categories
		r.Arxiv.Announce(rig.March(11), held, heldAndReplaced, crossed, rig.Submission("2603.00200", 11, "cs.CL"))
		r.Arxiv.Announce(rig.March(12), revised(heldAndReplaced, 11), revised(moving, 11))

		replaced, replacedThisMonth := rig.Submission("2401.00007", -780, "stat.ML", "cs.CL"), rig.Submission("2603.00008", 1, "cs.CL")
		published := rig.Submission("2401.00009", -780, "cs.CL")
		published.JournalRef, known.JournalRef = "Tea 1", "Tea 2"
		r.Arxiv.Add(replaced, replacedThisMonth)
		r.Arxiv.Announce(rig.March(12), revised(replaced, 11), revised(replacedThisMonth, 11), published, known)
		expect.Equal(t, name, refreshed(t, r, 16), "012345")
	}
}

func TestAFollowBegunOnAWeekendShowsTheLastAnnouncement(t *testing.T) {
	t.Parallel()
	r := following(t)
	r.Arxiv.Announce(rig.March(13), rig.Submission("2603.00001", 12, "cs.CL"))
	r.Clock.Set(rig.March(15))
	_, err := r.Service.Inbox.AddFollow(t.Context(), library.SearchArgs{Query: "cs.cl"})
	expect.NoError(t, err)
	expect.Equal(t, "inbox", refreshed(t, r, 15), "1")
}

func TestOverlappingWindowsFindHeldPapersButNotOldOnes(t *testing.T) {
	t.Parallel()
	r := following(t, library.SearchArgs{Authors: []string{"Mei Lin"}})
	r.Arxiv.Add(rig.Submission("2603.00001", 8, "cs.CL"), rig.Submission("2602.00009", -5, "cs.CL"))
	expect.Equal(t, "at first", refreshed(t, r, 10), "1")
	r.Arxiv.Announce(rig.March(11), rig.Submission("2603.00002", -5, "cs.CL"))
	expect.Equal(t, "the next day", refreshed(t, r, 11), "12")
}

func TestAWindowOverArxivsLimitIsSliced(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("stores ten thousand papers")
	}
	r := following(t, library.SearchArgs{Query: "kettles"})
	papers := make([]arxiv.Paper, arxiv.Window+50)
	for i := range papers {
		papers[i] = rig.Submission(fmt.Sprintf("2603.%05d", i+1), 4+i%6, "cs.CL")
	}
	r.Arxiv.Add(papers...)
	expect.Equal(t, "papers", len(refreshed(t, r, 10)), len(papers))
}

func TestAnEmptySecondPageLosesNothing(t *testing.T) {
	t.Parallel()
	r := following(t, library.SearchArgs{Query: "copper kettles"})
	for i := range 520 {
		p := rig.Submission(fmt.Sprintf("2603.%05d", i+1), 8, "cs.CL")
		p.Title = "Copper kettles"
		r.Arxiv.Add(p)
	}
	r.Arxiv.Fail(standin.Healthy, standin.EmptyFeed, standin.Healthy, standin.EmptyFeed)
	expect.Equal(t, "an outage", arxiv.Unavailable(r.Service.Inbox.Refresh(t.Context())), true)
	follows, err := r.Service.Inbox.Follows(t.Context())
	expect.NoError(t, err)
	expect.Equal(t, "the position stays", follows[0].Through.IsZero(), true)
	expect.Equal(t, "papers", len(refreshed(t, r, 10)), 520)
}

func TestAnEmptyHarvestCoversNoDay(t *testing.T) {
	t.Parallel()
	r := following(t, category("cs.CL"))
	r.Arxiv.Announce(rig.March(10), rig.Submission("2603.00001", 9, "cs.CL"))
	refreshed(t, r, 10)
	r.Arxiv.Announce(rig.March(11), rig.Submission("2603.00002", 10, "cs.CL"))
	r.Arxiv.Announce(rig.March(24), rig.Submission("2603.00003", 23, "cs.CL"))
	r.Arxiv.Fail(standin.Healthy, standin.EmptyFeed)
	expect.Equal(t, "with the harvest lost", refreshed(t, r, 24), "13")
	expect.Equal(t, "the next day", refreshed(t, r, 25), "123")
}

func TestALateCrossListArrivesThoughItWasStoredFirst(t *testing.T) {
	t.Parallel()
	for name, store := range map[string]func(*rig.Rig){
		"search": func(r *rig.Rig) { rig.Searched(t, r.Service, library.SearchArgs{Query: "kettles"}) },
		"sync": func(r *rig.Rig) {
			_, err := r.Service.Library.Sync(t.Context(), []string{"stat"}, "", func(library.Intake) {})
			expect.NoError(t, err)
		},
	} {
		r := following(t, category("cs.CL"))
		r.Arxiv.Announce(rig.March(10), rig.Submission("2603.00001", 9, "cs.CL"))
		refreshed(t, r, 10)
		r.Arxiv.Announce(rig.March(11), rig.Submission("2401.00002", -780, "stat.ML", "cs.CL"))
		r.Clock.Set(rig.March(12))
		store(r)
		expect.Equal(t, name, refreshed(t, r, 16), "12")
	}
}

func TestAPaperHeldForMonthsArrives(t *testing.T) {
	t.Parallel()
	r := following(t, library.SearchArgs{Authors: []string{"Mei Lin"}})
	r.Arxiv.Add(rig.Submission("2601.00009", -50, "cs.CL"))
	refreshed(t, r, 10)
	expect.Equal(t, "what predates the follow", refreshed(t, r, 60), "")
	r.Arxiv.Announce(rig.March(62), rig.Submission("2605.00001", -40, "cs.CL"), rig.Submission("2603.00002", 12, "cs.CL"))
	expect.Equal(t, "a week later", refreshed(t, r, 67), "12")
}

func keep(t *testing.T, s *core.Service, ids ...string) {
	t.Helper()
	result, err := s.Library.Keep(t.Context(), library.KeepArgs{IDs: ids})
	expect.NoError(t, err)
	if len(result.Papers) != len(ids) {
		t.Fatalf("kept %d of %d: %q", len(result.Papers), len(ids), result.Notes)
	}
}

func TestNewsOfAKeptPaperIsSettledByKeepingItAgain(t *testing.T) {
	t.Parallel()
	r := following(t)
	p := rig.Submission("2603.00001", 2, "cs.CL")
	r.Arxiv.Add(p)
	keep(t, r.Service, p.ID.Base)
	expect.Equal(t, "with no change", refreshed(t, r, 10), "")
	for i, want := range []string{"new version, v2", "withdrawn"} {
		p = revised(p, 10+i)
		if i == 1 {
			p.Comment = "This paper has been withdrawn"
		}
		r.Arxiv.Add(p)
		refreshed(t, r, 11+i)
		if got := refreshed(t, r, 11+i); got != "1" {
			t.Fatalf("%s: the inbox holds %q", want, got)
		}
		expect.Note(t, inboxOf(t, r.Service)[0].Why, want)
		keep(t, r.Service, p.ID.Base)
		expect.Equal(t, "kept again", refreshed(t, r, 11+i), "")
	}
}

func TestAWithdrawalFirstSeenInTheFeedIsStillCalledOne(t *testing.T) {
	t.Parallel()
	r := following(t, category("cs.CL"))
	p := rig.Submission("2603.00001", 2, "cs.CL")
	r.Arxiv.Add(p)
	keep(t, r.Service, p.ID.Base)
	p.Comment = "This paper has been withdrawn"
	r.Arxiv.Add(revised(p, 10))
	r.Arxiv.Fail(standin.Healthy)
	r.Arxiv.FailAlways(standin.BadRequestHTML)
	expect.Equal(t, "the lookup failed", r.Service.Inbox.Refresh(t.Context()) != nil, true)
	r.Arxiv.FailAlways(standin.Healthy)
	if got := refreshed(t, r, 11); got != "1" {
		t.Fatalf("the inbox holds %q", got)
	}
	expect.Note(t, inboxOf(t, r.Service)[0].Why, "withdrawn")
}

func TestLearningAKeptPapersVersionIsNotNews(t *testing.T) {
	t.Parallel()
	r := following(t)
	r.Arxiv.Add(revised(rig.Submission("2603.00001", 2, "cs.CL"), 4))
	rig.Import(t, r.Service, `{"id":"2603.00001","title":"Kettles"}`)
	keep(t, r.Reopen(t, rig.Offline), "2603.00001")
	expect.Equal(t, "inbox", refreshed(t, r, 10), "")
}
