package ui

import (
	"fmt"
	"strings"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"
)

// keyOf names a key press, and is "" for any other message.
func keyOf(msg tea.Msg) string {
	if key, ok := msg.(tea.KeyPressMsg); ok {
		return key.String()
	}
	return ""
}

// maxPasteChars keeps a document pasted by mistake from stalling a text field.
const maxPasteChars = 20_000

func (s *shell) refusesPaste(msg tea.Msg) bool {
	paste, ok := msg.(tea.PasteMsg)
	if ok && len([]rune(paste.Content)) > maxPasteChars {
		s.complain(fmt.Errorf("that paste is over the limit of %d characters for this field", maxPasteChars))
		return true
	}
	return false
}

// typeInto drops the field's command, which only blinks the cursor.
func (s *shell) typeInto(input *textinput.Model, msg tea.Msg) {
	if !s.refusesPaste(msg) {
		*input, _ = input.Update(msg)
	}
}

// prompt asks for one line.
type prompt struct {
	*shell
	question string
	field    textinput.Model
	submit   func(text string, self overlay) tea.Cmd
	onTab    func(text string) string
	complete func(text string) string // like onTab, but it may read the disk
	tabHint  string
	below    func(text string) string // a line of help under the field
}

func (s *shell) ask(question, value string, submit func(text string, self overlay) tea.Cmd) *prompt {
	p := &prompt{shell: s, question: question, field: newInput(""), submit: submit}
	p.field.SetValue(value)
	p.field.Focus()
	s.overlay = p
	return p
}

func (p *prompt) update(msg tea.Msg) (bool, tea.Cmd) {
	switch key := keyOf(msg); {
	case key == "esc":
		return true, nil
	case key == "enter":
		return true, p.submit(strings.TrimSpace(p.field.Value()), p)
	case key == "tab" && p.onTab != nil:
		p.field.SetValue(p.onTab(p.field.Value()))
		p.field.CursorEnd()
	case key == "tab" && p.complete != nil:
		text := p.field.Value()
		return false, func() tea.Msg { return completion{text, p.complete(text)} }
	default:
		if done, ok := msg.(completion); ok && done.typed == p.field.Value() {
			p.field.SetValue(done.completed)
			p.field.CursorEnd()
		}
		p.typeInto(&p.field, msg)
	}
	return false, nil
}

func (p *prompt) view(width, _ int) []string {
	lines := append(wrap(p.question, width-2, p.theme.strong), p.theme.input(p.field, width-2))
	if p.below != nil {
		lines = append(lines, p.theme.dim.Render(p.below(p.field.Value())))
	}
	return indent(" ", lines)
}

func (p *prompt) hints() []hint {
	if p.tabHint != "" {
		return []hint{{"enter", "done"}, {"tab", p.tabHint}, {"esc", "cancel"}}
	}
	return []hint{{"enter", "done"}, {"esc", "cancel"}}
}
