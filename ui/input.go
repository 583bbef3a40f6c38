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

// press offers a key to the overlay, then a text field, and then takes it as an action.
func (m *model) press(key tea.KeyPressMsg) {
	name := key.String()
	a := m.Keys.Action(name)
	m.status = kit.Status{}
	switch {
	case name == "ctrl+c":
		m.act(action.Quit)
	case m.overlay != nil || m.current().Typing() && !m.leavesField(key, a):
		m.input(key)
	case a == action.None && name == "ctrl+z":
		m.cmds = append(m.cmds, tea.Suspend)
	default:
		m.act(a)
	}
}

// leavesField reports a key that acts although a text field has the keys.
func (m *model) leavesField(key tea.KeyPressMsg, a action.Action) bool {
	if s, ok := m.current().(kit.Idler); ok && s.Idle() && (a == action.Help || a == action.Palette || a == action.Search) {
		return true
	}
	return key.Code == tea.KeyTab && (a == action.NextTab || a == action.PrevTab) || a == action.Palette && key.Text == ""
}

// act does a global action, or passes it to the current screen.
func (m *model) act(a action.Action) {
	current := m.current()
	if a != action.Palette { // what the palette then finds is the next action
		current.Receive(kit.Pressed(a))
	}
	switch {
	case a == action.Back && m.back():
	case m.offers.Act(a):
	case a == action.Quit:
		m.cmds = append(m.cmds, tea.Quit)
	case a == action.Help:
		m.overlay = kit.NewHelp(m.Env, current, m.hints(current.View(m.width, m.bodyHeight())))
	case a == action.Palette:
		m.overlay = kit.NewPalette(m.Env, kit.OfferedOn(current, m.offers.Actions()...))
	case a == action.NewProject:
		m.askNewProject()
	case a == action.Question:
		m.askQuestion()
	case a == action.Rename:
		m.askNewName()
	case a == action.VerifyKept:
		m.verifyBibliography()
	case a == action.Backup:
		m.askBackup()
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
		m.active = (m.active + 1) % m.tabsShown()
	case a == action.PrevTab:
		m.active = (m.active + m.tabsShown() - 1) % m.tabsShown()
	case slices.Contains(action.Tabs, a):
		m.active = slices.Index(action.Tabs, a)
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
