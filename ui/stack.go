package ui

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/papersift/papersift/internal/text/words"
)

// layer is a screen that lies over a tab's own until the user goes back.
type layer interface {
	screen
	// atTop reports whether there is nothing within it for the back key to close.
	atTop() bool
	// leave stops its work, and saves what should last.
	leave()
}

// push opens a layer on the active tab.
func (s *shell) push(l layer) { s.stacks[s.active] = append(s.stacks[s.active], l) }

// top is the active tab's last layer, or nil.
func (s *shell) top() layer {
	stack := s.stacks[s.active]
	if len(stack) == 0 {
		return nil
	}
	return stack[len(stack)-1]
}

// unstack leaves all but the first depth layers of a tab.
func (s *shell) unstack(tab, depth int) {
	for _, l := range slices.Backward(s.stacks[tab][depth:]) {
		l.leave()
	}
	s.stacks[tab] = slices.Delete(s.stacks[tab], depth, len(s.stacks[tab]))
}

func (s *shell) pop() { s.unstack(s.active, len(s.stacks[s.active])-1) }

// current is the screen on show.
func (m *model) current() screen {
	if l := m.top(); l != nil {
		return l
	}
	return m.screens[m.active]
}

// close waits until all that the user did is on disk.
func (m *model) close() error {
	for tab := range m.stacks {
		m.unstack(tab, 0)
	}
	unsaved := m.queue.drain()
	if open, typing := m.overlay.(*editor); typing {
		open.keepDraft()
	}
	stored, err := m.storeDrafts()
	if cfg := m.service.Config; stored > 0 && m.options.Output != nil && !cfg.Demo && !cfg.Stateless {
		fmt.Fprintf(m.options.Output, "You left %s unsaved; papersift shortlist history has the text.\n", words.Count(stored, "note"))
	}
	return cmp.Or(err, unsaved)
}
