package ui

import (
	"strconv"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/internal/config"
)

func TestRemappedKeys(t *testing.T) {
	h, _ := beginOnResults(t, func(c *config.Config) { c.Keys = map[string]config.KeyList{"keep": {"x", "ctrl+s"}, "dismiss": {"d"}} })
	h.shows("x keep", "d dismiss")
	h.press("s").hasStored(0, 0).press("x ctrl+s d").hasStored(2, 1)
	h.resize(140, 50).press("?").shows("x ^s     keep and advance")
}

func TestBadBindingsAreNamed(t *testing.T) {
	for want, keys := range map[string]map[string]config.KeyList{
		"did you mean keep?":         {"keap": {"k"}},
		"the actions are":            {"levitate": {"k"}},
		`cannot be "control-s"`:      {"keep": {"control-s"}},
		`cannot be "ctrl+c"`:         {"keep": {"ctrl+c"}},
		"keys.dismiss and keys.keep": {"keep": {"z"}, "dismiss": {"z"}},
	} {
		if _, err := newKeymap(keys); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %q", keys, err, want)
		}
	}
}

func TestNoDefaultKeyHasTwoActions(t *testing.T) {
	seen := map[string]action{}
	for _, group := range defaultBindings() {
		for _, b := range group.bindings {
			for _, key := range b.keys {
				if other, taken := seen[key]; taken {
					t.Errorf("%s is both %s and %s", key, other, b.action)
				}
				seen[key] = b.action
			}
		}
	}
}

func TestHelpListsTheKeysThatWorkHere(t *testing.T) {
	h, r := beginOnResults(t)
	addBodies(r)
	h.resize(140, 50)
	helpOn := func(tab string) string {
		defer h.press("esc")
		return h.openTab(tab).press("?").frame()
	}
	all := helpOn("Inbox") + helpOn("Verify") + helpOn("Checks") + helpOn("Search")
	all += h.press("w").idle().press("?").shows("a screen down").lacks("and advance").frame()
	h.press("esc esc")
	for _, group := range defaultBindings() {
		for _, b := range group.bindings {
			if strings.Contains(all, b.help) == (b.action == actDemo) {
				t.Errorf("the help is wrong about %q", b.help)
			}
		}
	}
	h.press("?").lacks("give your verdict", "stop following", "open a file")
	h.shows("interoperability").press("s q").idle().selects(tuning).hasStored(0, 0)
	if h.quit {
		t.Error("q quit, instead of closing the help")
	}
}

func TestQuit(t *testing.T) {
	for keys, want := range map[string]bool{"q": true, "/ q": false, "n q": false, "/ ctrl+c": true, "f ctrl+c": true} {
		if h, _ := beginOnResults(t); h.press(keys).idle().quit != want {
			t.Errorf("%s: quit is %v", keys, h.quit)
		}
	}
}

func TestEveryWayToATab(t *testing.T) {
	h, _ := beginOnResults(t)
	h.resize(140, 40)
	for i, s := range h.model.screens {
		name, _ := s.tab()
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
	for _, on := range []bool{true, false} {
		h, _ := begin(t, nil, func(c *config.Config) { c.Mouse = on })
		if got := h.model.View().MouseMode != tea.MouseModeNone; got != on {
			t.Errorf("with mouse = %v, capture is %v", on, got)
		}
	}
}
