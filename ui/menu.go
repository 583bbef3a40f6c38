package ui

import (
	"strings"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"
)

// menu asks for one of some options, which may depend on what is typed.
type menu struct {
	*shell
	question string
	field    textinput.Model // shown if it has a placeholder
	options  func(typed string) []option
	chosen   int
	rows     int // the most options on show
}

type option struct {
	label  string
	choose func(self overlay)
}

const menuRows = 8

func (s *shell) newMenu(question, placeholder string, options func(typed string) []option) *menu {
	m := &menu{shell: s, question: question, field: newInput(placeholder), options: options, rows: menuRows}
	m.field.Focus()
	return m
}

func (m *menu) offered() []option { return m.options(strings.TrimSpace(m.field.Value())) }

func (m *menu) update(msg tea.Msg) (bool, tea.Cmd) {
	options := m.offered()
	count := max(len(options), 1)
	key := keyOf(msg)
	typing := m.field.Placeholder != ""
	switch {
	case key == "esc":
		return true, nil
	case key == "enter" && len(options) > 0:
		options[m.chosen].choose(m)
		return true, nil
	case key == "down", key == "tab", !typing && m.keys.actions[key] == actDown:
		m.chosen = (m.chosen + 1) % count
	case key == "up", key == "shift+tab", !typing && m.keys.actions[key] == actUp:
		m.chosen = (m.chosen + count - 1) % count
	case typing:
		before := m.field.Value()
		m.typeInto(&m.field, msg)
		if m.field.Value() != before {
			m.chosen = 0
		}
	}
	return false, nil
}

func (m *menu) view(width, height int) []string {
	lines := indent(" ", wrap(m.question, width-2, m.theme.strong))
	if m.field.Placeholder != "" {
		lines = append(lines, " "+m.theme.input(m.field, width-2))
	}
	options := m.offered()
	if len(options) == 0 && m.field.Value() != "" {
		return append(lines, m.theme.dim.Render("  Nothing matches."))
	}
	rows := max(min(m.rows, height-len(lines)), 1)
	first := max(m.chosen-rows+1, 0)
	for i := first; i < min(first+rows, len(options)); i++ {
		line := "  " + options[i].label
		if i == m.chosen {
			line = m.theme.title.Render("▌ " + options[i].label)
		}
		lines = append(lines, line)
	}
	return lines
}

func (m *menu) hints() []hint {
	return []hint{{"enter", "take the marked one"}, {"↑↓", "choose"}, {"esc", "cancel"}}
}
