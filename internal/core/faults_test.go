package core_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/testkit/rig"
)

func TestAnUnknownErrorIsNobodysFault(t *testing.T) {
	expectFailure(t, errors.New("something new"), core.CodeInternal, core.Unanswered, "something new")
}

func TestAFollowCatchesUpAfterAWrongClock(t *testing.T) {
	for _, search := range []core.SearchArgs{category("cs.CL"), {Authors: []string{"Mei Lin"}}} {
		r := following(t, search)
		arxivDay := 10
		r.Arxiv.SetClock(func() time.Time { return march(arxivDay) })
		r.Arxiv.Announce(march(10), submission("2603.00001", 9, "cs.CL"))
		expect(t, "with the right clock", refreshed(t, r, 10), "1")

		arxivDay = 14 // a Saturday, whose feed has no date to go by
		refreshed(t, r, 14+30)
		r.Arxiv.Announce(march(16), submission("2603.00002", 15, "cs.CL"))
		r.Arxiv.Announce(march(24), submission("2603.00003", 23, "cs.CL"))
		arxivDay = 24
		expect(t, "once it is right again", refreshed(t, r, 24), "123")
		follows, err := r.Service.Follows(t.Context())
		must(t, err)
		expect(t, "through", follows[0].Through, "2026-03-24")
	}
}

func TestAFollowMadeUnderAWrongClock(t *testing.T) {
	r := following(t)
	r.Clock.Set(march(40))
	_, err := r.Service.AddFollow(t.Context(), category("cs.CL"))
	must(t, err)
	r.Arxiv.Announce(march(9), submission("2603.00001", 8, "cs.CL"))
	expect(t, "inbox", refreshed(t, r, 11), "1")
}

func TestASyncDatedInTheFutureNamesTheCause(t *testing.T) {
	r := rig.New(t, shelf())
	sync := func(from string) error {
		_, err := r.Service.Sync(t.Context(), []string{"cs"}, from, func(core.Intake) {})
		return err
	}
	expectFailure(t, sync("2031"), core.CodeInvalidArgs, core.BadInput, "in the future")

	// Our own wrong clock leaves no mark.
	r.Arxiv.SetClock(func() time.Time { return march(10) })
	r.Clock.Set(march(40))
	must(t, sync(""))
	r.Clock.Set(march(10))
	must(t, sync(""))

	r.Arxiv.SetClock(func() time.Time { return march(40) })
	must(t, sync(""))
	expectFailure(t, sync(""), core.CodeInvalidArgs, core.BadInput, "--from")
	r.Arxiv.SetClock(r.Clock.Now)
	must(t, sync("2026-03"))
	must(t, sync(""))
}

func TestAListOfCategoriesIsAFollowOfEach(t *testing.T) {
	for _, c := range []struct {
		args core.SearchArgs
		want string
	}{
		{core.SearchArgs{Query: "cs.CL cs.LG"}, "[cs.CL cs.LG]"},
		{core.SearchArgs{Query: "cs.cl, hep-th and math"}, "[cs.CL hep-th math]"},
		{core.SearchArgs{Query: "cs.CL+cs.LG"}, "[cs.CL cs.LG]"},
		{core.SearchArgs{Query: "cs.CL OR stat.ML"}, "[cs.CL stat.ML]"},
		{category("cs.CL cs.LG"), "[cs.CL cs.LG]"},
		{core.SearchArgs{Query: "math physics"}, "[“math physics”]"},
		{core.SearchArgs{Query: "cs.CL surveys"}, "[“cs.CL surveys”]"},
	} {
		follows, err := following(t).Service.AddFollow(t.Context(), c.args)
		must(t, err)
		var labels []string
		for _, f := range follows {
			labels = append(labels, f.Label)
		}
		expect(t, fmt.Sprint(c.args), fmt.Sprint(labels), c.want)
	}
	_, err := following(t).Service.AddFollow(t.Context(), core.SearchArgs{Query: "cs.CL cs.LGG"})
	expectFailure(t, err, "ARXIV_BAD_QUERY", core.BadInput, "did you mean cs.LG")
}

func TestARefreshWaitsForEachStalledServiceOnce(t *testing.T) {
	r := following(t, category("cs.CL", "cs.LG", "cs.AI"), core.SearchArgs{Query: "kettles"}, core.SearchArgs{Query: "teapots"})
	r.Arxiv.FailAlways(standin.Stall)
	err := r.Reopen(t, func(c *config.Config) { c.TimeoutMS = 300 }).RefreshInbox(t.Context())
	expectFailure(t, err, "ARXIV_TIMEOUT", core.Unanswered, "4 more failed")
	if n := len(r.Arxiv.Requests()); n > 3 {
		t.Errorf("%d requests to three services", n)
	}
}

func TestOneIDCitedManyTimesIsOnePaper(t *testing.T) {
	r := rig.New(t, shelf())
	got, err := r.Service.Keep(t.Context(), slices.Repeat([]string{"2401.00001", "arXiv:2401.00001"}, 10_001), nil, nil)
	must(t, err)
	expect(t, "kept", digits(got.Records), "1")
}

func TestACancelledCallCountsForNothing(t *testing.T) {
	r := rig.New(t, shelf())
	ctx, cancel := context.WithCancel(t.Context())
	trail := r.Service.Trail("s", "").Holding()
	_, err := trail.Get(ctx, core.GetArgs{IDs: []string{"2401.00001"}})
	must(t, err)
	read := func() int {
		seen, err := r.Service.CheckTrail(t.Context(), core.Check{Session: "s"})
		must(t, err)
		return len(seen.Read)
	}
	cancel()
	trail.Deliver(ctx, nil)
	expect(t, "read, once cancelled", read(), 0)
	trail.Deliver(t.Context(), nil)
	expect(t, "read, once delivered", read(), 1)
}
