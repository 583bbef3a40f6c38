package reader

import (
	"slices"

	"github.com/papersift/papersift/internal/fulltext"
	"github.com/papersift/papersift/internal/fulltext/xref"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/ui/internal/action"
	"github.com/papersift/papersift/ui/internal/kit"
	"github.com/papersift/papersift/ui/internal/triage"
	"github.com/papersift/papersift/ui/internal/typeset"
)

// link is a place in the text that leads elsewhere. One that names several references is a link for each.
type link struct {
	extent
	reference   int // or -1, for passages first up to last
	first, last int
}

// linking is the state of picking and following links.
type linking struct {
	index   *xref.Index
	link    *link         // the picked one
	history []origin      // of the links that were followed
	cited   *triage.Cited // nil until the references have been looked up
	finding *kit.Task
}

// origin is where a link was followed from.
type origin struct {
	pager  *pager
	anchor extent
}

// linksIn returns a part's links, except one to the part itself, such as a caption's label.
func (s *screen) linksIn(part int) (links []link) {
	p := s.pager.parts[part]
	if !p.Quotable() {
		return nil
	}
	for _, l := range s.index.In(p.Text) {
		at := extent{part, l.Start, l.End}
		for _, reference := range l.References {
			links = append(links, link{extent: at, reference: reference})
		}
		if isOwn := l.First <= p.Place && p.Place < l.Last && (l.Start == 0 || p.Kind == fulltext.Formula); l.References == nil && !isOwn {
			links = append(links, link{at, -1, l.First, l.Last})
		}
	}
	return links
}

// beginLinking picks the first link in view, or the first from the current match on.
func (s *screen) beginLinking() {
	rows := s.pager.inView()
	var inView []link
	for part := rows[0].Part; part <= rows[len(rows)-1].Part; part++ {
		for _, l := range s.linksIn(part) {
			if row, _ := s.pager.rowsOf(l.extent); row >= s.pager.top && row < s.pager.top+len(rows) {
				inView = append(inView, l)
			}
		}
	}
	if len(inView) == 0 {
		s.Say("There is no citation or other link on the screen")
		return
	}
	first := 0
	if s.matchInView() {
		match := s.search.matches[s.search.current]
		first = max(slices.IndexFunc(inView, func(l link) bool { return l.part > match.part || l.part == match.part && l.end > match.start }), 0)
	}
	s.pickLink(inView[first])
}

func (s *screen) pickLink(l link) {
	s.link = &l
	// The user's own file may be unpublished, so what it cites is sent only on request.
	if l.reference >= 0 && s.cited == nil && s.finding == nil && s.paper.ID.IsArxiv() {
		s.lookUpCited()
	}
	s.layOut() // the preview takes rows
	s.pager.reveal(l.extent)
}

func (s *screen) lookUpCited() {
	triage.LookUpCited(s.Env, &s.finding, s.text.References, true, func(cited triage.Cited) {
		s.cited = &cited
		s.reloadMarks()
	})
}

func (s *screen) stepLink(step int) {
	if next, found := neighbour(s.pager, s.linksIn, s.link.part, *s.link, step); found {
		s.pickLink(next)
	}
}

// citedPaper returns the record of the picked citation, if it has been found.
func (s *screen) citedPaper() (p paper.Paper, found bool) {
	if s.link.reference >= 0 && s.cited != nil {
		p, found = s.cited.Records[s.text.References[s.link.reference]]
	}
	return p, found
}

// forCitedPaper is the actions that mean the cited paper while a citation is picked.
var forCitedPaper = []action.Action{
	action.Keep, action.Dismiss, action.Unmark, action.Note, action.Tags, action.Open, action.OpenPDF,
	action.CopyID, action.CopyBibTeX, action.Cite, action.SavePDF, action.Similar, action.CitedBy,
}

// actOnLink reports whether a key has a meaning for the picked link. Any other ends the picking.
func (s *screen) actOnLink(a action.Action) bool {
	cited, found := s.citedPaper()
	switch {
	case a == action.Down || a == action.Link:
		s.stepLink(1)
	case a == action.Up:
		s.stepLink(-1)
	case a == action.Read && found:
		triage.Act(s.Env, action.FullText, cited)
	case a == action.Read:
		s.follow()
	case a == action.Refresh:
		s.lookUpCited()
	case slices.Contains(forCitedPaper, a) && found:
		triage.Act(s.Env, a, cited)
	case slices.Contains(forCitedPaper, a) && s.link.reference >= 0:
		s.Say("This reference has no record to act on")
	default:
		s.link = nil
		return a == action.Back
	}
	return true
}

// follow goes to a link's target within the text.
func (s *screen) follow() {
	place := s.link.first
	if s.link.reference >= 0 {
		place = len(s.text.Passages) + s.link.reference
	}
	s.history = append(s.history, origin{s.pager, s.pager.anchor})
	s.link, s.search, s.pager = nil, textSearch{}, s.whole
	s.layOut()
	s.whole.jumpToPlace(place)
	s.Say("%s goes back", s.Keys.Label(action.Back))
}

// goBack undoes the last follow.
func (s *screen) goBack() {
	last := s.history[len(s.history)-1]
	s.history = s.history[:len(s.history)-1]
	s.pager = last.pager
	s.layOut()
	s.pager.jumpTo(last.anchor)
}

// previewOfLink draws what the picked link leads to.
func (s *screen) previewOfLink(width int) (lines []string) {
	t := s.Theme
	if s.link.reference < 0 {
		for _, p := range s.whole.parts[1:] {
			if p.Place >= s.link.first && p.Place < s.link.last && len(lines) < s.height {
				for _, r := range typeset.Rows(t, p, width) {
					lines = append(lines, typeset.DrawRow(t, p, r, typeset.LabelSpans(t, p)))
				}
			}
		}
		return lines
	}
	width = min(width, typeset.ProseWidth)
	if p, found := s.citedPaper(); found {
		return append(t.PaperHead(&p, nil, width), kit.Wrap(tex.ToUnicode(p.Abstract), width, t.Dim)...)
	}
	entry := s.text.References[s.link.reference]
	state := "Not found on arXiv."
	switch {
	case s.finding != nil:
		state = "Looking it up…"
	case s.cited == nil:
		state = s.Keys.Label(action.Refresh) + " looks this file's references up on arXiv."
	case s.cited.IsUnchecked(entry):
		state = "It could not be looked up, and may well be on arXiv; " + s.Keys.Label(action.Refresh) + " tries again."
	}
	return append(kit.Wrap(words.Clean(entry.String()), width, t.Plain), kit.Wrap(state, width, t.Dim)...)
}

func (s *screen) linkHints() []kit.Hint {
	hints := []kit.Hint{s.Hint(action.Read, "go there")}
	if _, found := s.citedPaper(); found {
		hints = []kit.Hint{s.Hint(action.Read, "read it"), s.Hint(action.Keep, "keep it")}
	}
	return append(hints, s.moveHint(), s.Hint(action.Back, "done"))
}
