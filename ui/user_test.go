package ui

import (
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
	"github.com/papersift/papersift/ui/internal/kit"
)

// Titles of the sample papers, as the screen shows them.
const (
	tuning  = "Calibration After Preference Tuning"
	reward  = "Reward Models Are Overconfident"
	sensor  = "A Survey of Sensor Calibration"
	perfect = "Perfect Calibration for Free"
	online  = "Online Calibration with √T Regret"
)

// begin starts the interface on an empty library, with papers on the stand-in.
func begin(tb testing.TB, papers []arxiv.Paper, adjust ...func(*config.Config)) (*harness, *rig.Rig) {
	tb.Helper()
	r := rig.New(tb, papers, adjust...)
	return launch(tb, r.Service, Options{}), r
}

// beginOnResults lists tuning, reward, sensor, perfect and online, in that order.
func beginOnResults(tb testing.TB, adjust ...func(*config.Config)) (*harness, *rig.Rig) {
	tb.Helper()
	h, r := begin(tb, sample.Papers(), adjust...)
	return h.search("calibration").press("S").idle(), r
}

var namedKeys = map[string]rune{
	"enter": tea.KeyEnter, "esc": tea.KeyEscape, "space": tea.KeySpace, "tab": tea.KeyTab, "backspace": tea.KeyBackspace,
	"up": tea.KeyUp, "down": tea.KeyDown, "left": tea.KeyLeft, "right": tea.KeyRight,
	"home": tea.KeyHome, "end": tea.KeyEnd, "pgup": tea.KeyPgUp, "pgdown": tea.KeyPgDown,
}

// keyPress takes a key's name as the configuration spells it.
func keyPress(name string) tea.KeyPressMsg {
	for prefix, mod := range map[string]tea.KeyMod{"ctrl+": tea.ModCtrl, "alt+": tea.ModAlt, "shift+": tea.ModShift} {
		if rest, ok := strings.CutPrefix(name, prefix); ok {
			key := keyPress(rest)
			return tea.KeyPressMsg{Code: key.Code, Mod: key.Mod | mod}
		}
	}
	if name == "space" {
		name = " "
	}
	if code, ok := namedKeys[name]; ok {
		return tea.KeyPressMsg{Code: code}
	}
	if len([]rune(name)) != 1 {
		panic("no key is named " + name)
	}
	return tea.KeyPressMsg{Code: []rune(name)[0], Text: name}
}

// press presses keys whose names are separated by spaces.
func (h *harness) press(names string) *harness {
	h.tb.Helper()
	for name := range strings.FieldsSeq(names) {
		h.send(keyPress(name))
	}
	return h
}

func (h *harness) write(text string) *harness {
	h.tb.Helper()
	for _, r := range text {
		h.send(keyPress(string(r)))
	}
	return h
}

func (h *harness) paste(text string) *harness {
	h.tb.Helper()
	return h.send(tea.PasteMsg{Content: text})
}

func (h *harness) resize(width, height int) *harness {
	h.tb.Helper()
	return h.send(tea.WindowSizeMsg{Width: width, Height: height})
}

// search runs a query on the Search tab, and waits for the answer.
func (h *harness) search(query string) *harness {
	h.tb.Helper()
	return h.openTab("Search").paste(query).press("enter").idle()
}

var (
	tabNames = []string{"Search", "Inbox", "Shortlist", "Verify", "Checks"}
	colours  = kit.NewTheme(true)
)

// activeTab returns the name that is highlighted in the top row.
func (h *harness) activeTab() string {
	style, _, _ := strings.Cut(colours.Tab.Render("x"), "x")
	_, label, _ := strings.Cut(h.styled, style)
	return strings.Fields(ansi.Strip(label))[1]
}

func (h *harness) openTab(name string) *harness {
	h.tb.Helper()
	for range tabNames {
		if h.activeTab() == name {
			return h
		}
		if name == "Checks" && h.activeTab() == "Verify" { // it may not be listed yet
			return h.press("5")
		}
		h.press("tab")
	}
	h.tb.Fatalf("the tab key does not reach %s:\n%s", name, h.frame())
	return h
}

// choose does the first action that the palette finds.
func (h *harness) choose(typed string) *harness {
	h.tb.Helper()
	return h.press("ctrl+p").write(typed).press("enter")
}

// find returns the cell at which text first occurs.
func (h *harness) find(text string) (x, y int) {
	h.tb.Helper()
	before, _, _ := strings.Cut(h.shows(text).frame(), text)
	return ansi.StringWidth(before[strings.LastIndexByte(before, '\n')+1:]), strings.Count(before, "\n")
}

func (h *harness) click(text string) *harness {
	h.tb.Helper()
	x, y := h.find(text)
	return h.send(tea.MouseClickMsg{X: x, Y: y, Button: tea.MouseLeft})
}

func (h *harness) wheel(button tea.MouseButton, over string) *harness {
	h.tb.Helper()
	x, y := h.find(over)
	return h.send(tea.MouseWheelMsg{X: x, Y: y, Button: button})
}
