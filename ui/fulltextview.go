package ui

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
)

// textMargin is the least room on each side of the text. The picked passage's bar stands in it.
const textMargin = 2

// margin is what lies between the text and the outline, or the edge of the screen.
func (s *textScreen) margin() (margin, room int) {
	const mostBesideOutline = 6
	width := s.width
	margin = (width - measure) / 2
	if width >= outlineFrom {
		width -= outlineWidth + 1
		margin = min((width-measure)/2, mostBesideOutline)
	}
	margin = max(margin, textMargin)
	return margin, max(width-margin-textMargin, 2)
}

func (s *textScreen) layOut() {
	_, room := s.margin()
	s.pager.layOut(s.theme, s.front(min(room, measure)), room, s.height-len(s.claim()))
}

// front is what comes before the text: the record, the user's marks, and how far the text can be trusted.
func (s *textScreen) front(width int) []string {
	t := s.theme
	lines := t.paperHead(&s.paper, nil, width)
	lines = append(lines, wrap(paper.HashTags(s.paper.Tags), width, t.accent)...)
	if s.paper.Note != "" {
		lines = append(lines, atMost(t.hanging("Note", t.markdown(s.paper.Note, width-labelWidth)), 4, width)...)
	}
	if len(s.text.Notes) > 0 {
		lines = append(lines, "")
		lines = append(lines, wrap(drawable(strings.Join(s.text.Notes, "\n")), width, t.warn)...)
	}
	if s.skimming() {
		lines = append(lines, "")
		lines = append(lines, wrap("Skimming: the end of the introduction, the captions and the conclusion.", width, t.dim)...)
	}
	return lines
}

// claim is the rows that a check by hand keeps below the text.
func (s *textScreen) claim() []string {
	const leastHeight = 8
	if !s.checking() || s.height < leastHeight {
		return nil
	}
	c := s.check.check
	quotes := s.theme.dim.Render(words.Count(len(c.Evidence), "quote"))
	_, room := s.margin()
	return []string{"", spread(s.theme.dim.Render("Claim: ")+s.theme.strong.Render(c.Claim), quotes, min(room, measure))}
}

func (s *textScreen) view(width, height int) frame {
	s.width = width
	s.height = height
	if s.text == nil {
		return frame{header: s.header(), body: s.waiting(), hints: s.markHints(), activity: s.task.activity()}
	}
	s.layOut()
	f := frame{header: s.header(), body: s.page(), hints: s.hints()}
	s.outlined = nil
	if width >= outlineFrom {
		f.body = columns(s.outline(height), block(f.body, height), outlineWidth, s.theme.rule.Render("│"))
		f.divider = outlineWidth
	}
	return f
}

// page draws the rows in view, and only those.
func (s *textScreen) page() (lines []string) {
	margin, _ := s.margin()
	blank := strings.Repeat(" ", margin)
	spans := map[int][]span{}
	for _, r := range s.pager.inView() {
		if _, known := spans[r.part]; !known {
			spans[r.part] = s.spans(r.part)
		}
		line := s.theme.drawRow(s.pager.parts[r.part], r, spans[r.part])
		if s.picked != nil && s.picked.part == r.part && line != "" {
			lines = append(lines, blank[textMargin:]+s.theme.accent.Render("▌ ")+line)
		} else {
			lines = append(lines, blank+line)
		}
	}
	return append(block(lines, s.pager.height), indent(blank, s.claim())...)
}

func (s *textScreen) spans(index int) []span {
	spans := s.search.spans(s.theme, index)
	if len(spans) == 0 {
		spans = s.theme.labelSpans(s.pager.parts[index])
	}
	for _, sentence := range s.quotedSentences() {
		if at := strings.Index(s.pager.parts[index].text, sentence); at >= 0 {
			spans = cover(spans, span{at, at + len(sentence), s.theme.quoted()})
		}
	}
	if s.picked != nil && s.picked.part == index {
		spans = cover(spans, span{s.picked.start, s.picked.end, s.theme.accent.Reverse(true)})
	}
	return spans
}

// header ends with what the text is and how far it has been read, which is the last thing to be cut.
func (s *textScreen) header() string {
	t := s.theme
	title := " " + t.strong.Render(cmp.Or(tex.ToUnicode(s.paper.Title), s.paper.ID.String()))
	if s.paper.Mark != paper.Unmarked {
		title = " " + t.markGlyph(s.paper.Mark) + title
	}
	if s.text == nil {
		return fit(title, s.width)
	}
	var facts []string
	if count := len(s.search.matches); count > 0 {
		facts = append(facts, t.accent.Render(fmt.Sprintf("match %d of %d", s.search.current+1, count)))
	}
	if section := s.pager.here().section; section != "" && s.pager.top > 0 {
		facts = append(facts, t.dim.Render(words.Shorten(section, max(s.width/3, 8))))
	}
	if s.skimming() {
		facts = append(facts, t.accent.Render("skim"))
	}
	if s.text.Source == fulltext.PDF {
		facts = append(facts, t.warn.Render("from the PDF"))
	}
	facts = append(facts, t.dim.Render(fmt.Sprintf("%d%% ", s.pager.percent())))
	return spread(title, strings.Join(facts, t.dim.Render(" · ")), s.width)
}

// waiting says why there is no text yet. Only arXiv's own answer can show that there is none.
func (s *textScreen) waiting() []string {
	back := s.keys.hint(actBack, "go back")
	if s.err == nil {
		return s.message(s.width, "Fetching the full text…",
			"arXiv allows one such request every 15 s, and a paper with no HTML takes two. Once fetched, it opens at once.",
			s.keys.hint(actBack, "stop, and go back"))
	}
	retry := s.keys.hint(actRefresh, "try again")
	open := s.keys.hint(actOpen, "open its page in a browser")
	cause := strings.TrimSuffix(errorText(s.err), ".") + "."
	hasNone := fault.KindOf(s.err) == fault.NoFullText
	switch {
	case hasNone && s.service.Config.Demo:
		return s.message(s.width, "This demo paper has only an abstract.", "A few have a full text, such as 2403.90012.", back)
	case hasNone:
		return s.message(s.width, "This paper has no full text that can be read here.", cause, open, back)
	case s.service.Config.Offline && arxiv.Unavailable(s.err):
		return s.message(s.width, "You are offline, and this text was not fetched before.", cause, back)
	case arxiv.Unavailable(s.err):
		return s.message(s.width, "arXiv did not send the text, which may well exist.", cause, retry, open, back)
	}
	return s.message(s.width, "The text could not be fetched.", cause, retry, open, back)
}

func (s *textScreen) markHints(first ...hint) []hint {
	if !hasRecord(s.paper) {
		return first
	}
	if s.paper.Mark != paper.Kept {
		first = append(first, s.keys.hint(actKeep, "keep"))
	}
	return append(first, s.keys.hint(actDismiss, "dismiss"), s.keys.hint(actNote, "note"))
}

func (s *textScreen) hints() []hint {
	k := s.keys
	if s.picked != nil {
		move := hint{k.label(actDown) + " " + k.label(actUp), "move"}
		if s.checking() {
			return []hint{
				k.hint(actConfirm, "supports"), k.hint(actReject, "contradicts"), move,
				k.hint(actBack, "done"), k.hint(actUnmark, "clear"), k.hint(actRead, "to the note"),
			}
		}
		return []hint{k.hint(actRead, "quote the sentence"), k.hint(actQuote, "the whole passage"), move, k.hint(actBack, "cancel")}
	}
	var first []hint
	if len(s.search.matches) > 0 {
		first = []hint{k.hint(actNextMatch, "next"), k.hint(actPrevMatch, "previous"), k.hint(actBack, "clear")}
	}
	skim := k.hint(actSkim, "skim")
	if s.skimming() {
		skim.text = "read on from here"
	}
	quote := k.hint(actQuote, "quote")
	if s.checking() {
		quote.text = "quote for the check"
		first = append(first, quote)
	}
	first = append(first, k.hint(actOutline, "outline"), k.hint(actSearch, "find"), skim)
	if !s.checking() {
		first = append(first, quote)
	}
	return slices.Concat(s.markHints(append(first, k.hint(actReferences, "references"))...), []hint{k.hint(actSavePDF, "save the PDF")})
}
