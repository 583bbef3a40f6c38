package reader

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/fulltext"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/ui/internal/action"
	"github.com/papersift/papersift/ui/internal/kit"
	"github.com/papersift/papersift/ui/internal/triage"
	"github.com/papersift/papersift/ui/internal/typeset"
)

// textMargin is the least room on each side of the text. The picked passage's bar stands in it.
const textMargin = 2

// margin returns the space to the left of the text, and the width left for the text.
func (s *screen) margin() (margin, room int) {
	const mostBesideOutline = 6
	width := s.width
	margin = (width - typeset.ProseWidth) / 2
	if width >= outlineFrom {
		width -= outlineWidth + 1
		margin = min((width-typeset.ProseWidth)/2, mostBesideOutline)
	}
	margin = max(margin, textMargin)
	return margin, max(width-margin-textMargin, 2)
}

func (s *screen) layOut() {
	_, room := s.margin()
	s.pager.layOut(s.Theme, s.front(min(room, typeset.ProseWidth)), s.figures.Sizes(s.figureRoom()), room, s.height-len(s.panel()))
}

// front draws what comes before the text: the record, the user's marks, and the text's caveats.
func (s *screen) front(width int) []string {
	t := s.Theme
	lines := t.PaperHead(&s.paper, nil, width)
	lines = append(lines, kit.Wrap(paper.HashTags(s.paper.Tags), width, t.Accent)...)
	lines = append(lines, kit.LimitRows(s.Note(s.paper.Note, width), 4, width)...)
	if notes := strings.TrimSpace(strings.Join(s.text.Notes, "\n") + "\n" + s.lostHighlights()); notes != "" {
		lines = append(lines, "")
		lines = append(lines, kit.Wrap(words.Printable(notes), width, t.Warn)...)
	}
	if s.skimming() {
		lines = append(lines, "")
		lines = append(lines, kit.Wrap("Skimming: the end of the introduction, the captions and the conclusion.", width, t.Dim)...)
	}
	return lines
}

// panel draws what stays below the text: a link's preview, or a remark and a claim.
func (s *screen) panel() []string {
	const previewRows = 9
	_, room := s.margin()
	rule := []string{s.Theme.Rule.Render(strings.Repeat("─", min(room, typeset.ProseWidth)))}
	switch rows := min(previewRows, (s.height-1)/2); {
	case rows < 1:
		return nil
	case s.link != nil:
		return append(rule, kit.PadRows(kit.LimitRows(s.previewOfLink(room), rows, room), rows)...)
	case s.picked != nil:
		if remark := s.remarkOnPicked(min(room, typeset.ProseWidth)); remark != nil {
			return slices.Concat(rule, remark[:min(len(remark), rows)], s.claim())
		}
	}
	return s.claim()
}

// claim draws the claim of a check by hand, which stays below the text.
func (s *screen) claim() []string {
	const leastHeight = 8
	if !s.checking() || s.height < leastHeight {
		return nil
	}
	c := s.check
	quotes := s.Theme.Dim.Render(words.Count(len(c.Evidence), "quote"))
	_, room := s.margin()
	return []string{"", kit.Justify(s.Theme.Dim.Render("Claim: ")+s.Theme.Strong.Render(c.Claim), quotes, min(room, typeset.ProseWidth))}
}

func (s *screen) View(width, height int) kit.Frame {
	s.width = width
	s.height = height
	if s.text == nil {
		return kit.Frame{Header: s.header(), Body: append(s.waiting(), s.abstract()...), Hints: s.markHints(), Activity: s.task.Activity()}
	}
	s.layOut()
	f := kit.Frame{Header: s.header(), Body: s.page(), Hints: s.hints(), Activity: cmp.Or(s.finding.Activity(), s.figures.Activity())}
	left, _ := s.margin()
	s.outlined = nil
	if width >= outlineFrom {
		f.Body = kit.Columns(s.outline(height), kit.PadRows(f.Body, height), outlineWidth, s.Theme.Rule.Render("│"))
		f.Divider = outlineWidth
		left += outlineWidth + 1
	}
	f.Images = s.images(left)
	return f
}

// page draws the rows in view, and only those.
func (s *screen) page() (lines []string) {
	margin, _ := s.margin()
	blank := strings.Repeat(" ", margin)
	spans := map[int][]kit.Span{}
	for _, r := range s.pager.inView() {
		if _, known := spans[r.Part]; !known {
			spans[r.Part] = s.spans(r.Part)
		}
		line := typeset.DrawRow(s.Theme, s.pager.parts[r.Part], r, spans[r.Part])
		if s.picked != nil && s.picked.part == r.Part && line != "" {
			lines = append(lines, blank[textMargin:]+s.Theme.Accent.Render("▌ ")+line)
		} else {
			lines = append(lines, blank+line)
		}
	}
	return append(kit.PadRows(lines, s.pager.height), kit.Indent(blank, s.panel())...)
}

func (s *screen) spans(index int) []kit.Span {
	spans := s.highlightSpans(typeset.LabelSpans(s.Theme, s.pager.parts[index]), s.pager.parts[index])
	for _, match := range s.search.spans(s.Theme, index) {
		spans = typeset.Overlay(spans, match)
	}
	for _, sentence := range s.quotedSentences() {
		if at := strings.Index(s.pager.parts[index].Text, sentence); at >= 0 {
			spans = typeset.Overlay(spans, kit.Span{Start: at, End: at + len(sentence), Style: s.Theme.Quoted()})
		}
	}
	if s.picked != nil && s.picked.part == index {
		spans = typeset.Overlay(spans, kit.Span{Start: s.picked.start, End: s.picked.end, Style: s.Theme.Accent.Reverse(true)})
	}
	if s.link != nil && s.link.part == index {
		spans = typeset.Overlay(spans, kit.Span{Start: s.link.start, End: s.link.end, Style: s.Theme.Accent.Reverse(true)})
	}
	return spans
}

// header ends with what the text is and how far it has been read, which is the last thing to be cut.
func (s *screen) header() string {
	t := s.Theme
	title := " " + t.Strong.Render(cmp.Or(tex.ToUnicode(s.paper.Title), s.paper.ID.String()))
	if s.paper.Mark != paper.Unmarked {
		title = " " + t.MarkGlyph(s.paper.Mark) + title
	}
	if s.text == nil {
		return kit.Pad(title, s.width)
	}
	var facts []string
	if count := len(s.search.matches); count > 0 {
		facts = append(facts, t.Accent.Render(fmt.Sprintf("match %d of %d", s.search.current+1, count)))
	}
	if section := s.pager.here().Section; section != "" && s.pager.top > 0 {
		facts = append(facts, t.Dim.Render(words.Shorten(section, max(s.width/3, 8))))
	}
	if s.skimming() {
		facts = append(facts, t.Accent.Render("skim"))
	}
	if s.text.Source == fulltext.PDF {
		facts = append(facts, t.Warn.Render("from the PDF"))
	}
	facts = append(facts, t.Dim.Render(fmt.Sprintf("%d%% ", s.pager.percent())))
	return kit.Justify(title, strings.Join(facts, t.Dim.Render(" · ")), s.width)
}

// waiting says why there is no text yet. Only arXiv's own answer can show that there is none.
func (s *screen) waiting() []string {
	back := s.Hint(action.Back, "go back")
	if s.err == nil {
		return s.Notice(s.width, "Fetching the full text… arXiv allows one every 15 s; "+back.Key+" stops.", "")
	}
	retry := s.Hint(action.Refresh, "try again")
	open := s.Hint(action.Open, "open its page in a browser")
	cause := strings.TrimSuffix(kit.ErrorText(s.err), ".") + "."
	hasNone := fault.KindOf(s.err) == fault.NoFullText
	switch {
	case hasNone && s.Service.Config.Demo:
		return s.Notice(s.width, "This demo paper has only an abstract.", "A few have a full text, such as 2403.90012.", back)
	case hasNone:
		return s.Notice(s.width, "This paper has no full text that can be read here.", cause, open, back)
	case s.Service.Config.Offline && arxiv.Unavailable(s.err):
		return s.Notice(s.width, "You are offline, and this text was not fetched before.", cause, back)
	case arxiv.Unavailable(s.err):
		return s.Notice(s.width, "arXiv did not send the text, which may well exist.", cause, retry, open, back)
	}
	return s.Notice(s.width, "The text could not be fetched.", cause, retry, open, back)
}

// abstract is there to read until the text comes, or in its place.
func (s *screen) abstract() []string {
	if !triage.HasRecord(s.paper) {
		return nil
	}
	const indent = "   "
	width := max(min(s.width-2*len(indent), typeset.ProseWidth), 1)
	abstract := kit.Wrap(tex.ToUnicode(s.paper.Abstract), width, s.Theme.Plain)
	return kit.Indent(indent, slices.Concat([]string{""}, s.Theme.PaperHead(&s.paper, nil, width), []string{""}, abstract))
}

func (s *screen) markHints(first ...kit.Hint) []kit.Hint {
	if !triage.HasRecord(s.paper) {
		return first
	}
	if s.paper.Mark != paper.Kept {
		first = append(first, s.Hint(action.Keep, "keep"))
	}
	return append(first, s.Hint(action.Dismiss, "dismiss"), s.Hint(action.Note, "note"))
}

func (s *screen) moveHint() kit.Hint {
	return kit.Hint{Key: s.Keys.Label(action.Down) + " " + s.Keys.Label(action.Up), Text: "move"}
}

func (s *screen) hints() []kit.Hint {
	if s.link != nil {
		return s.linkHints()
	}
	if s.picked != nil {
		move := s.moveHint()
		if s.highlighting {
			return []kit.Hint{
				s.Hint(action.Read, "highlight"), s.Hint(action.Note, "with a remark"), move,
				s.Hint(action.Unmark, "remove"), s.Hint(action.Back, "done"), s.Hint(action.Highlight, "highlight and go on"),
			}
		}
		if s.checking() {
			return []kit.Hint{
				s.Hint(action.Confirm, "supports"), s.Hint(action.Reject, "contradicts"), move,
				s.Hint(action.Back, "done"), s.Hint(action.Unmark, "clear"), s.Hint(action.Read, "to the note"),
			}
		}
		return []kit.Hint{s.Hint(action.Read, "quote the sentence"), s.Hint(action.Quote, "the whole passage"), move, s.Hint(action.Back, "cancel")}
	}
	var first []kit.Hint
	if len(s.search.matches) > 0 {
		first = []kit.Hint{s.Hint(action.NextMatch, "next"), s.Hint(action.PrevMatch, "previous"), s.Hint(action.Back, "clear")}
	}
	if len(first) == 0 && len(s.history) > 0 {
		first = []kit.Hint{s.Hint(action.Back, "back to the link")}
	}
	usual := []kit.Hint{s.Hint(action.Outline, "outline"), s.Hint(action.Search, "find"), s.Hint(action.Link, "links"), s.Hint(action.Highlight, "highlight")}
	rest := []kit.Hint{s.Hint(action.References, "references")}
	if s.figures != nil {
		usual = slices.Insert(usual, 1, s.Hint(action.Figures, "figures"))
		rest = append(rest, s.Hint(action.Page, "PDF page"))
	}
	if s.skimming() {
		first = append(first, s.Hint(action.Skim, "read on from here"))
	} else {
		rest = append(rest, s.Hint(action.Skim, "skim"))
	}
	if s.checking() {
		first = append(first, s.Hint(action.Quote, "quote for the check"))
	} else {
		rest = append(rest, s.Hint(action.Quote, "quote"))
	}
	return slices.Concat(s.markHints(slices.Concat(first, usual, rest)...), []kit.Hint{s.Hint(action.SavePDF, "save the PDF")})
}
