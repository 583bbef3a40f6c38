// Package triage is the list of papers that several screens show, and what the keys do to a paper on any screen.
package triage

import (
	"cmp"
	"context"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/catalog"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/ui/internal/action"
	"github.com/papersift/papersift/ui/internal/kit"
)

// List is a pane of papers that can be marked.
type List struct {
	kit.Pane
	All       []*paper.Paper
	Visible   []*paper.Paper
	shows     func(*paper.Paper) bool
	Highlight kit.Highlighter
	// Explain, if set, says why a paper is in the list, and which of its words to point out.
	Explain func(*paper.Paper) (string, kit.Highlighter)
	picked  map[string]bool // by id; the next action is for all of these
	// ByCitations puts the most cited first, in place of the screen's own order.
	ByCitations bool
	// ScreenReloads is set by a screen that loads its papers again when the library changes.
	ScreenReloads bool
	// Group tells apart papers that must not trade places as the list settles.
	Group func(*paper.Paper) int
	// Spares, if set, picks the suggestions that are not dismissed with the rest.
	Spares func(*paper.Paper) bool
	// SettlesWhileShown, if set, is the screen that must be showing for the encoder to run. It must call Prefetch.
	SettlesWhileShown kit.Screen

	settling  settling
	justKept  justKept
	annotated *paper.Paper // the one that the open note or tag field is for
	filling   bool         // abstracts are on their way, or failed and wait for the next LibraryChanged
}

// NewList returns an empty list. Of the papers in All, it lists those for which shows is true.
func NewList(env *kit.Env, shows func(*paper.Paper) bool) *List {
	l := &List{shows: shows, picked: map[string]bool{}, Group: func(*paper.Paper) int { return 0 }}
	l.StopSettling()
	l.Pane = kit.Pane{Env: env, Content: l, Spaced: true, Remark: func() string { return l.PickedRemark() + l.countsRemark() }}
	return l
}

// NewFilter returns a filter whose words are pointed out in the list. It calls refilter when they change.
func (l *List) NewFilter(placeholder string, refilter func()) (f *kit.Filter) {
	f = l.Pane.NewFilter(placeholder, func() {
		l.Highlight = words.Stems(f.Text)
		refilter()
	})
	return f
}

func (l *List) Count() int { return len(l.Visible) }

func (l *List) Item(index, width int, selected, compact bool) []string {
	p := l.withBibKey(l.Visible[index])
	it := paperItem(l.Theme, p, l.Counts[p.ID.Base], l.Highlight)
	if len(l.picked) == 0 {
		return l.Theme.Item(it, width, selected, compact)
	}
	box := l.Theme.Dim.Render("○ ")
	if l.picked[p.ID.Base] {
		box = l.Theme.Title.Render("● ")
	}
	return kit.Columns([]string{box}, l.Theme.Item(it, width-2, selected, compact), 2, "")
}

func (l *List) withBibKey(p *paper.Paper) *paper.Paper {
	marked := *p
	marked.BibKey = l.Bibliography.Find(*p)
	return &marked
}

// Document describes the paper at index, or the one that an open note or tag field is for.
func (l *List) Document(index, width int) kit.Document {
	p := l.withBibKey(cmp.Or(l.annotated, l.Visible[index]))
	why, keywords := "", l.Highlight
	if l.Explain != nil {
		why, keywords = l.Explain(p)
	}
	d := l.paperDocument(p, keywords, width)
	l.addImpact(&d, p.ID.Base, width)
	d.Head = append(d.Head, kit.LimitRows(kit.Wrap(words.Clean(why), width, l.Theme.Accent), 2, width)...)
	return d
}

// Selected returns the paper at the cursor, or nil.
func (l *List) Selected() *paper.Paper {
	if l.Cursor >= len(l.Visible) {
		return nil
	}
	return l.Visible[l.Cursor]
}

// Held returns the rows, shown or not, down to the cursor or the last that is picked.
func (l *List) Held() []*paper.Paper {
	for row, p := range slices.Backward(l.All) {
		if p == l.Selected() || l.picked[p.ID.Base] {
			return l.All[:row+1]
		}
	}
	return nil
}

// Clear empties the list.
func (l *List) Clear() {
	l.StopSettling()
	clear(l.picked)
	l.ByCitations = false
	l.All = nil
	l.Visible = nil
	l.Reset()
}

// Refilter works out what is visible, and keeps the cursor on its paper or else on its row.
func (l *List) Refilter() {
	was := l.Selected()
	l.Visible = slices.DeleteFunc(append(l.Visible[:0], l.All...), func(p *paper.Paper) bool { return !l.shows(p) })
	if l.ByCitations {
		slices.SortStableFunc(l.Visible, l.mostCitedFirst)
	}
	l.Reading = l.Reading && l.Content.Count() > 0
	if was == nil || !l.moveToPaper(was.ID.Base) {
		l.Segment = 0
		l.MoveTo(l.Cursor)
	}
}

// moveToPaper puts the cursor on a paper, if that is visible.
func (l *List) moveToPaper(id string) bool {
	index := slices.IndexFunc(l.Visible, func(p *paper.Paper) bool { return p.ID.Base == id })
	if index >= 0 {
		l.Cursor = index
	}
	return index >= 0
}

// applyMarks shows marks that are now on disk. After an undo the cursor returns
// to the paper that it was about.
func (l *List) applyMarks(edited MarksEdited) {
	changed := make(map[string]*paper.Paper, len(edited.Papers))
	for i := range edited.Papers {
		changed[edited.Papers[i].ID.Base] = &edited.Papers[i]
	}
	for _, p := range l.All {
		if now, ok := changed[p.ID.Base]; ok {
			p.Marks, p.Key, p.KeptIn = now.Marks, now.Key, now.KeptIn
		}
	}
	l.Refilter()
	if edited.Undone && len(edited.Papers) == 1 && l.moveToPaper(edited.Papers[0].ID.Base) {
		l.Segment = 0
	}
}

// Prefetch loads the abstracts and entries around the cursor before they are needed. A long
// list holds only the opening of each, which keeps it small.
func (l *List) Prefetch() {
	const near, far = 5, 25
	l.resumeSettling()
	briefWithin := func(reach int) []*paper.Paper {
		around := l.Visible[min(max(l.Cursor-reach, 0), len(l.Visible)):min(l.Cursor+reach, len(l.Visible))]
		return slices.DeleteFunc(slices.Clone(around), func(p *paper.Paper) bool { return !p.Brief })
	}
	if l.filling || len(briefWithin(near)) == 0 {
		return
	}
	l.filling = true
	papers := briefWithin(far)
	copies := values(papers)
	kit.Load(l.Env, func(ctx context.Context) ([]paper.Paper, error) { return l.Service.Library.Whole(ctx, copies) }, func(whole []paper.Paper) {
		l.filling = false
		for i, p := range papers {
			if i < len(whole) {
				p.Abstract, p.Entry, p.Files = whole[i].Abstract, whole[i].Entry, whole[i].Files
			}
			p.Brief = false
		}
	})
}

// Receive keeps the list up to date. Its screen must pass it every event.
func (l *List) Receive(msg tea.Msg) {
	switch msg := msg.(type) {
	case kit.Pressed:
		l.visit()
		if a := action.Action(msg); a != action.Note && a != action.Tags {
			l.justKept = justKept{}
		}
	case kit.OverlayClosed:
		l.annotated = nil
	case MarksEdited:
		l.applyMarks(msg)
	case kit.LibraryChanged:
		l.filling = false
		if !l.ScreenReloads {
			l.ReloadMarks()
		}
	}
}

// ReloadMarks reads the papers' marks again.
func (l *List) ReloadMarks() {
	if papers := values(l.All); len(papers) > 0 {
		kit.Load(l.Env, func(ctx context.Context) ([]paper.Paper, error) { return l.Service.Library.Refreshed(ctx, papers) },
			func(papers []paper.Paper) { l.applyMarks(MarksEdited{Papers: papers}) })
	}
}

// values copies papers for a job, which must not share them with the screen.
func values(papers []*paper.Paper) []paper.Paper {
	copies := make([]paper.Paper, len(papers))
	for i, p := range papers {
		copies[i] = *p
	}
	return copies
}

// Pointers returns a pointer to each of the papers.
func Pointers(papers []paper.Paper) []*paper.Paper {
	all := make([]*paper.Paper, len(papers))
	for i := range papers {
		all[i] = &papers[i]
	}
	return all
}

// paperItem ends each line with what matters least, since the end may be cut.
func paperItem(t *kit.Theme, p *paper.Paper, impact *catalog.Impact, highlight kit.Highlighter) kit.Item {
	author := words.Shorten(tex.ToUnicode(paper.FirstAuthor(p.Authors)), 24)
	venue := words.Shorten(cmp.Or(p.Venue(), ShortVenue(impact)), 28)
	briefVenue := venue
	if ansi.StringWidth(venue) > 21 { // a name cut short could lose its "workshop"
		briefVenue = ""
	}
	own := []string{p.KeptElsewhere()}
	if p.BibKey != "" {
		own = append(own, "in bib")
	}
	if p.Note != "" {
		own = append(own, "note")
	}
	facts := kit.JoinDots(author, paper.Date(p.Paper, "Jan 2006"), venue)
	brief := strings.TrimSpace(strings.TrimSuffix(author, " et al.") + " " + paper.Date(p.Paper, "2006"))
	it := kit.Item{
		Glyph:     t.MarkGlyph(p.Mark),
		Title:     tex.ToUnicode(words.Shorten(p.Title, 400)),
		Faded:     p.Mark == paper.Dismissed,
		Highlight: highlight,
		Brief:     t.Dim.Render(kit.JoinDots(briefVenue, brief)),
		Detail:    t.Dim.Render(kit.JoinDots(facts, p.PrimaryCategory)),
	}
	if marks := kit.JoinDots(append(own, paper.HashTags(p.Tags))...); marks != "" {
		if facts != "" {
			facts += " · "
		}
		it.Detail = t.Dim.Render(facts) + t.Accent.Render(marks)
	}
	if p.BibKey != "" {
		it.Brief = it.Brief + t.Accent.Render(" in bib")
	} else if len(p.KeptIn) > 0 {
		it.Brief = it.Brief + t.Accent.Render(" in "+words.Shorten(p.KeptIn[0], 12))
	}
	AddCount(t, &it, impact)
	if p.Standing() == arxiv.Withdrawn {
		it.Brief = t.Bad.Render("withdrawn?")
		it.Detail = it.Brief + " " + it.Detail
	}
	return it
}

func (l *List) paperDocument(p *paper.Paper, highlight kit.Highlighter, width int) kit.Document {
	t := l.Theme
	d := kit.Document{Head: t.PaperHead(p, highlight, width), Prose: tex.ToUnicode(p.Abstract)}
	d.Draw = func(segment string) []string {
		return kit.Wrap(segment, width, t.Plain, highlight.Spans(segment, t.Match)...)
	}
	if p.Mark == paper.Proposed {
		d.Head = append(d.Head, t.Labelled("Reason", p.Reason, width)...)
	}
	cited := ""
	if p.BibKey != "" {
		cited = "in your bibliography as " + words.Clean(p.BibKey)
	}
	d.Head = append(d.Head, kit.LimitRows(kit.Wrap(kit.JoinDots(paper.HashTags(p.Tags), cited, p.KeptElsewhere()), width, t.Accent), 2, width)...)
	if p.Note != "" {
		note := l.Note(p.Note, width)
		filled := slices.DeleteFunc(slices.Clone(note), func(row string) bool { return strings.TrimSpace(ansi.Strip(row)) == "" })
		d.Head = append(d.Head, kit.LimitRows(filled, 2, width)...)
		if len(filled) > 2 {
			d.Tail = note
		}
	}
	revised, authors, link := "", "", ""
	if p.ID.AbsURL() == "" {
		link = p.URL()
	}
	if p.ID.Version > 1 && !p.Updated.IsZero() {
		revised = p.Updated.Format("2 Jan 2006")
	}
	if _, whole := kit.Byline(p.Authors, width); !whole {
		authors = tex.ToUnicode(paper.Byline(p.Authors, 60))
	}
	d.Tail = slices.Concat(d.Tail,
		t.Labelled("Comment", tex.ToUnicode(p.Comment), width), t.Labelled("Journal", tex.ToUnicode(p.JournalRef), width),
		t.Labelled("DOI", strings.Join(p.DOIs, " "), width), t.Labelled("Revised", revised, width), t.Labelled("Authors", authors, width),
		t.Labelled("Link", link, width), t.Labelled("File", strings.Join(p.Files, ", "), width))
	return d
}

func idsOf(papers []*paper.Paper) (ids []string) {
	for _, p := range papers {
		ids = append(ids, p.ID.Base)
	}
	return ids
}
