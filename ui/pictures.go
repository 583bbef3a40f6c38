package ui

import (
	"fmt"
	"image"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"
	uv "github.com/charmbracelet/ultraviolet"

	"github.com/papersift/papersift/ui/internal/kit"
)

// place moves a frame's images onto the screen. They would hide an overlay, so they keep to the body's first rows.
func (m *model) place(images []tea.Image, rows int) (placed []tea.Image) {
	clip := image.Rect(0, kit.BodyTop, m.width, kit.BodyTop+rows)
	for _, im := range images {
		im.Y += kit.BodyTop
		own := clip
		if im.Clip != nil {
			own = im.Clip.Add(clip.Min).Intersect(clip)
		}
		im.Clip = &own
		box := image.Rect(im.X, im.Y, im.X+im.Width, im.Y+im.Height)
		if box.In(own) || box.Overlaps(own) && !m.tooCostlyToCut() {
			placed = append(placed, im)
		}
	}
	return placed
}

// tooCostlyToCut reports whether a picture that is partly in view should wait until scrolling slows.
// Sixel and iTerm2 encode it anew for each cut, which would let a held key run ahead of the screen.
func (m *model) tooCostlyToCut() bool {
	return m.inputRate.isFast && m.Graphics.Sharp() && m.Graphics.Protocol != tea.ImageProtocolKitty
}

// inputRate notices a held key or a spinning wheel.
type inputRate struct {
	inputs int // since the last pulse
	isFast bool
}

func (h *inputRate) note(msg tea.Msg) {
	switch msg.(type) {
	case tea.KeyPressMsg, tea.MouseWheelMsg:
		h.inputs++
		h.isFast = h.isFast || h.inputs > 2
	case kit.Pulse:
		h.isFast, h.inputs = h.isFast && h.inputs > 0, 0
	}
}

func (m *model) startProbe() {
	if !m.probe.sent {
		m.probe.sent = true
		m.cmds = append(m.cmds, tea.Sequence(tea.RequestTerminalVersion, tea.RequestImageSupport))
	}
}

// placeholderGate keeps Bubble Tea from choosing kitty's protocol in a terminal that lacks its Unicode placeholders,
// where a picture is a block of boxes. Bubble Tea goes by the name alone, and cannot be corrected afterwards.
type placeholderGate struct{ open bool }

// filter needs the terminal's version before its answer about kitty's protocol, which is why startProbe asks for it first.
func (g *placeholderGate) filter(_ tea.Model, msg tea.Msg) tea.Msg {
	switch msg := msg.(type) {
	case tea.TerminalVersionMsg:
		name := strings.ToLower(msg.Name)
		g.open = hasPlaceholders(name) || strings.HasPrefix(name, "tmux")
		if !g.open && strings.Contains(name, "kitty") {
			return nil // behind tmux the name comes too late to stop the answer, but is all that tells of kitty
		}
	case uv.KittyGraphicsEvent:
		if !g.open {
			return nil
		}
	}
	return msg
}

func hasPlaceholders(name string) bool {
	var major, minor int
	if _, err := fmt.Sscanf(name, "kitty(%d.%d", &major, &minor); err == nil {
		return major > 0 || minor >= 28
	}
	return strings.Contains(name, "ghostty") || strings.HasPrefix(name+" ", "rex ")
}

// answerPause is the longest silence within one answer of the terminal.
const answerPause = time.Second

// probe recognises the terminal's answers about pictures when they come as key presses. That happens to
// a late one in tmux with extended-keys, and to the rest of one that a slow link has cut in two.
type probe struct {
	sent    bool
	opener  rune // the character after the escape that began the answer; 0 outside one
	lastKey time.Time
}

// swallows reports whether a key is part of an answer.
func (p *probe) swallows(key tea.KeyPressMsg, now time.Time) bool {
	if !p.sent || key.String() == "ctrl+c" {
		return false
	}
	if now.Sub(p.lastKey) > answerPause {
		p.opener = 0
	}
	p.lastKey = now
	char := key.Code
	if key.Mod.Contains(tea.ModShift) && char >= 'a' && char <= 'z' {
		char += 'A' - 'a'
	}
	escaped := key.Mod.Contains(tea.ModAlt)
	switch {
	case escaped && opensAnswer(char):
		p.opener = char
	case p.opener == 0:
		return false
	case char == '\\', p.opener == '[' && char >= '@' && char <= '~':
		p.opener = 0
	}
	return true
}

// cutShort takes the start of an answer whose end did not come in time.
func (p *probe) cutShort(sequence string, now time.Time) {
	if rest, ok := strings.CutPrefix(sequence, "\x1b"); ok && rest != "" && opensAnswer(rune(rest[0])) {
		p.opener, p.lastKey = rune(rest[0]), now
	}
}

// opensAnswer reports the openers of APC, DCS and CSI sequences.
func opensAnswer(char rune) bool { return char == '_' || char == 'P' || char == '[' }
