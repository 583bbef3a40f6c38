package ui

import (
	"cmp"
	"strings"

	"charm.land/bubbles/v2/textarea"
	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/internal/text/words"
)

// editor asks for text that may have several lines.
type editor struct {
	*shell
	heading string
	saved   string
	area    textarea.Model
	save    func(text string, self overlay)
}

func (s *shell) editText(heading, text string, save func(text string, self overlay)) {
	area := textarea.New()
	area.Prompt = ""
	area.ShowLineNumbers = false
	area.MaxHeight = 0
	area.MaxWidth = 0
	area.KeyMap.InsertNewline.SetKeys("alt+enter", "ctrl+j", "shift+enter")
	area.SetStyles(textarea.Styles{Cursor: textarea.CursorStyle{Color: s.theme.accent.GetForeground()}})
	area.SetHeight(4)
	area.SetValue(words.Printable(cmp.Or(s.drafts[heading], text)))
	area.Focus()
	s.overlay = &editor{shell: s, heading: heading, saved: text, area: area, save: save}
}

func (e *editor) update(msg tea.Msg) (bool, tea.Cmd) {
	switch key := keyOf(msg); {
	case key == "esc":
		delete(e.drafts, e.heading)
		if e.area.Value() != e.saved {
			e.drafts[e.heading] = e.area.Value()
			e.say("Not saved; the text will be there if you open it again")
		}
		return true, nil
	case key == "enter":
		delete(e.drafts, e.heading)
		e.save(e.area.Value(), e)
		return true, nil
	case !e.refusesPaste(msg):
		e.area, _ = e.area.Update(msg)
	}
	return false, nil
}

func (e *editor) view(width, _ int) []string {
	e.area.SetWidth(max(width-2, 4))
	return indent(" ", append([]string{e.theme.strong.Render(e.heading)}, strings.Split(e.area.View(), "\n")...))
}

func (e *editor) hints() []hint {
	return []hint{{"enter", "save"}, {"^j", "new line"}, {"esc", "cancel"}}
}
