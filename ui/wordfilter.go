package ui

import (
	"slices"
	"strings"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/internal/text/words"
)

// wordFilter narrows a list as the user types.
type wordFilter struct {
	list   *paperList
	field  textinput.Model
	wanted []string // folded
}

func (f *wordFilter) isOn() bool { return f.field.Focused() || len(f.wanted) > 0 }

func (f *wordFilter) input(msg tea.Msg) {
	switch keyOf(msg) {
	case "esc":
		f.clear()
	case "enter", "down":
		f.field.Blur()
	default:
		f.list.typeInto(&f.field, msg)
		f.apply()
	}
}

func (f *wordFilter) clear() {
	f.field.Reset()
	f.field.Blur()
	f.apply()
}

func (f *wordFilter) apply() {
	wanted := strings.Fields(words.Fold(f.field.Value()))
	if !slices.Equal(wanted, f.wanted) {
		f.wanted = wanted
		f.list.highlight = words.Stems(f.field.Value())
		f.list.refilter()
	}
}

func (f *wordFilter) view(width int) string {
	return f.list.theme.title.Render(" / ") + f.list.theme.input(f.field, width)
}

var filterHints = []hint{{"enter", "done"}, {"esc", "clear"}}
