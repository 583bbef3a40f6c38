package kit

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/ui/internal/action"
)

// Keymap binds keys to actions.
type Keymap struct {
	actions map[string]action.Action
	keys    map[action.Action][]string
}

var keyName = lazyregexp.New(`^((ctrl|alt|shift)\+)*(\S|enter|esc|space|tab|backspace|delete|insert|up|down|left|right|home|end|pgup|pgdown|f\d\d?)$`)

// NewKeymap applies the user's bindings. A key that they claim is taken from
// the action that had it by default.
func NewKeymap(custom map[string]config.KeyList) (Keymap, error) {
	k := Keymap{actions: map[string]action.Action{}, keys: map[action.Action][]string{}}
	var all []action.Action
	var names []string
	for _, group := range action.Groups() {
		for _, a := range group.Actions {
			all, names = append(all, a), append(names, a.Name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(custom)) {
		i := slices.Index(names, name)
		if i < 0 {
			if near := words.Nearest(name, names); near != "" {
				return k, fmt.Errorf("unknown key \"keys.%s\": did you mean %s?", name, near)
			}
			return k, fmt.Errorf("unknown key \"keys.%s\": the actions are %s", name, strings.Join(names, ", "))
		}
		for _, key := range custom[name] {
			if !keyName.MatchString(key) || key == "ctrl+c" {
				return k, fmt.Errorf(`keys.%s cannot be %q: write keys as "s", "S", "ctrl+s", "space" or "f2"; ctrl+c always quits`, name, key)
			}
			if other, taken := k.actions[key]; taken && other != all[i] {
				return k, fmt.Errorf("keys.%s and keys.%s both have %q: give one of them another key", other.Name, name, key)
			}
			k.bind(all[i], key)
		}
	}
	for _, a := range all {
		_, remapped := custom[a.Name]
		for key := range strings.FieldsSeq(a.Keys) {
			if _, taken := k.actions[key]; !taken && !remapped {
				k.bind(a, key)
			}
		}
	}
	return k, nil
}

// Action returns what a key does, or action.None.
func (k Keymap) Action(key string) action.Action { return k.actions[key] }

func (k Keymap) bind(a action.Action, key string) {
	k.actions[key], k.keys[a] = a, append(k.keys[a], key)
}

var keyLabels = strings.NewReplacer("pgdown", "pgdn", "pgup", "pgup", "ctrl+", "^", "up", "↑", "down", "↓", "left", "←", "right", "→")

// Label returns an action's first key, as the screen shows it.
func (k Keymap) Label(a action.Action) string {
	if len(k.keys[a]) == 0 {
		return "(no key)"
	}
	return keyLabels.Replace(k.keys[a][0])
}

func (k Keymap) labels(a action.Action) string {
	return keyLabels.Replace(strings.Join(k.keys[a], " "))
}

// Hint is one entry of the footer.
type Hint struct{ Key, Text string }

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
	*Env
	first       string // the tab whose group of keys leads, if it has one
	actions     []action.Action
	wording     map[action.Action]string // in place of a binding's own
	top, bottom int                      // the first row shown, and its greatest value at the last view
}

// NewHelp returns the overlay that lists a screen's actions.
func NewHelp(env *Env, on Screen) Overlay {
	h := &help{Env: env, actions: slices.Concat(action.Global, on.Actions())}
	h.first, _ = on.Tab()
	if own, ok := on.(helpWorder); ok {
		h.wording = own.HelpFor()
	}
	return h
}

func (h *help) Update(msg tea.Msg) bool {
	step := map[action.Action]int{
		action.Down: 1, action.Up: -1, action.PageDown: 8, action.PageUp: -8, action.NextSegment: 16, action.PrevSegment: -16, action.Bottom: h.bottom, action.Top: -h.bottom,
	}
	a := h.Keys.Action(KeyOf(msg))
	if wheel, ok := msg.(tea.MouseWheelMsg); ok {
		a = map[tea.MouseButton]action.Action{tea.MouseWheelDown: action.Down, tea.MouseWheelUp: action.Up}[wheel.Button]
	}
	h.top = max(min(h.top+step[a], h.bottom), 0)
	return a == action.Help || a == action.Back || a == action.Quit || KeyOf(msg) == "esc"
}

func (h *help) View(width, height int) []string {
	const columnWidth, keysWidth = 39, 9
	stacks := make([][]string, min(max(width/columnWidth, 1), 3))
	groups := action.Groups()
	if i := slices.IndexFunc(groups, func(g action.Group) bool { return strings.Contains(g.Title, h.first) }); i > 0 {
		groups = slices.Concat(groups[i:i+1], groups[:i], groups[i+1:])
	}
	for _, group := range groups {
		shortest := 0
		for i, stack := range stacks {
			if len(stack) < len(stacks[shortest]) {
				shortest = i
			}
		}
		lines := []string{h.Theme.Title.Render(group.Title)}
		for _, a := range group.Actions {
			keys := h.Keys.labels(a)
			if keys != "" && slices.Contains(h.actions, a) {
				lines = append(lines, h.Theme.Strong.Render(Pad(keys, max(keysWidth, len([]rune(keys))+1)))+cmp.Or(h.wording[a], a.Help))
			}
		}
		if len(lines) > 1 {
			stacks[shortest] = slices.Concat(stacks[shortest], lines, []string{""})
		}
	}
	var lines []string
	for _, stack := range slices.Backward(stacks) {
		lines = Columns(stack, lines, columnWidth, " ")
	}
	lines = append(lines, h.markdown(helpText, min(width-2, readingWidth))...)
	h.bottom = max(len(lines)-height, 0)
	for i, line := range lines {
		lines[i] = " " + strings.TrimRight(line, " ")
	}
	return PadRows(lines[min(h.top, h.bottom):], height)
}

func (h *help) Hints() []Hint {
	if h.top < h.bottom {
		return []Hint{h.Hint(action.NextSegment, "more"), {"esc", "close"}}
	}
	return []Hint{{"esc", "close"}}
}
