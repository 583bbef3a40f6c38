package kit

import (
	"strings"

	"charm.land/bubbles/v2/textinput"
	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/verify"
)

// Theme holds the styles. Colour alone never carries meaning: each style goes with
// a glyph, a word, or bold, underline or reverse.
type Theme struct {
	dark bool

	Plain, Strong, Dim, Rule, Accent, Title lipgloss.Style
	Tab, Match, Good, Warn, Bad             lipgloss.Style
}

// NewTheme returns the styles for a dark or a light background.
func NewTheme(dark bool) *Theme {
	colour := func(onLight, onDark string) lipgloss.Style {
		return lipgloss.NewStyle().Foreground(lipgloss.LightDark(dark)(lipgloss.Color(onLight), lipgloss.Color(onDark)))
	}
	accent := colour("24", "80")
	return &Theme{
		dark:   dark,
		Plain:  lipgloss.NewStyle(),
		Strong: lipgloss.NewStyle().Bold(true),
		Dim:    colour("242", "246"),
		Rule:   colour("250", "239"),
		Accent: accent,
		Title:  accent.Bold(true),
		Tab:    accent.Bold(true).Reverse(true),
		Match:  colour("130", "222").Bold(true),
		Good:   colour("28", "114"),
		Warn:   colour("130", "215"),
		Bad:    colour("160", "210"),
	}
}

// NewInput returns a text field with no prompt.
func NewInput(placeholder string) textinput.Model {
	input := textinput.New()
	input.Prompt, input.Placeholder = "", placeholder
	return input
}

// Input draws a text field in exactly width cells.
func (t *Theme) Input(input textinput.Model, width int) string {
	state := textinput.StyleState{Placeholder: t.Dim}
	input.SetStyles(textinput.Styles{
		Focused: state,
		Blurred: state,
		Cursor:  textinput.CursorStyle{Color: t.Accent.GetForeground()},
	})
	input.SetWidth(max(width-1, 1))
	input.SetCursor(input.Position())
	return Pad(input.View(), width)
}

// RuleAcross draws a line that meets the divider, if there is one, in a joint.
func (t *Theme) RuleAcross(width, divider int, joint string) string {
	if divider <= 0 || divider >= width {
		return t.Rule.Render(strings.Repeat("─", width))
	}
	return t.Rule.Render(strings.Repeat("─", divider) + joint + strings.Repeat("─", width-divider-1))
}

// Decision draws the user's decision, or returns "" for none.
func (t *Theme) Decision(word string) string {
	switch word {
	case verify.Confirmed:
		return t.Good.Bold(true).Render("you confirmed")
	case verify.Rejected:
		return t.Bad.Bold(true).Render("you rejected")
	}
	return ""
}

// Quoted returns the style of quoted words.
func (t *Theme) Quoted() lipgloss.Style { return t.Match.Underline(true).UnderlineSpaces(true) }

// Highlighted returns the style of the user's highlights.
func (t *Theme) Highlighted() lipgloss.Style {
	return lipgloss.NewStyle().Background(lipgloss.LightDark(t.dark)(lipgloss.Color("229"), lipgloss.Color("58"))).Underline(true).UnderlineSpaces(true)
}

// Item draws an entry, on a single row if compact.
type Item struct {
	Glyph, Title string
	Detail       string // styled; under the title
	Brief        string // styled; beside the title on a single row
	Faded        bool
	Highlight    Highlighter
}

func (t *Theme) Item(it Item, width int, selected, compact bool) []string {
	style := t.Plain
	if selected {
		style = t.Title
	} else if it.Faded {
		style = t.Dim
	}
	var spans []Span
	if !it.Faded {
		spans = it.Highlight.Spans(it.Title, t.Match.Bold(selected))
	}
	if compact {
		return []string{it.Glyph + " " + Justify(StyleRange(it.Title, 0, len(it.Title), style, spans), it.Brief, width-2)}
	}
	rows := Indent("  ", append(LimitRows(Wrap(it.Title, width-2, style, spans...), 2, width-2), Pad(it.Detail, width-2)))
	rows[0] = it.Glyph + rows[0][1:]
	return rows
}

// Labelled wraps text beside a label. It returns nil for empty text.
func (t *Theme) Labelled(label, text string, width int, spans ...Span) []string {
	return t.Hanging(label, Wrap(text, width-LabelWidth, t.Plain, spans...))
}

// LabelWidth is the width of the label in Labelled and Hanging.
const LabelWidth = 9

// Hanging puts a label beside the first of some lines.
func (t *Theme) Hanging(label string, lines []string) []string {
	if len(lines) == 0 {
		return nil
	}
	return Columns([]string{t.Dim.Render(label)}, lines, LabelWidth, "")
}

// MarkGlyph returns the symbol of a mark, in one cell.
func (t *Theme) MarkGlyph(mark paper.Mark) string {
	switch mark {
	case paper.Kept:
		return t.Good.Render("★")
	case paper.Dismissed:
		return t.Dim.Render("✗")
	case paper.Proposed:
		return t.Warn.Render("?")
	}
	return " "
}

// Byline names as many authors as fit one row, and reports whether that is all of them.
func Byline(authors []string, width int) (line string, whole bool) {
	for most := min(len(authors), 12); ; most-- {
		line = tex.ToUnicode(paper.Byline(authors, most))
		if most <= 1 || ansi.StringWidth(line) <= width {
			return line, len(authors) <= most+1
		}
	}
}

// PaperHead draws a record's title, authors and standing.
func (t *Theme) PaperHead(p *paper.Paper, highlight Highlighter, width int) []string {
	title := tex.ToUnicode(p.Title)
	head := Wrap(title, width, t.Strong, highlight.Spans(title, t.Match)...)
	if line, _ := Byline(p.Authors, width); line != "" {
		head = append(head, Pad(line, width))
	}
	date := paper.Date(p.Paper, "Jan 2006")
	if !p.Published.IsZero() && p.ID.IsArxiv() {
		date = p.Published.Format("2 Jan 2006")
	}
	standing, style := p.Standing(), t.Dim
	if standing == arxiv.Withdrawn {
		style = t.Bad.Bold(true)
	}
	record := JoinDots(p.ID.String(), strings.Join(p.Categories[:min(len(p.Categories), 3)], " "), date)
	facts := t.Dim.Render(record + " · ")
	if p.Appearance() == "" {
		facts = t.Dim.Render(record)
	}
	mark := ""
	if p.Mark != paper.Unmarked {
		mark = t.MarkGlyph(p.Mark) + " " + string(p.Mark)
	}
	appearance := style.Render(p.Appearance())
	if ansi.StringWidth(facts+appearance+"  "+mark) > width {
		return append(head, Justify(t.Dim.Render(record), mark, width), Pad(appearance, width))
	}
	return append(head, Justify(facts+appearance, mark, width))
}
