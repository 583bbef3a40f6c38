package kit

import (
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/ui/internal/action"
)

// Chosen asks the root to do an action, as if its key had been pressed.
type Chosen action.Action

// NewPalette returns the menu that finds an action by a few letters of what it does.
func NewPalette(env *Env, offered Offered) Overlay {
	const labelWidth, rows = 36, 12
	actions := slices.DeleteFunc(slices.Clone(offered.actions), func(a action.Action) bool { return a == action.Palette })
	// Those with no key come first, since this is the only way to them, and those that only move last.
	rarity := func(a action.Action) int {
		if env.Keys.labels(a) == "" && !slices.Contains(action.ForPane, a) {
			return 0
		} else if slices.Contains(action.ForPane, a) {
			return 2
		}
		return 1
	}
	slices.SortStableFunc(actions, func(a, b action.Action) int { return rarity(a) - rarity(b) })
	menu := env.NewMenu("What do you want to do?", "a few letters, such as “bib” or “back up”", func(typed string) (options []Option) {
		for _, a := range offered.matching(actions, typed) {
			label := Pad(offered.words(a), labelWidth) + env.Theme.Dim.Render(env.Keys.labels(a))
			options = append(options, Option{Label: label, Choose: func(Overlay) { env.Send(Chosen(a)) }})
		}
		return options
	})
	menu.Rows = rows
	return menu
}

// matching returns the actions that have some of the typed words, the best first.
func (o Offered) matching(actions []action.Action, typed string) []action.Action {
	wanted := words.Split(typed)
	if len(wanted) == 0 {
		return actions
	}
	if len(wanted) > 1 {
		joined := strings.Join(wanted, "") // as in "back up"
		wanted = append(slices.DeleteFunc(wanted, words.IsFunction), joined)
	}
	fits := map[action.Action]int{}
	for _, a := range actions {
		help, name := words.Split(o.words(a)), strings.Split(a.Name, "_")
		for _, word := range wanted {
			fits[a] += max(fit(word, help), fit(word, name))
		}
	}
	found := slices.DeleteFunc(slices.Clone(actions), func(a action.Action) bool { return fits[a] == 0 })
	slices.SortStableFunc(found, func(a, b action.Action) int { return fits[b] - fits[a] })
	return found
}

// fit is highest for the start of the first word, and lowest for letters that one word has in order, as in "bkp".
func fit(typed string, own []string) (best int) {
	for i, word := range own {
		starts := strings.HasPrefix(word, typed) || words.Stem(word) == words.Stem(typed)
		switch {
		case starts && i == 0:
			return 5
		case starts:
			best = 4
		case len(typed) > 2 && typed[0] == word[0] && hasInOrder(word, typed):
			best = max(best, 1)
		}
	}
	return best
}

func hasInOrder(word, letters string) bool {
	for _, letter := range letters {
		var found bool
		if _, word, found = strings.Cut(word, string(letter)); !found {
			return false
		}
	}
	return true
}
