package verify

import (
	"cmp"
	"slices"

	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/ui/internal/kit"
)

// row is an item of the Verify tab's list.
type row struct {
	id       rowKey
	item     func() kit.Item
	document func(width int) kit.Document

	// What the keys act on. At most one is set.
	paper      verify.Group
	entry      *verify.UncheckedEntry
	link       *verify.CitedURL
	isDangling bool // a key that has no entry
	isFold     bool // it stands for the other links and the unsourced paragraphs
}

// listRows puts the problems first, and last what was not checked.
func (s *Screen) listRows() {
	s.rows, s.claimsOnly = nil, 0
	v := s.result
	for _, g := range v.Groups() {
		s.rows = append(s.rows, row{
			id:       identityOf(g[0]),
			paper:    g,
			item:     func() kit.Item { return s.paperItem(g) },
			document: func(width int) kit.Document { return s.paperDocument(g, width) },
		})
		if g[0].Severity() == verify.Doubted && g.ReferenceAlone().Severity() == verify.Sound {
			s.claimsOnly++
		}
	}
	sound := slices.IndexFunc(s.rows, func(row row) bool { return row.paper[0].Severity() == verify.Sound })
	if sound < 0 {
		sound = len(s.rows)
	}
	for i, key := range v.Dangling {
		s.rows = slices.Insert(s.rows, sound+i, s.keyRow(key))
	}
	for _, checkable := range []bool{true, false} {
		for _, entry := range v.NotChecked {
			if entry.Checkable == checkable {
				s.rows = append(s.rows, s.entryRow(entry))
			}
		}
	}
	for _, d := range v.Detached {
		s.rows = append(s.rows, s.goneRow(d))
	}
	if len(v.URLs) > 0 || len(s.rows) > 0 && len(v.Unsourced) > 0 {
		s.rows = append(s.rows, row{isFold: true, item: s.foldItem, document: s.foldDocument})
	}
	for i := 0; s.showsOthers && i < len(v.URLs); i++ {
		s.rows = append(s.rows, s.linkRow(v.URLs[i]))
	}
}

// divider names the groups of entries that were not checked.
func (s *Screen) divider(index int) string {
	entry, above := s.rows[index].entry, s.rows[max(index-1, 0)].entry
	switch {
	case entry == nil, index > 0 && above != nil && above.Checkable == entry.Checkable:
		return ""
	case entry.Checkable:
		return "with no arXiv id"
	}
	return "left alone"
}

// rowKey tells a row from the others, also once an entry has become a citation.
type rowKey struct {
	place verify.Place
	text  string
}

func identityOf(c *verify.Citation) rowKey {
	if c.ID != "" {
		return rowKey{text: cmp.Or(c.Reference.ID.Base, c.ID)}
	}
	return rowKey{c.Place, c.Reference.Passage}
}

func (s *Screen) Item(index, width int, selected, compact bool) []string {
	return s.Theme.Item(s.rows[index].item(), width, selected, compact)
}

func (s *Screen) Document(index, width int) kit.Document { return s.rows[index].document(width) }
