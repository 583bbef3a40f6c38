package kit

import (
	"cmp"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/ui/internal/action"
)

// Offered is the actions that apply on a screen, each in that screen's words.
type Offered struct {
	actions []action.Action
	wording map[action.Action]string
}

// OfferedOn lists a screen's own actions first.
func OfferedOn(s Screen, more ...action.Action) (o Offered) {
	for _, a := range slices.Concat(s.Actions(), more, action.Global) {
		if !slices.Contains(o.actions, a) {
			o.actions = append(o.actions, a)
		}
	}
	if own, ok := s.(helpWorder); ok {
		o.wording = own.HelpFor()
	}
	return o
}

func (o Offered) words(a action.Action) string { return cmp.Or(o.wording[a], a.Help) }

// mainActions returns the actions that matter most, which the footer's hints put in order.
func (o Offered) mainActions(keys Keymap, on Screen, hints []Hint) (main []action.Action) {
	const dozen = 12
	add := func(a action.Action) {
		if slices.Contains(o.actions, a) && keys.labels(a) != "" && !slices.Contains(main, a) {
			main = append(main, a)
		}
	}
	if !on.Typing() {
		add(action.Down)
		add(action.Up)
	}
	if slices.ContainsFunc(hints, func(h Hint) bool { return h.Key == keys.Label(action.Back) }) {
		add(action.NextSegment)
		add(action.Back)
	}
	for _, h := range hints {
		for key := range strings.FieldsSeq(h.Key) {
			if i := slices.IndexFunc(o.actions, func(a action.Action) bool { return keys.Label(a) == key }); i >= 0 {
				add(o.actions[i])
			}
		}
	}
	if on.Typing() { // other keys would be text
		add(action.Back)
		return main
	}
	always := []action.Action{action.Undo, action.Palette, action.Quit}
	main = slices.DeleteFunc(main, func(a action.Action) bool { return slices.Contains(always, a) })
	add(action.NextTab)
	add(action.Project)
	main = main[:min(len(main), dozen-len(always))]
	for _, a := range always {
		add(a)
	}
	return main
}

// help opens on a screen's main keys. All the others follow on later pages.
type help struct {
	*Env
	Offered
	main        []action.Action
	advice      string // in Markdown
	top, bottom int    // the first row shown, and its greatest value at the last view
	page        int
}

// NewHelp returns the overlay of a screen whose footer has some hints.
func NewHelp(env *Env, on Screen, hints []Hint) Overlay {
	h := &help{Env: env, Offered: OfferedOn(on)}
	h.main = h.mainActions(env.Keys, on, hints)
	if own, ok := on.(adviser); ok {
		h.advice = own.Advice()
	}
	return h
}

func (h *help) Update(msg tea.Msg) bool {
	step := map[action.Action]int{
		action.Down: 1, action.Up: -1,
		action.PageDown: h.page / 2, action.PageUp: -h.page / 2,
		action.NextSegment: h.page, action.PrevSegment: -h.page,
		action.Bottom: h.bottom, action.Top: -h.bottom,
	}
	a := h.Keys.Action(KeyOf(msg))
	h.top = max(min(h.top+step[a]+Wheel(msg), h.bottom), 0)
	if a == action.Palette {
		h.Send(Chosen(a))
	}
	return a == action.Help || a == action.Palette || a == action.Back || a == action.Quit || KeyOf(msg) == "esc"
}

const helpColumn = 39

func (h *help) row(a action.Action) string {
	const keysWidth = 8
	keys := h.Keys.labels(a)
	return h.Theme.Strong.Render(Pad(keys, max(keysWidth, len([]rune(keys))+1))) + h.words(a)
}

func (h *help) View(width, height int) []string {
	lines := h.opening(width)
	lines = slices.Concat(PadRows(lines, max(height, len(lines)+1)), h.allKeys(width))
	lines = append(lines, h.markdown(helpClosing, min(width-2, readingWidth))...)
	h.bottom, h.page = max(len(lines)-height, 0), height
	return Indent(" ", PadRows(lines[min(h.top, h.bottom):], height))
}

const helpClosing = "Keys can be changed under `[keys]` in `config.toml`. Thank you to arXiv for use of its open access interoperability."

func (h *help) opening(width int) []string {
	var rows []string
	for _, a := range h.main {
		rows = append(rows, h.row(a))
	}
	if half := (len(rows) + 1) / 2; width >= 2*helpColumn {
		rows = Columns(rows[:half], rows[half:], helpColumn, " ")
	}
	rows = slices.Concat([]string{h.Theme.Title.Render("The main keys here"), ""}, rows, []string{""})
	if h.advice == "" {
		return rows
	}
	return append(rows, h.markdown(h.advice, min(width-2, readingWidth))...)
}

func (h *help) allKeys(width int) (lines []string) {
	stacks := make([][]string, min(max(width/helpColumn, 1), 3))
	for _, group := range action.Groups() {
		shortest := 0
		for i, stack := range stacks {
			if len(stack) < len(stacks[shortest]) {
				shortest = i
			}
		}
		rows := []string{h.Theme.Title.Render(group.Title)}
		for _, a := range group.Actions {
			if h.Keys.labels(a) != "" && slices.Contains(h.actions, a) {
				rows = append(rows, h.row(a))
			}
		}
		if len(rows) > 1 {
			stacks[shortest] = slices.Concat(stacks[shortest], rows, []string{""})
		}
	}
	for _, stack := range slices.Backward(stacks) {
		lines = Columns(stack, lines, helpColumn, " ")
	}
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " ")
	}
	return lines
}

func (h *help) Hints() []Hint {
	hints := []Hint{h.Hint(action.Palette, "find any action"), {"esc", "close"}}
	if h.top < h.bottom {
		hints = slices.Insert(hints, 1, h.Hint(action.NextSegment, "more keys"))
	}
	return hints
}
