package ui

import (
	"strings"

	"charm.land/bubbles/v2/textinput"
	"charm.land/lipgloss/v2"

	"github.com/papersift/papersift/internal/text/markdown"
)

// theme never carries meaning by colour alone: each style goes with a glyph, a
// word, or bold, underline or reverse.
type theme struct {
	dark bool

	plain, strong, dim, rule, accent, title lipgloss.Style
	tab, match, good, warn, bad             lipgloss.Style

	lastMarkdown renderedMarkdown
}

func newTheme(dark bool) *theme {
	colour := func(onLight, onDark string) lipgloss.Style {
		return lipgloss.NewStyle().Foreground(lipgloss.LightDark(dark)(lipgloss.Color(onLight), lipgloss.Color(onDark)))
	}
	accent := colour("24", "80")
	return &theme{
		dark:   dark,
		plain:  lipgloss.NewStyle(),
		strong: lipgloss.NewStyle().Bold(true),
		dim:    colour("242", "246"),
		rule:   colour("250", "239"),
		accent: accent,
		title:  accent.Bold(true),
		tab:    accent.Bold(true).Reverse(true),
		match:  colour("130", "222").Bold(true),
		good:   colour("28", "114"),
		warn:   colour("130", "215"),
		bad:    colour("160", "210"),
	}
}

func newInput(placeholder string) textinput.Model {
	input := textinput.New()
	input.Prompt, input.Placeholder = "", placeholder
	return input
}

// input draws a text field in exactly width cells.
func (t *theme) input(input textinput.Model, width int) string {
	state := textinput.StyleState{Placeholder: t.dim}
	input.SetStyles(textinput.Styles{
		Focused: state,
		Blurred: state,
		Cursor:  textinput.CursorStyle{Color: t.accent.GetForeground()},
	})
	input.SetWidth(max(width-1, 1))
	input.SetCursor(input.Position())
	return fit(input.View(), width)
}

type renderedMarkdown struct {
	source string
	width  int
	lines  []string
}

// markdown renders text that we or the user wrote, never a paper's. It is asked
// for the same text frame after frame, so it keeps the last result.
func (t *theme) markdown(source string, width int) []string {
	if last := t.lastMarkdown; last.source != source || last.width != width {
		t.lastMarkdown = renderedMarkdown{source, width, strings.Split(markdown.Render(source, width, t.dark), "\n")}
	}
	return t.lastMarkdown.lines
}
