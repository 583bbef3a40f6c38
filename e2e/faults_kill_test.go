//go:build unix

package e2e

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/papersift/papersift/internal/testkit"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
)

// killer kills runs of the program at random moments after they open the store.
type killer struct {
	t      *testing.T
	r      *rig.Rig
	random *rand.Rand
	window time.Duration // follows the length of a run, so that kills cover all of it on any machine
	left   int
}

func newKiller(t *testing.T, r *rig.Rig, kills int) *killer {
	succeed(t, r.Service.Close()) // so that only the program makes journals appear
	if testing.Short() {
		kills /= 10
	}
	return &killer{t: t, r: r, random: rand.New(rand.NewPCG(8, uint64(kills))), window: 30 * time.Millisecond, left: kills}
}

// run reports whether the program acknowledged its work, by printing or by ending well.
func (k *killer) run(args ...string) (acknowledged bool) {
	var stdout, stderr strings.Builder
	cmd := command(k.t, k.r, args...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	succeed(k.t, cmd.Start())
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	for len(ended) == 0 && !storeInUse(k.r.Config.Paths.Store) {
		time.Sleep(100 * time.Microsecond)
	}
	timer := time.AfterFunc(time.Duration(k.random.Float64()*float64(k.window)), func() { _ = cmd.Process.Kill() })
	defer timer.Stop()
	switch err := <-ended; {
	case err == nil:
		k.window -= k.window / 5
		return true
	case cmd.ProcessState.Exited():
		k.t.Fatalf("papersift %q: %v\n%s", args, err, &stderr)
	}
	k.window += k.window / 15
	k.left--
	return stdout.Len() > 0
}

func storeInUse(path string) bool {
	journals, _ := filepath.Glob(path + "-*")
	return len(journals) > 0
}

func TestKillsWhileMarkingLoseNothing(t *testing.T) {
	t.Parallel()
	papers := sample.Numbered(400)
	r := rig.New(t, papers)
	k := newKiller(t, r, 100)
	var kept []string
	for i := 0; k.left > 0 || len(kept) == 0; i++ {
		if id := papers[i].ID.Base; k.run(keepWithNote(id)...) {
			kept = append(kept, id)
		}
		wantSoundStore(t, r.Config.Paths.Store, kept...)
	}
	t.Logf("%d marks acknowledged", len(kept))
}

func TestKillsWhileImportingLoseNothing(t *testing.T) {
	t.Parallel()
	const records = 2500
	r := rig.New(t, sample.Papers())
	k, path := newKiller(t, r, 50), r.Config.Paths.Store
	output(t, r, keepWithNote("2403.00012")...)
	before, err := os.ReadFile(path)
	succeed(t, err)
	snapshot := writeSnapshot(t, 2302, records)
	for whole := false; k.left > 0 || !whole; {
		whole = k.run("library", "import", snapshot)
		wantSoundStore(t, path, "2403.00012")
		counts := queryStore(t, path, `SELECT count(*) - 1 FROM papers UNION ALL SELECT count(*) FROM papers_fts('gadgets')`)
		if counts[0] != counts[1] || whole && counts[0] != fmt.Sprint(records) {
			t.Fatalf("%s papers are stored and %s indexed; finished: %t", counts[0], counts[1], whole)
		}
		if whole {
			succeed(t, os.WriteFile(path, before, 0o600))
		}
	}
}

// firstFormat returns a store as the first migration leaves it, with one kept paper.
func firstFormat(t *testing.T) []byte {
	script, err := os.ReadFile(filepath.Join(testkit.Root(), "internal/store/migrations/001_library.sql"))
	succeed(t, err)
	path := filepath.Join(t.TempDir(), "library.db")
	queryStore(t, path, `PRAGMA journal_mode = WAL; PRAGMA application_id = 0x73696674; PRAGMA user_version = 1;`+string(script)+`
		INSERT INTO papers VALUES (1, '2401.00001', 1, 1, 1, 1, 1, 'cs.CL', 'kettles', 'mei lin', '', '', '', '');
		INSERT INTO papers_fts (papers_fts) VALUES ('rebuild');
		INSERT INTO marks VALUES ('2401.00001', 'kept', 1, '2401.00001', '', '');
		INSERT INTO cite_keys VALUES ('2401.00001', 'lin2024kettles') RETURNING id`)
	content, err := os.ReadFile(path)
	succeed(t, err)
	return content
}

func TestKillsWhileCreatingOrMigratingLoseNothing(t *testing.T) {
	t.Parallel()
	r := rig.New(t, sample.Papers())
	k, path, old := newKiller(t, r, 50), r.Config.Paths.Store, firstFormat(t)
	formats := map[string]int{}
	for i := 0; k.left > 0; i++ {
		var kept []string
		succeed(t, os.Remove(path))
		if i%2 == 1 {
			succeed(t, os.WriteFile(path, old, 0o600))
			kept = []string{"2401.00001"}
		}
		k.run("library", "stats")
		// The program meets what the kill left before the check does, on every other pair of runs.
		if i%4 < 2 {
			wantSoundStore(t, path, kept...)
			formats[queryStore(t, path, `PRAGMA user_version`)[0]]++
		}
		output(t, r, "library", "stats")
		wantSoundStore(t, path, kept...)
	}
	t.Logf("formats left by the runs: %v", formats)
}
