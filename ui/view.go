package ui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/ui/internal/action"
	"github.com/papersift/papersift/ui/internal/kit"
)

// chromeRows is how many rows are not the body's.
const chromeRows = kit.BodyTop + 2

func (m *model) View() tea.View {
	text, images := m.render()
	view := tea.NewView(text)
	view.Images = images
	view.AltScreen = true
	if m.Service.Config.Mouse {
		view.MouseMode = tea.MouseModeCellMotion
	}
	return view
}

func (m *model) render() (string, []tea.Image) {
	if m.width < 1 || m.height < 1 {
		return "", nil
	}
	height := m.bodyHeight()
	var cover []string
	if m.overlay == nil && !m.current().Typing() {
		cover = m.offers.View(m.width)
	}
	room := height
	if len(cover) > 0 { // an offer stays a while, so it must hide nothing
		room = max(height-len(cover)-1, 1)
	}
	f := m.current().View(m.width, room)
	body := kit.PadRows(f.Body, height)
	topDivider := f.Divider
	bottomDivider := f.Divider

	if ansi.Strip(ansi.Cut(body[0], topDivider, topDivider+1)) != "│" { // a banner comes first
		topDivider = 0
	}
	if m.overlay != nil {
		cover = m.overlay.View(m.width, height)
		f.Hints = m.overlay.Hints()
	}
	if m.status.Failed {
		cover = append(cover, kit.Banner("! "+m.status.Text, m.width, m.Theme.Bad)...)
	}
	uncovered := height
	if len(cover) > 0 {
		uncovered = max(height-len(cover)-1, 0)
	}
	if len(cover) >= height {
		body = cover[len(cover)-height:]
		topDivider = 0
		bottomDivider = 0
	} else if len(cover) > 0 {
		copy(body[height-len(cover)-1:], append([]string{m.Theme.RuleAcross(m.width, f.Divider, "┴")}, cover...))
		bottomDivider = 0
	}

	rows := append([]string{m.tabs(), f.Header, m.Theme.RuleAcross(m.width, topDivider, "┬")}, body...)
	rows = append(rows, m.statusRule(bottomDivider), m.footer(f))
	if m.height <= chromeRows { // the rules give way first
		rows = append(append(rows[:2:2], body...), m.footer(f))
		uncovered = 0
	}
	rows = kit.PadRows(rows, m.height)
	for i, row := range rows {
		if ansi.StringWidth(row) > m.width {
			rows[i] = kit.Pad(row, m.width)
		}
	}
	return strings.Join(rows, "\n"), m.place(f.Images, uncovered)
}

func (m *model) bodyHeight() int { return max(m.height-chromeRows, 1) }

// tabsShown leaves out Checks, which is the last, until there is a check or the user goes there.
func (m *model) tabsShown() int {
	if m.checks.Count() == 0 && m.active != checksTab {
		return checksTab
	}
	return tabCount
}

func (m *model) statusRule(divider int) string {
	rule := m.Theme.RuleAcross(m.width, divider, "┴")
	if m.status.Text == "" || m.status.Failed {
		return rule
	}
	text := m.Theme.Rule.Render("─") + m.Theme.Accent.Render(" "+ansi.Truncate(m.status.Text, m.width-4, "…")+" ")
	return text + ansi.TruncateLeft(rule, ansi.StringWidth(text), "")
}

// tabLabels returns the name of the program or, once there are two, of the project, and then a label for each tab.
func (m *model) tabLabels() []string {
	labels := []string{" papersift "}
	if m.Service.Config.Demo {
		labels[0] = " papersift demo "
	}
	if len(m.projects) > 1 {
		labels[0] = " ▸ " + ansi.Truncate(m.project().Name, max(m.width-12*m.tabsShown()-16, 10), "…") + " "
		if m.Service.Config.Demo {
			labels[0] += "demo "
		}
	}
	for i, s := range m.screens[:m.tabsShown()] {
		name, count := s.Tab()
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
			line.WriteString(m.Theme.Strong.Render(label))
		case m.active + 1:
			line.WriteString(m.Theme.Tab.Render(label))
		default:
			line.WriteString(m.Theme.Dim.Render(label))
		}
	}
	mode := ""
	switch cfg := m.Service.Config; {
	case cfg.Offline:
		mode = "offline "
	case cfg.Demo && ansi.StringWidth(line.String()) < m.width-20:
		mode = "invented papers "
	case cfg.Stateless && !cfg.Demo:
		mode = "not saving "
	default:
		return line.String()
	}
	return kit.Justify(line.String(), m.Theme.Warn.Render(mode), m.width)
}

func (m *model) clickTab(x int) {
	for i, label := range m.tabLabels() {
		x -= ansi.StringWidth(label)
		if x < 0 {
			if i > 0 {
				m.active = i - 1
			} else if len(m.projects) > 1 {
				m.pickProject()
			}
			return
		}
	}
}

// hints adds the way back and the help to a frame's own.
func (m *model) hints(f kit.Frame) []kit.Hint {
	hints := f.Hints
	if m.overlay == nil && !m.current().Typing() {
		hints = append(hints, m.Hint(action.Help, "help"))
		if m.top() != nil && m.top().AtTop() {
			hints = slices.Insert(hints, 0, m.Hint(action.Back, "back"))
		}
	}
	return hints
}

// footer drops hints from the end to fit, but keeps the last, which is the way out or the help.
func (m *model) footer(f kit.Frame) string {
	hints := m.hints(f)
	f.Activity = cmp.Or(f.Activity, m.background.Activity(), m.offers.Activity())
	if m.jobWaits != "" {
		f.Activity = "waiting for " + m.jobWaits + "…"
	}
	activity := ""
	if f.Activity != "" {
		activity = m.Theme.Warn.Render(f.Activity + " ")
	}
	room := m.width - ansi.StringWidth(activity) - 2
	line, last := "", ""
	for i, h := range hints {
		entry := " " + m.Theme.Title.Render(h.Key) + " " + m.Theme.Dim.Render(h.Text) + " "
		end := hints[len(hints)-1]
		if i == len(hints)-1 {
			last = entry
			break
		}
		room -= ansi.StringWidth(entry)
		if room >= ansi.StringWidth(end.Key+end.Text)+3 {
			line += entry
		}
	}
	return kit.Justify(line+last, activity, m.width)
}
