package triage

import (
	"slices"
	"strings"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/ui/internal/kit"
)

// Filter narrows a list as the user types.
type Filter struct {
	List  *List
	field textinput.Model
	Words []string // folded
}

// NewFilter returns a filter that is off.
func NewFilter(list *List, placeholder string) Filter {
	return Filter{List: list, field: kit.NewInput(placeholder)}
}

// Open gives the filter's field the keys.
func (f *Filter) Open() { f.field.Focus() }

// Typing reports whether the field has the keys.
func (f *Filter) Typing() bool { return f.field.Focused() }

// IsOn reports whether the filter is being typed or narrows the list.
func (f *Filter) IsOn() bool { return f.field.Focused() || len(f.Words) > 0 }

// Input handles a screen's Input: the mouse for the list, and the rest for the field.
func (f *Filter) Input(msg tea.Msg) {
	f.List.Mouse(msg)
	switch kit.KeyOf(msg) {
	case "esc":
		f.Clear()
	case "enter", "down":
		f.field.Blur()
	default:
		f.List.TypeInto(&f.field, msg)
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
	wanted := strings.Fields(words.Fold(f.field.Value()))
	if !slices.Equal(wanted, f.Words) {
		f.Words = wanted
		f.List.Highlight = words.Stems(f.field.Value())
		f.List.Refilter()
	}
}

// View draws the field.
func (f *Filter) View(width int) string {
	return f.List.Theme.Title.Render(" / ") + f.List.Theme.Input(f.field, width)
}

// Hints returns the filter's own hints while it is typed, and otherwise the screen's.
func (f *Filter) Hints(screens []kit.Hint) []kit.Hint {
	if f.Typing() {
		return []kit.Hint{{Key: "enter", Text: "done"}, {Key: "esc", Text: "clear"}}
	}
	return screens
}
