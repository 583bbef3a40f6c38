package cli

import (
	"fmt"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/judge"
	"github.com/papersift/papersift/internal/report"
	"github.com/papersift/papersift/internal/tex"
	"github.com/papersift/papersift/internal/words"
)

// verification ends with the problems and the summary, where a terminal leaves the reader.
func (p *printer) verification(v core.Verification) {
	const margin = 4
	p.links(v)
	detail := func(label, text string) {
		if text != "" {
			p.printf("%*s%s %s", margin, "", faint.Render(fmt.Sprintf("%-8s", label)), p.wrapped(margin+9, lipgloss.Style{}, words.Clean(text)))
		}
	}
	for _, c := range slices.SortedStableFunc(slices.Values(v.Citations), func(a, b core.Citation) int { return int(b.Severity() - a.Severity()) }) {
		style := []lipgloss.Style{core.Failed: bad, core.Unsettled: warn, core.Doubted: warn, core.Sound: good}[c.Severity()]
		line := fmt.Sprintf("%s: %s %s", words.Clean(c.Where()), style.Render(report.Glyph(c)+" "+string(c.Status)), c.ID)
		if c.Severity() == core.Sound {
			line += "  " + tex.ToUnicode(c.Record.Title)
		}
		if p.width > 0 && c.Severity() == core.Sound {
			line = ansi.Truncate(line, p.width, "…")
		}
		p.printf("%s", line)
		detail("why", c.Reason)
		if c.Record == nil {
			detail("cited", c.Cited.Title)
		}
		for _, f := range c.Findings {
			if f.Level == judge.Note && f.Code != "retitled" {
				detail("note", strings.TrimSuffix(f.Message, ".")+" (cited: "+f.Cited+").")
				continue
			}
			detail(string(f.Level), f.Message)
			detail("  cited", words.Shorten(f.Cited, 400))
			detail("  arXiv", words.Shorten(f.Actual, 400))
		}
		if c.Suggested != nil {
			detail("try", report.Suggestion(c))
		}
		detail("you", strings.Trim(c.Decision.Decision+": "+c.Note, ": "))
	}
	for _, entry := range v.NotChecked {
		if entry.Suggestion != nil {
			p.printf("%s:%d: no id; arXiv has that title as %s", words.Clean(entry.File), entry.Line, entry.Suggestion.ID)
		}
	}
	p.printf("%s", p.wrapped(0, strong, v.Summary.String()))
	p.notes(v.Notes)
}

// links lists what a text cites besides arXiv, and what to do about it.
func (p *printer) links(v core.Verification) {
	for _, u := range v.URLs {
		style := faint
		if u.Weak() {
			style = warn
		}
		p.printf("%s: %s %s", words.Clean(u.Where()), style.Render(u.Rating()), words.Clean(u.URL))
	}
	if summary := v.LinkSummary(); summary != "" {
		p.printf("%s", p.wrapped(0, lipgloss.Style{}, summary))
	}
	for _, advice := range v.Advice {
		p.printf("%s", p.wrapped(0, lipgloss.Style{}, advice))
	}
}
