package zotero

import (
	"slices"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/names"
	"github.com/papersift/papersift/internal/text/words"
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
	put := func(by map[string][]*work, key string) {
		if key != "" {
			by[key] = append(by[key], w)
		}
	}
	put(x.byTitle, paper.TitleKey(w.entry.Title()))
	put(x.byID, w.entry.ArxivID().Base)
	if doi := w.entry.DOI(); doi != "" {
		put(x.byID, paper.DOIID(doi).Base)
	}
}

// find returns the items with a paper's arXiv id, its DOI, or its title and one of its authors. Those in the trash come last.
func (x index) find(p paper.Paper) []*work {
	found := slices.Clone(x.byID[p.ID.Base])
	if p.ID.IsArxiv() {
		for _, doi := range p.DOIs {
			found = append(found, x.byID[paper.DOIID(doi).Base]...)
		}
	}
	records := []arxiv.Paper{p.Paper}
	if p.Entry != nil {
		for _, e := range p.Entry.All() {
			records = append(records, e.Record(p.ID))
			// An entry's ids count only with a like title: chapters may share a DOI, and an arXiv id may be mistyped.
			for _, w := range slices.Concat(x.byID[e.ArxivID().Base], x.byID[paper.DOIID(e.DOI()).Base]) {
				if e.SameWork(w.entry) {
					found = append(found, w)
				}
			}
		}
	}
	for _, record := range records {
		for _, w := range x.byTitle[paper.TitleKey(record.Title)] {
			if w.sharesAuthor(record) {
				found = append(found, w)
			}
		}
	}
	inTrash := slices.DeleteFunc(slices.Clone(found), func(w *work) bool { return !w.inTrash() })
	return append(slices.DeleteFunc(found, (*work).inTrash), inTrash...)
}

// sharesAuthor goes by the year where neither names an author. An item with another arXiv id is another paper.
func (w *work) sharesAuthor(p arxiv.Paper) bool {
	own := w.entry.Record(w.entry.ArxivID())
	switch {
	case own.ID.Base != "" && p.ID.IsArxiv() && own.ID.Base != p.ID.Base:
		return false
	case len(own.Authors) == 0 && len(p.Authors) == 0:
		return own.Published.Year() == p.Published.Year()
	}
	theirs := surnames(p.Authors)
	return slices.ContainsFunc(surnames(own.Authors), func(name string) bool { return slices.Contains(theirs, name) })
}

func surnames(authors []string) (list []string) {
	for _, name := range names.OfRecord(authors) {
		if parts := words.Split(name.Literal + name.Family); len(parts) > 0 {
			list = append(list, parts[len(parts)-1])
		}
	}
	return list
}
