package check_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/check"
	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/internal/verify/judge"
	"github.com/papersift/papersift/skill"
)

// conversation is a trail on which every step must succeed.
type conversation struct {
	t *testing.T
	core.Trail
}

func converse(t *testing.T, r *rig.Rig, name string) conversation {
	return conversation{t, r.Service.Trail(name, "test-model")}
}

func succeeded[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func (c conversation) search(queries ...string) conversation {
	for _, query := range queries {
		succeeded(c.Search(c.t.Context(), library.SearchArgs{Query: query}))(c.t)
	}
	return c
}

func (c conversation) read(ids ...string) conversation {
	succeeded(c.Get(c.t.Context(), library.GetArgs{IDs: ids}))(c.t)
	return c
}

func tuningReport(searches ...string) skill.Report {
	return skill.Report{Claim: "RLHF hurts calibration", Verdict: skill.Supported, Searches: searches,
		Evidence: []skill.Evidence{{ID: "2403.00012", Quote: "raises expected calibration error", Stance: skill.Supports}}}
}

// broken returns the rules that a report breaks.
func (c conversation) broken(report skill.Report) string {
	var rules []string
	for _, p := range succeeded(c.Report(c.t.Context(), report))(c.t).Problems {
		rules = append(rules, p.Rule)
	}
	return strings.Join(rules, " ")
}

func TestWhichSearchesAreDifferent(t *testing.T) {
	t.Parallel()
	r := rig.New(t, sample.Papers())
	type args = library.SearchArgs
	first := args{Query: "reward calibration"}
	for i, c := range []struct {
		first, second args
		broken        string
	}{
		{first, args{Query: "reward calibration", Offset: 1, Limit: new(1)}, "queries"},
		{first, args{Query: "reward calibration", Sort: "submitted", Match: "terms", Field: "all"}, "queries"},
		{first, args{Query: "Calibration of the rewards"}, "queries"},
		{first, args{Query: "reward AND calibration"}, "queries"},
		{first, args{Query: "2311.00007"}, "queries"},
		{first, args{Query: "miscalibrated zebras"}, ""},
		{first, args{Query: "reward calibration", MLOnly: true}, ""},
		{first, args{Query: "reward OR calibration"}, ""},
		{args{Query: "rlhf", Authors: []string{"He"}}, args{Query: "rlhf", Authors: []string{"Do"}}, ""},
		{args{Query: "rlhf", Categories: []string{"cs"}}, args{Query: "rlhf", Categories: []string{"cs.IT"}}, ""},
	} {
		trail := converse(t, r, fmt.Sprint(i)).read("2403.00012")
		succeeded(trail.Search(t.Context(), c.first))(t)
		succeeded(trail.Search(t.Context(), c.second))(t)
		expect.Equal(t, fmt.Sprintf("%+v", c.second), trail.broken(tuningReport()), c.broken)
	}
}

func TestFailedSearchDoesNotCount(t *testing.T) {
	t.Parallel()
	r := rig.New(t, sample.Papers())
	c := converse(t, r, "a").search("rlhf").read("2403.00012")
	r.Arxiv.FailAlways(standin.LoginPage)
	_, err := c.Search(t.Context(), library.SearchArgs{Query: "zebras"})
	expect.Equal(t, "failed", err != nil, true)
	expect.Equal(t, "broken", c.broken(tuningReport()), "queries")
	expect.Note(t, succeeded(c.search("calibration").Report(t.Context(), tuningReport()))(t).Caveats, "papers seen before")
}

func TestEffortIsReadFromTheSearches(t *testing.T) {
	t.Parallel()
	c, none := converse(t, rig.New(t, sample.Papers()), "a"), skill.Report{Claim: "Zebras boil", Verdict: skill.NoEvidence}
	succeeded(c.Search(t.Context(), library.SearchArgs{Query: "zebra", MLOnly: true}))(t)
	expect.Equal(t, "categories only", c.search("all:boil AND cat:cs.LG").broken(none), "effort effort")
	succeeded(c.Search(t.Context(), library.SearchArgs{AnyOf: []string{"zebra", "quagga"}}))(t)
	expect.Equal(t, "widened", c.broken(none), "")
}

func TestSegmentsAddUpToAWholeRead(t *testing.T) {
	t.Parallel()
	r := rig.New(t, sample.Papers())
	c := converse(t, r, "a").search("rlhf", "calibration")
	expect.Equal(t, "truncated in a list", c.broken(tuningReport()), "unread")
	for _, step := range [][2]int{{600, 2}, {600, 2}, {200, 1}, {600, 1}} {
		expect.Equal(t, fmt.Sprint("before ", step), c.broken(tuningReport()), "unread")
		succeeded(c.Get(t.Context(), library.GetArgs{IDs: []string{"2403.00012"}, MaxChars: step[0], Segment: step[1]}))(t)
	}
	expect.Equal(t, "every segment", c.broken(tuningReport()), "")

	c = converse(t, r, "b").search("calibration")
	succeeded(c.Search(t.Context(), library.SearchArgs{Query: "rlhf", AbstractChars: new(0)}))(t)
	expect.Equal(t, "whole in a list", c.broken(tuningReport()), "")
}

func TestAcceptedReportSpendsItsSearches(t *testing.T) {
	t.Parallel()
	r := rig.New(t, sample.Papers())
	c := converse(t, r, "a").search("rlhf", "calibration").read("2403.00012")
	expect.Equal(t, "a refusal spends nothing", c.broken(skill.Report{Claim: "RLHF hurts calibration", Verdict: skill.Mixed}), "stance")
	expect.Equal(t, "first", c.broken(tuningReport()), "")
	expect.Equal(t, "second", c.broken(tuningReport()), "queries")
	succeeded(c.Search(t.Context(), library.SearchArgs{Query: "calibration", Offset: 1}))(t)
	expect.Equal(t, "after paging", c.broken(tuningReport("rlhf")), "queries")
	expect.Equal(t, "both named", c.broken(tuningReport("rlhf", "calibration")), "")
	expect.Equal(t, "one repeated, one new", c.search("rlhf", "tuning").broken(tuningReport()), "")

	checks := succeeded(r.Service.Checks.List(t.Context(), -1))(t)
	expect.Equal(t, "checks", len(checks), 3)
	e := checks[0].Evidence[0]
	expect.Equal(t, "stored", fmt.Sprint(checks[0].Model, " ", checks[0].Searches[1].Asked, " ", e.ID), "test-model tuning 2403.00012v2")
	expect.Equal(t, "abstract", e.Abstract, sample.Papers()[0].Abstract)
}

func TestTrailsStayApart(t *testing.T) {
	t.Parallel()
	r, long := rig.New(t, sample.Papers()), strings.Repeat("x", 300)
	converse(t, r, long+"a").search("rlhf", "calibration").read("2403.00012")
	expect.Equal(t, "another", converse(t, r, long+"b").broken(tuningReport()), "queries unread")
	expect.Equal(t, "none", converse(t, r, "").search("rlhf", "calibration").broken(tuningReport()), "queries unread")
	expect.Equal(t, "its own", converse(t, r, long+"a").broken(tuningReport()), "")
}

func TestIdleTrailIsPrunedUnlessACheckRefersToIt(t *testing.T) {
	t.Parallel()
	r := rig.New(t, sample.Papers())
	begin := func(name string) conversation {
		return converse(t, r, name).search("rlhf", "calibration").read("2403.00012")
	}
	idle, checked := begin("idle"), begin("checked")
	checked.broken(tuningReport())
	r.Clock.Advance(2 * 24 * time.Hour)
	recent := begin("recent")
	r.Clock.Advance(29 * 24 * time.Hour)
	begin("today")
	expect.Equal(t, "idle for 31 days", idle.broken(tuningReport()), "queries unread")
	expect.Equal(t, "idle for 29 days", recent.broken(tuningReport()), "")
	expect.Equal(t, "with a check", checked.broken(tuningReport("rlhf", "calibration")), "")
}

func TestCaveatForALaterWithdrawal(t *testing.T) {
	t.Parallel()
	read, latest := sample.Papers()[0], sample.Papers()[0]
	latest.ID.Version, latest.Comment = 3, "This paper has been withdrawn"
	c := converse(t, rig.New(t, []arxiv.Paper{read, latest}), "a").search("rlhf", "calibration").read("2403.00012v2")
	expect.Note(t, succeeded(c.Report(t.Context(), tuningReport()))(t).Caveats, "2403.00012 appears to be withdrawn")
}

func TestUnfetched(t *testing.T) {
	t.Parallel()
	r := rig.New(t, sample.Papers())
	unfetched := func(c conversation) bool {
		v := succeeded(c.Verify(t.Context(), "See arXiv:2403.00012.", false, time.Minute))(t)
		return v.Summary.Warnings == 1 && slices.ContainsFunc(v.Citations[0].Findings, func(f judge.Finding) bool { return f.Code == "unfetched" })
	}
	c := converse(t, r, "a")
	expect.Equal(t, "never shown", unfetched(c), true)
	expect.Equal(t, "only verified", unfetched(c), true)
	expect.Equal(t, "in a list", unfetched(c.search("rlhf")), false)
	v := succeeded(c.Verify(t.Context(), "[Boiling Water With Very Small Kettles](https://arxiv.org/abs/2403.00012v2)", false, time.Minute))(t)
	expect.Equal(t, "mismatches", v.Summary.Mismatch, 1)
	expect.Equal(t, "shown, then miscited", unfetched(c), false)
	expect.Equal(t, "no trail", unfetched(converse(t, r, "")), false)
}

func TestProposalChangesNoDecision(t *testing.T) {
	t.Parallel()
	r := rig.New(t, sample.Papers())
	c := converse(t, r, "a")
	for id, mark := range map[string]paper.Mark{"2403.00012": paper.Kept, "2311.00007": paper.Dismissed} {
		succeeded(r.Service.Library.Mark(t.Context(), rig.Fetched(t, r.Service, id).Papers, library.Change{Mark: &mark, Note: new("mine")}))(t)
	}
	var args check.ShortlistArgs
	for _, id := range []string{"2403.00012", "2311.00007", "2207.00003", "2207.99999"} {
		args.Propose = append(args.Propose, check.Proposal{ID: id, Reason: "apt"})
	}
	expect.Equal(t, "missing", fmt.Sprint(succeeded(c.Shortlist(t.Context(), args))(t).Missing), "[2207.99999]")
	var got []string
	for _, p := range rig.Fetched(t, r.Reopen(t), "2403.00012 2311.00007 2207.00003").Papers {
		got = append(got, string(p.Mark)+"/"+p.Note+"/"+p.Reason)
	}
	expect.Equal(t, "marks", fmt.Sprint(got), "[kept/mine/ dismissed/mine/ proposed//apt]")
	listed := succeeded(c.Shortlist(t.Context(), check.ShortlistArgs{}))(t)
	expect.Equal(t, "listed and pending", fmt.Sprint(listed.Total, listed.Pending, listed.Papers[1].ID), "2 1 2207.00003v1")
}

func TestAssessmentLeavesTheAgentsVerdict(t *testing.T) {
	t.Parallel()
	r := rig.New(t, sample.Papers())
	converse(t, r, "a").search("rlhf", "calibration").read("2403.00012").broken(tuningReport())
	assess := func(a check.Assessment) (string, check.Assessment) {
		c, err := r.Service.Checks.Assess(t.Context(), "1", a)
		return fmt.Sprint(c.Verdict, "/", c.HumanVerdict, "/", c.Evidence[0].Decision, "/", err), c.Undo
	}
	got, undo := assess(check.Assessment{Verdict: new(skill.Mixed), Decision: new(verify.Rejected)})
	expect.Equal(t, "assessed", got, "supported/mixed/rejected/<nil>")
	got, _ = assess(undo)
	expect.Equal(t, "undone", got, "supported///<nil>")
	got, _ = assess(check.Assessment{Decision: new(verify.Rejected), Evidence: -1})
	expect.Equal(t, "no such evidence", got, "supported///<nil>")
}

func TestACancelledCallCountsForNothing(t *testing.T) {
	t.Parallel()
	r := rig.New(t, rig.Shelf())
	ctx, cancel := context.WithCancel(t.Context())
	trail := r.Service.Trail("s", "").Holding()
	_, err := trail.Get(ctx, library.GetArgs{IDs: []string{"2401.00001"}})
	expect.NoError(t, err)
	read := func() int {
		seen, err := r.Service.Checks.Seen(t.Context(), check.Check{Session: "s"})
		expect.NoError(t, err)
		return len(seen.Read)
	}
	cancel()
	trail.Deliver(ctx, nil)
	expect.Equal(t, "read, once cancelled", read(), 0)
	trail.Deliver(t.Context(), nil)
	expect.Equal(t, "read, once delivered", read(), 1)
}
