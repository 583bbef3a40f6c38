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

// find returns the items with a paper's arXiv id, its DOI, or its title and one of its authors.
// Those in the trash come last, and before that one with the paper's citation key comes first.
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
			records = append(records, e.Record(arxiv.ID{}))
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
			if w.sharesAuthor(record) && !w.isOtherPreprint(p.ID) {
				found = append(found, w)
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

func (w *work) isOtherPreprint(id arxiv.ID) bool {
	own := w.entry.ArxivID().Base
	return own != "" && id.IsArxiv() && own != id.Base
}

// sharesAuthor goes by the year where neither names an author.
func (w *work) sharesAuthor(p arxiv.Paper) bool {
	own := w.entry.Record(arxiv.ID{})
	if len(own.Authors) == 0 && len(p.Authors) == 0 {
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
