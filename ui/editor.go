package ui

import (
	"strings"

	"charm.land/bubbles/v2/textarea"
	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/words"
)

// editor asks for text that may have several lines.
type editor struct {
	*shell
	heading   string
	base      string // the note as it was when this text was begun
	area      textarea.Model
	submitted paper.NoteEdit // read by the queue if saving it fails
	save      func(edit paper.NoteEdit, self overlay)
}

// editText gives save the text with the note that it began from, for paper.MergeNote.
func (s *shell) editText(heading, text string, save func(edit paper.NoteEdit, self overlay)) {
	shown := text
	if draft, found := s.queue.drafts.get(heading); found {
		shown, _ = paper.MergeNote(draft.Base, draft.Text, text)
	}
	area := textarea.New()
	area.Prompt = ""
	area.ShowLineNumbers = false
	area.MaxHeight = 0
	area.MaxWidth = 0
	area.KeyMap.InsertNewline.SetKeys("alt+enter", "ctrl+j", "shift+enter")
	area.SetStyles(textarea.Styles{Cursor: textarea.CursorStyle{Color: s.theme.accent.GetForeground()}})
	area.SetHeight(4)
	area.SetValue(words.Printable(shown))
	area.Focus()
	s.overlay = &editor{shell: s, heading: heading, base: text, area: area, save: save}
}

func (e *editor) edit() paper.NoteEdit { return paper.NoteEdit{Base: e.base, Text: e.area.Value()} }

// keepDraft reports whether there was anything to keep.
func (e *editor) keepDraft() bool { return e.queue.drafts.put(e.heading, e.edit()) }

func (e *editor) update(msg tea.Msg) (bool, tea.Cmd) {
	switch key := keyOf(msg); {
	case key == "esc":
		if e.keepDraft() {
			e.say("Not saved; the text will be there if you open it again")
		}
		return true, nil
	case key == "enter":
		e.queue.drafts.drop(e.heading)
		e.submitted = e.edit()
		e.save(e.submitted, e)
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
