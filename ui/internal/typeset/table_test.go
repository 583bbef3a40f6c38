package typeset

import (
	"fmt"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"pgregory.net/rapid"

	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/testkit"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/ui/internal/kit"
)

func drawnTable(text string, width int) string {
	return ansi.Strip(strings.Join(DrawPassage(kit.NewTheme(true), text, width, nil), "\n"))
}

func TestTablesAtAnyWidth(t *testing.T) {
	t.Parallel()
	const figures = "| Model | Dev set | Test |\n| Small | 1 ± 2 | 30 |\n| Large | 4 ± 5 | 60 |"
	for name, c := range map[string]struct {
		text  string
		width int
		want  []string // without the rules
	}{
		"whole":              {figures, 40, []string{"Model  Dev set  Test", "Small  1 ± 2    30", "Large  4 ± 5    60"}},
		"the head gives way": {figures, 18, []string{"Model  Dev    Test", "       set", "Small  1 ± 2  30", "Large  4 ± 5  60"}},
		"split": {figures, 14, []string{
			"Model  Dev set", "Small  1 ± 2", "Large  4 ± 5", "more columns:", "Model  Test", "Small  30", "Large  60",
		}},
		"closer, not split": {"| a | b | c |\n| 1 | 2 | 3 |", 5, []string{"a b c", "1 2 3"}},
		"an empty column":   {"| a |  | c |\n| 1 |  |", 40, []string{"a  c", "1"}},
		"a cell that spans": {
			"| Name | Left | Right-hand |\n| x | one for both of them |  |", 40,
			[]string{"Name  Left      Right-hand", "x     one for both of them"},
		},
	} {
		var rows []string
		for row := range strings.SplitSeq(drawnTable(c.text, c.width), "\n") {
			if !strings.HasPrefix(row, "─") {
				rows = append(rows, row)
			}
		}
		if got, want := strings.Join(rows, "\n"), strings.Join(c.want, "\n"); got != want {
			t.Errorf("%s: got\n%s\nwant\n%s", name, got, want)
		}
	}
}

func TestATableLosesNoCell(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		text := ""
		var wanted []string
		for range rapid.IntRange(1, 5).Draw(t, "rows") {
			for range rapid.IntRange(1, 14).Draw(t, "cells") {
				text += "| "
				for range rapid.IntRange(0, 8).Draw(t, "words") {
					wanted = append(wanted, fmt.Sprintf("é%03d", len(wanted)))
					text += wanted[len(wanted)-1] + " "
				}
			}
			text += "|\n"
		}
		width := rapid.IntRange(40, 140).Draw(t, "width")
		drawn := drawnTable(text, width)
		for _, word := range wanted {
			if !strings.Contains(drawn, word) {
				t.Fatalf("%s is missing:\n%s", word, drawn)
			}
		}
		for row := range strings.SplitSeq(drawn, "\n") {
			if ansi.StringWidth(row) > width {
				t.Fatalf("wider than %d:\n%s", width, drawn)
			}
		}
	})
}

func TestRealPapersAreDrawnWhole(t *testing.T) {
	t.Parallel()
	folder := testkit.Data(t, "fulltext")
	r := rig.New(t, nil)
	expect.NoError(t, r.Arxiv.LoadBodies(folder))
	found, err := r.Service.Library.Get(t.Context(), library.GetArgs{IDs: []string{"2402.07043", "2402.06196", "2305.18290", "astro-ph/9710163"}})
	expect.NoError(t, err)
	expect.Equal(t, "papers", len(found.Papers), 4)
	theme := kit.NewTheme(true)
	for _, p := range found.Papers {
		text, err := r.Service.FullText.Read(t.Context(), p.Paper)
		expect.NoError(t, err)
		for _, part := range Whole(text) {
			for _, width := range []int{46, 76, 99} {
				left := []byte(part.Text)
				for _, row := range Rows(theme, part, width) {
					if line := DrawRow(theme, part, row, nil); ansi.StringWidth(line) > width {
						t.Fatalf("%s at %d columns: too wide: %s", p.ID, width, line)
					}
					for _, c := range row.Cells {
						clear(left[c.Start:c.End])
					}
				}
				if rest := strings.Trim(string(left), "\x00| \n"); rest != "" {
					t.Fatalf("%s at %d columns: never drawn: %q", p.ID, width, rest)
				}
			}
		}
	}
}
