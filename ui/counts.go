package ui

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/catalog"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/paper/venue"
	"github.com/papersift/papersift/internal/text/words"
)

const mostCited = "most cited first"

// countsFound is Semantic Scholar's answer about a list.
type countsFound struct {
	list    *paperList
	sort    bool
	impacts map[string]*catalog.Impact
}

// actOnCounts makes at most one request, for the papers that have no count yet.
func (l *paperList) actOnCounts(a action) tea.Cmd {
	sort := a == actSortByCounts
	ids := l.uncounted()
	switch {
	case len(l.visible) == 0:
		return nil
	case sort && l.byCitations:
		l.sortByCitations(false)
		return nil
	case len(ids) == 0:
		l.counted(sort)
		return nil
	}
	ids = ids[:min(len(ids), catalog.ImpactsAtOnce)]
	return start(l.shell, &l.counting, "asking "+catalog.Scholar, func(ctx context.Context) (countsFound, error) {
		impacts, err := l.service.Catalogs.Impacts(ctx, ids)
		return countsFound{l, sort, impacts}, err
	})
}

func (l *paperList) uncounted() (ids []string) {
	for _, p := range l.visible {
		if _, asked := l.impacts[p.ID.Base]; !asked {
			ids = append(ids, p.ID.Base)
		}
	}
	return ids
}

func (s *shell) showCounts(r reply[countsFound]) {
	if !r.settles(&s.counting) {
		return
	}
	maps.Copy(s.impacts, r.value.impacts)
	if list := r.value.list; r.err == nil || slices.ContainsFunc(list.visible, list.hasCount) {
		list.counted(r.value.sort)
	}
	if e, ok := errors.AsType[*arxiv.Error](r.err); ok && e.Code == arxiv.CodeRateLimited {
		s.say("%v", e)
	} else if r.err != nil {
		s.complain(r.err)
	}
}

func (l *paperList) counted(sort bool) {
	if sort {
		l.sortByCitations(true)
	} else {
		l.refilter()
	}
	switch left := len(l.uncounted()); {
	case left > 0:
		l.say("%s counts the other %s", l.keys.label(actCounts), words.Number(left))
	case l.byCitations:
		l.say("Most cited first · %s goes back to the order before", l.keys.label(actSortByCounts))
	default:
		l.say("Counts from %s · %s sorts by them", catalog.Scholar, l.keys.label(actSortByCounts))
	}
}

func (l *paperList) sortByCitations(on bool) {
	l.byCitations = on
	l.refilter()
	l.moveTo(0)
}

// mostCitedFirst puts a paper with no count after one that is not cited.
func (l *paperList) mostCitedFirst(a, b *paper.Paper) int {
	count := func(p *paper.Paper) int {
		if impact := l.impacts[p.ID.Base]; impact != nil {
			return impact.Citations
		}
		return -1
	}
	return cmp.Compare(count(b), count(a))
}

func (l *paperList) hasCount(p *paper.Paper) bool { return l.impacts[p.ID.Base] != nil }

func (l *paperList) showsCounts() bool {
	return len(l.impacts) > 0 && slices.ContainsFunc(l.visible, l.hasCount)
}

// countsRemark gives the credit, whichever paper the cursor is on.
func (l *paperList) countsRemark() string {
	if !l.showsCounts() {
		return ""
	}
	return " · counts: " + catalog.Scholar
}

func (l *paperList) countsHint() hint {
	if l.showsCounts() && !l.byCitations {
		return l.keys.hint(actSortByCounts, "most cited")
	}
	return l.keys.hint(actCounts, "counts")
}

// shortVenue is "" without an impact.
func shortVenue(impact *catalog.Impact) string {
	switch {
	case impact == nil:
		return ""
	case venue.IsWorkshop(impact.Venue):
		return impact.Venue
	}
	return cmp.Or(venue.In(impact.Venue), impact.Venue)
}

// addCount leads an item's detail with the count, and ends its single row with it, where counts line up.
func (t *theme) addCount(it *listItem, impact *catalog.Impact) {
	if impact == nil {
		return
	}
	count := words.Number(impact.Citations) + " cited"
	it.detail = t.accent.Render(count) + t.dim.Render(" · ") + it.detail
	it.brief += t.accent.Render(fmt.Sprintf(" %9s", count))
}

func (l *paperList) addImpact(d *document, id string, width int) {
	impact, asked := l.impacts[id]
	switch {
	case !asked:
	case impact == nil:
		d.head = append(d.head, fit(l.theme.dim.Render(catalog.Scholar+" has no count for it"), width))
	default:
		said := dotted(words.Count(impact.Citations, "citation"), shortVenue(impact))
		d.head = append(d.head, fit(l.theme.accent.Render(said)+l.theme.dim.Render(", says "+catalog.Scholar), width))
		d.tail = append(d.tail, l.theme.labelled("Scholar", impact.URL, width)...)
	}
}
