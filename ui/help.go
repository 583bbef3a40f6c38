package ui

import (
	"cmp"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
)

const helpText = "## Searching\n" +
	"Type words or a question. Exact matches come first, and looser ones under a divider; " +
	"the top line says when all are *approximate*. Paste an id or a link to open that paper. " +
	"arXiv's own syntax works too: `ti:bert AND cat:cs.CL`. Up recalls earlier queries.\n\n" +
	"arXiv allows one request every 3 s, and one for a full text every 15 s, so the bottom line may count down. " +
	"When it cannot answer, the papers you have already seen are searched instead, and the screen says so.\n\n" +
	"These are the keys of this tab. They can be changed under `[keys]` in `config.toml`. " +
	"Thank you to arXiv for use of its open access interoperability."

// help lists the bindings that work on one tab.
type help struct {
	*shell
	first       string // the tab whose group of keys leads, if it has one
	actions     []action
	wording     map[action]string // in place of a binding's own
	top, bottom int               // the first row shown, and its greatest value at the last view
}

func newHelp(sh *shell, on screen) *help {
	h := &help{shell: sh, actions: slices.Concat(globalActions, on.actions())}
	h.first, _ = on.tab()
	if own, ok := on.(interface{ helpFor() map[action]string }); ok {
		h.wording = own.helpFor()
	}
	return h
}

func (h *help) update(msg tea.Msg) (bool, tea.Cmd) {
	step := map[action]int{
		actDown: 1, actUp: -1, actPageDown: 8, actPageUp: -8, actNextSegment: 16, actPrevSegment: -16, actBottom: h.bottom, actTop: -h.bottom,
	}
	a := h.keys.actions[keyOf(msg)]
	if wheel, ok := msg.(tea.MouseWheelMsg); ok {
		a = map[tea.MouseButton]action{tea.MouseWheelDown: actDown, tea.MouseWheelUp: actUp}[wheel.Button]
	}
	h.top = max(min(h.top+step[a], h.bottom), 0)
	return a == actHelp || a == actBack || a == actQuit || keyOf(msg) == "esc", nil
}

func (h *help) view(width, height int) []string {
	const columnWidth, keysWidth = 39, 9
	stacks := make([][]string, min(max(width/columnWidth, 1), 3))
	groups := slices.Clone(h.keys.groups)
	if i := slices.IndexFunc(groups, func(g bindingGroup) bool { return strings.Contains(g.title, h.first) }); i > 0 {
		groups = slices.Concat(groups[i:i+1], groups[:i], groups[i+1:])
	}
	for _, group := range groups {
		shortest := 0
		for i, stack := range stacks {
			if len(stack) < len(stacks[shortest]) {
				shortest = i
			}
		}
		lines := []string{h.theme.title.Render(group.title)}
		for _, b := range group.bindings {
			keys := h.keys.labels(b.action)
			if keys != "" && slices.Contains(h.actions, b.action) {
				lines = append(lines, h.theme.strong.Render(fit(keys, max(keysWidth, len([]rune(keys))+1)))+cmp.Or(h.wording[b.action], b.help))
			}
		}
		if len(lines) > 1 {
			stacks[shortest] = slices.Concat(stacks[shortest], lines, []string{""})
		}
	}
	var lines []string
	for _, stack := range slices.Backward(stacks) {
		lines = columns(stack, lines, columnWidth, " ")
	}
	lines = append(lines, h.theme.markdown(helpText, min(width-2, readingWidth))...)
	h.bottom = max(len(lines)-height, 0)
	for i, line := range lines {
		lines[i] = " " + strings.TrimRight(line, " ")
	}
	return block(lines[min(h.top, h.bottom):], height)
}

func (h *help) hints() []hint {
	if h.top < h.bottom {
		return []hint{h.keys.hint(actNextSegment, "more"), {"esc", "close"}}
	}
	return []hint{{"esc", "close"}}
}
