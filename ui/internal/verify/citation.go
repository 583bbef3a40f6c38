package verify

import (
	"cmp"
	"fmt"
	"slices"

	"charm.land/lipgloss/v2"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/report"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/internal/verify/claim"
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
func (s *screen) standing(c verify.Citation) (glyph, status string, style lipgloss.Style) {
	if s.awaits(c) {
		return "…", "checking", s.Theme.Dim
	}
	return report.Glyph(c), report.Status(c), severityStyle(s.Theme, c.ReferenceAlone())
}

// claimStyle returns the style of a claim, which is never that of a verified reference.
func claimStyle(t *kit.Theme, inDoubt bool) lipgloss.Style {
	if inDoubt {
		return t.Warn
	}
	return t.Dim
}

// briefName returns the id, key or DOI to show beside a title, or "".
func briefName(c verify.Citation) string { return cmp.Or(c.ID, c.Cited.Key, c.DOI) }

func (s *screen) paperItem(g verify.Group) kit.Item {
	c := g.Lead()
	glyph, status, style := s.standing(g.ReferenceAlone())
	it := kit.Item{Glyph: style.Render(glyph), Title: words.Shorten(words.Clean(c.Label()), 300), Faded: g.Decided() != ""}
	it.Brief = style.Render(status)
	extent := s.result.Within(c.Place)
	if len(g) > 1 {
		extent = "cited " + words.Count(len(g), "time")
	}
	it.Detail = it.Brief
	claims := g.ClaimCounts()
	if claims.String() != "" {
		it.Detail += s.Theme.Dim.Render(" · ") + claimStyle(s.Theme, claims.InDoubt > 0).Render(claims.String())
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
func (s *screen) paperDocument(g verify.Group, width int) kit.Document {
	c, t := g.Lead(), s.Theme
	glyph, status, style := s.standing(g.ReferenceAlone())
	heading := style.Bold(true).Render(glyph + " " + status)
	if name := briefName(c); name != "" {
		heading += "  " + words.Clean(name)
	}
	heading += "  " + t.Dim.Render(words.Clean(report.Places(*s.result, g.Places())))
	d := kit.Document{Head: []string{kit.Justify(heading, t.Decision(g.Decided()), width)}}
	d.Add(slices.Concat(kit.Wrap(words.Clean(c.Reason), width, style), s.problems(g, width)))
	d.Add(kit.Wrap(report.Lapsed(g), width, t.Warn))
	if g.RetractionUnknown() && !s.filling() {
		d.Add(kit.Wrap("Crossref could not be asked whether it was retracted.", width, t.Warn))
	}
	claims := s.claims(g, width)
	if len(claims) > 0 && c.Record != nil && !c.InDoubt() {
		// Under a warning the room goes to the evidence, if the comparison below names the paper.
		if len(d.Tail) == 0 || c.Status != judge.Verified {
			d.Add(slices.Concat(
				kit.Wrap(c.RecordTitle(), width, t.Strong),
				kit.Wrap(kit.JoinDots(tex.ToUnicode(paper.Byline(c.Record.Authors, 3)), report.Confirmed(g)), width, t.Dim),
			))
		}
		d.Add(claims)
		claims = nil
	} else if confirmed := report.Confirmed(g); confirmed != "" && len(c.Findings) == 0 {
		d.Add(kit.Wrap("The paper exists ("+confirmed+"); the text gives no title to compare.", width, t.Dim))
	}
	if !g.IsAllClaims() {
		d.Add(s.comparison(c, width))
	}
	d.Add(claims)
	for _, suggesting := range g.Suggesting() {
		whose := cmp.Or(suggesting.SuggestedFor, "The cited title") + " is this paper's"
		d.Add(append([]string{t.Title.Render(whose)}, t.PaperHead(suggesting.Suggested, nil, width)...))
	}
	for _, note := range g.Notes() {
		d.Add(s.Note(note, width))
	}
	if c.Record != nil {
		d.Add(append([]string{t.Title.Render("Abstract of " + c.Record.ID.String())}, kit.Wrap(tex.ToUnicode(c.Record.Abstract), width, t.Plain)...))
	}
	return d
}

func (s *screen) problems(g verify.Group, width int) (lines []string) {
	t := s.Theme
	for _, problem := range g.Problems() {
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
func (s *screen) comparison(c verify.Citation, width int) []string {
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

func (s *screen) chooseClaim(step int) {
	count := len(s.row().paper.Claims())
	if count < 2 {
		s.Say("This paper has %s", words.Count(count, "claim"))
		return
	}
	s.Piece, s.Segment = (s.Piece+step+count)%count, 0
}

// claims starts with the chosen one, so that it is always in view.
func (s *screen) claims(g verify.Group, width int) (lines []string) {
	t, claims := s.Theme, g.Claims()
	for n := range claims {
		i := (s.Piece + n) % len(claims)
		c := claims[i]
		label, style := "Claim", t.Title
		if len(claims) > 1 {
			label = fmt.Sprintf("Claim %d of %d", i+1, len(claims))
		}
		if n > 0 {
			lines, style = append(lines, ""), t.Dim
		}
		where := s.result.Within(c.Place)
		if c.Others > 0 {
			where += " · cited with " + words.Count(c.Others, "other")
		}
		lines = append(lines, style.Render(label+": ")+claimStyle(t, len(c.Flags) > 0).Bold(true).Render(c.Verdict())+t.Dim.Render(" · "+words.Clean(where)))
		lines = append(lines, s.claimBesideEvidence(c, width)...)
	}
	return lines
}

func (s *screen) claimBesideEvidence(c verify.Claim, width int) []string {
	t, rule := s.Theme, s.Theme.Rule.Render("│ ")
	e := c.Evidence
	if e == nil {
		return slices.Concat(kit.Wrap(c.Text, width, t.Plain), kit.Indent(rule, kit.Wrap(report.NoEvidence(c), width-2, t.Dim)))
	}
	marked := func(text, other string, width int, differs lipgloss.Style) []string {
		var spans []kit.Span
		for _, mark := range claim.Marks(text, other) {
			if !mark.Differs {
				spans = append(spans, kit.Span{Start: mark.Start, End: mark.End, Style: t.Accent})
			} else if slices.Contains(c.Differing, text[mark.Start:mark.End]) {
				spans = append(spans, kit.Span{Start: mark.Start, End: mark.End, Style: differs.Bold(true).Underline(true)})
			}
		}
		return kit.Wrap(text, width, t.Plain, spans...)
	}
	return slices.Concat(
		marked(c.Text, e.Text, width, t.Bad),
		kit.Indent(rule, kit.Wrap("Closest in "+words.Clean(report.Section(e)), width-2, t.Dim)),
		kit.Indent(rule, marked(e.Text, c.Text, width-2, t.Good)),
	)
}

// ToCheck returns the chosen claim, with its paper if arXiv has that.
func (s *screen) ToCheck() (claim, about string) {
	cited := s.row().paper
	if claims := cited.Claims(); len(claims) > 0 {
		claim = claims[s.Piece%len(claims)].Text
	}
	if len(cited) > 0 && cited[0].Record != nil {
		about = cited[0].Record.ID.String()
	}
	return claim, about
}
