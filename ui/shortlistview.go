package ui

import (
	"fmt"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/words"
)

func (s *shortlistScreen) view(width, height int) frame {
	s.seen = len(s.list.all)
	proposed := 0
	for proposed < len(s.list.all) && s.list.all[proposed].Mark == paper.Proposed {
		proposed++
	}
	counts := words.Number(len(s.list.all)-proposed) + " kept"
	if proposed > 0 {
		counts = dotted(words.Number(proposed)+" proposed", counts)
	}
	left := " " + s.theme.strong.Render(counts)
	if s.typing() || len(s.wanted) > 0 {
		left = s.theme.title.Render(" / ") + s.theme.input(s.filter, width/2)
		counts = fmt.Sprintf("%d of %d", s.list.count(), len(s.list.all))
	} else {
		counts = ""
	}
	f := frame{header: spread(left, s.theme.dim.Render(dotted(counts, shortlistOrders[s.order])+" "), width)}
	switch {
	case s.list.count() > 0:
		f.body, f.divider = s.list.view(width, height, nil)
		f.hints = s.list.hints()
		if s.list.selected().Mark == paper.Kept {
			f.hints = f.hints[1:]
		}
		f.hints = append(f.hints, s.keys.hint(actExport, "export"), s.keys.hint(actSearch, "filter"), s.keys.hint(actSort, "sort"),
			s.keys.hint(actNote, "note"), s.keys.hint(actTags, "tags"), s.keys.hint(actOpen, "open"), s.keys.hint(actCopyBibTeX, "copy BibTeX"))
	case len(s.list.all) > 0:
		f.body = s.message(width, "Nothing on the shortlist matches.", "", s.keys.hint(actBack, "clear the filter"))
	default:
		f.body = s.message(width, "Your shortlist is empty.", "Press "+s.keys.label(actKeep)+" on a paper to keep it here.", hint{"1", "go to Search"})
	}
	if s.typing() {
		f.hints = []hint{{"enter", "done"}, {"esc", "clear"}}
	}
	return f
}
