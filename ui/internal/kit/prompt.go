package kit

import (
	"context"
	"fmt"
	"strings"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/ui/internal/action"
)

// KeyOf returns the name of a key press, or "" for any other message.
func KeyOf(msg tea.Msg) string {
	if key, ok := msg.(tea.KeyPressMsg); ok {
		return key.String()
	}
	return ""
}

// Wheel returns 1 for a turn of the mouse wheel down, -1 for up, and 0 for any other message.
func Wheel(msg tea.Msg) int {
	wheel, _ := msg.(tea.MouseWheelMsg)
	return map[tea.MouseButton]int{tea.MouseWheelDown: 1, tea.MouseWheelUp: -1}[wheel.Button]
}

// maxPasteChars keeps a document pasted by mistake from stalling a text field.
const maxPasteChars = 20_000

func (env *Env) refusesPaste(msg tea.Msg) bool {
	paste, ok := msg.(tea.PasteMsg)
	if ok && len([]rune(paste.Content)) > maxPasteChars {
		env.Fail(fmt.Errorf("that paste is over the limit of %d characters for this field", maxPasteChars))
		return true
	}
	return false
}

// TypeInto passes a message to a text field, unless it is a paste that is too long.
func (env *Env) TypeInto(input *textinput.Model, msg tea.Msg) {
	if !env.refusesPaste(msg) {
		*input, _ = input.Update(msg)
	}
}

// Prompt asks for one line.
type Prompt struct {
	*Env
	question string
	field    textinput.Model
	submit   func(text string)
	OnTab    func(text string) string

	TabHint string
	Below   func(text string) string // a line of help under the field

	isPath     bool // the tab key completes it
	completing *Task
}

// Ask opens a prompt. If a job that submit queues fails, the prompt opens again.
func (env *Env) Ask(question, value string, submit func(text string)) *Prompt {
	p := &Prompt{Env: env, question: question, field: NewInput(""), submit: submit}
	p.field.SetValue(value)
	p.field.Focus()
	env.Send(p)
	return p
}

func (p *Prompt) Update(msg tea.Msg) bool {
	switch key := KeyOf(msg); {
	case key == "esc":
		return true
	case key == "enter":
		p.submitFrom(p, func() { p.submit(strings.TrimSpace(p.field.Value())) })
		return true
	case key == "tab" && p.OnTab != nil:
		p.field.SetValue(p.OnTab(p.field.Value()))
		p.field.CursorEnd()
	case key == "tab" && p.isPath:
		text := p.field.Value()
		Start(p.Env, &p.completing, "", func(context.Context) (string, error) { return completePath(text), nil }, func(completed string, _ error) {
			if p.field.Value() == text {
				p.field.SetValue(completed)
				p.field.CursorEnd()
			}
		})
	default:
		p.TypeInto(&p.field, msg)
	}
	return false
}

func (p *Prompt) View(width, _ int) []string {
	lines := append(Wrap(p.question, width-2, p.Theme.Strong), p.Theme.Input(p.field, width-2))
	if p.Below != nil {
		lines = append(lines, p.Theme.Dim.Render(p.Below(p.field.Value())))
	}
	return Indent(" ", lines)
}

func (p *Prompt) Hints() []Hint {
	if p.TabHint != "" {
		return []Hint{{"enter", "done"}, {"tab", p.TabHint}, {"esc", "cancel"}}
	}
	return []Hint{{"enter", "done"}, {"esc", "cancel"}}
}

// Menu asks for one of some options, which may depend on what is typed.
type Menu struct {
	*Env
	question string
	field    textinput.Model // shown if it has a placeholder
	options  func(typed string) []Option
	Chosen   int
	Rows     int // the most options shown
}

// Option is one line of a Menu.
type Option struct {
	Label  string
	Choose func()
}

const menuRows = 8

// NewMenu returns a menu, which Send opens. It has a text field if placeholder is not empty.
func (env *Env) NewMenu(question, placeholder string, options func(typed string) []Option) *Menu {
	m := &Menu{Env: env, question: question, field: NewInput(placeholder), options: options, Rows: menuRows}
	m.field.Focus()
	return m
}

// NewChoice returns a menu of fixed options, with no text field.
func (env *Env) NewChoice(question string, options ...Option) *Menu {
	return env.NewMenu(question, "", func(string) []Option { return options })
}

func (m *Menu) offered() []Option { return m.options(strings.TrimSpace(m.field.Value())) }

func (m *Menu) Update(msg tea.Msg) bool {
	options := m.offered()
	count := max(len(options), 1)
	key := KeyOf(msg)
	typing := m.field.Placeholder != ""
	switch {
	case key == "esc":
		return true
	case key == "enter" && len(options) > 0:
		options[m.Chosen].Choose()
		return true
	case key == "down", key == "tab", !typing && m.Keys.Action(key) == action.Down:
		m.Chosen = (m.Chosen + 1) % count
	case key == "up", key == "shift+tab", !typing && m.Keys.Action(key) == action.Up:
		m.Chosen = (m.Chosen + count - 1) % count
	case typing:
		before := m.field.Value()
		m.TypeInto(&m.field, msg)
		if m.field.Value() != before {
			m.Chosen = 0
		}
	}
	return false
}

func (m *Menu) View(width, height int) []string {
	lines := Banner(m.question, width, m.Theme.Strong)
	if m.field.Placeholder != "" {
		lines = append(lines, " "+m.Theme.Input(m.field, width-2))
	}
	options := m.offered()
	if len(options) == 0 && m.field.Value() != "" {
		return append(lines, m.Theme.Dim.Render("  Nothing matches."))
	}
	rows := max(min(m.Rows, height-len(lines)), 1)
	first := max(m.Chosen-rows+1, 0)
	for i := first; i < min(first+rows, len(options)); i++ {
		line := "  " + options[i].Label
		if i == m.Chosen {
			line = m.Theme.Title.Render("▌ " + options[i].Label)
		}
		lines = append(lines, line)
	}
	return lines
}

func (m *Menu) Hints() []Hint {
	return []Hint{{"enter", "take the marked one"}, {"↑↓", "choose"}, {"esc", "cancel"}}
}
