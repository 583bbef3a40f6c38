package backup_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/testkit/expect"
)

func namesIn(folder string) (names []string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func (h home) sync() (file string) { return must(h.Backups.Sync(ctx)).File }

func TestASyncWithNothingNewWritesNothing(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	a, b := newHome(t, folder), newHome(t, folder)
	a.mark(1, paper.Kept)
	file := a.sync()
	b.sync()
	before, revision := must(os.Stat(file)), must(a.Library.Revision(ctx))
	a.sync()
	expect.Equal(t, "the file is the same", os.SameFile(before, must(os.Stat(file))), true)
	expect.Equal(t, "the revision", must(a.Library.Revision(ctx)), revision)

	succeed(os.Remove(file))
	expect.Equal(t, "the file that is written again", a.sync(), file)
	expect.Equal(t, "files", len(namesIn(folder)), 2)
}

func TestAFileThatCannotBeTakenInIsNamedAndLeft(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	a, b := newHome(t, folder), newHome(t, folder)
	a.mark(1, paper.Kept)
	file := a.sync()
	whole := must(os.ReadFile(file))
	succeed(os.WriteFile(file, whole[:200], 0o600))
	expect.Note(t, b.Backups.TakeIn(ctx), file+" ends too early")
	expect.Note(t, a.Backups.TakeIn(ctx), file+" ends too early")
	expect.Equal(t, "what is left", string(must(os.ReadFile(file))), string(whole[:200]))
	b.sync()
	expect.Equal(t, "the mark, from the file that took its place", b.paper(1).Mark, paper.Kept)

	succeed(os.WriteFile(file, whole, 0o600))
	expect.Equal(t, "problems once it is whole", len(b.Backups.TakeIn(ctx)), 0)
}

func TestEveryHomeIsToldOfAProjectsNewName(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	m, n := newHome(t, folder), newHome(t, folder)
	must(m.Library.ChangeProject(ctx, "default", library.ProjectChange{Name: new("thesis")}))
	must(n.Library.NewProject(ctx, library.ProjectChange{Name: new("thesis")}))
	m.sync()
	n.sync()
	m.sync()
	wantAlike(t, m, n)
	expect.Note(t, m.told(), `the project "thesis" is now named "thesis-2"`)
	notices := n.told()
	expect.Note(t, notices, `two projects were named "thesis"`)
	expect.Note(t, notices, `the project "default" is now named "thesis-2"`)

	must(m.Library.ChangeProject(ctx, "thesis-2", library.ProjectChange{Name: new("book")}))
	m.sync()
	n.sync()
	m.sync()
	expect.Note(t, n.told(), `the project "thesis-2" is now named "book"`)
	expect.Equal(t, "notices where the user renamed it", len(m.told()), 0)
}

func TestAMissingFolderIsSaidAndNotCreated(t *testing.T) {
	t.Parallel()
	drive := t.TempDir()
	h := newHome(t, filepath.Join(drive, "sync"))
	h.mark(1, paper.Kept)
	expect.Note(t, h.Backups.Tend(ctx), "is missing")
	expect.Equal(t, "what is on the drive", len(namesIn(drive)), 0)
}

func TestACopiedHomeGetsAFileOfItsOwn(t *testing.T) {
	t.Parallel()
	for _, isInSamePlace := range []bool{false, true} { // the latter as on a clone of the machine
		folder, copied := t.TempDir(), t.TempDir()
		a := newHome(t, folder)
		a.mark(1, paper.Kept)
		file := a.sync()
		succeed(a.Close())
		succeed(os.CopyFS(copied, os.DirFS(a.folder())))
		a.Service = a.rig.Reopen(t)
		a.mark(2, paper.Kept)
		a.sync()
		succeed(a.Close())
		if isInSamePlace {
			succeed(os.RemoveAll(a.folder()))
			succeed(os.CopyFS(a.folder(), os.DirFS(copied)))
			copied = a.folder()
		}
		b := home{a.rig.Reopen(t, func(c *config.Config) { c.Paths.Store = filepath.Join(copied, "library.db") }), a.rig}
		b.mark(3, paper.Kept)
		expect.Equal(t, "it writes to its origin's file", b.sync() == file, false)
		expect.Equal(t, "kept papers", len(must(b.Library.Marked(ctx, nil, paper.Kept))), 3)
	}
}

func TestProcessesOfOneHomeShareItsFileAndLoseNothing(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	a, b := newHome(t, folder), newHome(t, folder)
	var group sync.WaitGroup
	for i, h := range []home{a, {a.rig.Reopen(t), a.rig}, b} {
		group.Go(func() {
			for n := range 10 {
				h.change(1, library.Change{AddNote: fmt.Sprintf("note %d of %d", n, i)})
				h.sync()
			}
		})
	}
	group.Wait()
	for _, h := range []home{a, b, a} {
		h.sync()
	}
	wantAlike(t, a, b)
	expect.Equal(t, "paragraphs", strings.Count(a.paper(1).Note, "note "), 30)
	expect.Equal(t, "files", len(namesIn(folder)), 2)
}

func TestAFewDailyBackupsAreKept(t *testing.T) {
	t.Parallel()
	h := newHome(t, "")
	h.Service = h.rig.Reopen(t, func(c *config.Config) { c.Backups = 2 })
	folder := filepath.Join(h.folder(), "backups")
	h.Backups.Tend(ctx)
	expect.Equal(t, "backups of no work", len(namesIn(folder)), 0)
	succeed(os.Mkdir(folder, 0o700))
	succeed(os.WriteFile(filepath.Join(folder, "papersift-2020-01-01.json"), nil, 0o600)) // of an earlier library
	for _, note := range []string{"one", "two", "", "three", ""} {
		h.change(1, library.Change{AddNote: note})
		expect.Equal(t, "problems", len(h.Backups.Tend(ctx)), 0)
		h.rig.Clock.Advance(24 * time.Hour)
	}
	expect.Equal(t, "backups", fmt.Sprint(namesIn(folder)), "[papersift-2020-01-01.json papersift-2026-03-11.json papersift-2026-03-13.json]")
	last, _, err := h.Backups.Last(ctx)
	succeed(err)
	wantAlike(t, h, newHome(t, "").restore(must(os.ReadFile(last.File))))
}

func TestAThrowawayLibraryTouchesNothing(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	h := newHome(t, folder)
	before := fmt.Sprint(namesIn(h.folder()))
	h.Service = h.rig.Reopen(t, func(c *config.Config) { c.Stateless = true })
	h.mark(1, paper.Kept)
	h.Backups.Tend(ctx)
	expect.Equal(t, "in the sync folder", len(namesIn(folder)), 0)
	expect.Equal(t, "in the home", strings.Replace(fmt.Sprint(namesIn(h.folder())), " pace.lock", "", 1), before)
}

func TestABackupWithOtherWorkIsNotOverwritten(t *testing.T) {
	t.Parallel()
	h, path := newHome(t, ""), filepath.Join(t.TempDir(), "work.json")
	h.mark(1, paper.Kept)
	must(h.Backups.Save(ctx, path))
	h.mark(2, paper.Kept)
	expect.Equal(t, "the copy of an earlier backup", must(h.Backups.Save(ctx, path)), "")
	h.Service = h.rig.Reopen(t, func(c *config.Config) { c.Paths.Store = filepath.Join(h.folder(), "new.db") })
	expect.Equal(t, "the copy of a lost library's", must(h.Backups.Save(ctx, path)), path+".bak")
}
