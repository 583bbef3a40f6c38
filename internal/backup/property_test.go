package backup_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/papersift/papersift/internal/check"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
)

var seeds = flag.Int("seeds", 12, "how many histories the property test tries")

// history is three machines, each with its own copy of the sync folder, which a cloud keeps up badly.
type history struct {
	*rand.Rand
	homes   []home
	texts   []string // all that were typed
	backups [][]byte
}

func pick[T any](h *history, items ...T) T { return items[h.IntN(len(items))] }

func (h *history) text() string {
	h.texts = append(h.texts, fmt.Sprintf("thought-%d-end", len(h.texts)))
	return h.texts[len(h.texts)-1]
}

// unlessRefused allows for a step that makes no sense where it is tried, such as removing the only project.
func unlessRefused[T any](_ T, err error) {
	if fault.KindOf(err) != fault.Input {
		succeed(err)
	}
}

func (h *history) editPaper(at home) {
	papers := slices.Concat([]paper.Paper{at.paper(1 + h.IntN(4))}, must(at.Library.Noted(ctx, nil)))
	p := pick(h, papers...)
	var change library.Change
	switch h.IntN(7) {
	case 0, 1:
		change.Mark = new(pick(h, paper.Kept, paper.Kept, paper.Dismissed, paper.Unmarked, paper.Proposed))
	case 2:
		change.AddNote = h.text()
	case 3:
		change.Note = new(h.text())
	case 4:
		change.Note = new("")
	case 5:
		change.AddTags = []string{pick(h, "tea", "Tea", "to read", "été")}
	case 6:
		change.Tags = new(p.Tags[min(1, len(p.Tags)):])
	}
	edits := must(at.Library.Mark(ctx, []paper.Paper{p}, change))
	if h.IntN(6) == 0 {
		must(at.Library.Undo(ctx, edits))
	}
}

func (h *history) editHighlight(at home) {
	p := pick(h, slices.Concat([]paper.Paper{at.paper(1 + h.IntN(4))}, must(at.Library.Noted(ctx, nil)))...)
	made := paper.Highlight{ID: p.ID.Base, Text: pick(h, "Tea is hot.", "tea is hot", "Cups crack."), Section: pick(h, "", "1 Tea")}
	old := pick(h, append(must(at.Library.Highlights(ctx, made.ID)), made)...)
	switch h.IntN(5) {
	case 0:
		succeed(at.Library.RemoveHighlight(ctx, old))
	case 1:
		succeed(at.Library.SaveHighlight(ctx, made))
	default:
		old.Note = h.text()
		succeed(at.Library.SaveHighlight(ctx, old))
	}
}

func (h *history) editProject(at home) {
	name, other := pick(h, "default", "thesis", "grant"), pick(h, "thesis", "grant", "Survey")
	switch h.IntN(6) {
	case 0, 1:
		unlessRefused(at.Library.NewProject(ctx, library.ProjectChange{Name: &other}))
	case 2:
		unlessRefused(at.Library.ChangeProject(ctx, name, library.ProjectChange{Name: &other, Question: new(pick(h, "", "Why?", "How?"))}))
	case 3:
		unlessRefused(at.Library.RemoveProject(ctx, name))
	case 4:
		unlessRefused(at.Library.RestoreProject(ctx, name))
	case 5:
		unlessRefused(at.Library.UseProject(ctx, name))
	}
}

func (h *history) editCheck(at home) {
	checks := must(at.Checks.List(ctx, -1))
	if len(checks) == 0 || h.IntN(4) == 0 {
		must(at.Checks.Start(ctx, "Kettles learn", ""))
		return
	}
	if c := pick(h, checks...); h.IntN(4) == 0 {
		must(at.Checks.Discard(ctx, c.ID))
	} else {
		must(at.Checks.Assess(ctx, c.ID, check.Assessment{Note: &paper.NoteEdit{Base: c.Note, Text: h.text()}}))
	}
}

func (h *history) step() {
	at := pick(h, h.homes...)
	at.rig.Clock.Advance(pick(h, 0, time.Millisecond, time.Minute, time.Hour, -time.Minute))
	switch n := h.IntN(29); {
	case n >= 24:
		h.editHighlight(at)
	case n < 8:
		h.editPaper(at)
	case n < 10:
		h.editProject(at)
	case n < 12:
		h.editCheck(at)
	case n < 14:
		e := pick(h, published, saucers, spoons, entry("okoro-again", published.Title(), "Okoro", ""), entry("lin2024kettles", "On Mugs", "Ito", "10.5555/mugs"))
		at.keepEntry(e, h.text(), pick(h, "/papers/a.pdf", "/papers/b.pdf"))
	case n == 14:
		at.decide(h.text())
	case n == 15 && h.IntN(2) == 0:
		unlessRefused(at.Inbox.AddFollow(ctx, library.SearchArgs{Categories: []string{pick(h, "cs.LG", "cs.CL")}}))
	case n == 15:
		unlessRefused(at.Inbox.RemoveFollow(ctx, pick(h, "cs.LG", "cs.CL")))
	case n == 16:
		h.backups = append(h.backups, at.backup())
		pick(h, h.homes...).restore(pick(h, h.backups...))
	default:
		h.send(at, pick(h, h.homes...), h.IntN(5) == 0)
	}
}

// send syncs one home, copies its file to another's folder, and syncs that.
func (h *history) send(from, to home, isCut bool) (changes int) {
	sent := must(from.Backups.Sync(ctx))
	if from == to {
		return len(sent.Changed)
	}
	data := must(os.ReadFile(sent.File))
	if isCut {
		data = data[:h.IntN(len(data)-2)]
	}
	succeed(os.WriteFile(filepath.Join(to.Config.SyncFolder, filepath.Base(sent.File)), data, 0o600))
	return len(sent.Changed) + len(must(to.Backups.Sync(ctx)).Changed)
}

func (h *history) sendAll() (changes int) {
	for _, pair := range h.Perm(9) {
		changes += h.send(h.homes[pair/3], h.homes[pair%3], false)
	}
	return changes
}

func TestThreeHomesEndAlikeAndLoseNoText(t *testing.T) {
	t.Parallel()
	for seed := range uint64(*seeds) {
		if testing.Short() && seed == 2 {
			break
		}
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			h := &history{Rand: rand.New(rand.NewPCG(seed, 27))}
			for _, skew := range []time.Duration{0, -36 * time.Hour, 400 * 24 * time.Hour} {
				at := newHome(t, t.TempDir())
				at.rig.Clock.Advance(skew)
				h.homes = append(h.homes, at)
			}
			for range 95 {
				h.step()
			}
			for round := 0; h.sendAll() > 0; round++ {
				if round == 4 {
					t.Fatal("the homes go on changing each other")
				}
			}
			wantAlike(t, h.homes...)
			view := h.homes[0].view()
			for _, text := range h.texts {
				if !strings.Contains(view, text) {
					t.Errorf("%s is lost from\n%s", text, view)
				}
			}

			late := newHome(t, "").restore(h.homes[1].backup())
			wantAlike(t, h.homes[0], late)
			wantAlike(t, late, h.homes[0].restore(h.backups...))
		})
	}
}
