package ui

import (
	"fmt"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/words"
)

// linkList fills the Verify tab when a text cites other sources and nothing on arXiv.
type linkList struct {
	theme  *theme
	result *core.Verification
}

func (l linkList) count() int { return len(l.result.URLs) }

func (l linkList) style(u core.CitedURL) lipgloss.Style {
	if u.Weak() {
		return l.theme.warn
	}
	return l.theme.dim
}

func (l linkList) item(index, width int, selected, compact bool) []string {
	u := l.result.URLs[index]
	style, glyph := l.style(u), u.Tier
	if u.Source == "" {
		glyph = "?"
	}
	it := listItem{glyph: style.Render(glyph), title: words.Shorten(words.Clean(u.URL), 300), brief: l.theme.dim.Render(fmt.Sprint("line ", u.Line))}
	it.detail = style.Render(u.Rating()) + l.theme.dim.Render(" · ") + it.brief
	return l.theme.item(it, width, selected, compact)
}

func (l linkList) document(index, width int) document {
	return document{tail: slices.Concat(l.link(l.result.URLs[index], width), l.advice(width))}
}

func (l linkList) link(u core.CitedURL, width int) []string {
	return append(wrap(words.Clean(u.Rating()+" · "+u.Where()), width, l.style(u)), wrap(words.Clean(u.URL), width, l.theme.plain)...)
}

func (l linkList) advice(width int) (lines []string) {
	for _, advice := range l.result.Advice {
		lines = append(append(lines, ""), wrap(advice, width, l.theme.plain)...)
	}
	return lines
}

// section ends a citation's page. It is drawn on every frame, and so is bounded.
func (l linkList) section(width int) []string {
	const most = 100
	if l.count()+len(l.result.Advice) == 0 {
		return nil
	}
	lines := []string{"", l.theme.title.Render("Other sources in the text")}
	for _, u := range l.result.URLs[:min(l.count(), most)] {
		lines = append(lines, l.link(u, width)...)
	}
	if l.count() > most {
		lines = append(lines, wrap(words.Number(l.count()-most)+" more are in the report.", width, l.theme.dim)...)
	}
	return append(lines, l.advice(width)...)
}

// overview is a line for the banner, or empty.
func (l linkList) overview() string {
	text := l.result.LinkSummary()
	if n := l.result.UnsourcedParagraphs; n > 0 {
		text += " " + words.Count(n, "unsourced paragraph") + "."
	}
	return strings.TrimSpace(text)
}
