package references

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/catalog"
	"github.com/papersift/papersift/internal/fulltext"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/ui/internal/action"
	"github.com/papersift/papersift/ui/internal/kit"
	"github.com/papersift/papersift/ui/internal/triage"
)

// citersAtOnce keeps the look-up of their records at arXiv short.
const citersAtOnce = 200

// citingScreen is the layer that lists the papers that cite one.
type citingScreen struct {
	*entryList
	of      arxiv.Paper
	asking  *kit.Task
	failure error
	citing  catalog.Citing
	citers  map[fulltext.Reference]catalog.Citer
}

// NewCiting returns the list of the papers that cite one, and starts asking for them.
func NewCiting(env *kit.Env, cited arxiv.Paper) kit.Layer {
	s := &citingScreen{entryList: newEntryList(env, "words of a title, author or venue"), of: cited}
	s.list.Content = s
	s.list.Remark = func() string { return s.list.PickedRemark() + " · from " + catalog.Scholar }
	s.askFor(citersAtOnce)
	return s
}

func (s *citingScreen) askFor(limit int) {
	kit.Start(s.Env, &s.asking, "asking "+catalog.Scholar, func(ctx context.Context) (catalog.Citing, error) {
		return s.Service.Catalogs.Citing(ctx, s.of.ID, min(limit, catalog.MostCiters))
	}, s.showCiters)
}

func (s *citingScreen) showCiters(citing catalog.Citing, err error) {
	s.failure = err
	if err != nil {
		return
	}
	s.citing = citing
	s.references = nil
	s.citers = map[fulltext.Reference]catalog.Citer{}
	counts := kit.Counts{}
	for _, c := range citing.Papers {
		entry := fulltext.Reference{ID: c.ID, Text: kit.JoinDots(c.Title, paper.Byline(c.Authors, 3), c.Venue)}
		s.references = append(s.references, entry)
		s.citers[entry] = c
		if c.ID != "" {
			counts[c.ID] = &c.Impact
		}
	}
	s.Send(counts)
	s.lookUp()
}

// offersMore reports whether the refresh key loads more papers. While records are missing, it retries those.
func (s *citingScreen) offersMore() bool { return s.citing.More && !s.lacksRecords() }

func (s *citingScreen) Act(a action.Action) {
	entry, onOther := s.other(s.list.Cursor)
	c := s.citers[entry]
	switch {
	case a == action.Refresh && (len(s.references) == 0 || s.offersMore()):
		s.askFor(len(s.references) + citersAtOnce)
	case onOther && a == action.FullText:
		s.Send(kit.OpenSearch(c.Title))
	case onOther && a == action.Open && c.URL != "":
		s.Send(kit.OpenURL(c.URL))
	default:
		s.entryList.Act(a)
	}
}

func citerFacts(c catalog.Citer, most int) string {
	year := ""
	if c.Year > 0 {
		year = strconv.Itoa(c.Year)
	}
	return kit.JoinDots(paper.Byline(c.Authors, most), year, triage.ShortVenue(&c.Impact))
}

func (s *citingScreen) Item(index, width int, selected, compact bool) []string {
	entry, isOther := s.other(index)
	if !isOther {
		return s.list.Item(index, width, selected, compact)
	}
	c := s.citers[entry]
	it := kit.Item{Glyph: " ", Title: c.Title, Detail: s.Theme.Dim.Render(citerFacts(c, 1)), Highlight: s.list.Highlight}
	if c.URL != "" {
		triage.AddCount(s.Theme, &it, &c.Impact)
	}
	return s.Theme.Item(it, width, selected, compact)
}

func (s *citingScreen) Document(index, width int) kit.Document {
	entry, isOther := s.other(index)
	if !isOther || s.list.Annotating() {
		return s.entryList.Document(index, width)
	}
	c, t := s.citers[entry], s.Theme
	return kit.Document{
		Head: slices.Concat(kit.Wrap(c.Title, width, t.Strong), kit.Wrap(citerFacts(c, 6), width, t.Plain)),
		Tail: slices.Concat(s.adviceOn(entry, width), t.Labelled("DOI", c.DOI, width), t.Labelled("Scholar", c.URL, width)),
	}
}

func (s *citingScreen) View(width, height int) kit.Frame {
	back := s.Hint(action.Back, "go back")
	counts := ""
	var f kit.Frame
	switch {
	case len(s.references) > 0:
		f = s.listFrame(width, height)
		counts = words.Count(s.citing.Total, "paper")
	case s.asking != nil:
		f.Body = s.Notice(width, "Asking "+catalog.Scholar+"…", "", s.Hint(action.Back, "stop, and go back"))
	case s.failure != nil:
		f.Body = s.Notice(width, "There is no list for now.", kit.ErrorText(s.failure)+".", s.Hint(action.Refresh, "try again"), back)
	default:
		f.Body = s.Notice(width, catalog.Scholar+" knows of no paper that cites it.", "", back)
	}
	f.Header = s.header(width, "Citing", s.of, counts)
	f.Activity = cmp.Or(s.asking.Activity(), f.Activity)
	return f
}

func (s *citingScreen) listFrame(width, height int) kit.Frame {
	var own []kit.Hint
	var notes []string
	if s.offersMore() {
		own = append(own, s.Hint(action.Refresh, "more papers"))
		notes = append(notes, "The first "+words.Number(len(s.references))+" are listed; "+s.Keys.Label(action.Refresh)+" adds more.")
	}
	if s.failure != nil {
		notes = append(notes, kit.ErrorText(s.failure)+".")
	}
	notes = append(notes, s.citing.Notes...)
	return s.frame(width, height, kit.Banner(strings.Join(notes, " "), width, s.Theme.Dim), own...)
}
