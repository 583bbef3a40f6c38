package zotero

import (
	"slices"

	"github.com/papersift/papersift/internal/paper"
)

// index finds the items that are a paper, and an item's children.
type index struct {
	byClue   map[string][]*work
	children map[string][]item
}

// work is an item that can be cited.
type work struct {
	item
	entry paper.Entry
}

func newIndex(items []item) index {
	x := index{map[string][]*work{}, map[string][]item{}}
	for _, it := range items {
		if parent := it.field("parentItem"); parent != "" {
			x.children[parent] = append(x.children[parent], it)
		} else if it.isWork() {
			w := &work{it, it.entry()}
			for _, clue := range w.entry.Clues() {
				x.byClue[clue] = append(x.byClue[clue], w)
			}
		}
	}
	return x
}

// sharing returns the items that have one of the clues.
func (x index) sharing(clues []string) (works []*work) {
	for _, clue := range clues {
		works = append(works, x.byClue[clue]...)
	}
	return works
}

// find returns the items that an import would take for the paper, and those with its key and its title or id.
// Those in the trash come last, and before that one with the paper's citation key comes first.
func (x index) find(p paper.Paper) (found []*work) {
	for _, w := range x.sharing(paper.Clues(p.Paper)) {
		if p.ID.IsArxiv() && (w.entry.HasIDOf(p.Paper) || w.entry.Describes(p.Paper)) || p.Key != "" && w.entry.Key == p.Key {
			found = append(found, w)
		}
	}
	if p.Entry != nil {
		for _, e := range p.Entry.All() {
			found = append(found, slices.DeleteFunc(x.sharing(e.Clues()), func(w *work) bool { return !e.SameWork(w.entry) })...)
		}
	}
	rank := func(w *work) int {
		switch {
		case w.inTrash():
			return 2
		case w.entry.Key != p.Key:
			return 1
		}
		return 0
	}
	slices.SortStableFunc(found, func(a, b *work) int { return rank(a) - rank(b) })
	return found
}
