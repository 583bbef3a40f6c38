package ui

import (
	"slices"

	"charm.land/lipgloss/v2"

	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify"
)

func (s *verifyScreen) foldItem() listItem {
	glyph, detail := "▸", "not checked"
	if s.showsOthers {
		glyph = "▾"
	} else if len(s.result.URLs) > 0 {
		detail = s.keys.label(actRead) + " lists the links"
	}
	return listItem{glyph: s.theme.dim.Render(glyph), title: s.result.Others(), detail: s.theme.dim.Render(detail)}
}

func (s *verifyScreen) foldDocument(width int) document {
	return document{
		head: []string{s.theme.strong.Render("Other sources")},
		tail: slices.Concat(wrap(s.result.LinkSummary(), width, s.theme.plain), s.advice(width)),
	}
}

func (s *verifyScreen) advice(width int) (lines []string) {
	for _, advice := range s.result.Advice {
		lines = append(append(lines, ""), wrap(words.Clean(advice), width, s.theme.plain)...)
	}
	return lines
}

func (t *theme) link(u verify.CitedURL) lipgloss.Style {
	if u.Weak() {
		return t.warn
	}
	return t.dim
}

func (s *verifyScreen) linkItem(u verify.CitedURL) listItem {
	style, glyph := s.theme.link(u), u.Tier
	if u.Source == "" {
		glyph = "?"
	}
	it := listItem{
		glyph: style.Render(glyph),
		title: words.Shorten(words.Clean(u.URL), 300),
		brief: s.theme.dim.Render(words.Clean(s.result.Within(u.Place))),
	}
	it.detail = style.Render(u.Rating()) + s.theme.dim.Render(" · ") + it.brief
	return it
}

func (s *verifyScreen) linkDocument(u verify.CitedURL, width int) document {
	return document{
		head: wrap(words.Clean(u.Rating()+" · "+s.result.Within(u.Place)), width, s.theme.link(u)),
		tail: slices.Concat(
			wrap(words.Clean(u.URL), width, s.theme.plain),
			wrap("Rated by its address alone; nothing was fetched.", width, s.theme.dim),
			s.advice(width),
		),
	}
}
