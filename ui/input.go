package ui

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/ui/internal/action"
	"github.com/papersift/papersift/ui/internal/kit"
	"github.com/papersift/papersift/ui/internal/passages"
)

// Most terminals paste a line's end as a carriage return.
var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// press offers a key to the overlay, then a text field, then the global actions, then the current screen.
func (m *model) press(key tea.KeyPressMsg) {
	name, current := key.String(), m.current()
	a := m.Keys.Action(name)
	leaves := key.Code == tea.KeyTab && (a == action.NextTab || a == action.PrevTab)
	m.status = kit.Status{}
	if name == "ctrl+c" {
		a = action.Quit
	} else if m.overlay != nil || current.Typing() && !leaves {
		m.input(key)
		return
	}
	current.Receive(kit.Pressed(a))
	switch {
	case a == action.Back && m.back():
	case m.offers.Act(a):
	case a == action.Quit:
		m.cmds = append(m.cmds, tea.Quit)
	case a == action.Help:
		m.overlay = kit.NewHelp(m.Env, current)
	case a == action.Check:
		var claim, about string
		if s, ok := current.(kit.ClaimSource); ok {
			claim, about = s.ToCheck()
		}
		m.checks.Start(claim, about)
	case a == action.Project:
		m.pickProject()
	case a == action.Passages && !passages.Is(current):
		m.push(passages.New(m.Fork()))
	case a == action.Undo:
		m.queue.undo()
	case a == action.NextTab:
		m.active = (m.active + 1) % tabCount
	case a == action.PrevTab:
		m.active = (m.active + tabCount - 1) % tabCount
	case a == action.None && len(name) == 1 && name[0] >= '1' && name[0] < '1'+tabCount:
		m.active = int(name[0] - '1')
	case a == action.None && name == "ctrl+z":
		m.cmds = append(m.cmds, tea.Suspend)
	case slices.Contains(current.Actions(), a):
		current.Act(a)
	}
}

func (m *model) mouse(msg tea.Msg) {
	m.current().Receive(kit.Pressed(action.None))
	if click, ok := msg.(tea.MouseClickMsg); ok && click.Y == 0 && m.overlay == nil {
		m.clickTab(click.X)
	} else {
		m.input(msg)
	}
}

func (m *model) input(msg tea.Msg) {
	if open := m.overlay; open == nil {
		m.current().Input(msg)
	} else if open.Update(msg) {
		m.overlay = nil
		m.broadcast(kit.OverlayClosed{})
		m.drainFrom(open)
	}
}

func (m *model) openOverlay(o kit.Overlay) {
	if e, ok := o.(*kit.Editor); ok {
		if earlier, found := m.queue.draft(e.Heading); found {
			e.Resume(earlier)
		}
	}
	m.overlay = o
}
