package ui

import (
	"strings"

	"github.com/papersift/papersift/internal/inbox/rank"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/words"
)

func (s *inboxScreen) explain(p *paper.Paper) (why string, telling highlighter) {
	item := s.reasons[p.ID.Base]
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
	follow := s.keys.hint(actFollow, "follow a category or a query")
	refresh := s.keys.hint(actRefresh, "refresh")
	f := frame{
		header:   " " + s.theme.strong.Render(words.Number(s.list.count())+" to decide") + "  " + s.theme.dim.Render(followLabels(s.follows)),
		activity: s.refreshing.activity(),
		hints:    []hint{follow, refresh},
	}
	trouble := ""
	if s.err != nil {
		trouble = errorText(s.err) + ". The next refresh catches up."
	}
	switch {
	case s.list.count() > 0:
		f.header = spread(f.header, s.theme.dim.Render(s.order()+" "), width)
		f.body, f.divider = s.list.view(width, height, indent(" ", wrap(trouble, width-2, s.theme.warn)))
		f.hints = append(s.list.hints(), s.keys.hint(actDismissRest, "dismiss the rest"), s.keys.hint(actSort, "order"),
			s.keys.hint(actSimilar, "similar"), refresh, s.keys.hint(actFollow, "follow"), s.keys.hint(actUnfollow, "unfollow"))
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
	return f
}
