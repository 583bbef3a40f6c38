package verify

import (
	"cmp"
	"slices"

	"charm.land/lipgloss/v2"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/report"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/internal/verify/judge"
	"github.com/papersift/papersift/ui/internal/kit"
)

func severityStyle(t *kit.Theme, c verify.Citation) lipgloss.Style {
	if c.Severity() == verify.Sound && c.Status == judge.Exists {
		return t.Dim
	}
	return []lipgloss.Style{
		verify.Failed:    t.Bad,
		verify.Unsettled: t.Warn,
		verify.Doubted:   t.Warn,
		verify.Sound:     t.Good,
	}[c.Severity()]
}

// standing returns a citation's glyph and status, or "checking" while an answer is awaited.
func (s *Screen) standing(c verify.Citation) (glyph, status string, style lipgloss.Style) {
	if s.awaits(c) {
		return "…", "checking", s.Theme.Dim
	}
	return report.Glyph(c), report.Status(c), severityStyle(s.Theme, c.ReferenceAlone())
}

// briefName returns the id, key or DOI to show beside a title, or "".
func briefName(c verify.Citation) string { return cmp.Or(c.ID, c.Cited.Key, c.DOI) }

func (s *Screen) paperItem(g verify.Group) kit.Item {
	c := g.Lead()
	glyph, status, style := s.standing(g.ReferenceAlone())
	it := kit.Item{Glyph: style.Render(glyph), Title: words.Shorten(words.Clean(c.Label()), 300), Faded: g.Decided() != ""}
	it.Brief = style.Render(status)
	extent := s.result.Within(c.Place)
	if len(g) > 1 {
		extent = "cited " + words.Count(len(g), "time")
	}
	it.Detail = it.Brief
	switch diagnosis, _ := g.Diagnosed().Diagnose(); {
	case s.asking():
	case diagnosis == verify.SeemsAbsent:
		it.Brief = style.Render("seems not to exist")
		it.Detail += s.Theme.Dim.Render(" · ") + it.Brief
	case diagnosis == verify.Slip && c.Status.Fails():
		it.Brief = style.Render("real, cited with a slip")
		it.Detail += s.Theme.Dim.Render(" · ") + style.Render("a slip")
	}
	claims := g.ClaimCounts()
	if claims.String() != "" {
		it.Detail += s.Theme.Dim.Render(" · ") + doubtStyle(s.Theme, claims.InDoubt > 0).Render(claims.String())
	}
	if claims.InDoubt > 0 && g.ReferenceAlone().Severity() == verify.Sound {
		it.Glyph, it.Brief = s.Theme.Warn.Render("!"), s.Theme.Warn.Render("claim in doubt")
	}
	it.Detail += s.Theme.Dim.Render(" · " + words.Clean(kit.JoinDots(briefName(c), extent)))
	if decided := s.Theme.Decision(g.Decided()); decided != "" {
		it.Brief = decided
		it.Detail = decided + s.Theme.Dim.Render(" · ") + it.Detail
	}
	return it
}

// paperDocument leads with the claims, unless the citation itself is in doubt.
func (s *Screen) paperDocument(g verify.Group, width int) kit.Document {
	c, t := g.Lead(), s.Theme
	glyph, status, style := s.standing(g.ReferenceAlone())
	heading := style.Bold(true).Render(glyph + " " + status)
	if name := briefName(c); name != "" {
		heading += "  " + words.Clean(name)
	}
	heading += "  " + t.Dim.Render(words.Clean(report.Places(*s.result, g.Places())))
	d := kit.Document{Head: []string{kit.Justify(heading, t.Decision(g.Decided()), width)}}
	claims := g.Claims()
	d.Dense = len(claims) > 0
	_, stepped := s.chosenSentence()
	hasText := c.Record != nil || slices.ContainsFunc(claims, isCompared)
	claimsLead := len(claims) > 0 && (hasText && !c.InDoubt() || stepped)
	d.Add(slices.Concat(kit.Wrap(words.Clean(c.Reason), width, style), s.problems(g, width), s.doubts(claims, claimsLead, width)))
	d.Add(kit.Wrap(report.Lapsed(g), width, t.Warn))
	if g.RetractionUnknown() && !s.filling() {
		d.Add(kit.Wrap("Crossref could not be asked whether it was retracted.", width, t.Warn))
	}
	if claimsLead {
		s.leadWithClaims(&d, g, claims, width)
	} else if confirmed := report.Confirmed(g); confirmed != "" && len(c.Findings) == 0 {
		d.Add(kit.Wrap("The paper exists ("+confirmed+"); the text gives no title to compare.", width, t.Dim))
	}
	if !g.IsAllClaims() {
		d.Add(s.comparison(c, width))
	}
	if len(claims) > 0 && !claimsLead {
		d.AddTogether(s.chosenClaim(claims, width, s.RowsUnder(d)))
		d.Add(s.otherClaims(claims, width))
	}
	for _, suggesting := range g.Suggesting() {
		d.Add(s.suggestion(suggesting.SuggestedFor, suggesting.Suggested, width))
	}
	for _, note := range g.Notes() {
		d.Add(s.Note(note, width))
	}
	if c.Record != nil {
		d.Add(s.titled("Abstract of "+c.Record.ID.String(), tex.ToUnicode(c.Record.Abstract), width))
	} else if c.Work != nil && c.Work.Summary != "" {
		d.Add(s.titled("Abstract", words.Clean(c.Work.Summary), width))
	}
	return d
}

// suggestion draws the paper, if any, that has a cited name or else the cited title.
func (s *Screen) suggestion(name string, p *paper.Paper, width int) []string {
	if p == nil {
		return nil
	}
	return append([]string{s.Theme.Title.Render(cmp.Or(name, "The cited title") + " is this paper's")}, s.Theme.PaperHead(p, nil, width)...)
}

// leadWithClaims puts the chosen claim and its sentence on the first page. The paper's
// name, and then the warnings so far, follow them if there is no room above.
func (s *Screen) leadWithClaims(d *kit.Document, g verify.Group, claims []verify.Claim, width int) {
	_, needed := s.chosenClaim(claims, width, 0)
	forContext := 2*briefContext + len(s.answer(claims[s.Piece%len(claims)].Review, width))
	rows := s.RowsUnder(*d)
	warnings, name := d.Tail, s.recordName(g, width)
	if len(warnings) > 0 && g.Lead().Status == judge.Verified {
		name = nil // the comparison below has it
	}
	room := func() int { return rows - len(d.Tail) - min(len(d.Tail), 1) }
	if room() >= needed {
		warnings = nil
	} else {
		d.Tail = nil
	}
	if room() > len(name)+needed+forContext {
		d.Add(name)
		name = nil
	}
	chosen, _ := s.chosenClaim(claims, width, room())
	d.Add(chosen)
	d.Add(warnings)
	d.Add(s.otherClaims(claims, width))
	if g.IsAllClaims() { // otherwise the comparison names it
		d.Add(name)
	}
}

// recordName draws the title and authors of the record, if there is one.
func (s *Screen) recordName(g verify.Group, width int) []string {
	var authors []string
	if c := g[0]; c.Record != nil {
		authors = c.Record.Authors
	} else if c.Work != nil {
		authors = c.Work.Authors
	}
	return slices.Concat(
		kit.Wrap(words.Clean(g[0].RecordTitle()), width, s.Theme.Strong),
		kit.Wrap(words.Clean(kit.JoinDots(tex.ToUnicode(paper.Byline(authors, 3)), report.Confirmed(g))), width, s.Theme.Dim),
	)
}

func (s *Screen) problems(g verify.Group, width int) (lines []string) {
	t := s.Theme
	for _, problem := range g.Problems() {
		if problem.Code == verify.Opposed { // see doubts
			continue
		}
		level := map[judge.Level]lipgloss.Style{judge.Error: t.Bad, judge.Warning: t.Warn, judge.Note: t.Dim}[problem.Level]
		message := problem.Message
		if problem.Level != judge.Note && !slices.Equal(problem.Places, g.Places()) {
			message += " At " + report.Places(*s.result, problem.Places) + "."
		}
		lines = append(lines, t.Hanging(string(problem.Level), kit.Wrap(words.Clean(message), width-kit.LabelWidth, level))...)
	}
	for _, c := range g.Suggesting() {
		if c.SuggestedFor == "" {
			lines = append(lines, t.Hanging("try", []string{t.Good.Render(c.Suggested.ID.Base) + " has the cited title"})...)
		}
	}
	return lines
}

// comparison sets the passage beside the record, and marks the words that only one of them has.
func (s *Screen) comparison(c verify.Citation, width int) []string {
	const sideBySide = 66
	t, column := s.Theme, width
	if width >= sideBySide && (c.Record != nil || c.Work != nil) {
		column = (width - 3) / 2
	}
	onlyCited, onlyActual := differences(c.Findings)
	marked := func(text string, only map[string]bool, base, mark lipgloss.Style) []string {
		var spans []kit.Span
		for start, end := range words.Spans(text) {
			if only[words.Fold(text[start:end])] {
				spans = append(spans, kit.Span{Start: start, End: end, Style: mark.Underline(true)})
			}
		}
		return kit.Wrap(text, column, base, spans...)
	}
	cited := append([]string{t.Title.Render("Cited")}, marked(c.Cited.Text, onlyCited, t.Plain, t.Bad)...)
	var actual []string
	for _, r := range recordsOf(c) {
		if len(actual) > 0 {
			actual = append(actual, "")
		}
		actual = slices.Concat(actual, []string{t.Title.Render(r.where)},
			marked(r.title, onlyActual, t.Strong, t.Good.Bold(true)),
			marked(r.authors, onlyActual, t.Plain, t.Good),
			marked(r.facts, onlyActual, t.Dim, t.Good),
			kit.Wrap(r.link, column, t.Dim))
	}
	if column == width {
		return slices.Concat(cited, actual)
	}
	return kit.Columns(cited, actual, column, t.Rule.Render(" │ "))
}

func differences(findings []judge.Finding) (onlyCited, onlyActual map[string]bool) {
	onlyCited = map[string]bool{}
	onlyActual = map[string]bool{}
	for _, f := range findings {
		if f.Level == judge.Note && f.Code != "retitled" || f.Line > 0 || f.Code == "unrelated" || f.Code == "withdrawn" || !f.AgainstRecord() {
			continue
		}
		cited := words.Split(f.Cited)
		actual := words.Split(f.Actual)
		for _, word := range cited {
			onlyCited[word] = onlyCited[word] || !slices.Contains(actual, word) && len(word) > 1 && word != "et" && word != "al"
		}
		for _, word := range actual {
			// A citation need not list every author, so only a title's extra words are a difference.
			omissionMatters := f.Code != "quote" && (f.Code != "authors" || f.Level == judge.Error)
			if omissionMatters && !slices.Contains(cited, word) {
				onlyActual[word] = true
			}
		}
	}
	return onlyCited, onlyActual
}
