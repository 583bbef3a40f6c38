package ui

import (
	"fmt"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/export/bibliography"
	"github.com/papersift/papersift/ui/internal/kit"
)

func (m *model) openURL(url string) {
	if m.Service.Config.Demo {
		m.Say("A demo paper is invented, so it has no page to open")
		return
	}
	m.Say("Opening %s", url)
	m.cmds = append(m.cmds, func() tea.Msg {
		if err := m.options.OpenURL(url); err != nil {
			return kit.Outcome{Reply: kit.CopyText(url), Status: "No browser would open, so this was copied: " + url}
		}
		return nil
	})
}

func (m *model) copyText(text string) {
	m.cmds = append(m.cmds, tea.SetClipboard(text), func() tea.Msg {
		_ = m.options.Copy(text) // there may be no local clipboard
		return nil
	})
}

type bibliographyRead struct {
	index *bibliography.Index
	err   error
}

// bibliographyWatcher returns a function that sends the user's bibliography if it has
// changed. It runs outside the queue, where a long file would hold up a mark.
func bibliographyWatcher(service *core.Service, send func(tea.Msg)) func() {
	var last bibliographyRead
	return func() {
		index, err := service.Bibliography.Index()
		if index != last.index || fmt.Sprint(err) != fmt.Sprint(last.err) {
			last = bibliographyRead{index, err}
			send(last)
		}
	}
}

func (m *model) showBibliography(read bibliographyRead) {
	m.Bibliography = read.index
	m.shareProps()
	if read.err != nil {
		m.Fail(fmt.Errorf("papers in your bibliography are not marked: %w", read.err))
	}
}
