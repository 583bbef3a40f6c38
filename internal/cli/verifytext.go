package cli

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/papersift/papersift/internal/finding"
	"github.com/papersift/papersift/internal/report"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify"
)

// verification ends with the problems and the summary, where a terminal leaves the reader.
// A report may cite one id many times, so what was said once is not said again.
func (p *printer) verification(v verify.Result) {
	p.links(v)
	shown := map[string]bool{}
	explainedAt := map[string]verify.Place{}
	for _, c := range slices.SortedStableFunc(slices.Values(v.Citations), func(a, b verify.Citation) int {
		return int(b.Severity() - a.Severity())
	}) {
		heading := p.citationHeading(c)
		details := p.citationDetails(c)
		if shown[heading+details] {
			continue
		}
		shown[heading+details] = true
		if first, again := explainedAt[c.Handle()+details]; again && details != "" {
			heading = heading + faint.Render("  as at "+words.Clean(v.Within(first)))
			details = ""
		} else {
			explainedAt[c.Handle()+details] = c.Place
		}
		p.printf("%s%s", heading, details)
	}
	for _, entry := range v.NotChecked {
		if entry.Suggested != nil {
			p.printf("%s: no id; arXiv has that title as %s", words.Clean(entry.Where()), entry.Suggested.ID)
		}
	}
	if v.All {
		p.leftAlone(v)
	}
	p.printf("%s", p.wrapped(0, strong, v.Summary.String()))
	if v.Summary.Unlisted > 0 {
		p.printf("%s", p.wrapped(0, faint, "Unlisted: no catalog has it. That proves little, so look for it yourself."))
	}
	if n := v.Summary.Checkable; n > 0 {
		p.printf("%s", p.wrapped(0, faint, "With --all, "+words.Count(n, "entry")+" of those would be looked up at doi.org, Crossref and dblp."))
	}
	p.notes(v.Notes)
}

// leftAlone gives a line to each reason for which entries were not looked up.
func (p *printer) leftAlone(v verify.Result) {
	places := map[string][]string{}
	for _, entry := range v.NotChecked {
		places[entry.Reason] = append(places[entry.Reason], v.Within(entry.Place))
	}
	for _, reason := range slices.Sorted(maps.Keys(places)) {
		p.printf("%s", p.wrapped(0, faint, words.Clean("Not checked ("+reason+"): "+words.Count(len(places[reason]), "entry")+", at "+words.Some(slices.Compact(places[reason]))+".")))
	}
}

func (p *printer) citationHeading(c verify.Citation) string {
	style := []lipgloss.Style{verify.Failed: bad, verify.Unsettled: warn, verify.Doubted: warn, verify.Sound: good}[c.Severity()]
	line := fmt.Sprintf("%s: %s %s", words.Clean(c.Where()), style.Render(report.Glyph(c)+" "+string(c.Status)), words.Clean(c.Handle()))
	if c.ID == "" {
		line = strings.TrimSuffix(line, words.Clean(c.Handle())) + strings.TrimSpace(words.Clean(c.Cited.Key)+"  "+words.Shorten(words.Clean(c.Label()), 150))
	} else if c.Severity() == verify.Sound {
		line += "  " + words.Clean(c.RecordTitle())
	}
	if c.Severity() != verify.Sound {
		return line
	}
	if c.Work != nil {
		line += faint.Render("  " + words.Clean(report.Whence(*c.Work)))
	}
	if p.width > 0 {
		line = ansi.Truncate(line, p.width, "…")
	}
	return line
}

// citationDetails starts each of its lines with a line feed.
func (p *printer) citationDetails(c verify.Citation) string {
	const margin = 4
	var lines strings.Builder
	detail := func(label, text string) {
		if text != "" {
			fmt.Fprintf(
				&lines,
				"\n%*s%s %s",
				margin,
				"",
				faint.Render(fmt.Sprintf("%-8s", label)),
				p.wrapped(margin+9, lipgloss.Style{}, words.Clean(text)),
			)
		}
	}
	if c.Status != finding.Unlisted { // the summary says it once
		detail("why", c.Reason)
	}
	if c.Record == nil && c.ID != "" {
		detail("cited", c.Cited.Title)
	}
	for _, f := range c.Findings {
		if f.Code == "published" {
			detail("note", f.Message)
			continue
		}
		if f.Level == finding.Note && f.Code != "retitled" {
			detail("note", strings.TrimSuffix(f.Message, ".")+" (cited: "+f.Cited+").")
			continue
		}
		detail(string(f.Level), f.Message)
		if f.AgainstRecord() {
			detail("  cited", words.Shorten(f.Cited, 400))
			side := "  arXiv"
			if f.Source != "" {
				side = "  listed"
			}
			detail(side, words.Shorten(f.Actual, 400))
		}
	}
	if c.Work != nil && c.Severity() != verify.Sound {
		detail("record", report.Record(*c.Work))
	}
	if c.Status.Fails() && len(c.Cited.Sentences) > 0 {
		detail("for", fmt.Sprintf("line %d: %s", c.Cited.Sentences[0].Line, words.Shorten(c.Cited.Sentences[0].Text, 400)))
	}
	if c.Suggested != nil {
		detail("try", report.Suggestion(c))
	}
	detail("you", strings.Trim(c.Decision.Decision+": "+c.Note, ": "))
	return lines.String()
}

// links lists what a text cites besides arXiv, and what to do about it.
func (p *printer) links(v verify.Result) {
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
