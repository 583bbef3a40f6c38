package ui

import (
	"fmt"
	"testing"

	"github.com/charmbracelet/x/exp/golden"

	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
)

// goldenFrames compares the screen at two sizes with testdata/<test>/<size>.golden.
// To rewrite those files: go test ./ui -run Golden -update
func goldenFrames(t *testing.T, h *harness) {
	for _, size := range [][2]int{{80, 24}, {140, 40}} {
		frame := h.resize(size[0], size[1]).frame()
		t.Run(fmt.Sprintf("%dx%d", size[0], size[1]), func(t *testing.T) { golden.RequireEqual(t, frame) })
	}
}

func TestGolden(t *testing.T) {
	t.Parallel()
	results := func(h *harness) *harness { return h.search("calibration").press("S").idle() }
	kept := func(h *harness) *harness {
		return results(h).press("n").paste("Compare with **table 2**.").press("enter t").paste("rlhf, to read").press("enter s s x")
	}
	for name, reach := range map[string]func(*harness, *rig.Rig){
		"welcome":    func(*harness, *rig.Rig) {},
		"results":    func(h *harness, _ *rig.Rig) { results(h).press("g") },
		"marked":     func(h *harness, _ *rig.Rig) { kept(h) },
		"looser":     func(h *harness, _ *rig.Rig) { h.search("sensor calibration") },
		"no-hits":    func(h *harness, _ *rig.Rig) { h.search("zeppelins") },
		"reader":     func(h *harness, _ *rig.Rig) { results(h).choose("enlarge") },
		"no-text":    func(h *harness, _ *rig.Rig) { results(h).press("enter").idle() },
		"filters":    func(h *harness, _ *rig.Rig) { results(h).press("f") },
		"note":       func(h *harness, _ *rig.Rig) { results(h).press("n").write("Read section 3") },
		"export":     func(h *harness, _ *rig.Rig) { kept(h).press("e") },
		"selected":   func(h *harness, _ *rig.Rig) { kept(h).press("g V V t") },
		"follow":     func(h *harness, _ *rig.Rig) { results(h).press("F") },
		"help":       func(h *harness, _ *rig.Rig) { h.press("esc ?") },
		"shortlist":  func(h *harness, _ *rig.Rig) { kept(h).openTab("Shortlist").press("S") },
		"none-kept":  func(h *harness, _ *rig.Rig) { h.openTab("Shortlist") },
		"text":       func(h *harness, r *rig.Rig) { readTuning(h, r) },
		"text-table": func(h *harness, r *rig.Rig) { readTuning(h, r).goTo("results") },
		"text-skim":  func(h *harness, r *rig.Rig) { readTuning(h, r).press("z") },
		"references": func(h *harness, r *rig.Rig) { readTuning(h, r).press("L").idle() },
		"outage": func(h *harness, r *rig.Rig) {
			r.Arxiv.FailAlways(standin.BadGateway)
			h.search("calibration")
		},
		"library-only": func(h *harness, r *rig.Rig) {
			results(h)
			r.Arxiv.FailAlways(standin.BadGateway)
			h.search("lidar")
		},
	} {
		t.Run(name, func(t *testing.T) {
			h, r := begin(t, sample.Papers())
			reach(h, r)
			goldenFrames(t, h)
		})
	}
}
