package core_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/testkit/rig"
)

func imported(t *testing.T, s *core.Service, lines ...string) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "papers.jsonl")
	must(t, os.WriteFile(path, []byte(strings.Join(lines, "\n")), 0o600))
	in, err := s.Import(t.Context(), path, func(core.Intake) {})
	if must(t, err); in.Read != len(lines) {
		t.Fatalf("imported %+v", in)
	}
}

func TestAnImportNeverReplacesARecordWithAnOlderOne(t *testing.T) {
	s := rig.New(t, shelf(), goOffline).Service
	line := func(title, age string) string { return fmt.Sprintf(`{"id":"2401.00001","title":%q,%s}`, title, age) }
	imported(t, s, line("Second", `"version":2,"updated":"2024-02-01"`), line("First", `"version":1`))
	for _, age := range []string{`"version":1`, `"updated":"2024-01-01"`, `"versions":[{}]`, `"comment":""`} {
		imported(t, s, line("First", age))
		expect(t, age, fetched(t, s, "2401.00001").Records[0].Title, "Second")
	}
	imported(t, s, line("Third", `"version":3`))
	expect(t, "by the new title", searched(t, s, core.SearchArgs{Query: "third"}).Total, 1)
	expect(t, "by the old title", searched(t, s, core.SearchArgs{Query: "second"}).Total, 0)
}

func TestASyncOutlivesItsTokenAndIsThenIncremental(t *testing.T) {
	r := rig.New(t, shelf())
	r.Arxiv.SetOAIPageSize(1)
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	in, err := r.Service.Sync(ctx, []string{"cs"}, "", func(core.Intake) { stop() })
	if !errors.Is(err, context.Canceled) || in.Added != 1 {
		t.Fatalf("interrupted: %+v, %v", in, err)
	}
	r.Clock.Set(march(11))
	in, err = r.Service.Sync(t.Context(), nil, "", func(core.Intake) {})
	expect(t, "the next day", fmt.Sprint(in.Resumed, in.Added, err), "true 2 <nil>")

	r.Clock.Set(march(20))
	r.Arxiv.Add(submission("2603.00001", 12, "cs.CL"))
	in, err = r.Service.Sync(t.Context(), []string{"cs:cs"}, "", func(core.Intake) {})
	expect(t, "later", fmt.Sprint(in.Resumed, in.Read, err), "false 1 <nil>")
}

func TestClearingLeavesMarksChecksAndTheInbox(t *testing.T) {
	r, papers := stockedRig(t)
	s, ctx := r.Service, t.Context()
	_, err := s.AddFollow(ctx, category("cs.CL"))
	must(t, err)
	r.Arxiv.Add(submission("2603.00009", 10, "cs.CL"))
	refreshed(t, r, 10)
	keep(t, s, "2401.00003")
	check, err := s.StartCheck(ctx, "Water gets hot.")
	must(t, err)
	before, err := s.Quote(ctx, check.ID, papers[0].Paper, "We boil water.", "supports")
	must(t, err)

	must(t, s.ClearLibrary(ctx))
	st, err := s.Stats(ctx)
	expect(t, "papers, kept, follows, checks", fmt.Sprint(st.Papers, st.Kept, st.Follows, st.Checks, err), "2 1 1 1 <nil>")
	after, err := s.Check(ctx, check.ID)
	must(t, err)
	expect(t, "evidence", fmt.Sprint(after.Evidence), fmt.Sprint(before.Evidence))
	expect(t, "inbox", len(inboxOf(t, s)), 1)
	expect(t, "offline", digits(searched(t, r.Reopen(t, goOffline), core.SearchArgs{Query: "quantum"}).Records), "3")
	expect(t, "online", searched(t, s, core.SearchArgs{Query: "quantum"}).Total, 3)
}
