package ui

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/catalog"
	"github.com/papersift/papersift/internal/fulltext"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/words"
)

// citersAtOnce keeps the look-up of their records at arXiv short.
const citersAtOnce = 200

// citingScreen is the layer that lists the papers that cite one.
type citingScreen struct {
	*entryList
	cited   arxiv.Paper
	asking  *task
	failure error
	citing  catalog.Citing
	citers  map[fulltext.Reference]catalog.Citer
}

func (s *shell) listCiting(p paper.Paper) tea.Cmd {
	c := &citingScreen{entryList: newEntryList(s), cited: p.Paper}
	c.filter = wordFilter{list: c.list, field: newInput("words of a title, author or venue")}
	c.list.content = c
	c.list.remark = func() string { return c.list.pickedRemark() + " · from " + catalog.Scholar }
	s.push(c)
	return c.askFor(citersAtOnce)
}

func (s *citingScreen) askFor(limit int) tea.Cmd {
	return start(s.shell, &s.asking, "asking "+catalog.Scholar, func(ctx context.Context) (catalog.Citing, error) {
		return s.service.Catalogs.Citing(ctx, s.cited.ID, min(limit, catalog.MostCiters))
	})
}

func (s *citingScreen) tab() (string, int) { return catalog.Scholar, 0 }

func (s *citingScreen) leave() {
	stop(&s.asking)
	s.entryList.leave()
}

func (s *citingScreen) receive(msg tea.Msg) tea.Cmd {
	r, ok := msg.(reply[catalog.Citing])
	if !ok || !r.settles(&s.asking) {
		return s.entryList.receive(msg)
	}
	s.failure = r.err
	if r.err != nil {
		return nil
	}
	s.citing = r.value
	s.references = nil
	s.citers = map[fulltext.Reference]catalog.Citer{}
	for _, c := range s.citing.Papers {
		entry := fulltext.Reference{ID: c.ID, Text: dotted(c.Title, paper.Byline(c.Authors, 3), c.Venue)}
		s.references = append(s.references, entry)
		s.citers[entry] = c
		if c.ID != "" {
			s.impacts[c.ID] = &c.Impact
		}
	}
	return s.lookUp()
}

// offersMore leaves the key to a retry while some records are missing.
func (s *citingScreen) offersMore() bool { return s.citing.More && !s.lacksRecords() }

func (s *citingScreen) act(a action) tea.Cmd {
	entry, onOther := s.other(s.list.cursor)
	c := s.citers[entry]
	switch {
	case a == actRefresh && (len(s.references) == 0 || s.offersMore()):
		return s.askFor(len(s.references) + citersAtOnce)
	case onOther && a == actFullText:
		return s.pushSearch().run(library.SearchArgs{Query: c.Title})
	case onOther && a == actOpen && c.URL != "":
		return s.open(c.URL)
	}
	return s.entryList.act(a)
}

func citerFacts(c catalog.Citer, most int) string {
	year := ""
	if c.Year > 0 {
		year = strconv.Itoa(c.Year)
	}
	return dotted(paper.Byline(c.Authors, most), year, shortVenue(&c.Impact))
}

func (s *citingScreen) item(index, width int, selected, compact bool) []string {
	entry, isOther := s.other(index)
	if !isOther {
		return s.list.item(index, width, selected, compact)
	}
	c := s.citers[entry]
	it := listItem{glyph: " ", title: c.Title, detail: s.theme.dim.Render(citerFacts(c, 1)), highlight: s.list.highlight}
	if c.URL != "" {
		s.theme.addCount(&it, &c.Impact)
	}
	return s.theme.item(it, width, selected, compact)
}

func (s *citingScreen) document(index, width int) document {
	entry, isOther := s.other(index)
	if !isOther || s.annotated != nil {
		return s.entryList.document(index, width)
	}
	c, t := s.citers[entry], s.theme
	return document{
		head: slices.Concat(wrap(c.Title, width, t.strong), wrap(citerFacts(c, 6), width, t.plain)),
		tail: slices.Concat(s.adviceOn(entry, width), t.labelled("DOI", c.DOI, width), t.labelled("Scholar", c.URL, width)),
	}
}

func (s *citingScreen) view(width, height int) frame {
	back := s.keys.hint(actBack, "go back")
	counts := ""
	var f frame
	switch {
	case len(s.references) > 0:
		f = s.listFrame(width, height)
		counts = words.Count(s.citing.Total, "paper")
	case s.asking != nil:
		f.body = s.message(width, "Asking "+catalog.Scholar+"…", "", s.keys.hint(actBack, "stop, and go back"))
	case s.failure != nil:
		f.body = s.message(width, "There is no list for now.", errorText(s.failure)+".", s.keys.hint(actRefresh, "try again"), back)
	default:
		f.body = s.message(width, catalog.Scholar+" knows of no paper that cites it.", "", back)
	}
	f.header = s.header(width, "Citing", s.cited, counts)
	f.activity = cmp.Or(s.asking.activity(), f.activity)
	return f
}

func (s *citingScreen) listFrame(width, height int) frame {
	var own []hint
	var notes []string
	if s.offersMore() {
		own = append(own, s.keys.hint(actRefresh, "more papers"))
		notes = append(notes, "The first "+words.Number(len(s.references))+" are listed; "+s.keys.label(actRefresh)+" adds more.")
	}
	if s.failure != nil {
		notes = append(notes, errorText(s.failure)+".")
	}
	notes = append(notes, s.citing.Notes...)
	return s.frame(width, height, indent(" ", wrap(strings.Join(notes, " "), width-2, s.theme.dim)), own...)
}
