package ui

import (
	"fmt"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/words"
)

func (s *shortlistScreen) view(width, height int) frame {
	s.seen = s.total()
	proposed := 0
	for proposed < len(s.list.all) && s.list.all[proposed].Mark == paper.Proposed {
		proposed++
	}
	proposed += s.unread.Proposed
	counts := words.Number(s.total()-proposed) + " kept"
	if proposed > 0 {
		counts = dotted(words.Number(proposed)+" proposed", counts)
	}
	aside, listed := s.countSetAside(), s.total()
	var asideHint []hint
	switch {
	case aside > 0 && s.showsAside:
		counts = dotted(counts, words.Number(aside)+" more with notes")
		listed += aside
		asideHint = []hint{s.keys.hint(actHide, "only kept")}
	case aside > 0:
		counts = dotted(counts, s.keys.label(actHide)+" shows "+words.Number(aside)+" more with notes")
		asideHint = []hint{s.keys.hint(actHide, "show the dismissed and removed papers that have notes")}
	}
	left := " " + s.theme.strong.Render(counts)
	if s.filter.isOn() {
		left = s.filter.view(width / 2)
		counts = fmt.Sprintf("%d of %d", s.list.count(), listed)
	} else {
		counts = ""
	}
	order := shortlistOrders[s.order]
	if s.list.byCitations {
		order = mostCited
	}
	f := frame{header: spread(left, s.theme.dim.Render(dotted(counts, order)+" "), width)}
	switch {
	case s.list.count() > 0:
		f.body, f.divider = s.list.view(width, height, nil)
		f.hints = s.list.hints(s.keys.hint(actExport, "export"), s.keys.hint(actSearch, "filter"), s.keys.hint(actSort, "sort"))
	case listed > 0:
		f.body = s.message(width, "Nothing on the shortlist matches.", "", append(asideHint, s.keys.hint(actBack, "clear the filter"))...)
	default:
		f.body = s.message(width, "Your shortlist is empty.", "Press "+s.keys.label(actKeep)+" on a paper to keep it here.", append(asideHint, hint{"1", "go to Search"})...)
	}
	if s.typing() {
		f.hints = filterHints
	}
	return f
}
