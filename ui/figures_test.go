package ui

import (
	"image/png"
	"net/url"
	"os"
	"slices"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	uv "github.com/charmbracelet/ultraviolet"

	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
)

const (
	firstCaption  = "Figure 1: How often people agree"
	secondCaption = "Figure 2: Confidence and accuracy"
)

// readPlots opens the demo's paper that has two figures, on a terminal that has not yet said how it draws.
func readPlots(tb testing.TB) (*harness, *rig.Rig) {
	tb.Helper()
	h, r := begin(tb, nil, func(c *config.Config) { c.Stateless = true }) // which shares one compiled PDF reader
	return h.resize(100, 40).search("2311.90007").press("w").idle().shows(firstCaption), r
}

func (h *harness) drawsWith(protocol tea.ImageProtocol) *harness {
	h.tb.Helper()
	if testing.Short() {
		h.tb.Skip("compiles the PDF reader")
	}
	return h.send(tea.ImageSupportMsg{Protocol: protocol, CellWidth: 10, CellHeight: 20}).idle()
}

// pictureOver returns the picture that ends just above a text.
func (h *harness) pictureOver(text string) tea.Image {
	h.tb.Helper()
	_, row := h.find(text)
	for _, im := range h.model.View().Images {
		if im.Y+im.Height == row-1 {
			return im
		}
	}
	h.tb.Fatalf("no picture is over %q:\n%s", text, h.frame())
	return tea.Image{}
}

func TestFiguresStandInTheTextOverTheirCaptions(t *testing.T) {
	t.Parallel()
	h, r := readPlots(t)
	h.drawsWith(tea.ImageProtocolKitty).goTo("Findings").idle()
	first := h.pictureOver(firstCaption)
	if moved := h.press("j").idle().pictureOver(firstCaption); moved.Y != first.Y-1 || moved.Image != first.Image {
		t.Errorf("a line down took the picture from row %d to %d", first.Y, moved.Y)
	}
	h.drawsWith(tea.ImageProtocolSixel).press("j j j j j j j j")
	isCut := func(im tea.Image) bool { return im.Y < im.Clip.Min.Y }
	expect.Equal(t, "a cut picture under a held key", slices.ContainsFunc(h.model.View().Images, isCut), false)
	h.until("the cut picture", func() bool { return slices.ContainsFunc(h.model.View().Images, isCut) })
	expect.Equal(t, "pictures over the help", len(h.press("?").model.View().Images), 0)
	if h.press("esc G").idle().pictureOver(secondCaption).Image == first.Image {
		t.Error("both captions have one picture")
	}
	h.press("Z").idle().shows("of 2")
	if asked := bodyRequests(r); len(asked) != 2 || !slices.ContainsFunc(asked[1:], func(p string) bool { return p[:5] == "/pdf/" }) {
		t.Errorf("asked for %q", asked)
	}
}

func TestSteppingZoomingAndTheViewer(t *testing.T) {
	t.Parallel()
	h, r := readPlots(t)
	h.drawsWith(tea.ImageProtocolHalfBlocks)
	expect.Equal(t, "requests before a figure is asked for", len(bodyRequests(r)), 1)
	h.press("Z").idle().shows(firstCaption, "figure 1 of 2", "o opens the picture in a viewer")
	h.press("?").shows("zoom in", "zoom out").press("esc")
	whole := h.press("]").idle().pictureOver(secondCaption).Image.Bounds()
	zoomed := h.press("+ +").idle().shows("2×").pictureOver(secondCaption).Image.Bounds()
	panned := h.press("right j").pictureOver(secondCaption).Image.Bounds()
	if zoomed.Dx() >= whole.Dx() || panned.Min.X <= zoomed.Min.X || panned.Min.Y <= zoomed.Min.Y {
		t.Errorf("whole %v, zoomed %v, panned %v", whole, zoomed, panned)
	}
	expect.Equal(t, "zoomed out", h.press("- -").pictureOver(secondCaption).Image.Bounds(), whole)

	address, err := url.Parse(h.press("o").idle().desktop.opened[0])
	expect.NoError(t, err)
	file, err := os.Open(address.Path)
	expect.NoError(t, err)
	defer file.Close()
	_, err = png.Decode(file)
	expect.NoError(t, err)

	h.press("J").idle().shows("page 2 of 2").press("[").idle().shows("page 1 of 2")
	h.resize(3, 2).resize(12, 7).resize(100, 40).press("esc").shows("Findings").press("J").idle().shows("page 1 of 2")
	h.close()
	if _, err := os.Stat(address.Path); !os.IsNotExist(err) {
		t.Errorf("the viewer's file was left: %v", err)
	}
}

func TestALateAnswerOfTheTerminalIsNoKey(t *testing.T) {
	t.Parallel()
	h, _ := readPlots(t)
	before := h.frame()
	h.press(`alt+_ G i = 7 5 7 7 ; O K alt+\ alt+shift+p > | x t e r m ( 3 ) alt+\ alt+[ ? 6 2 ; 4 c`)
	h.send(uv.UnknownEvent("\x1bP>|ki")).press(`t t y alt+\`)
	expect.Equal(t, "the screen", h.idle().frame(), before)
	h.press("T").shows("Go to a section")

	p, start := probe{sent: true}, time.Now()
	p.swallows(keyPress("alt+_"), start)
	expect.Equal(t, "a key after an answer that never ended", p.swallows(keyPress("q"), start.Add(2*answerPause)), false)
}

// BenchmarkFigures times Update and View with figures in view, whose target is 5 ms, and
// the way from a key to a stored figure in the frame, whose target is 100 ms.
func BenchmarkFigures(b *testing.B) {
	h, _ := readPlots(b)
	h.resize(140, 50).drawsWith(tea.ImageProtocolKitty).goTo("Findings").idle().pictureOver(firstCaption)
	b.Run("scroll", func(b *testing.B) { timeKeys(b, h, "k j") })
	h.press("Z").idle().press("]").idle()
	b.Run("stored", func(b *testing.B) {
		var times []time.Duration
		for b.Loop() {
			h.press("esc").idle()
			start := time.Now()
			h.press("Z").idle().pictureOver(firstCaption)
			times = append(times, time.Since(start))
		}
		reportTimes(b, times)
	})
	h.press("+ +").idle()
	b.Run("pan", func(b *testing.B) { timeKeys(b, h, "j k") })
}
