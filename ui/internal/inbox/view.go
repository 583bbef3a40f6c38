package inbox

import (
	"cmp"
	"strings"

	"github.com/papersift/papersift/internal/inbox/suggest"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/ui/internal/action"
	"github.com/papersift/papersift/ui/internal/kit"
	"github.com/papersift/papersift/ui/internal/triage"
)

func (s *screen) explain(p *paper.Paper) (why string, keywords kit.Highlighter) {
	item := s.reasons[p.ID.Base]
	if item == nil { // it was just kept, and is being annotated
		return "", nil
	}
	why = strings.Join(item.Why, "; ")
	if item.News {
		return why + " · " + s.Keys.Label(action.Keep) + " keeps it and clears this", nil
	}
	if len(item.For) > 0 && !item.Suggested {
		why += " · like kept: " + strings.Join(item.For, ", ")
	}
	if len(item.Against) > 0 && !item.Suggested {
		why += " · like dismissed: " + strings.Join(item.Against, ", ")
	}
	if len(s.filter.Words) > 0 {
		return why, s.list.Highlight
	}
	return why, words.Stems(strings.Join(item.For, " "))
}

func (s *screen) order() string {
	switch {
	case s.list.ByCitations:
		return triage.MostCited
	case s.list.RankedBy() != "":
		return "best first, by " + string(s.list.RankedBy())
	case s.listing.Ranked:
		return "best first"
	case s.newest:
		return "newest first"
	}
	return "newest first until you have kept " + words.Number(suggest.LeastKept)
}

func (s *screen) View(width, height int) kit.Frame {
	follow := s.Hint(action.Follow, "follow a category, query or author")
	refresh := s.Hint(action.Refresh, "refresh")
	suggestions := s.Hint(action.Suggest, "suggestions")
	f := kit.Frame{
		Header:   s.header(width),
		Activity: cmp.Or(s.refreshing.Activity(), s.fetching.Activity(), s.list.Activity()),
		Hints:    []kit.Hint{suggestions, follow, refresh},
	}
	trouble := ""
	if s.err != nil {
		trouble = kit.ErrorText(s.err) + ". The next refresh catches up. "
	}
	trouble = strings.TrimSpace(trouble + s.missing())
	switch {
	case s.list.Count() > 0:
		if !s.filter.IsOn() {
			f.Header = kit.Justify(f.Header, s.Theme.Dim.Render(s.order()+" "), width)
		}
		f.Body, f.Divider = s.list.View(width, height, kit.Banner(trouble, width, s.Theme.Warn))
		f.Hints = s.list.Hints(s.Hint(action.Search, "filter"), suggestions, s.Hint(action.Filters, "by follow"),
			s.Hint(action.DismissRest, "dismiss the rest"), s.Hint(action.Sort, "order"), s.Hint(action.Follow, "follow"), refresh)
	case s.filter.narrows():
		f.Body = s.Notice(width, "Nothing undecided matches.", "", s.Hint(action.Back, "clear the filter"))
	case s.refreshing != nil:
		f.Body = s.Notice(width, "Fetching what is new…", "Your own searches go first, so you can carry on elsewhere.")
	case s.fetching != nil:
		f.Body = s.Notice(width, "Finding suggestions…", "Your own searches go first, so you can carry on elsewhere.")
	case s.err != nil:
		f.Body = s.Notice(width, "The inbox could not be refreshed.", trouble, refresh)
	case s.listing.Sources != suggest.Off && (trouble != "" || len(s.listing.Follows) == 0):
		f.Body = s.Notice(width, "There is nothing to suggest now.", cmp.Or(trouble, "Search, and keep what fits: suggestions start from those papers."), refresh, follow)
	case len(s.listing.Follows) == 0:
		f.Body = s.Notice(width, "You follow nothing yet.", "Suggestions, and new papers from what you follow, wait here until you keep or dismiss them. "+
			"On the Search tab, "+s.Keys.Label(action.Follow)+" follows the search on show.", s.Hint(action.Suggest, "suggest papers like those you kept"), follow)
	default:
		f.Body = s.Notice(width, "Nothing is left to decide.", "arXiv announces papers on Sunday to Thursday evenings, US Eastern.", refresh, follow, s.Hint(action.Undo, "undo"))
	}
	if s.list.Count() == 0 && s.list.AwaitsNotes() {
		f.Hints = append(s.list.AnnotationHints(), f.Hints...)
	}
	f.Hints = s.filter.Hints(f.Hints)
	return f
}

func (s *screen) header(width int) string {
	count := words.Number(s.list.Count())
	if s.filter.narrows() {
		count += " of " + words.Number(len(s.undecided()))
	}
	count += " to decide"
	if suggested := kit.Count(s.list.Visible, s.isSuggested); suggested > 0 && !s.filter.narrows() {
		count = words.Number(suggested) + " suggested"
		if arrived := s.list.Count() - suggested; arrived > 0 {
			count = words.Number(arrived) + " new, " + count
		}
		if likely := min(s.listing.Likely, s.list.Count()); likely == 0 {
			count += "; no likely ones are left"
		} else if likely > 0 {
			count += "; " + words.Number(likely) + " likely"
		}
	}
	header := " " + s.Theme.Strong.Render(count) + "  "
	if s.filter.follow != nil {
		header += s.Theme.Accent.Render("only " + words.Clean(s.filter.follow.Label))
	}
	switch {
	case s.filter.IsOn():
		header += s.filter.View(min(width/2, 40))
	case s.filter.follow == nil:
		header += s.Theme.Dim.Render(triage.FollowLabels(s.listing.Follows))
	}
	return header
}

// Advice is for the help.
func (s *screen) Advice() string {
	return "The Inbox holds what to look at next: new papers from what you follow, and suggestions. Each decision reorders the rows below.\n\n" +
		"Stop when no likely ones are left and you have kept few of the last. That is a sign and no proof: a paper in other words can be missed."
}
