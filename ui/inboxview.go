package ui

import (
	"strings"

	"github.com/papersift/papersift/internal/inbox/rank"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/words"
)

func (s *inboxScreen) explain(p *paper.Paper) (why string, telling highlighter) {
	item := s.reasons[p.ID.Base]
	if item == nil { // it was just kept, and is being annotated
		return "", nil
	}
	why = strings.Join(item.Why, "; ")
	if item.News {
		return why + " · " + s.keys.label(actKeep) + " keeps it and clears this", nil
	}
	if len(item.For) > 0 {
		why += " · like kept: " + strings.Join(item.For, ", ")
	}
	if len(item.Against) > 0 {
		why += " · like dismissed: " + strings.Join(item.Against, ", ")
	}
	if len(s.filter.wanted) > 0 {
		return why, s.list.highlight
	}
	return why, words.Stems(strings.Join(item.For, " "))
}

func (s *inboxScreen) order() string {
	late := 0
	for _, p := range s.list.visible {
		if s.late[p.ID.Base] {
			late++
		}
	}
	switch {
	case s.list.byCitations:
		return mostCited
	case late > 0:
		return words.Number(late) + " new at the end; " + s.keys.label(actRefresh) + " reorders"
	case s.ranked:
		return "best first"
	case s.newest:
		return "newest first"
	case s.kept() >= rank.LeastKept:
		return "newest first; " + s.keys.label(actSort) + " ranks by what you kept"
	}
	return "newest first; keep " + words.Number(rank.LeastKept) + ", then " + s.keys.label(actSort) + " ranks"
}

// kept counts the papers that the user has kept since the list was put in order.
func (s *inboxScreen) kept() (n int) {
	for _, p := range s.list.all {
		if p.Mark == paper.Kept {
			n++
		}
	}
	return n
}

func (s *inboxScreen) view(width, height int) frame {
	follow := s.keys.hint(actFollow, "follow a category, query or author")
	refresh := s.keys.hint(actRefresh, "refresh")
	f := frame{
		header:   s.header(width),
		activity: s.refreshing.activity(),
		hints:    []hint{follow, refresh},
	}
	trouble := ""
	if s.err != nil {
		trouble = errorText(s.err) + ". The next refresh catches up."
	}
	switch {
	case s.list.count() > 0:
		if !s.filter.isOn() {
			f.header = spread(f.header, s.theme.dim.Render(s.order()+" "), width)
		}
		f.body, f.divider = s.list.view(width, height, indent(" ", wrap(trouble, width-2, s.theme.warn)))
		f.hints = s.list.hints(s.keys.hint(actSearch, "filter"), s.keys.hint(actFilters, "by follow"),
			s.keys.hint(actDismissRest, "dismiss the rest"), s.keys.hint(actSort, "order"), s.keys.hint(actFollow, "follow"), refresh)
	case s.filter.narrows():
		f.body = s.message(width, "Nothing undecided matches.", "", s.keys.hint(actBack, "clear the filter"))
	case s.refreshing != nil:
		f.body = s.message(width, "Fetching what is new…", "Your own searches go first, so you can carry on elsewhere.")
	case s.err != nil:
		f.body = s.message(width, "The inbox could not be refreshed.", trouble, refresh)
	case len(s.follows) == 0:
		f.body = s.message(width, "You follow nothing yet.", "New papers from what you follow wait here until you keep or dismiss them. "+
			"On the Search tab, "+s.keys.label(actFollow)+" follows the search on show.", follow)
	default:
		f.body = s.message(width, "Nothing is left to decide.", "arXiv announces papers on Sunday to Thursday evenings, US Eastern.", refresh, follow, s.keys.hint(actUndo, "undo"))
	}
	if s.list.count() == 0 && len(s.justKept.awaited) > 0 {
		f.hints = append(s.list.annotationHints(), f.hints...)
	}
	if s.typing() {
		f.hints = filterHints
	}
	return f
}

func (s *inboxScreen) header(width int) string {
	count := words.Number(s.list.count())
	if s.filter.narrows() {
		count += " of " + words.Number(len(s.undecided()))
	}
	header := " " + s.theme.strong.Render(count+" to decide") + "  "
	if s.filter.follow != nil {
		header += s.theme.accent.Render("only " + words.Clean(s.filter.follow.Label))
	}
	switch {
	case s.filter.isOn():
		header += s.filter.view(min(width/2, 40))
	case s.filter.follow == nil:
		header += s.theme.dim.Render(followLabels(s.follows))
	}
	return header
}
