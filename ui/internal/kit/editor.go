package kit

import (
	"strings"

	"charm.land/bubbles/v2/textarea"
	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/words"
)

// Editor asks for text that may have several lines.
type Editor struct {
	*Env
	Heading   string
	base      string // the note as it was when this text was begun
	area      textarea.Model
	Submitted Draft // read by the queue if saving it fails
	save      func(edit paper.NoteEdit)
}

// EditText opens an editor on text. It gives save both the old text and the new, for paper.MergeNote.
// If a job that save queues fails, the editor opens again.
func (env *Env) EditText(heading, text string, save func(edit paper.NoteEdit)) {
	area := textarea.New()
	area.Prompt = ""
	area.ShowLineNumbers = false
	area.MaxHeight = 0
	area.MaxWidth = 0
	area.KeyMap.InsertNewline.SetKeys("alt+enter", "ctrl+j", "shift+enter")
	area.SetStyles(textarea.Styles{Cursor: textarea.CursorStyle{Color: env.Theme.Accent.GetForeground()}})
	area.SetHeight(4)
	area.SetValue(words.Printable(text))
	area.Focus()
	env.Send(&Editor{Env: env, Heading: heading, base: text, area: area, save: save})
}

// Draft is text that was typed and is not saved. As a request, it is kept for the next editor with that heading.
type Draft struct {
	Heading string
	Edit    paper.NoteEdit
}

// IsEmpty reports whether the draft is blank or changes nothing.
func (d Draft) IsEmpty() bool {
	text := paper.CleanNote(d.Edit.Text)
	return text == "" || text == d.Edit.Base
}

// Draft returns what has been typed.
func (e *Editor) Draft() Draft {
	return Draft{e.Heading, paper.NoteEdit{Base: e.base, Text: e.area.Value()}}
}

// Resume merges an earlier draft into the text.
func (e *Editor) Resume(earlier paper.NoteEdit) {
	merged, _ := paper.MergeNote(earlier.Base, earlier.Text, e.base)
	e.area.SetValue(words.Printable(merged))
}

func (e *Editor) Update(msg tea.Msg) bool {
	switch key := KeyOf(msg); {
	case key == "esc":
		e.Send(e.Draft())
		if !e.Draft().IsEmpty() {
			e.Say("Not saved; the text will be there if you open it again")
		}
		return true
	case key == "enter":
		e.Send(Draft{Heading: e.Heading})
		e.Submitted = e.Draft()
		e.submitFrom(e, func() { e.save(e.Submitted.Edit) })
		return true
	case !e.refusesPaste(msg):
		e.area, _ = e.area.Update(msg)
	}
	return false
}

func (e *Editor) View(width, _ int) []string {
	e.area.SetWidth(max(width-2, 4))
	return Indent(" ", append([]string{e.Theme.Strong.Render(e.Heading)}, strings.Split(e.area.View(), "\n")...))
}

func (e *Editor) Hints() []Hint {
	return []Hint{{"enter", "save"}, {"^j", "new line"}, {"esc", "cancel"}}
}

// NotePrefix starts the heading of every editor whose text is a note.
const NotePrefix = "Note on "

// UnlessMerged returns status, or the warning for a note that was merged with another process's edit.
func UnlessMerged(status string, merged bool) string {
	if merged {
		return paper.BothKept
	}
	return status
}
