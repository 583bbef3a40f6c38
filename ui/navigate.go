package ui

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/check"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/ui/internal/action"
	"github.com/papersift/papersift/ui/internal/checks"
	"github.com/papersift/papersift/ui/internal/figures"
	"github.com/papersift/papersift/ui/internal/kit"
	"github.com/papersift/papersift/ui/internal/reader"
	"github.com/papersift/papersift/ui/internal/references"
	"github.com/papersift/papersift/ui/internal/search"
	"github.com/papersift/papersift/ui/internal/verify"
)

// navigate opens the screen that a request asks for, if any.
func (m *model) navigate(request tea.Msg) {
	switch r := request.(type) {
	case kit.OpenText:
		var inProgress *check.Check
		if m.active == checksTab {
			inProgress = m.checks.InProgress()
		}
		m.push(reader.New(m.Fork(), r, inProgress))
	case kit.OpenFigures:
		m.push(figures.New(m.Fork(), r))
	case kit.OpenSearch:
		m.pushSearch().Run(library.SearchArgs{Query: string(r)})
	case kit.OpenSimilar:
		m.showSimilar(r)
	case kit.OpenCiting:
		m.push(references.NewCiting(m.Fork(), arxiv.Paper(r)))
	case kit.OpenReferences:
		m.push(references.New(m.Fork(), r.Text))
	case kit.VerifyReferences:
		m.push(verify.New(m.Fork(), references.Documents(r.Text)))
	case checks.Started:
		m.closeLayers(checksTab, 0)
		m.active = checksTab
	}
}

// showSimilar uses the Search tab, unless that would lose or hide open layers.
func (m *model) showSimilar(r kit.OpenSimilar) {
	target := m.search
	if m.current() != kit.Screen(m.search) {
		m.Say("Papers like %s · %s goes back", r.Name, m.Keys.Label(action.Back))
		if m.top() != nil || len(m.layers[searchTab]) > 0 {
			target = m.pushSearch()
		} else {
			m.origin, m.active = m.active, searchTab
		}
	}
	target.ShowSimilar(r.Id)
}

// back handles the back key, and reports false if it is the current screen's to handle.
func (m *model) back() bool {
	switch {
	case m.background.StopCounting():
	case m.top() != nil && m.top().AtTop():
		m.closeLayers(m.active, len(m.layers[m.active])-1)
	case m.current() == kit.Screen(m.search) && m.origin != searchTab && m.search.ShowsSimilar() && m.search.AtTop():
		m.active, m.origin = m.origin, searchTab
	default:
		return false
	}
	return true
}

func (m *model) push(l kit.Layer) { m.layers[m.active] = append(m.layers[m.active], l) }

func (m *model) pushSearch() *search.Screen {
	s := search.New(m.Fork())
	m.push(s)
	return s
}

// closeLayers closes all but the first depth layers of a tab.
func (m *model) closeLayers(tab, depth int) {
	for _, l := range slices.Backward(m.layers[tab][depth:]) {
		l.Leave()
	}
	m.drain()
	m.layers[tab] = slices.Delete(m.layers[tab], depth, len(m.layers[tab]))
}

// top returns the current tab's last layer, or nil.
func (m *model) top() kit.Layer {
	if stack := m.layers[m.active]; len(stack) > 0 {
		return stack[len(stack)-1]
	}
	return nil
}

func (m *model) current() kit.Screen {
	if l := m.top(); l != nil {
		return l
	}
	return m.screens[m.active]
}
