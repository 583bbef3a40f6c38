package kit

import (
	"fmt"
	"maps"
	"slices"
	"strings"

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
