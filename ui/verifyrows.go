package ui

import (
	"cmp"
	"slices"

	"github.com/papersift/papersift/internal/verify"
)

// verifyRow is an item of the Verify tab's list. One of its fields is set.
type verifyRow struct {
	paper verify.Group
	key   *verify.Problem // that has no entry
	entry *verify.UncheckedEntry
	gone  *verify.CitationDecision // whose citation is no longer in its file
	fold  bool                     // stands for the other links and the unsourced paragraphs
	link  *verify.CitedURL
}

// listRows puts the problems first, and last what was not checked.
func (s *verifyScreen) listRows() {
	s.rows = nil
	v := s.result
	if v == nil {
		return
	}
	for _, g := range v.Groups() {
		s.rows = append(s.rows, verifyRow{paper: g})
	}
	sound := slices.IndexFunc(s.rows, func(row verifyRow) bool { return row.paper[0].Severity() == verify.Sound })
	if sound < 0 {
		sound = len(s.rows)
	}
	for i := range v.Dangling {
		s.rows = slices.Insert(s.rows, sound+i, verifyRow{key: &v.Dangling[i]})
	}
	for _, checkable := range []bool{true, false} {
		for i, entry := range v.NotChecked {
			if entry.Checkable == checkable {
				s.rows = append(s.rows, verifyRow{entry: &v.NotChecked[i]})
			}
		}
	}
	for i := range v.Detached {
		s.rows = append(s.rows, verifyRow{gone: &v.Detached[i]})
	}
	if len(v.URLs) > 0 || len(s.rows) > 0 && len(v.Unsourced) > 0 {
		s.rows = append(s.rows, verifyRow{fold: true})
	}
	for i := 0; s.showsOthers && i < len(v.URLs); i++ {
		s.rows = append(s.rows, verifyRow{link: &v.URLs[i]})
	}
}

// divider names the groups of entries that were not checked.
func (s *verifyScreen) divider(index int) string {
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

func (row verifyRow) identity() rowKey {
	switch {
	case row.paper != nil && row.paper[0].ID != "":
		return rowKey{text: cmp.Or(row.paper[0].Reference.ID.Base, row.paper[0].ID)}
	case row.paper != nil:
		return rowKey{row.paper[0].Place, row.paper[0].Reference.Passage}
	case row.key != nil:
		return rowKey{row.key.Places[0], row.key.Message}
	case row.entry != nil:
		return rowKey{row.entry.Place, row.entry.Text}
	case row.gone != nil:
		return rowKey{text: row.gone.Key}
	case row.link != nil:
		return rowKey{row.link.Place, row.link.URL}
	}
	return rowKey{}
}

func (s *verifyScreen) item(index, width int, selected, compact bool) []string {
	var it listItem
	switch row := s.rows[index]; {
	case row.paper != nil:
		it = s.paperItem(row.paper)
	case row.key != nil:
		it = s.keyItem(*row.key)
	case row.entry != nil:
		it = s.entryItem(*row.entry)
	case row.gone != nil:
		it = s.goneItem(*row.gone)
	case row.link != nil:
		it = s.linkItem(*row.link)
	default:
		it = s.foldItem()
	}
	return s.theme.item(it, width, selected, compact)
}

func (s *verifyScreen) document(index, width int) document {
	switch row := s.rows[index]; {
	case row.paper != nil:
		return s.paperDocument(row.paper, width)
	case row.key != nil:
		return s.keyDocument(*row.key, width)
	case row.entry != nil:
		return s.entryDocument(*row.entry, width)
	case row.gone != nil:
		return s.goneDocument(*row.gone, width)
	case row.link != nil:
		return s.linkDocument(*row.link, width)
	}
	return s.foldDocument(width)
}
