package ui

import (
	"context"
	"fmt"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/internal/catalog"
	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/export/bibliography"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/words"
)

// shell is what the root lends every screen.
type shell struct {
	ctx     context.Context
	service *core.Service
	options Options
	keys    keymap
	theme   *theme
	queue   *queue

	active int               // the tab on show
	stacks [tabCount][]layer // what lies over each tab's own screen
	work   *handCheck        // nil unless a check is being made by hand

	overlay    overlay
	download   download
	counting   *task
	status     status
	demoWanted bool

	cited     *bibliography.Index        // the papers in the user's bibliography
	impacts   map[string]*catalog.Impact // by id; nil for a paper that Semantic Scholar lacks
	tags      []string                   // in use, the most used first
	justKept  justKept
	annotated *paper.Paper // the one that the open note or tag field is for
}

// overlay takes every key until it reports that it is done.
type overlay interface {
	update(msg tea.Msg) (done bool, cmd tea.Cmd)
	// view returns at most height rows, which cover the bottom of the screen's body.
	view(width, height int) []string
	hints() []hint
}

// status is the last thing that happened. It stays until the next key.
type status struct {
	text   string
	failed bool
}

func (s *shell) say(format string, args ...any) {
	s.status = status{text: words.Clean(fmt.Sprintf(format, args...))}
}

func (s *shell) complain(err error) {
	s.status = status{text: errorText(err), failed: true}
}

func errorText(err error) string { return sentence(words.Clean(err.Error())) }

// message fills a screen that has no list to show: what happened, and which key to press.
func (s *shell) message(width int, heading, detail string, keys ...hint) []string {
	width = min(width-6, 74)
	lines := append([]string{""}, wrap(heading, width, s.theme.strong)...)
	if detail != "" {
		lines = append(append(lines, ""), wrap(detail, width, s.theme.plain)...)
	}
	lines = append(lines, "")
	for _, key := range keys {
		lines = append(lines, s.theme.title.Render(fit(key.key, 7))+key.text)
	}
	return indent("   ", lines)
}
