package checks

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/internal/check"
	"github.com/papersift/papersift/internal/report"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/ui/internal/action"
	"github.com/papersift/papersift/ui/internal/kit"
)

// choice asks for one of a few verdicts.
type choice struct {
	*kit.Env
	question string
	options  []string
	chosen   int
	pick     func(option string)
}

func choose(env *kit.Env, question string, options []string, suggested string, pick func(string)) {
	env.Send(&choice{env, question, options, max(slices.Index(options, suggested), 0), pick})
}

func (c *choice) Update(msg tea.Msg) bool {
	key := kit.KeyOf(msg)
	if number, err := strconv.Atoi(key); err == nil && number >= 1 && number <= len(c.options) {
		c.chosen, key = number-1, "enter"
	}
	switch key {
	case "enter":
		c.pick(c.options[c.chosen])
	case "right", "down", "tab", "l", "j":
		c.chosen = (c.chosen + 1) % len(c.options)
	case "left", "up", "shift+tab", "h", "k":
		c.chosen = (c.chosen + len(c.options) - 1) % len(c.options)
	}
	return key == "enter" || key == "esc"
}

func (c *choice) View(width, _ int) []string {
	line := ""
	for i, option := range c.options {
		label := " " + strconv.Itoa(i+1) + " " + report.Verdict(option) + " "
		if i == c.chosen {
			label = c.Theme.Tab.Render(label)
		}
		line += label + " "
	}
	return kit.Indent(" ", append(kit.Wrap(c.question, width-2, c.Theme.Strong), line))
}

func (c *choice) Hints() []kit.Hint {
	return []kit.Hint{{Key: "1-" + strconv.Itoa(len(c.options)), Text: "choose"}, {Key: "enter", Text: "take the marked one"}, {Key: "esc", Text: "cancel"}}
}

// askReview sends a check to a second model; once it has a review, it asks for a reply first.
func (s *Screen) askReview(c check.Check) {
	send := func(reply string) {
		kit.Start(s.Env, &s.reviewing, "asking a reviewer", func(ctx context.Context) (check.Check, error) {
			return s.Service.Checks.Review(ctx, check.ReviewArgs{CheckID: c.ID, Reply: reply})
		}, s.showReview)
	}
	switch {
	case s.reviewing != nil:
		s.Say("A review is under way; %s stops it", s.Keys.Label(action.Back))
	case len(c.Reviews) == 0:
		send("")
	default:
		s.Ask("Your reply to the reviewer, or nothing for a new review", "", send)
	}
}

func (s *Screen) showReview(c check.Check, err error) {
	if err != nil {
		s.Fail(err)
		return
	}
	round := c.Reviews[len(c.Reviews)-1]
	s.reviewFirst, s.Segment = c.ID, 0
	s.Say("Review of check %s by %s: %s", c.ID, round.Reviewer, report.Assessment(round))
}

// reviewLines shows the latest round first. It is read-only: a review changes no verdict.
func reviewLines(t *kit.Theme, c check.Check, width int) []string {
	var lines []string
	for i, round := range slices.Backward(c.Reviews) {
		lines = slices.Concat(lines, t.Hanging(fmt.Sprint("Review ", i+1), kit.Wrap(words.Clean(report.Round(round)), width-kit.LabelWidth, t.Strong)),
			t.Labelled("", words.Printable(strings.Join(report.RoundLines(round), "\n")), width))
	}
	return lines
}
