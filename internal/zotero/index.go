package zotero

import (
	"slices"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/paper"
)

// index finds the items that are a paper, and an item's children.
type index struct {
	byID     map[string][]*work // by arXiv id, and by paper.DOIID
	byTitle  map[string][]*work
	children map[string][]item
}

// work is an item that can be cited.
type work struct {
	item
	entry paper.Entry
}

func newIndex(items []item) index {
	x := index{map[string][]*work{}, map[string][]*work{}, map[string][]item{}}
	for _, it := range items {
		if parent := it.field("parentItem"); parent != "" {
			x.children[parent] = append(x.children[parent], it)
		} else if it.isWork() {
			x.add(&work{it, it.entry()})
		}
	}
	return x
}

func (x index) add(w *work) {
	title := paper.TitleKey(w.entry.Record(arxiv.ID{}).Title)
	x.byTitle[title] = append(x.byTitle[title], w)
	if id := w.entry.ArxivID().Base; id != "" {
		x.byID[id] = append(x.byID[id], w)
	}
	if doi := w.entry.DOI(); doi != "" {
		id := paper.DOIID(doi).Base
		x.byID[id] = append(x.byID[id], w)
	}
}

// find returns the items that an import would take for the paper, and those with its title and key.
// Those in the trash come last, and before that one with the paper's citation key comes first.
func (x index) find(p paper.Paper) (found []*work) {
	if p.ID.IsArxiv() || p.Entry == nil {
		found = slices.Clone(x.byID[p.ID.Base])
		for _, doi := range p.DOIs {
			found = append(found, x.byID[paper.DOIID(doi).Base]...)
		}
	}
	for _, w := range x.byTitle[paper.TitleKey(p.Title)] {
		if p.ID.IsArxiv() && w.entry.Describes(p.Paper) || p.Key != "" && w.entry.Key == p.Key {
			found = append(found, w)
		}
	}
	if p.Entry != nil {
		for _, e := range p.Entry.All() {
			title := paper.TitleKey(e.Record(arxiv.ID{}).Title)
			for _, w := range slices.Concat(x.byID[e.ArxivID().Base], x.byID[paper.DOIID(e.DOI()).Base], x.byTitle[title]) {
				if e.SameWork(w.entry) {
					found = append(found, w)
				}
			}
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
