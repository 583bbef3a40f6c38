package ui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/papersift/papersift/internal/text/words"
)

const (
	bodyTop    = 3 // below the tabs, the header and a rule
	chromeRows = bodyTop + 2
)

func (m *model) View() tea.View {
	view := tea.NewView(m.render())
	view.AltScreen = true
	if m.service.Config.Mouse {
		view.MouseMode = tea.MouseModeCellMotion
	}
	return view
}

func (m *model) render() string {
	if m.width < 1 || m.height < 1 {
		return ""
	}
	height := max(m.height-chromeRows, 1)
	f := m.current().view(m.width, height)
	body := block(f.body, height)
	topDivider := f.divider
	bottomDivider := f.divider

	if ansi.Strip(ansi.Cut(body[0], topDivider, topDivider+1)) != "│" { // a banner comes first
		topDivider = 0
	}
	var cover []string
	if m.overlay != nil {
		cover = m.overlay.view(m.width, height)
		f.hints = m.overlay.hints()
	}
	if m.status.failed {
		cover = append(cover, indent(" ", wrap("! "+m.status.text, m.width-2, m.theme.bad))...)
	}
	if len(cover) >= height {
		body = cover[len(cover)-height:]
		topDivider = 0
		bottomDivider = 0
	} else if len(cover) > 0 {
		copy(body[height-len(cover)-1:], append([]string{m.rule(f.divider, "┴")}, cover...))
		bottomDivider = 0
	}

	rows := append([]string{m.tabs(), f.header, m.rule(topDivider, "┬")}, body...)
	rows = append(rows, m.statusRule(bottomDivider), m.footer(f))
	if m.height <= chromeRows { // the rules give way first
		rows = append(append(rows[:2:2], body...), m.footer(f))
	}
	rows = block(rows, m.height)
	for i, row := range rows {
		if ansi.StringWidth(row) > m.width {
			rows[i] = fit(row, m.width)
		}
	}
	return strings.Join(rows, "\n")
}

func (m *model) rule(divider int, joint string) string {
	return m.theme.ruleAcross(m.width, divider, joint)
}

// ruleAcross draws a line that meets the divider, if there is one, in a joint.
func (t *theme) ruleAcross(width, divider int, joint string) string {
	if divider <= 0 || divider >= width {
		return t.rule.Render(strings.Repeat("─", width))
	}
	return t.rule.Render(strings.Repeat("─", divider) + joint + strings.Repeat("─", width-divider-1))
}

func (m *model) statusRule(divider int) string {
	rule := m.rule(divider, "┴")
	if m.status.text == "" || m.status.failed {
		return rule
	}
	text := m.theme.rule.Render("─") + m.theme.accent.Render(" "+ansi.Truncate(m.status.text, m.width-4, "…")+" ")
	return text + ansi.TruncateLeft(rule, ansi.StringWidth(text), "")
}

// tabLabels returns the name of the program, then a label for each tab.
func (m *model) tabLabels() []string {
	labels := []string{" papersift "}
	if m.service.Config.Demo {
		labels[0] = " papersift demo "
	}
	for i, s := range m.screens {
		name, count := s.tab()
		if count > 0 {
			name += " " + words.Number(count)
		}
		labels = append(labels, fmt.Sprintf(" %d %s ", i+1, name))
	}
	return labels
}

func (m *model) tabs() string {
	var line strings.Builder
	for i, label := range m.tabLabels() {
		switch i {
		case 0:
			line.WriteString(m.theme.strong.Render(label))
		case m.active + 1:
			line.WriteString(m.theme.tab.Render(label))
		default:
			line.WriteString(m.theme.dim.Render(label))
		}
	}
	mode := ""
	switch cfg := m.service.Config; {
	case cfg.Offline:
		mode = "offline "
	case cfg.Demo && ansi.StringWidth(line.String()) < m.width-20:
		mode = "invented papers "
	case cfg.Stateless && !cfg.Demo:
		mode = "not saving "
	default:
		return line.String()
	}
	return spread(line.String(), m.theme.warn.Render(mode), m.width)
}

func (m *model) clickTab(x int) {
	for i, label := range m.tabLabels() {
		x -= ansi.StringWidth(label)
		if x < 0 {
			if i > 0 {
				m.active = i - 1
			}
			return
		}
	}
}

// footer drops hints from the end to fit, but keeps the last, which is the way out or the help.
func (m *model) footer(f frame) string {
	hints := f.hints
	if m.overlay == nil && !m.current().typing() {
		hints = append(hints, m.keys.hint(actHelp, "help"))
		if m.top() != nil && m.top().atTop() {
			hints = slices.Insert(hints, 0, m.keys.hint(actBack, "back"))
		}
	}
	f.activity = cmp.Or(f.activity, m.counting.activity(), m.download.activity())
	if m.jobWaits != "" {
		f.activity = "waiting for " + m.jobWaits + "…"
	}
	activity := ""
	if f.activity != "" {
		activity = m.theme.warn.Render(f.activity + " ")
	}
	room := m.width - ansi.StringWidth(activity) - 2
	line, last := "", ""
	for i, h := range hints {
		entry := " " + m.theme.title.Render(h.key) + " " + m.theme.dim.Render(h.text) + " "
		end := hints[len(hints)-1]
		if i == len(hints)-1 {
			last = entry
			break
		}
		room -= ansi.StringWidth(entry)
		if room >= ansi.StringWidth(end.key+end.text)+3 {
			line += entry
		}
	}
	return spread(line+last, activity, m.width)
}
