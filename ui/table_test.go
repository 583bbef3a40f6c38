package ui

import (
	"fmt"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"pgregory.net/rapid"
)

func drawnTable(text string, width int) string {
	return ansi.Strip(strings.Join(newTheme(true).drawPassage(text, width, nil), "\n"))
}

func TestTablesAtAnyWidth(t *testing.T) {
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
