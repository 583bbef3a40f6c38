package ui

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/testkit/sample"
	"github.com/papersift/papersift/ui/internal/action"
)

// The harness fails on a frame that does not fit, and a panic fails by itself.
func TestRandomInputOnEveryTab(t *testing.T) {
	t.Chdir(t.TempDir())
	keys := []string{"esc", "esc", "esc", "enter", "enter", "backspace", "ctrl+j", "ctrl+x", "ctrl+w", "界", "é"}
	for _, group := range action.Groups() {
		for _, b := range group.Actions {
			keys = append(keys, strings.Fields(b.Keys)...)
		}
	}
	pastes := []string{"calibration", "widgets", "2401.00001", japanese, "two\nlines\t👩‍🔬", `ti:("`, ""}
	sizes := []int{1, 2, 3, 5, 6, 9, 14, 24, 40, 79, 80, 99, 100, 140}
	papers := append(sample.Papers(), sample.Numbered(60)...)
	papers = append(papers, sample.Paper("2401.00001", japanese+" calibration", ""))

	// A slash in a file name could lead out of the working directory.
	keys[slices.Index(keys, "/")] = "ctrl+f"
	noSlash := func(c *config.Config) { c.Keys = map[string]config.KeyList{"search": {"ctrl+f"}} }

	for i, name := range tabNames {
		for seed := range uint64(3) {
			t.Run(fmt.Sprint(name, "/seed", seed), func(t *testing.T) {
				random := rand.New(rand.NewPCG(seed, uint64(i)))
				pick := func(from []string) string { return from[random.IntN(len(from))] }
				h, r := begin(t, papers, noSlash)
				addBodies(r)
				h.search("calibration").press("s s s x")
				for step := range 400 {
					if step%40 == 0 {
						h.press(fmt.Sprint("esc esc ", i+1))
					}
					if step%80 == 0 {
						h.press("g w").idle()
					}
					x, y := random.IntN(h.width), random.IntN(h.height)
					switch n := random.IntN(20); {
					case n < 2:
						h.resize(sizes[random.IntN(len(sizes))], sizes[random.IntN(len(sizes)-5)])
					case n == 2:
						h.send(tea.MouseClickMsg{X: x, Y: y, Button: tea.MouseLeft})
					case n == 3:
						h.send(tea.MouseWheelMsg{X: x, Y: y, Button: tea.MouseWheelUp + tea.MouseButton(random.IntN(2))})
					case n == 4:
						h.paste(pick(pastes))
					default:
						h.press(pick(keys))
					}
					h.idle()
				}
			})
		}
	}
}
