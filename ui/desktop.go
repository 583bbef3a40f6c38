package ui

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/internal/disk"
	"github.com/papersift/papersift/internal/export/bibliography"
	"github.com/papersift/papersift/internal/fulltext/figures"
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

// viewPicture opens a picture from a private folder, which lasts until the program ends.
func (m *model) viewPicture(p kit.ViewPicture) {
	if m.viewed == "" {
		var err error
		if m.viewed, err = os.MkdirTemp("", "papersift-"); err != nil {
			m.Fail(fmt.Errorf("cannot make a file for the viewer: %w; set TMPDIR to a folder that can be written", err))
			return
		}
	}
	path := filepath.Join(m.viewed, disk.SafeName(p.Name, '_')+".png")
	m.Say("Opening %s", path)
	m.cmds = append(m.cmds, func() tea.Msg {
		if _, err := (disk.Saver{}).Write(context.Background(), path, figures.PNG(p.Picture)); err != nil {
			return kit.Outcome{Err: fmt.Errorf("cannot write a file for the viewer: %w; set TMPDIR to a folder with room", err)}
		}
		if err := m.options.OpenURL(disk.FileURL(path)); err != nil {
			return kit.Outcome{Reply: kit.CopyText(path), Status: "No viewer would open, so this was copied: " + path}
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

// bibliographyWatcher returns a function that sends the user's bibliography if it has
// changed. It runs outside the queue, where a long file would hold up a mark.
func (m *model) bibliographyWatcher(send func(tea.Msg)) func() {
	var last *bibliography.Index
	var lastErr error
	return func() {
		index, err := m.Service.Bibliography.Index()
		if index != last || fmt.Sprint(err) != fmt.Sprint(lastErr) {
			last, lastErr = index, err
			send(kit.Reply(func() { m.showBibliography(index, err) }))
		}
	}
}

func (m *model) showBibliography(index *bibliography.Index, err error) {
	m.Bibliography = index
	m.shareProps()
	if err != nil {
		m.Fail(fmt.Errorf("papers in your bibliography are not marked: %w", err))
	}
}
