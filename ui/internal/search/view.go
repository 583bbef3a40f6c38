package search

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/library/match"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/rank"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/ui/internal/action"
	"github.com/papersift/papersift/ui/internal/kit"
	"github.com/papersift/papersift/ui/internal/triage"
)

func (s *Screen) View(width, height int) kit.Frame {
	f := kit.Frame{Header: s.header(width), Activity: cmp.Or(s.task.Activity(), s.list.Activity())}
	if s.list.Count() > 0 {
		f.Body, f.Divider = s.list.View(width, height, s.banner(width))
		f.Hints = s.list.Hints(s.Hint(action.Search, "search"), s.Hint(action.Filters, "filters"),
			s.Hint(action.Export, "export"), s.Hint(action.Follow, "follow"))
	} else {
		f.Body = append(s.banner(width), s.emptyState(width)...)
		f.Hints = []kit.Hint{s.Hint(action.Search, "search"), s.Hint(action.Filters, "filters"), s.Hint(action.Quit, "quit")}
	}
	if s.Typing() {
		f.Hints = []kit.Hint{{Key: "enter", Text: "search"}, {Key: "↑", Text: "earlier queries"}, {Key: "tab", Text: "next tab"}, {Key: "esc", Text: "leave the field"}}
	}
	if s.Idle() {
		f.Hints = []kit.Hint{{Key: "enter", Text: "search"}, s.Hint(action.Palette, "all actions"), s.Hint(action.NextTab, "next tab"), s.Hint(action.Help, "help")}
	}
	if s.Typing() && s.box.untouched {
		f.Hints = []kit.Hint{{Key: "type", Text: "a new query"}, {Key: "space ←", Text: "refine this one"}, {Key: "↑", Text: "earlier queries"}, {Key: "esc", Text: "leave the field"}}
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

// header ends with the number and source of the hits, which are the last thing to be cut.
func (s *Screen) header(width int) string {
	slash := s.Theme.Title.Render(" / ")
	filters := s.args.Filters()
	if s.Typing() {
		kept := ansi.Truncate(kit.JoinDots(filters...), width/3, "…")
		return slash + s.box.view(width-5-ansi.StringWidth(kept)) + " " + s.Theme.Dim.Render(kept)
	}
	if s.list.ByCitations {
		filters = append(filters, triage.MostCited)
	} else if order := sortLabel(s.args); order != "" {
		filters = append(filters, order+" first")
	}
	if s.hideDismissed {
		filters = append(filters, "dismissed hidden")
	}
	claim := ""
	if r := s.first; r != nil {
		source := map[library.Source]string{library.FromArxiv: "arXiv", library.FromCache: "cached"}[r.Source]
		if s.Service.Config.Demo && source != "" {
			source = "demo"
		}
		count := words.Count(r.Total, "hit")
		if s.looserHits > 0 {
			count += " + " + words.Number(s.looserHits) + " looser"
		}
		claim = s.Theme.Dim.Render(kit.JoinDots(count, source))
		if r.Source == library.FromLibrary {
			claim += s.Theme.Warn.Render(" · cached library only")
		}
		claim += s.ranking(width) + " "
	}
	query := s.args.Query
	if s.first != nil {
		query = s.first.Query
	}
	left := slash + s.Theme.Strong.Render(query)
	if len(filters) > 0 {
		left += "  " + s.Theme.Accent.Render(kit.JoinDots(filters...))
	}
	return kit.Justify(left, claim, width)
}

// ranking says what the order goes by, where it could be either, and how loose the matches are.
// A narrow header has room for only one of the two in full.
func (s *Screen) ranking(width int) (said string) {
	by, narrow := s.list.RankedBy(), width < 100
	if s.first.IsQuestion {
		by = cmp.Or(by, rank.ByWords)
	}
	if s.list.ByCitations || s.first.Total == 0 {
		by = ""
	}
	if s.first.Approximate() && s.first.Total > 0 {
		warning := " · approximate: " + library.Approximation(s.first.Strategy)
		if narrow && by == rank.ByMeaning {
			warning = " · approximate"
		} else if narrow {
			by = "" // the warning speaks of words
		}
		said = s.Theme.Warn.Render(warning)
	}
	if by != "" {
		said += s.Theme.Dim.Render(" · by " + string(by))
	}
	return said
}

func (s *Screen) banner(width int) []string {
	if s.first == nil {
		return nil
	}
	var notes []string
	if s.err != nil {
		notes = append(notes, "More results could not be loaded; press "+s.Keys.Label(action.Refresh)+" to try again. "+kit.ErrorText(s.err)+".")
	}
	if s.ended && s.loaded >= arxiv.Window && s.first.Total > s.loaded {
		notes = append(notes, "arXiv serves only the first 10,000 results; narrow the search by date for the rest.")
	}
	if !s.Service.Config.Offline || s.first.SearchQuery == "" || len(s.first.Notes) > 1 {
		notes = append(notes, s.first.Notes...)
	}
	return kit.Banner(words.Printable(strings.Join(notes, "\n")), width, s.Theme.Warn)
}

func (s *Screen) emptyState(width int) []string {
	again, retry := s.Hint(action.Search, "type another query"), s.Hint(action.Refresh, "try again")
	filters := s.Hint(action.Filters, "change the filters")
	demo := s.Hint(action.Demo, "try the demo: invented papers, and no network needed")
	switch {
	case s.offersDemo() && s.err == nil:
		return s.Notice(width, "You are offline, and no papers are stored yet.", "Papers are stored as you search online, and can then be searched here.", demo)
	case s.offersDemo():
		return s.Notice(width, "arXiv could not answer, and no papers are stored yet.", kit.ErrorText(s.err)+".", demo, retry)
	case errors.Is(s.err, context.Canceled):
		return s.Notice(width, "Search stopped.", "", retry, again)
	case arxiv.Unavailable(s.err):
		return s.Notice(width, "arXiv could not answer, and nothing that you have seen before matches.", kit.ErrorText(s.err)+".", retry, again)
	case s.err != nil:
		return s.Notice(width, "That search cannot run.", kit.ErrorText(s.err), s.Hint(action.Filters, "edit it"), again)
	case s.task != nil:
		return s.Notice(width, "Searching…", "", s.Hint(action.Back, "stop"), again)
	case s.first == nil:
		return s.welcome(width)
	case s.first.ByID() && len(s.list.All) == 0:
		return s.Notice(width, "No paper to show.", "Check the id, or search for the title.", again)
	case len(s.list.All) > 0:
		return s.Notice(width, "You have dismissed every result.", "", s.Hint(action.Hide, "show dismissed papers"), again)
	case s.first.Source == library.FromLibrary:
		return s.Notice(width, "No hits among the papers that you have seen before.", "arXiv was not asked, and may well have some.", again, filters)
	}
	return s.Notice(width, "No hits.", "That does not show that no such paper exists. Try fewer or other words, or fewer filters.\n\nSent as "+s.first.SearchQuery, again, filters)
}

func (s *Screen) welcome(width int) []string {
	heading, examples := "Search arXiv, read the abstracts, keep what matters.", []string{
		"speculative decoding", "does RLHF hurt calibration?", "1706.03762", "ti:mamba AND cat:cs.CL",
	}
	if s.Service.Config.Demo {
		heading, examples = "This is the demo: about 100 invented papers. Nothing is saved.", []string{
			"rlhf calibration", "does RLHF hurt calibration?", "2403.90012", "ti:attention AND cat:cs.CL",
		}
	}
	lead := "Type what you are looking for, and press enter. For example:"
	if !s.Typing() {
		lead = "Press " + s.Keys.Label(action.Search) + " and type a query. For example:"
	}
	lines := s.Notice(width, heading, lead)
	for i, kind := range []string{"a phrase, or just words", "a question", "an id or a link", "arXiv's own syntax"} {
		lines = append(lines, "     "+s.Theme.Accent.Render(kit.Pad(examples[i], 31))+s.Theme.Dim.Render(kind))
	}
	if recent := s.box.history; len(recent) == 0 {
		lines = append(lines, s.Notice(width, "Then:", "",
			s.Hint(action.Keep, "keeps a paper, and "+s.Keys.Label(action.Dismiss)+" dismisses it"),
			s.Hint(action.Read, "reads it"),
			s.Hint(action.Palette, "finds all else; “new project” suggests papers for a question"))...)
	} else {
		lines = append(lines, "", "   Earlier queries, which ↑ recalls:", "")
		for _, query := range recent[:min(len(recent), 5)] {
			lines = append(lines, "     "+s.Theme.Accent.Render(query))
		}
	}
	return lines
}

// hit is how a paper in the results matched.
type hit struct {
	match.Match
	group match.Kind // the loosest kind down to here, so that each divider comes once
}

var groupNames = map[match.Kind]string{
	match.AllWords: "with all the words",
	match.Keywords: "with the key words",
	match.Some:     "with some of the words",
}

// addHit skips a repeat: new papers shift arXiv's offsets, and ranked pages hold the exact hits again.
func (s *Screen) addHit(p *paper.Paper, m match.Match, group match.Kind) {
	if _, known := s.hits[p.ID.Base]; known {
		return
	}
	h := hit{Match: m, group: group}
	if s.looser {
		s.looserHits++
		h.group = max(h.group, match.AllWords)
	}
	if count := len(s.list.All); count > 0 {
		h.group = max(h.group, s.hits[s.list.All[count-1].ID.Base].group)
	}
	s.hits[p.ID.Base] = h
	s.list.All = append(s.list.All, p)
}

func (s *Screen) divider(index int) string {
	group := func(index int) match.Kind { return s.hits[s.list.Visible[index].ID.Base].group }
	if index == 0 || s.list.ByCitations || group(index) == group(index-1) {
		return ""
	}
	return groupNames[group(index)]
}

// explain says how a paper matched, unless it did so exactly.
func (s *Screen) explain(p *paper.Paper) (string, kit.Highlighter) {
	if s.first != nil && s.first.ByExample {
		return strings.Join(s.first.Why[p.ID.Base], "; "), nil
	}
	h := s.hits[p.ID.Base]
	if h.Kind <= match.Phrase && len(h.Names) == 0 {
		return "", s.list.Highlight
	}
	if s.first != nil && s.first.IsQuestion && len(h.Names) == 0 && !p.Brief {
		sentence := s.first.Sentence(*p)
		if strings.HasPrefix(p.Abstract, sentence) { // it comes next anyway
			return "", s.list.Highlight
		}
		return "“" + tex.ToUnicode(sentence) + "”", s.list.Highlight
	}
	why := "Match: " + h.String()
	if h.Kind == match.Some && len(h.Missing) > 0 {
		why += "; lacks " + strings.Join(h.Missing, ", ")
	}
	return why, s.list.Highlight
}

// notText is the parts of raw syntax that name no word of a title or abstract.
var notText = lazyregexp.New(`\b(cat|au|id|doi|\w+Date):("[^"]*"|\[[^\]]*\]|\S+)|\b(ti|abs|all|co|jr|rn|title):|\bANDNOT\s+\S+`)

func highlighterFor(args library.SearchArgs) kit.Highlighter {
	return words.Stems(notText.ReplaceAllString(args.Query, " ") + " " + strings.Join(args.AnyOf, " "))
}

// Advice is for the help.
func (s *Screen) Advice() string {
	return "Type words or a question, or paste an id or a link. Exact matches come first, and looser ones under a divider. " +
		"arXiv's own syntax works too: `ti:bert AND cat:cs.CL`. Up recalls earlier queries.\n\n" +
		"arXiv allows one request every 3 s, so the bottom line may count down. " +
		"When it cannot answer, the papers that you have seen before are searched, and the screen says so."
}

// HelpFor words the keys of the field.
func (s *Screen) HelpFor() map[action.Action]string {
	if !s.Typing() {
		return nil
	}
	return map[action.Action]string{action.Read: "search", action.Back: "leave the field, for other keys"}
}
