package ui

import (
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"

	"github.com/papersift/papersift/internal/testkit"
	"github.com/papersift/papersift/internal/testkit/rig"
)

// largestPage is 2.2 MB of HTML.
const largestPage = "2402.07043"

func withRealBodies(tb testing.TB) *rig.Rig {
	tb.Helper()
	folder := testkit.Data(tb, "fulltext")
	r := rig.New(tb, nil)
	if err := r.Arxiv.LoadBodies(folder); err != nil {
		tb.Fatal(err)
	}
	return r
}

func TestRealPapersAreDrawnWhole(t *testing.T) {
	r := withRealBodies(t)
	for _, id := range []string{largestPage, "2402.06196", "2305.18290", "astro-ph/9710163"} {
		h := launch(t, r.Service, Options{Query: id}).press("w").idle()
		p := h.model.current().(*textScreen).pager
		for _, width := range []int{50, 80, 140} {
			h.resize(width, 24)
			drawn := make([][]byte, len(p.parts))
			for i, part := range p.parts {
				drawn[i] = []byte(part.text)
			}
			for _, row := range p.rows {
				if line := p.theme.drawRow(p.parts[row.part], row, nil); ansi.StringWidth(line) > p.room {
					t.Fatalf("%s at %d columns: too wide: %s", id, width, line)
				}
				for _, c := range row.cells {
					clear(drawn[row.part][c.start:c.end])
				}
			}
			for _, left := range drawn {
				if rest := strings.Trim(string(left), "\x00| \n"); rest != "" {
					t.Fatalf("%s at %d columns: never drawn: %q", id, width, rest)
				}
			}
		}
	}
}

// BenchmarkFullText reads the largest page, from the store and from the stand-in.
// The targets are 300 ms to open it, and 8 ms for a key.
func BenchmarkFullText(b *testing.B) {
	r := withRealBodies(b)
	reading := func(b *testing.B) *harness {
		return launch(b, r.Service, Options{Query: largestPage}).resize(140, 40).press("w").idle().press("g").shows("T outline")
	}
	for name, stored := range map[string]bool{"open": true, "fetch-and-open": false} {
		b.Run(name, func(b *testing.B) {
			h := reading(b)
			var times []time.Duration
			for b.Loop() {
				h.press("esc")
				if !stored {
					if err := r.Service.Library.Clear(b.Context()); err != nil {
						b.Fatal(err)
					}
				}
				start := time.Now()
				h.press("w").waitFor("T outline")
				times = append(times, time.Since(start))
			}
			reportTimes(b, times)
		})
	}
	for _, c := range []struct{ name, first, keys string }{
		{"page", "", strings.Repeat("space ", 40) + "g"},
		{"jump", "", "G g } } }"},
		{"find", "/ t h e enter", "G N g / enter"},
		{"next-match", "/ t h e enter", "N"},
		{"outline", "", "T down esc"},
		{"skim", "", "z"},
		{"pick", `} } "`, "j j space k k b"},
	} {
		b.Run(c.name, func(b *testing.B) { timeKeys(b, reading(b).press(c.first), c.keys) })
	}
}
