package ui

import (
	"slices"
	"strconv"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/internal/report"
)

// choice asks for one of a few verdicts.
type choice struct {
	*shell
	question string
	options  []string
	chosen   int
	pick     func(option string)
}

func (s *shell) choose(question string, options []string, suggested string, pick func(string)) {
	s.overlay = &choice{s, question, options, max(slices.Index(options, suggested), 0), pick}
}

func (c *choice) update(msg tea.Msg) (bool, tea.Cmd) {
	key := keyOf(msg)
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
	return key == "enter" || key == "esc", nil
}

func (c *choice) view(width, _ int) []string {
	line := ""
	for i, option := range c.options {
		label := " " + strconv.Itoa(i+1) + " " + report.Verdict(option) + " "
		if i == c.chosen {
			label = c.theme.tab.Render(label)
		}
		line += label + " "
	}
	return indent(" ", append(wrap(c.question, width-2, c.theme.strong), line))
}

func (c *choice) hints() []hint {
	return []hint{{"1-" + strconv.Itoa(len(c.options)), "choose"}, {"enter", "take the marked one"}, {"esc", "cancel"}}
}
