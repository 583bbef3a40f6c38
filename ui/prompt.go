package ui

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"charm.land/bubbles/v2/textarea"
	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/internal/export"
	"github.com/papersift/papersift/internal/words"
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
	return indent(" ", append(wrap(p.question, width-2, p.theme.strong), p.theme.input(p.field, width-2)))
}

func (p *prompt) hints() []hint {
	if p.tabHint != "" {
		return []hint{{"enter", "done"}, {"tab", p.tabHint}, {"esc", "cancel"}}
	}
	return []hint{{"enter", "done"}, {"esc", "cancel"}}
}

// askPath asks where to write what render returns, and asks again before it replaces a file.
func (s *shell) askPath(question, name string, extensions []string, render func(ctx context.Context, path string) (data []byte, what string, err error)) {
	replace := "" // touched by jobs only
	p := s.ask(question, name+extensions[0], func(path string, self overlay) tea.Cmd {
		s.queue.add(func(ctx context.Context) outcome {
			path := expandHome(path)
			data, what, err := render(ctx, path)
			if _, absent := os.Stat(path); err == nil && absent == nil && replace != path {
				replace, err = path, fmt.Errorf("%s exists: press enter again to replace it, or change the name", path)
			}
			if err == nil {
				err = export.WriteFile(path, data)
			}
			return outcome{status: "Wrote " + what + " to " + path, err: err, retype: self}
		})
		return nil
	})
	if len(extensions) > 1 {
		p.tabHint, p.onTab = "next format", func(path string) string {
			i := slices.IndexFunc(extensions, func(e string) bool { return strings.HasSuffix(path, e) })
			if i >= 0 {
				path = strings.TrimSuffix(path, extensions[i])
			}
			return path + extensions[(i+1)%len(extensions)]
		}
	}
}

type completion struct{ typed, completed string }

// completePath extends a path as far as the names that start with it agree.
func completePath(typed string) string {
	folder, start := filepath.Split(typed)
	entries, _ := os.ReadDir(cmp.Or(expandHome(folder), "."))
	common, found := "", false
	for _, entry := range entries {
		name := entry.Name()
		if entry.IsDir() {
			name += string(filepath.Separator)
		}
		if !strings.HasPrefix(name, start) || start == "" && name[0] == '.' {
			continue
		}
		if !found {
			common, found = name, true
		}
		for !strings.HasPrefix(name, common) {
			common = common[:len(common)-1]
		}
	}
	return folder + cmp.Or(strings.ToValidUTF8(common, ""), start)
}

func expandHome(path string) string {
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	return path
}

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
	area.Prompt, area.ShowLineNumbers, area.MaxHeight, area.MaxWidth = "", false, 0, 0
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
		if delete(e.drafts, e.heading); e.area.Value() != e.saved {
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
