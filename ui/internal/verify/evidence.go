package verify

import (
	"fmt"
	"math"
	"slices"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/papersift/papersift/internal/report"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/internal/verify/claim"
	"github.com/papersift/papersift/ui/internal/kit"
)

const (
	sentencesShown = 2
	// On a page of fewer than tallPage rows, a neighbouring sentence is cut to briefContext rows.
	tallPage     = 20
	briefContext = 2
)

// withSentence draws a claim above its best sentence.
func (s *Screen) withSentence(c verify.Claim, width int) []string {
	evidence := evidenceOf(c)
	if len(evidence) == 0 {
		why := kit.Indent(s.Theme.Rule.Render("│ "), kit.Wrap(report.NoEvidence(c), width-2, s.Theme.Dim))
		return slices.Concat(kit.Wrap(c.Text, width, s.Theme.Plain), why, s.answer(c.Review, width))
	}
	return slices.Concat(
		s.marked(c, c.Text, evidence[0].Text, width, s.Theme.Bad),
		s.sentenceLabel(c, evidence[:1], 0, width),
		s.sentence(c, evidence[0], width),
	)
}

// inContext draws a claim above its evidence from first on, as chosenClaim describes. No sentence is drawn twice.
func (s *Screen) inContext(c verify.Claim, first, width, room int) (lines []string, leading int) {
	evidence := evidenceOf(c)
	if len(evidence) == 0 {
		lines = s.withSentence(c, width)
		return lines, len(lines)
	}
	shown := evidence[first:min(first+sentencesShown, len(evidence))]
	drawn := map[string]bool{}
	for _, e := range shown {
		drawn[e.Text] = true
	}
	neighbour := func(text string, rows int) []string {
		if drawn[text] || rows <= 0 {
			return nil
		}
		drawn[text] = true
		return kit.Wrap(words.Clean(text), width-2, s.Theme.Dim)
	}
	most := math.MaxInt
	if room < tallPage && !s.Reading {
		most = briefContext
	}
	rule := s.Theme.Rule.Render("│ ")
	lines = s.marked(c, c.Text, shown[0].Text, width, s.Theme.Bad)
	answer := s.answer(c.Review, width) // above the first sentence if both fit
	for n, e := range shown {
		label, sentence, rows := s.sentenceLabel(c, evidence, first+n, width), s.sentence(c, e, width), most
		if n > 0 || len(lines)+len(answer)+len(label)+len(sentence) <= room {
			lines, answer = append(lines, answer...), nil
		}
		lines = append(lines, label...)
		if n == 0 {
			rows = min(rows, room-len(lines)-len(sentence))
		}
		lines = slices.Concat(lines, kit.Indent(rule, s.lastRows(neighbour(e.Before, rows), rows, width-2)), sentence)
		if n == 0 {
			leading = len(lines)
		}
		lines = append(lines, kit.Indent(rule, kit.LimitRows(neighbour(e.After, most), most, width-2))...)
	}
	return append(lines, answer...), leading
}

func (s *Screen) sentenceLabel(c verify.Claim, evidence []claim.Evidence, index, width int) []string {
	label := "Closest in "
	if index > 0 {
		label = "Also in "
	} else if c.Review.Stance() != claim.Unjudged {
		label = "Quoted by " + c.Review.Who() + " from "
	}
	label = words.Clean(label + report.Section(&evidence[index]))
	if len(evidence) > 1 {
		label += fmt.Sprintf(" · sentence %d of %d", index+1, len(evidence))
	}
	return kit.Indent(s.Theme.Rule.Render("├ "), kit.Wrap(label, width-2, s.Theme.Dim.Bold(true)))
}

// lastRows keeps the end of some dim lines, after an ellipsis if there were more.
func (s *Screen) lastRows(lines []string, rows, width int) []string {
	if len(lines) <= max(rows, 0) {
		return lines
	}
	lines = lines[len(lines)-rows:]
	lines[0] = s.Theme.Dim.Render("…") + ansi.TruncateLeft(lines[0], ansi.StringWidth(lines[0])+1-width, "")
	return lines
}

// sentence draws a piece of evidence, beside a heavier rule than its neighbours have.
func (s *Screen) sentence(c verify.Claim, e claim.Evidence, width int) []string {
	return kit.Indent(s.Theme.Accent.Render("┃ "), s.marked(c, words.Clean(e.Text), c.Text, width-2, s.Theme.Good))
}

// marked points out what text shares with other, and the figures that a finding on the claim is about.
func (s *Screen) marked(c verify.Claim, text, other string, width int, differs lipgloss.Style) []string {
	var spans []kit.Span
	for _, mark := range claim.Marks(text, other) {
		if !mark.Differs {
			spans = append(spans, kit.Span{Start: mark.Start, End: mark.End, Style: s.Theme.Accent})
		} else if slices.Contains(c.Differing, text[mark.Start:mark.End]) {
			spans = append(spans, kit.Span{Start: mark.Start, End: mark.End, Style: differs.Bold(true).Underline(true)})
		}
	}
	return kit.Wrap(text, width, s.Theme.Plain, spans...)
}
