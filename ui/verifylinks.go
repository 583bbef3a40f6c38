package ui

import (
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify"
)

// linkList is the other sources that a text cites. They follow its citations on the Verify tab.
type linkList struct {
	theme  *theme
	result *verify.Result
}

func (l linkList) count() int { return len(l.result.URLs) }

func (l linkList) style(u verify.CitedURL) lipgloss.Style {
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
	it := listItem{
		glyph: style.Render(glyph),
		title: words.Shorten(words.Clean(u.URL), 300),
		brief: l.theme.dim.Render(words.Clean(l.result.Within(u.Place))),
	}
	it.detail = style.Render(u.Rating()) + l.theme.dim.Render(" · ") + it.brief
	return l.theme.item(it, width, selected, compact)
}

func (l linkList) document(index, width int) document {
	u := l.result.URLs[index]
	d := document{head: wrap(words.Clean(u.Rating()+" · "+l.result.Within(u.Place)), width, l.style(u))}
	d.tail = slices.Concat(
		wrap(words.Clean(u.URL), width, l.theme.plain),
		wrap("Rated by its address alone; nothing was fetched.", width, l.theme.dim),
	)
	for _, advice := range l.result.Advice {
		d.tail = append(append(d.tail, ""), wrap(words.Clean(advice), width, l.theme.plain)...)
	}
	return d
}

// overview is a line for the banner, or empty.
func (l linkList) overview() string {
	text := l.result.LinkSummary()
	if n := len(l.result.Unsourced); n > 0 {
		text += " " + words.Count(n, "unsourced paragraph") + ", from " + words.Clean(l.result.Within(l.result.Unsourced[0])) + "."
	}
	return strings.TrimSpace(text)
}
