package library_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/export"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/library/importer"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/verify/cite"
)

// Each line and tag that is written holds a token of its own.
var token = regexp.MustCompile(`(?:line|tag)\d+x`)

func tokensOf(m paper.Marks) []string {
	return token.FindAllString(m.Note+" "+strings.Join(m.Tags, " "), -1)
}

// writer is one of the programs that have the library open.
type writer struct {
	*core.Service
	editing   *paper.Paper // as it was when its editor was opened
	undoStack [][]library.Edit
}

type exported struct {
	name, text string
	papers     []paper.Paper
}

// history is a run of random edits, and what must be left of them.
type history struct {
	t       *testing.T
	random  *rand.Rand
	papers  []paper.Paper
	exports []exported
	count   int
	// owed maps each token to its paper's id. It goes only when someone who saw it removes it.
	owed map[string]string
	// written holds every line's token, which is never to be lost.
	written map[string]string
}

func (h *history) newToken(kind string, p paper.Paper) string {
	h.count++
	name := fmt.Sprintf("%s%dx", kind, h.count)
	h.owed[name] = p.ID.Base
	if kind == "line" {
		h.written[name] = p.ID.Base
	}
	return name
}

func (h *history) newLine(p paper.Paper) string {
	return pick(h.random, []string{"", "> ", "- ", "=", "@misc{a, ", "ER  - ", "Привет {", `50% $\x$ `}) + h.newToken("line", p)
}

func pick[T any](random *rand.Rand, items []T) T { return items[random.IntN(len(items))] }

// intend notes what a change from one state to another means to remove and to bring.
func (h *history) intend(id string, from, to paper.Marks) {
	had, has := tokensOf(from), tokensOf(to)
	for _, name := range slices.Concat(had, has) {
		if !slices.Contains(has, name) {
			delete(h.owed, name)
		} else if !slices.Contains(had, name) {
			h.owed[name] = id
		}
	}
}

func (h *history) current(w *writer) []paper.Paper {
	papers, err := w.Library.Refreshed(h.t.Context(), h.papers)
	expect.NoError(h.t, err)
	return papers
}

func (h *history) change(w *writer, p paper.Paper, change library.Change) {
	w.undoStack = append(w.undoStack, changed(h.t, w.Service, []paper.Paper{p}, change))
}

func (h *history) keep(w *writer, args library.KeepArgs) {
	_, err := w.Library.Keep(h.t.Context(), args)
	expect.NoError(h.t, err)
}

func (h *history) step(w *writer) (what string) {
	p := pick(h.random, h.current(w))
	ids := []string{p.ID.Base}
	what = pick(h.random, strings.Fields("add add quote replace mark edit edit edit edit undo undo export import"))
	switch what {
	case "add":
		h.keep(w, library.KeepArgs{IDs: ids, Note: new(h.newLine(p)), Tags: []string{h.newToken("tag", p)}})
	case "quote":
		h.change(w, p, library.Change{AddNote: h.newLine(p)})
	case "replace":
		h.intend(p.ID.Base, paper.Marks{Note: p.Note}, paper.Marks{})
		h.keep(w, library.KeepArgs{IDs: ids, Note: new(h.newLine(p)), Replace: true})
	case "mark":
		h.change(w, p, library.Change{Mark: new(pick(h.random, []paper.Mark{paper.Kept, paper.Dismissed, paper.Unmarked}))})
	case "edit":
		if w.editing == nil {
			w.editing = &p
		} else {
			h.save(w)
		}
	case "undo":
		h.undo(w)
	case "export":
		h.export(w)
	case "import":
		h.importAny(w)
	}
	return what
}

func (h *history) save(w *writer) {
	p := *w.editing
	w.editing = nil
	sometimes := func(string) bool { return h.random.IntN(4) == 0 }
	lines := append(slices.DeleteFunc(strings.Split(p.Note, "\n"), sometimes), h.newLine(p))
	mine := paper.Marks{Note: strings.Join(lines, "\n"), Tags: append(slices.DeleteFunc(slices.Clone(p.Tags), sometimes), h.newToken("tag", p))}
	h.intend(p.ID.Base, p.Marks, mine)
	// A token may be in two lines after an import, so removing one of them counts as removing it.
	for line := range strings.SplitSeq(p.Note, "\n") {
		if !slices.Contains(lines, line) {
			h.intend(p.ID.Base, paper.Marks{Note: line}, paper.Marks{})
		}
	}
	h.change(w, p, library.Change{Note: &mine.Note, BaseNote: &p.Note, Tags: &mine.Tags, BaseTags: &p.Tags})
}

func (h *history) undo(w *writer) {
	last := len(w.undoStack) - 1
	if last < 0 {
		return
	}
	edits := w.undoStack[last]
	w.undoStack = w.undoStack[:last]
	h.intend(edits[0].After.ID.Base, edits[0].After.Marks, edits[0].Before.Marks)
	_, err := w.Library.Undo(h.t.Context(), edits)
	expect.NoError(h.t, err)
}

func (h *history) export(w *writer) {
	format := pick(h.random, []export.Format{export.BibTeX, export.RIS, export.CSLJSON, export.JSON, export.CSV})
	papers, err := w.Library.Noted(h.t.Context(), nil)
	expect.NoError(h.t, err)
	data, err := w.Library.Export(h.t.Context(), format, papers, export.Options{WithNotes: true})
	expect.NoError(h.t, err)
	if len(papers) > 0 {
		h.exports = append(h.exports, exported{"export" + format.Extension(), string(data), papers})
	}
}

func (h *history) importAny(w *writer) {
	if len(h.exports) == 0 {
		return
	}
	file := pick(h.random, h.exports)
	im := importer.Import{Library: w.Library, Verifier: w.Verifier}
	expect.NoError(h.t, im.AddDocuments(h.t.Context(), []cite.Document{cite.Read(file.name, file.text)}))
	args := im.KeepArgs
	for _, p := range file.papers {
		h.intend(p.ID.Base, paper.Marks{}, p.Marks)
	}
	h.keep(w, args)
	once := h.current(w)
	h.keep(w, args)
	for i, p := range h.current(w) {
		expect.Equal(h.t, "after importing "+file.name+" again", fmt.Sprint(p.Note, p.Tags), fmt.Sprint(once[i].Note, once[i].Tags))
	}
}

// missing returns a token that has gone, and from where.
func (h *history) missing(w *writer) string {
	held := map[string]string{}
	for _, p := range h.current(w) {
		for _, name := range tokensOf(p.Marks) {
			held[name] = p.ID.Base
		}
	}
	for name, id := range h.owed {
		if held[name] != id {
			return name + " from " + id
		}
	}
	earlier, err := w.Library.EarlierNotes(h.t.Context())
	expect.NoError(h.t, err)
	for _, e := range earlier {
		for _, name := range token.FindAllString(e.Note, -1) {
			held[name] = e.Subject
		}
	}
	for name, id := range h.written {
		if held[name] != id {
			return name + " from " + id + " and its history"
		}
	}
	return ""
}

func TestRandomEditsOfTwoWritersLoseNoText(t *testing.T) {
	t.Parallel()
	for seed := range uint64(12) {
		if testing.Short() && seed == 2 {
			break
		}
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) {
			r, papers := rig.Stocked(t)
			writers := []*writer{{Service: r.Service}, {Service: r.Reopen(t)}}
			h := &history{t: t, random: rand.New(rand.NewPCG(seed, 0)), papers: papers[:2], owed: map[string]string{}, written: map[string]string{}}
			for step := range 120 {
				what := h.step(pick(h.random, writers))
				if lost := h.missing(pick(h.random, writers)); lost != "" {
					t.Fatalf("step %d, %s, lost %s", step, what, lost)
				}
			}
		})
	}
}
