package ui

import (
	"strconv"
	"testing"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/internal/config"
)

func TestRemappedKeys(t *testing.T) {
	t.Parallel()
	h, _ := beginOnResults(t, func(c *config.Config) { c.Keys = map[string]config.KeyList{"keep": {"x", "ctrl+s"}, "dismiss": {"d"}} })
	h.shows("x keep", "d dismiss")
	h.press("s").hasStored(0, 0).press("x ctrl+s d").hasStored(2, 1)
	h.resize(140, 50).press("?").shows("x ^s    keep and advance")
}

func TestHelpListsTheKeysThatWorkHere(t *testing.T) {
	t.Parallel()
	h, _ := beginOnResults(t)
	h.resize(140, 50).press("? space").shows("copy the id").lacks("give your verdict", "stop following", "open a file")
	h.shows("interoperability").press("s q").idle().selects(tuning).hasStored(0, 0)
	if h.quit {
		t.Error("q quit, instead of closing the help")
	}
	h.openTab("Checks").press("? space").shows("give your verdict")
}

func TestQuit(t *testing.T) {
	t.Parallel()
	for keys, want := range map[string]bool{"q": true, "/ q": false, "n q": false, "/ ctrl+c": true, "f ctrl+c": true} {
		if h, _ := beginOnResults(t); h.press(keys).idle().quit != want {
			t.Errorf("%s: quit is %v", keys, h.quit)
		}
	}
}

func TestEveryWayToATab(t *testing.T) {
	t.Parallel()
	h, r := beginOnResults(t)
	newAgent(t, r).check(tuningClaim, supportFromAbstract)
	h.resize(140, 40).waitFor("Checks 1")
	for i, name := range tabNames {
		for way, reach := range map[string]func() *harness{
			"its number":    func() *harness { return h.press(strconv.Itoa(i + 1)) },
			"a click":       func() *harness { return h.click(name) },
			"tab, and back": func() *harness { return h.openTab(name).press("tab shift+tab") },
		} {
			h.openTab("Search")
			if reach().activeTab() != name {
				t.Errorf("%s leads to %s, not %s", way, h.activeTab(), name)
			}
		}
	}
}

func TestMouse(t *testing.T) {
	t.Parallel()
	h, _ := beginOnResults(t)
	for _, width := range []int{80, 100} {
		h.resize(width, 20).press("g")
		h.click(sensor).selects(sensor)
		h.wheel(tea.MouseWheelUp, perfect).selects(reward)
		h.click("their margins").selects(reward)
		h.click(tuning).wheel(tea.MouseWheelDown, "Pretrained").selects(tuning).shows("segment 2 of")
	}
}

func TestMouseCanBeTurnedOff(t *testing.T) {
	t.Parallel()
	for _, on := range []bool{true, false} {
		h, _ := begin(t, nil, func(c *config.Config) { c.Mouse = on })
		if got := h.model.View().MouseMode != tea.MouseModeNone; got != on {
			t.Errorf("with mouse = %v, capture is %v", on, got)
		}
	}
}
