package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
)

func librarySize(t *testing.T, r *rig.Rig) int {
	t.Helper()
	st, err := r.Service.Library.Stats(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return st.Papers
}

// killAndRerun kills a command once midway returns true, and checks that a second run stores just the rest.
func killAndRerun(t *testing.T, r *rig.Rig, total int, midway func() bool, args ...string) {
	t.Helper()
	cmd := command(t, r, args...)
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = cmd.Process.Kill() }()
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	for !midway() {
		select {
		case err := <-ended:
			t.Fatalf("it ended before it was killed: %v", err)
		case <-time.After(5 * time.Millisecond):
		}
	}
	_ = cmd.Process.Kill()
	<-ended
	stored := librarySize(t, r)
	var in library.Intake
	if err := json.Unmarshal([]byte(output(t, r, append(args, "--json")...)), &in); err != nil {
		t.Fatal(err)
	}
	if !in.Resumed || in.Read != total-stored || in.Added != in.Read || librarySize(t, r) != total {
		t.Errorf("killed at %d of %d; then %+v", stored, total, in)
	}
}

func TestAnImportAllowsMarksAndSearchesAndSurvivesAKill(t *testing.T) {
	t.Parallel()
	const total = 20_000
	var lines strings.Builder
	for n := 1; n <= total; n++ {
		fmt.Fprintf(&lines, `{"id":"2301.%05d","title":"Widgets %d","abstract":"We stack them."}`+"\n", n, n)
	}
	path := filepath.Join(t.TempDir(), "papers.jsonl")
	if err := os.WriteFile(path, []byte(lines.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	r := rig.New(t, sample.Papers())
	r.Config.Offline = true
	offline := r.Reopen(t)
	killAndRerun(t, r, total, func() bool {
		found, err := offline.Library.Search(t.Context(), library.SearchArgs{Query: "widgets", Sort: "submitted"})
		if err == nil && found.Total > 0 {
			_, err = offline.Library.Keep(t.Context(), library.KeepArgs{IDs: []string{"2301.00001"}})
		}
		if err != nil {
			t.Fatal(err)
		}
		return found.Total > 0
	}, "library", "import", path)
	if got := output(t, r, "shortlist"); !strings.Contains(got, "2301.00001") {
		t.Errorf("the mark was lost: %s", got)
	}
	if found, err := offline.Library.Search(t.Context(), library.SearchArgs{Query: "widgets", Sort: "submitted"}); err != nil || found.Total != total {
		t.Errorf("the index has %d papers, %v", found.Total, err)
	}
}

func TestASyncSurvivesAKill(t *testing.T) {
	t.Parallel()
	r := rig.New(t, sample.Numbered(10))
	r.Arxiv.SetOAIPageSize(3)
	r.Arxiv.Fail(standin.Healthy, standin.Healthy, standin.Stall)
	killAndRerun(t, r, 10, func() bool { return len(r.Arxiv.Requests()) == 3 }, "library", "sync", "cs.LG", "--from", "2023")
}
