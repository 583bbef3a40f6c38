package backup_test

import (
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/export"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/text/names"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/internal/verify/cite"
)

var ctx = context.Background()

func must[T any](value T, err error) T {
	succeed(err)
	return value
}

func succeed(err error) {
	if err != nil {
		panic(err)
	}
}

// shelf has three papers that would all get the key lin2024kettles, and the preprint of the entry "published".
func shelf() []arxiv.Paper {
	return []arxiv.Paper{
		rig.Invented(1, "Kettles That Learn", "cs.LG", "Mei Lin"),
		rig.Invented(2, "Kettles in the Wild", "cs.LG", "Mei Lin"),
		rig.Invented(3, "Kettles Considered Harmful", "cs.LG", "Mei Lin"),
		rig.Invented(4, "A Theory of Teapots and Their Spouts", "cs.CL", "Ada Okoro"),
	}
}

func entry(key, title, family, doi string) paper.Entry {
	return paper.NewEntry(paper.Details{
		Type: "article", Key: key, Title: title, Authors: []names.Author{{Given: "Ada", Family: family}}, Venue: "Journal of Tea", Date: paper.PartialDate{Year: 2024}, DOI: doi,
	})
}

var (
	published = entry("Okoro24", "A Theory of Teapots and Their Spouts", "Okoro", "10.5555/teapots")
	saucers   = entry("smith", "Saucers Through the Ages", "Smith", "")
	spoons    = entry("smith", "Why Spoons Bend", "Smythe", "")
)

// home is one machine's library, with its own clock.
type home struct {
	*core.Service
	rig *rig.Rig
}

func newHome(tb testing.TB, folder string) home {
	r := rig.New(tb, shelf(), func(c *config.Config) { c.SyncFolder = folder })
	return home{r.Service, r}
}

func (h home) folder() string { return filepath.Dir(h.Config.Paths.Store) }

func (h home) paper(n int) paper.Paper {
	return must(h.Library.Get(ctx, library.GetArgs{IDs: []string{shelf()[n-1].ID.Base}})).Papers[0]
}

func (h home) change(n int, c library.Change) {
	must(h.Library.Mark(ctx, []paper.Paper{h.paper(n)}, c))
}

func (h home) mark(n int, m paper.Mark) { h.change(n, library.Change{Mark: &m}) }

func (h home) keepEntry(e paper.Entry, note string, files ...string) {
	must(h.Library.Keep(ctx, library.KeepArgs{Entries: []library.Incoming{{Entry: e, Files: files}}, Note: &note}))
}

func (h home) decide(note string) {
	citations := must(h.Verifier.Verify(ctx, []cite.Document{cite.Read("-", "See arXiv:2401.00001.")})).Citations
	edit := paper.NoteEdit{Base: citations[0].Note, Text: note}
	must(h.Verifier.Decide(ctx, citations, verify.DecisionChange{Decision: new(verify.Confirmed), Note: &edit}))
}

func (h home) backup() []byte { return must(h.Backups.Encode(ctx)) }

func (h home) restore(files ...[]byte) home {
	for _, data := range files {
		must(h.Backups.Restore(ctx, "work.json", data))
	}
	return h
}

// meet has each home restore the other's backup.
func meet(a, b home) {
	first, second := a.backup(), b.backup()
	a.restore(second)
	b.restore(first)
}

func (h home) told() (notices []string) {
	succeed(h.Backups.Tell(ctx, func(text string) { notices = append(notices, text) }))
	return notices
}

// view is all that the user can see of their work, but for the numbers and the order that are each library's own.
func (h home) view() string {
	var lines []string
	add := func(values ...any) { lines = append(lines, fmt.Sprintln(values...)) }
	show := func(where string, papers []paper.Paper) {
		for _, p := range papers {
			add(where, p.ID.Base, p.Title, p.Key, fmt.Sprintf("%q", p.Note), p.Tags, slices.Sorted(slices.Values(p.Files)), string(must(json.Marshal(p.Entry))))
		}
	}
	for _, project := range append(must(h.Library.Projects(ctx)), must(h.Library.RemovedProjects(ctx))...) {
		add("project", project.Name, project.Question, project.Bibliography, project.Removed, project.Kept, project.Follows)
		if project.Removed {
			continue
		}
		in, _, err := h.Library.InProject(ctx, project.Name)
		succeed(err)
		for _, mark := range []paper.Mark{paper.Kept, paper.Dismissed, paper.Proposed} {
			show(project.Name+" "+string(mark), must(h.Library.Marked(in, nil, mark)))
		}
		for _, f := range must(h.Inbox.Follows(in)) {
			add(project.Name, "follows", f.Label)
		}
	}
	show("noted", must(h.Library.Noted(ctx, nil)))
	for _, marked := range must(h.Library.AllHighlights(ctx)) {
		add("highlight", marked.Before, string(must(json.Marshal(marked))))
	}
	for _, c := range must(h.Checks.List(ctx, -1)) {
		c.ID = ""
		add("check", string(must(json.Marshal(c))))
	}
	for _, d := range must(h.Verifier.Decisions(ctx)) {
		add("decision", string(must(json.Marshal(d))))
	}
	for _, e := range must(h.Library.EarlierNotes(ctx)) {
		add("earlier", fmt.Sprintf("%q", e.Note))
	}
	slices.Sort(lines)
	return strings.Join(slices.Compact(lines), "")
}

func (h home) bibliography() string {
	return string(must(h.Library.Export(ctx, export.BibTeX, must(h.Library.Marked(ctx, nil, paper.Kept)), export.Options{WithNotes: true})))
}

func wantAlike(tb testing.TB, homes ...home) {
	tb.Helper()
	for _, h := range homes[1:] {
		if a, b := homes[0].view(), h.view(); a != b {
			tb.Fatalf("two homes differ:\n%s", udiff.Unified("one", "another", a, b))
		}
	}
}
