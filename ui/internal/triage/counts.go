package triage

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/catalog"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/paper/venue"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/ui/internal/action"
	"github.com/papersift/papersift/ui/internal/kit"
)

// MostCited names the order of a list that is sorted by citations.
const MostCited = "most cited first"

// countsWanted asks Background for counts. It calls done once they are in Props.
type countsWanted struct {
	ids  []string
	done func(error)
}

// actOnCounts makes at most one request, for the papers that have no count yet.
func (l *List) actOnCounts(sort bool) {
	switch ids := l.uncounted(); {
	case len(l.Visible) == 0:
	case sort && l.ByCitations:
		l.sortByCitations(false)
	case len(ids) == 0:
		l.counted(sort)
	default:
		l.Send(countsWanted{ids[:min(len(ids), catalog.ImpactsAtOnce)], func(err error) { l.showCounts(sort, err) }})
	}
}

func (b *Background) count(wanted countsWanted) {
	kit.Start(b.Env, &b.counting, "asking "+catalog.Scholar, func(ctx context.Context) (kit.Counts, error) {
		return b.Service.Catalogs.Impacts(ctx, wanted.ids)
	}, func(found kit.Counts, err error) {
		b.Send(found)
		b.Send(kit.Reply(func() { wanted.done(err) }))
	})
}

// StopCounting cancels the request for counts, and reports whether there was one.
func (b *Background) StopCounting() bool {
	if b.counting == nil {
		return false
	}
	kit.Stop(&b.counting)
	b.Say("Stopped asking %s", catalog.Scholar)
	return true
}

func (l *List) uncounted() []string {
	return slices.DeleteFunc(idsOf(l.Visible), func(id string) bool { _, asked := l.Counts[id]; return asked })
}

func (l *List) showCounts(sort bool, err error) {
	if err == nil || l.showsCounts() {
		l.counted(sort)
	}
	if e, ok := errors.AsType[*arxiv.Error](err); ok && e.Code == arxiv.CodeRateLimited {
		l.Say("%v", e)
	} else if err != nil {
		l.Fail(err)
	}
}

func (l *List) counted(sort bool) {
	if sort {
		l.sortByCitations(true)
	} else {
		l.Refilter()
	}
	switch left := len(l.uncounted()); {
	case left > 0:
		l.Say("%s counts the other %s", l.Keys.Label(action.Counts), words.Number(left))
	case l.ByCitations:
		l.Say("Most cited first · %s goes back to the order before", l.Keys.Label(action.SortByCounts))
	default:
		l.Say("Counts from %s · %s sorts by them", catalog.Scholar, l.Keys.Label(action.SortByCounts))
	}
}

func (l *List) sortByCitations(on bool) {
	l.ByCitations = on
	l.Refilter()
	l.MoveTo(0)
	l.resumeSettling()
}

// mostCitedFirst puts a paper with no count after one that is not cited.
func (l *List) mostCitedFirst(a, b *paper.Paper) int {
	count := func(p *paper.Paper) int {
		if impact := l.Counts[p.ID.Base]; impact != nil {
			return impact.Citations
		}
		return -1
	}
	return cmp.Compare(count(b), count(a))
}

func (l *List) hasCount(p *paper.Paper) bool { return l.Counts[p.ID.Base] != nil }

func (l *List) showsCounts() bool {
	return len(l.Counts) > 0 && slices.ContainsFunc(l.Visible, l.hasCount)
}

// countsRemark credits Semantic Scholar whenever the list shows a count.
func (l *List) countsRemark() string {
	if !l.showsCounts() {
		return ""
	}
	return " · counts: " + catalog.Scholar
}

func (l *List) countsHint() kit.Hint {
	if l.showsCounts() && !l.ByCitations {
		return l.Hint(action.SortByCounts, "most cited")
	}
	return l.Hint(action.Counts, "counts")
}

// ShortVenue returns the usual short name of an impact's venue, or "" for nil.
func ShortVenue(impact *catalog.Impact) string {
	switch {
	case impact == nil:
		return ""
	case venue.IsWorkshop(impact.Venue):
		return impact.Venue
	}
	return cmp.Or(venue.In(impact.Venue), impact.Venue)
}

// AddCount leads an item's detail with the count, and ends its single row with it, where counts line up.
func AddCount(t *kit.Theme, it *kit.Item, impact *catalog.Impact) {
	if impact == nil {
		return
	}
	count := words.Number(impact.Citations) + " cited"
	it.Detail = t.Accent.Render(count) + t.Dim.Render(" · ") + it.Detail
	it.Brief += t.Accent.Render(fmt.Sprintf(" %9s", count))
}

func (l *List) addImpact(d *kit.Document, id string, width int) {
	impact, asked := l.Counts[id]
	switch {
	case !asked:
	case impact == nil:
		d.Head = append(d.Head, kit.Pad(l.Theme.Dim.Render(catalog.Scholar+" has no count for it"), width))
	default:
		said := kit.JoinDots(words.Count(impact.Citations, "citation"), ShortVenue(impact))
		d.Head = append(d.Head, kit.Pad(l.Theme.Accent.Render(said)+l.Theme.Dim.Render(", says "+catalog.Scholar), width))
		d.Tail = append(d.Tail, l.Theme.Labelled("Scholar", impact.URL, width)...)
	}
}
