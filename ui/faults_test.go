package ui

import (
	"database/sql"
	"os"
	"path/filepath"
	"testing"

	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
)

// replaceField empties the prompt and enters text.
func (h *harness) replaceField(text string) *harness {
	return h.press("ctrl+u").paste(text).press("enter")
}

func TestAnExportKeepsTheUsersFileAndRefusesOurs(t *testing.T) {
	for name, adjust := range map[string]func(*config.Config){"saving": func(*config.Config) {}, "demo": func(c *config.Config) { c.Demo = true }} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			r := rig.New(t, nil)
			if err := os.WriteFile("refs.bib", []byte("mine"), 0o600); err != nil {
				t.Fatal(err)
			}
			if err := os.Symlink(r.Config.Paths.Store, "link.bib"); err != nil {
				t.Fatal(err)
			}
			h := launch(t, r.Reopen(t, adjust), Options{Query: "2311.90007"}).press("s e")
			h.replaceField("link.bib").waitFor("papersift's own library")
			h.replaceField("refs.bib").waitFor("refs.bib exists").press("down enter").waitFor("The old file is now refs.bib.bak")
			if kept, _ := os.ReadFile("refs.bib.bak"); string(kept) != "mine" {
				t.Errorf("the backup holds %q", kept)
			}
			if stray, _ := filepath.Glob(r.Config.Paths.Store + "*.bak"); len(stray) > 0 {
				t.Errorf("the library was replaced, and is now %s", stray)
			}
		})
	}
}

func TestALoadThatFailedIsTriedAgain(t *testing.T) {
	t.Parallel()
	r := rig.New(t, sample.Numbered(80))
	var ids []string
	for _, p := range sample.Numbered(80) {
		ids = append(ids, p.ID.Base)
	}
	if _, err := r.Service.Library.Keep(t.Context(), library.KeepArgs{IDs: ids}); err != nil {
		t.Fatal(err)
	}
	h := launch(t, r.Service, Options{}).press("esc").waitFor("Shortlist 80").openTab("Shortlist").idle()
	db, err := sql.Open("sqlite", r.Config.Paths.Store+"?_pragma=busy_timeout(30000)")
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	rename := func(from, to string) {
		if _, err := db.Exec("ALTER TABLE " + from + " RENAME TO " + to); err != nil {
			t.Fatal(err)
		}
	}
	rename("papers", "away")
	h.press("G").waitFor("no such table").press("g G").lacks("segment 1 of")
	rename("away", "papers")
	h.waitFor("segment 1 of")
}
