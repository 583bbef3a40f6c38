package library_test

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
)

func TestAnImportNeverReplacesARecordWithAnOlderOne(t *testing.T) {
	t.Parallel()
	s := rig.New(t, rig.Shelf(), rig.Offline).Service
	line := func(title, age string) string { return fmt.Sprintf(`{"id":"2401.00001","title":%q,%s}`, title, age) }
	rig.Import(t, s, line("Second", `"version":2,"updated":"2024-02-01"`), line("First", `"version":1`))
	for _, age := range []string{`"version":1`, `"updated":"2024-01-01"`, `"versions":[{}]`, `"comment":""`} {
		rig.Import(t, s, line("First", age))
		expect.Equal(t, age, rig.Fetched(t, s, "2401.00001").Papers[0].Title, "Second")
	}
	rig.Import(t, s, line("Third", `"version":3`))
	expect.Equal(t, "by the new title", rig.Searched(t, s, library.SearchArgs{Query: "third"}).Total, 1)
	expect.Equal(t, "by the old title", rig.Searched(t, s, library.SearchArgs{Query: "second"}).Total, 0)
}

func TestASyncOutlivesItsTokenAndIsThenIncremental(t *testing.T) {
	t.Parallel()
	r := rig.New(t, rig.Shelf())
	r.Arxiv.SetOAIPageSize(1)
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	in, err := r.Service.Library.Sync(ctx, []string{"cs"}, "", func(library.Intake) { stop() })
	if !errors.Is(err, context.Canceled) || in.Added != 1 {
		t.Fatalf("interrupted: %+v, %v", in, err)
	}
	r.Clock.Set(rig.March(11))
	in, err = r.Service.Library.Sync(t.Context(), nil, "", func(library.Intake) {})
	expect.Equal(t, "the next day", fmt.Sprint(in.Resumed, in.Added, err), "true 2 <nil>")

	r.Clock.Set(rig.March(20))
	r.Arxiv.Add(rig.Submission("2603.00001", 12, "cs.CL"))
	in, err = r.Service.Library.Sync(t.Context(), []string{"cs:cs"}, "", func(library.Intake) {})
	expect.Equal(t, "later", fmt.Sprint(in.Resumed, in.Read, err), "false 1 <nil>")
}

func TestASyncDatedInTheFutureNamesTheCause(t *testing.T) {
	t.Parallel()
	r := rig.New(t, rig.Shelf())
	sync := func(from string) error {
		_, err := r.Service.Library.Sync(t.Context(), []string{"cs"}, from, func(library.Intake) {})
		return err
	}
	expect.Failure(t, sync("2031"), fault.CodeInvalidArgs, fault.BadInput, "in the future")

	// Our own wrong clock leaves no mark.
	r.Arxiv.SetClock(func() time.Time { return rig.March(10) })
	r.Clock.Set(rig.March(40))
	expect.NoError(t, sync(""))
	r.Clock.Set(rig.March(10))
	expect.NoError(t, sync(""))

	r.Arxiv.SetClock(func() time.Time { return rig.March(40) })
	r.Arxiv.Add(rig.Submission("2603.00001", 12, "cs.CL"))
	expect.NoError(t, sync(""))
	expect.Failure(t, sync(""), fault.CodeInvalidArgs, fault.BadInput, "--from")
	r.Arxiv.SetClock(r.Clock.Now)
	expect.NoError(t, sync("2026-03"))
	expect.NoError(t, sync(""))
}

func TestASyncLosesNothingToAFailingServer(t *testing.T) {
	t.Parallel()
	r := rig.New(t, rig.Shelf())
	r.Arxiv.Fail(standin.EmptyFeed, standin.Unavailable)
	for _, want := range []int{0, 3} {
		in, err := r.Service.Library.Sync(t.Context(), []string{"cs"}, "", func(library.Intake) {})
		expect.NoError(t, err)
		expect.Equal(t, "added", in.Added, want)
	}
}
