package ui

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
)

func (t *theme) severity(c verify.Citation) lipgloss.Style {
	if c.Severity() == verify.Sound && c.Status == judge.Exists {
		return t.dim
	}
	return []lipgloss.Style{
		verify.Failed:    t.bad,
		verify.Unsettled: t.warn,
		verify.Doubted:   t.warn,
		verify.Sound:     t.good,
	}[c.Severity()]
}

// standing is a citation's glyph and status, or says that an answer is still to come.
func (s *verifyScreen) standing(c verify.Citation) (glyph, status string, style lipgloss.Style) {
	if s.awaits(c) {
		return "…", "checking", s.theme.dim
	}
	return report.Glyph(c), report.Status(c), s.theme.severity(c.ReferenceAlone())
}

// claimStyle never has the colour of a verified reference.
func (t *theme) claimStyle(inDoubt bool) lipgloss.Style {
	if inDoubt {
		return t.warn
	}
	return t.dim
}

// briefName stands beside a title, so it is "" where the title is all there is.
func briefName(c verify.Citation) string { return cmp.Or(c.ID, c.Cited.Key, c.DOI) }

// decision shows a person's word apart from the machine's.
func (t *theme) decision(word string) string {
	switch word {
	case verify.Confirmed:
		return t.good.Bold(true).Render("you confirmed")
	case verify.Rejected:
		return t.bad.Bold(true).Render("you rejected")
	}
	return ""
}

func (s *verifyScreen) paperItem(g verify.Group) listItem {
	c := g.Lead()
	glyph, status, style := s.standing(g.ReferenceAlone())
	it := listItem{glyph: style.Render(glyph), title: words.Shorten(words.Clean(c.Label()), 300), faded: g.Decided() != ""}
	it.brief = style.Render(status)
	extent := s.result.Within(c.Place)
	if len(g) > 1 {
		extent = "cited " + words.Count(len(g), "time")
	}
	it.detail = it.brief
	claims := g.ClaimCounts()
	if claims.String() != "" {
		it.detail += s.theme.dim.Render(" · ") + s.theme.claimStyle(claims.InDoubt > 0).Render(claims.String())
	}
	if claims.InDoubt > 0 && g.ReferenceAlone().Severity() == verify.Sound {
		it.glyph, it.brief = s.theme.warn.Render("!"), s.theme.warn.Render("claim in doubt")
	}
	it.detail += s.theme.dim.Render(" · " + words.Clean(dotted(briefName(c), extent)))
	if decided := s.theme.decision(g.Decided()); decided != "" {
		it.brief = decided
		it.detail = decided + s.theme.dim.Render(" · ") + it.detail
	}
	return it
}

// paperDocument leads with the claims, unless the citation itself is in doubt.
func (s *verifyScreen) paperDocument(g verify.Group, width int) document {
	c, t := g.Lead(), s.theme
	glyph, status, style := s.standing(g.ReferenceAlone())
	heading := style.Bold(true).Render(glyph + " " + status)
	if name := briefName(c); name != "" {
		heading += "  " + words.Clean(name)
	}
	heading += "  " + t.dim.Render(words.Clean(report.Places(*s.result, g.Places())))
	d := document{head: []string{spread(heading, t.decision(g.Decided()), width)}}
	add := func(lines []string) {
		if len(lines) > 0 && len(d.tail) > 0 {
			d.tail = append(d.tail, "")
		}
		d.tail = append(d.tail, lines...)
	}
	add(slices.Concat(wrap(words.Clean(c.Reason), width, style), s.problems(g, width)))
	add(wrap(report.Lapsed(g), width, t.warn))
	if g.RetractionUnknown() && !s.filling() {
		add(wrap("Crossref could not be asked whether it was retracted.", width, t.warn))
	}
	claims := s.claims(g, width)
	if len(claims) > 0 && c.Record != nil && !c.InDoubt() {
		// Under a warning the room goes to the evidence, if the comparison below names the paper.
		if len(d.tail) == 0 || c.Status != judge.Verified {
			add(slices.Concat(
				wrap(c.RecordTitle(), width, t.strong),
				wrap(dotted(tex.ToUnicode(paper.Byline(c.Record.Authors, 3)), report.Confirmed(g)), width, t.dim),
			))
		}
		add(claims)
		claims = nil
	} else if confirmed := report.Confirmed(g); confirmed != "" && len(c.Findings) == 0 {
		add(wrap("The paper exists ("+confirmed+"); the text gives no title to compare.", width, t.dim))
	}
	if !g.IsAllClaims() {
		add(s.comparison(c, width))
	}
	add(claims)
	for _, suggesting := range g.Suggesting() {
		whose := cmp.Or(suggesting.SuggestedFor, "The cited title") + " is this paper's"
		add(append([]string{t.title.Render(whose)}, t.paperHead(suggesting.Suggested, nil, width)...))
	}
	for _, note := range g.Notes() {
		add(t.hanging("Note", t.markdown(note, width-labelWidth)))
	}
	if c.Record != nil {
		add(append([]string{t.title.Render("Abstract of " + c.Record.ID.String())}, wrap(tex.ToUnicode(c.Record.Abstract), width, t.plain)...))
	}
	return d
}

func (s *verifyScreen) problems(g verify.Group, width int) (lines []string) {
	t := s.theme
	for _, problem := range g.Problems() {
		level := map[judge.Level]lipgloss.Style{judge.Error: t.bad, judge.Warning: t.warn, judge.Note: t.dim}[problem.Level]
		message := problem.Message
		if problem.Level != judge.Note && !slices.Equal(problem.Places, g.Places()) {
			message += " At " + report.Places(*s.result, problem.Places) + "."
		}
		lines = append(lines, t.hanging(string(problem.Level), wrap(words.Clean(message), width-labelWidth, level))...)
	}
	for _, c := range g.Suggesting() {
		if c.SuggestedFor == "" {
			lines = append(lines, t.hanging("try", []string{t.good.Render(c.Suggested.ID.Base) + " has the cited title"})...)
		}
	}
	return lines
}

// comparison sets the passage beside the record, and marks the words that only one of them has.
func (s *verifyScreen) comparison(c verify.Citation, width int) []string {
	const sideBySide = 66
	t, column := s.theme, width
	if width >= sideBySide && (c.Record != nil || c.Work != nil) {
		column = (width - 3) / 2
	}
	onlyCited, onlyActual := differences(c.Findings)
	marked := func(text string, only map[string]bool, base, mark lipgloss.Style) []string {
		var spans []span
		for start, end := range words.Spans(text) {
			if only[words.Fold(text[start:end])] {
				spans = append(spans, span{start, end, mark.Underline(true)})
			}
		}
		return wrap(text, column, base, spans...)
	}
	cited := append([]string{t.title.Render("Cited")}, marked(c.Cited.Text, onlyCited, t.plain, t.bad)...)
	var actual []string
	for _, r := range recordsOf(c) {
		if len(actual) > 0 {
			actual = append(actual, "")
		}
		actual = slices.Concat(actual, []string{t.title.Render(r.where)},
			marked(r.title, onlyActual, t.strong, t.good.Bold(true)),
			marked(r.authors, onlyActual, t.plain, t.good),
			marked(r.facts, onlyActual, t.dim, t.good),
			wrap(r.link, column, t.dim))
	}
	if column == width {
		return slices.Concat(cited, actual)
	}
	return columns(cited, actual, column, t.rule.Render(" │ "))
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
