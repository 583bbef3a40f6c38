package kit

import (
	"strings"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/internal/text/words"
)

// Filter is a text field that narrows a pane as the user types.
type Filter struct {
	Text  string   // without spaces around it
	Words []string // of Text, folded

	pane    *Pane
	field   textinput.Model
	changed func()
}

// NewFilter returns a filter that is off. It calls changed after each change of its Text.
func (p *Pane) NewFilter(placeholder string, changed func()) *Filter {
	return &Filter{pane: p, field: NewInput(placeholder), changed: changed}
}

// Open gives the filter's field the keys.
func (f *Filter) Open() { f.field.Focus() }

// Typing reports whether the field has the keys.
func (f *Filter) Typing() bool { return f.field.Focused() }

// IsOn reports whether the filter is being typed or narrows the list.
func (f *Filter) IsOn() bool { return f.Typing() || f.Text != "" }

// Input handles a screen's Input: the mouse for the pane, and the rest for the field.
func (f *Filter) Input(msg tea.Msg) {
	f.pane.Mouse(msg)
	switch KeyOf(msg) {
	case "esc":
		f.Clear()
	case "enter", "down":
		f.field.Blur()
	default:
		f.pane.TypeInto(&f.field, msg)
		f.apply()
	}
}

// Clear turns the filter off.
func (f *Filter) Clear() {
	f.field.Reset()
	f.field.Blur()
	f.apply()
}

func (f *Filter) apply() {
	if text := strings.TrimSpace(f.field.Value()); text != f.Text {
		f.Text, f.Words = text, strings.Fields(words.Fold(text))
		f.changed()
	}
}

// View draws the field.
func (f *Filter) View(width int) string {
	return f.pane.Theme.Title.Render(" / ") + f.pane.Theme.Input(f.field, width)
}

// Hints returns the filter's own hints while it is typed, and otherwise the screen's.
func (f *Filter) Hints(screens []Hint) []Hint {
	if f.Typing() {
		return []Hint{{"enter", "done"}, {"esc", "clear"}}
	}
	return screens
}
