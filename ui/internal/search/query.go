package search

import (
	"slices"
	"strings"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/ui/internal/kit"
)

// queryBox is the search field and its history.
type queryBox struct {
	*kit.Env
	field    textinput.Model
	history  []string // the latest first
	recalled int      // from 1; 0 while on the draft
	draft    string
	// untouched text is selected, as in a browser: typing replaces it, and a space or any editing key keeps it.
	untouched bool
}

func (q *queryBox) open(query string) {
	q.recalled = 0
	q.untouched = query != ""
	q.field.SetValue(query)
	q.field.CursorEnd()
	q.field.Focus()
}

// update returns the query once it is entered.
func (q *queryBox) update(msg tea.Msg) (query string, entered bool) {
	if q.untouched && bringsText(msg) {
		q.field.Reset()
	}
	wasShown := q.untouched
	q.untouched = false
	switch kit.KeyOf(msg) {
	case "enter":
		q.field.Blur()
		return words.Clean(q.field.Value()), true
	case "esc":
		q.field.Blur()
	case "up":
		q.recall(1)
		if wasShown && q.field.Value() == q.draft {
			q.recall(1)
		}
	case "down":
		q.recall(-1)
	default:
		q.TypeInto(&q.field, msg)
	}
	return "", false
}

func bringsText(msg tea.Msg) bool {
	key, _ := msg.(tea.KeyPressMsg)
	_, pasted := msg.(tea.PasteMsg)
	return pasted || strings.TrimSpace(key.Text) != ""
}

func (q *queryBox) view(width int) string {
	if q.untouched {
		return kit.Pad(q.Theme.Tab.Render(q.field.Value()), width)
	}
	return q.Theme.Input(q.field, width)
}

func (q *queryBox) recall(by int) {
	if q.recalled == 0 {
		q.draft = q.field.Value()
	}
	q.recalled = max(min(q.recalled+by, len(q.history)), 0)
	q.field.SetValue(append([]string{q.draft}, q.history...)[q.recalled])
	q.field.CursorEnd()
}

func (q *queryBox) remember(query string) {
	q.history = slices.Insert(slices.DeleteFunc(q.history, func(old string) bool { return strings.EqualFold(old, query) }), 0, query)
}

// addEarlier puts the stored history behind the queries of this run.
func (q *queryBox) addEarlier(stored []string) {
	recent := q.history
	q.history = stored
	for _, query := range slices.Backward(recent) {
		q.remember(query)
	}
}
