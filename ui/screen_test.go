package ui

import (
	"fmt"
	"image/color"
	"regexp"
	"strings"
	"testing"
	"unicode"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/testkit/sample"
)

const japanese = "大規模言語モデルにおける選好学習後の確率較正に関する実証的研究とその理論的限界および応用可能性についての包括的な考察"

func TestMathsIsReadable(t *testing.T) {
	t.Parallel()
	h, _ := begin(t, sample.Papers())
	h.search("regret").choose("enlarge").resize(140, 40).shows("O(√(T log T)) with α ≤ 1", "a*b*c", "<mask>").lacks("$", `\`)
}

func TestSegmentsHoldTheWholeAbstract(t *testing.T) {
	t.Parallel()
	h, _ := beginOnResults(t)
	for _, size := range [][2]int{{80, 24}, {40, 16}, {100, 14}, {120, 12}} {
		h.resize(size[0], size[1]).press("j k").shows("segment 1 of")
		var read string
		total := 0
		_, label, _ := strings.Cut(h.frame(), "segment 1 of")
		if _, err := fmt.Sscan(label, &total); err != nil {
			t.Fatal(err)
		}
		for n := 1; n <= total; n++ {
			for row := range strings.Lines(h.shows(fmt.Sprintf("segment %d of %d", n, total)).frame()) {
				if _, right, split := strings.Cut(row, "│"); split {
					row = right
				}
				row = strings.TrimSpace(row)
				if row != "" && strings.Contains(sample.Papers()[0].Abstract, row) {
					read += row + " "
				}
			}
			h.press("space")
		}
		read = strings.TrimSpace(read)
		if read != sample.Papers()[0].Abstract {
			t.Errorf("at %v the segments hold:\n%s", size, read)
		}
		h.press("j k space").shows("segment 2 of").press("b").shows("segment 1 of")
	}
}

func TestAWholeAbstractIsNotCalledASegment(t *testing.T) {
	t.Parallel()
	h, _ := beginOnResults(t)
	h.press("j").choose("enlarge").resize(80, 11).shows("too wide.", "details follow").lacks("segment")
	h.press("space").shows("Journal of Invented Results", "details").lacks("follow ")
}

func TestFullScreenReader(t *testing.T) {
	t.Parallel()
	h, _ := beginOnResults(t)
	h.choose("enlarge").shows(tuning).lacks(reward).press("j").shows(reward, "10.5555/invented.3").lacks(tuning)
	h.press("esc").shows(tuning).selects(reward)
}

func TestEnterOpensAPaperOnItsAbstractUntilTheTextComes(t *testing.T) {
	t.Parallel()
	h, _ := beginOnResults(t)
	h.press("j enter").idle().shows("no full text", "their margins").lacks(tuning).press("esc").selects(reward)
}

func TestQueryWordsAreHighlighted(t *testing.T) {
	t.Parallel()
	h, _ := begin(t, sample.Papers())
	h.search("camera lidar")
	for word, want := range map[string]bool{"cameras": true, "lidar": true, "robots": false} {
		if got := strings.Contains(h.styled, colours.Match.Render(word)); got != want {
			t.Errorf("%s is highlighted: %v", word, got)
		}
	}
}

func TestThemeFollowsTheBackground(t *testing.T) {
	t.Parallel()
	h, _ := beginOnResults(t)
	dark, text := h.styled, h.frame()
	h.send(tea.BackgroundColorMsg{Color: color.White})
	if h.styled == dark || h.frame() != text {
		t.Errorf("a light background should change the colours, and only them:\n%s", h.styled)
	}
}

func TestResizeKeepsThePlace(t *testing.T) {
	t.Parallel()
	h, _ := begin(t, sample.Numbered(50))
	before := h.search("widgets").press("j j j space").shows("4 of 50", "segment 2 of").frame()
	_, reader, _ := strings.Cut(before, "2301.")
	for _, size := range [][2]int{{80, 5}, {1, 1}, {0, 0}, {200, 60}, {2, 100}} {
		h.resize(size[0], size[1]).resize(80, 24).shows("▌", reader)
	}
}

func TestWideTitleFits(t *testing.T) {
	t.Parallel()
	h, _ := begin(t, []arxiv.Paper{sample.Paper("2401.00001", japanese, japanese+japanese, "山田 太郎")})
	h.search("2401.00001")
	for _, width := range []int{79, 80} {
		if frame := h.resize(width, 24).frame(); strings.Count(strings.Join(strings.Fields(frame), ""), japanese) != 3 {
			t.Errorf("at %d columns the title or abstract lost characters:\n%s", width, frame)
		}
	}
}

var styleSequence = regexp.MustCompile("\x1b\\[[0-9;]*m")

func TestControlCharactersNeverReachTheScreen(t *testing.T) {
	t.Parallel()
	const hostile = "start\x1b[2J\x1b]0;title\a\u009b31m\r\b\u202e&#27;[2J end"
	h, r := begin(t, nil)
	harmless := func(h *harness) {
		t.Helper()
		text := styleSequence.ReplaceAllString(h.shows("start").styled, "")
		if strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) }) {
			t.Fatalf("a control character is on the screen: %q", text)
		}
	}
	record := sample.Paper("2401.00001", hostile, hostile, hostile)
	record.Comment, record.JournalRef, record.DOIs = hostile, hostile, []string{hostile}
	r.Arxiv.Add(record)
	harmless(h.resize(140, 40).search("2401.00001"))

	change := library.Change{Mark: new(paper.Kept), Note: new(hostile), AddTags: []string{hostile}}
	if _, err := r.Reopen(t).Library.Mark(t.Context(), []paper.Paper{{Paper: record}}, change); err != nil {
		t.Fatal(err)
	}
	harmless(h.waitFor("Shortlist 1").openTab("Shortlist"))

	for _, field := range []string{"/", "n", "t", "e"} {
		harmless(h.press(field).paste(hostile))
		h.press("esc")
	}
	harmless(h.openTab("Search").press("f ctrl+u").paste(hostile))
	harmless(h.press("enter").idle())
}
