package ui

import (
	"context"
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/internal/check"
	"github.com/papersift/papersift/internal/report"
	"github.com/papersift/papersift/internal/text/words"
)

// reviewed is a check with a new round of independent review.
type reviewed check.Check

// askReview sends a check to a second model; once it has a review, it asks for a reply first.
func (s *checksScreen) askReview(c check.Check) tea.Cmd {
	send := func(reply string, _ overlay) tea.Cmd {
		return start(s.shell, &s.reviewing, "asking a reviewer", func(ctx context.Context) (reviewed, error) {
			c, err := s.service.Checks.Review(ctx, check.ReviewArgs{CheckID: c.ID, Reply: reply})
			return reviewed(c), err
		})
	}
	switch {
	case s.reviewing != nil:
		s.say("A review is under way; %s stops it", s.keys.label(actBack))
	case len(c.Reviews) == 0:
		return send("", nil)
	default:
		s.ask("Your reply to the reviewer, or nothing for a new review", "", send)
	}
	return nil
}

func (s *checksScreen) showReview(c check.Check, err error) {
	if err != nil {
		s.complain(err)
		return
	}
	round := c.Reviews[len(c.Reviews)-1]
	s.reviewFirst, s.segment = c.ID, 0
	s.say("Review of check %s by %s: %s", c.ID, round.Reviewer, report.Assessment(round))
}

// reviewLines shows the latest round first. It is read-only: a review changes no verdict.
func (t *theme) reviewLines(c check.Check, width int) []string {
	var lines []string
	for i, round := range slices.Backward(c.Reviews) {
		lines = slices.Concat(lines, t.hanging(fmt.Sprint("Review ", i+1), wrap(words.Clean(report.Round(round)), width-labelWidth, t.strong)),
			t.labelled("", words.Printable(strings.Join(report.RoundLines(round), "\n")), width))
	}
	return lines
}
