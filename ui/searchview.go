package ui

import (
	"context"
	"errors"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/text/words"
)

func (s *searchScreen) view(width, height int) frame {
	f := frame{header: s.header(width), activity: s.task.activity()}
	if s.list.count() > 0 {
		f.body, f.divider = s.list.view(width, height, s.banner(width))
		f.hints = s.list.hints(s.keys.hint(actSearch, "search"), s.keys.hint(actFilters, "filters"),
			s.keys.hint(actExport, "export"), s.keys.hint(actFollow, "follow"))
	} else {
		f.body = append(s.banner(width), s.emptyState(width)...)
		f.hints = []hint{s.keys.hint(actSearch, "search"), s.keys.hint(actFilters, "filters"), s.keys.hint(actQuit, "quit")}
	}
	if s.typing() {
		f.hints = []hint{{"enter", "search"}, {"↑", "earlier queries"}, {"tab", "next tab"}, {"esc", "leave the field"}}
	}
	if s.typing() && s.box.untouched {
		f.hints = []hint{{"type", "a new query"}, {"space ←", "refine this one"}, {"↑", "earlier queries"}, {"esc", "leave the field"}}
	}
	return f
}

func sortLabel(args library.SearchArgs) string {
	if args.Order == "ascending" {
		return map[string]string{
			"":          "least relevant",
			"relevance": "least relevant",
			"submitted": "oldest",
			"updated":   "least lately revised",
		}[args.Sort]
	}
	return map[string]string{"submitted": "newest", "updated": "lately revised"}[args.Sort]
}

// header ends with what the results may claim, which is the last thing to be cut.
func (s *searchScreen) header(width int) string {
	slash := s.theme.title.Render(" / ")
	filters := s.args.Filters()
	if s.typing() {
		kept := ansi.Truncate(dotted(filters...), width/3, "…")
		return slash + s.box.view(width-5-ansi.StringWidth(kept)) + " " + s.theme.dim.Render(kept)
	}
	if s.list.byCitations {
		filters = append(filters, mostCited)
	} else if order := sortLabel(s.args); order != "" {
		filters = append(filters, order+" first")
	}
	if s.hideDismissed {
		filters = append(filters, "dismissed hidden")
	}
	claim := ""
	if r := s.first; r != nil {
		source := map[library.Source]string{library.FromArxiv: "arXiv", library.FromCache: "cached"}[r.Source]
		if s.service.Config.Demo && source != "" {
			source = "demo"
		}
		count := words.Count(r.Total, "hit")
		if looser := s.looserHits(); looser > 0 {
			count += " + " + words.Number(looser) + " looser"
		}
		claim = s.theme.dim.Render(dotted(count, source))
		if r.Source == library.FromLibrary {
			claim += s.theme.warn.Render(" · library only")
		}
		if r.Approximate() && r.Total > 0 {
			claim += s.theme.warn.Render(" · approximate: " + library.Approximation(r.Strategy))
		}
		claim += " "
	}
	query := s.args.Query
	if s.first != nil {
		query = s.first.Query
	}
	left := slash + s.theme.strong.Render(query)
	if len(filters) > 0 {
		left += "  " + s.theme.accent.Render(dotted(filters...))
	}
	return spread(left, claim, width)
}

func (s *searchScreen) banner(width int) []string {
	if s.first == nil {
		return nil
	}
	var notes []string
	if s.err != nil {
		notes = append(notes, "More results could not be loaded; press "+s.keys.label(actRefresh)+" to try again. "+errorText(s.err)+".")
	}
	if s.ended && s.loaded >= arxiv.Window && s.first.Total > s.loaded {
		notes = append(notes, "arXiv serves only the first 10,000 results; narrow the search by date for the rest.")
	}
	if !s.service.Config.Offline || s.first.SearchQuery == "" || len(s.first.Notes) > 1 {
		notes = append(notes, s.first.Notes...)
	}
	return indent(" ", wrap(words.Printable(strings.Join(notes, "\n")), width-2, s.theme.warn))
}

func (s *searchScreen) emptyState(width int) []string {
	again, retry := s.keys.hint(actSearch, "type another query"), s.keys.hint(actRefresh, "try again")
	filters := s.keys.hint(actFilters, "change the filters")
	demo := s.keys.hint(actDemo, "try the demo: invented papers, and no network needed")
	switch {
	case s.offersDemo() && s.err == nil:
		return s.message(width, "You are offline, and your library is empty.", "Papers are stored as you search online, and can then be searched here.", demo)
	case s.offersDemo():
		return s.message(width, "arXiv could not answer, and your library is empty.", errorText(s.err)+".", demo, retry)
	case errors.Is(s.err, context.Canceled):
		return s.message(width, "Search stopped.", "", retry, again)
	case arxiv.Unavailable(s.err):
		return s.message(width, "arXiv could not answer, and nothing in your library matches.", errorText(s.err)+".", retry, again)
	case s.err != nil:
		return s.message(width, "That search cannot run.", errorText(s.err), s.keys.hint(actFilters, "edit it"), again)
	case s.task != nil:
		return s.message(width, "Searching…", "", s.keys.hint(actBack, "stop"), again)
	case s.first == nil:
		return s.welcome(width)
	case s.first.ByID() && len(s.list.all) == 0:
		return s.message(width, "No paper to show.", "Check the id, or search for the title.", again)
	case len(s.list.all) > 0:
		return s.message(width, "You have dismissed every result.", "", s.keys.hint(actHide, "show dismissed papers"), again)
	case s.first.Source == library.FromLibrary:
		return s.message(width, "No hits in your library.", "arXiv was not asked, and may well have some.", again, filters)
	}
	return s.message(width, "No hits.", "That does not show that no such paper exists. Try fewer or other words, or fewer filters.\n\nSent as "+s.first.SearchQuery, again, filters)
}

func (s *searchScreen) welcome(width int) []string {
	heading, examples := "Search arXiv, read the abstracts, keep what matters.", []string{
		"speculative decoding", "does RLHF hurt calibration?", "1706.03762", "ti:mamba AND cat:cs.CL",
	}
	if s.service.Config.Demo {
		heading, examples = "This is the demo: about 100 invented papers. Nothing is saved.", []string{
			"rlhf calibration", "does RLHF hurt calibration?", "2403.90012", "ti:attention AND cat:cs.CL",
		}
	}
	lead := "Type a query and press enter. For example:"
	if !s.typing() {
		lead = "Press " + s.keys.label(actSearch) + " and type a query. For example:"
	}
	lines := s.message(width, heading, lead)
	for i, kind := range []string{"a phrase, or just words", "a question", "an id or a link", "arXiv's own syntax"} {
		lines = append(lines, "     "+s.theme.accent.Render(fit(examples[i], 31))+s.theme.dim.Render(kind))
	}
	if recent := s.box.history; len(recent) > 0 {
		lines = append(lines, "", "   Earlier queries, which ↑ recalls:", "")
		for _, query := range recent[:min(len(recent), 5)] {
			lines = append(lines, "     "+s.theme.accent.Render(query))
		}
	}
	return lines
}
