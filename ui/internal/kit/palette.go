package kit

import (
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/ui/internal/action"
)

// Chosen asks the root to do an action, as if its key had been pressed.
type Chosen action.Action

// entry is an option of the palette, with the words that find it.
type entry struct {
	Option
	help, name, synonyms []string
}

// NewPalette returns the menu that finds an action by a few letters of what it does.
func NewPalette(env *Env, offered Offered) Overlay {
	const rows = 12
	actions := actionEntries(env, offered)
	all := slices.Concat(actions, commandEntries(env))
	menu := env.NewMenu("What do you want to do?", "a few letters, such as “bib” or “back up”", func(typed string) (options []Option) {
		found := actions
		if typed != "" {
			found = matching(all, typed)
		}
		for _, e := range found {
			options = append(options, e.Option)
		}
		return options
	})
	menu.Rows = rows
	return menu
}

const paletteColumn = 36

// actionEntries has those with no key first, since this is the only way to them, and those that only move last.
func actionEntries(env *Env, offered Offered) (entries []entry) {
	place := func(a action.Action) int {
		switch {
		case slices.Contains(action.ForPane, a) && a != action.Back:
			return 2
		case env.Keys.labels(a) == "":
			return 0
		}
		return 1
	}
	for _, a := range slices.SortedStableFunc(slices.Values(offered.actions), func(a, b action.Action) int { return place(a) - place(b) }) {
		if a != action.Palette {
			entries = append(entries, entry{
				Option: Option{
					Label:  Pad(offered.words(a), paletteColumn) + env.Theme.Dim.Render(env.Keys.labels(a)),
					Choose: func() { env.Send(Chosen(a)) },
				},
				help:     words.Split(offered.words(a)),
				name:     strings.Split(a.Name, "_"),
				synonyms: words.Split(action.Synonyms[a]),
			})
		}
	}
	return entries
}

func commandEntries(env *Env) (entries []entry) {
	for _, c := range action.Commands {
		entries = append(entries, entry{
			Option: Option{
				Label:  Pad(c.Help, paletteColumn) + env.Theme.Dim.Render("$ papersift "+c.Line),
				Choose: func() { env.Say("In a shell, run: papersift %s", c.Line) },
			},
			help:     words.Split(c.Help),
			synonyms: words.Split(c.Synonyms),
		})
	}
	return entries
}

// matching returns the entries that have some of the typed words. Having more of them counts before having them well.
func matching(entries []entry, typed string) (found []entry) {
	const perWord = 10
	wanted := words.Split(typed)
	joined := strings.Join(wanted, "") // as in "back up"
	if len(wanted) > 1 {
		wanted = slices.DeleteFunc(wanted, words.IsFunction)
	}
	scores := map[string]int{}
	for _, e := range entries {
		score := 0
		for _, word := range wanted {
			if fit := e.fit(word); fit > scattered {
				score += perWord + fit
			} else {
				score += fit
			}
		}
		if len(wanted) > 0 && joined != wanted[0] && e.opensWith(joined) {
			score = len(wanted) * 2 * perWord
		}
		if score > 0 {
			scores[e.Label] = score
			found = append(found, e)
		}
	}
	slices.SortStableFunc(found, func(a, b entry) int { return scores[b.Label] - scores[a.Label] })
	return found
}

func (e entry) opensWith(letters string) bool {
	return strings.HasPrefix(strings.Join(e.help, ""), letters) || strings.HasPrefix(strings.Join(e.name, ""), letters)
}

// How well a typed word fits.
const (
	scattered = 1 + iota // one word has its letters in order, as in "bkp"
	synonym
	laterWord
	firstWord
	wholeName
)

func (e entry) fit(typed string) int {
	starts := func(word string) bool { return strings.HasPrefix(word, typed) || words.Stem(word) == words.Stem(typed) }
	own := slices.Concat(e.help, e.name)
	switch {
	case slices.Equal(e.name, []string{typed}):
		return wholeName
	case starts(e.help[0]) || len(e.name) > 0 && starts(e.name[0]):
		return firstWord
	case slices.ContainsFunc(own, starts):
		return laterWord
	case slices.ContainsFunc(e.synonyms, starts):
		return synonym
	case len(typed) > 2 && slices.ContainsFunc(own, func(word string) bool { return word[0] == typed[0] && hasInOrder(word, typed) }):
		return scattered
	}
	return 0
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
