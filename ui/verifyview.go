package ui

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

	"github.com/papersift/papersift/internal/finding"
	"github.com/papersift/papersift/internal/report"
	"github.com/papersift/papersift/internal/stored"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify"
)

func (s *verifyScreen) view(width, height int) frame {
	enter := s.keys.hint(actPaste, "type text or ids")
	open := s.keys.hint(actOpenFile, "open a file or folder")
	retry := s.keys.hint(actRefresh, "try again")
	f := frame{header: " " + s.theme.strong.Render("Verify citations"), activity: cmp.Or(s.fetching.activity(), s.task.activity()), hints: []hint{enter, open}}
	switch {
	case s.task != nil && s.result == nil && s.all:
		f.body = s.message(width, "Checking against arXiv, "+catalogNames+"…", "", s.keys.hint(actBack, "stop"))
	case s.task != nil && s.result == nil:
		f.body = s.message(width, "Checking against arXiv…", "", s.keys.hint(actBack, "stop"))
	case errors.Is(s.err, context.Canceled):
		f.body = s.message(width, "Stopped.", "What had been answered is kept.", retry, enter, open)
	case s.err != nil:
		f.body = s.message(width, "That could not be verified.", errorText(s.err)+".", open, enter, retry)
	case s.result == nil:
		f.body = s.message(width, "Paste an answer, a reference list or some ids.",
			"Each arXiv id is looked up, and its cited title and authors are compared with the record. "+
				"Markdown, BibTeX, .bbl, .tex, RIS, CSL-JSON, HTML and PDF all work.", enter, open)
	case s.count() == 0:
		f.body = s.message(
			width,
			s.result.Summary.String(),
			words.Printable(strings.Join(slices.Concat(s.result.Notes, s.result.Advice), "\n")),
			enter,
			open,
		)
	case !s.onCitation() && s.cursor < s.firstLink():
		f.header = s.header(width)
		f.body, f.divider = s.pane.view(width, height, s.banner(width))
		f.hints = slices.Concat(s.runHints(), s.readerHints(), []hint{
			s.keys.hint(actFullText, "search for it"), s.keys.hint(actExport, "report"), enter, open,
		})
	case !s.onCitation():
		f.header = s.header(width)
		f.body, f.divider = s.pane.view(width, height, s.banner(width))
		f.hints = append(s.readerHints(), s.keys.hint(actCopyID, "copy the link"), s.keys.hint(actExport, "report"), enter, open)
	default:
		f.header = s.header(width)
		f.body, f.divider = s.pane.view(width, height, s.banner(width))
		f.hints = slices.Concat([]hint{s.keys.hint(actConfirm, "confirm"), s.keys.hint(actReject, "reject")}, s.runHints(), s.readerHints(), []hint{
			s.keys.hint(actCheck, "check the claim"), s.keys.hint(actNote, "note"), s.keys.hint(actKeep, "keep"),
			s.keys.hint(actFullText, "full text"), s.keys.hint(actOpen, "open"),
			s.keys.hint(actExport, "report"), s.keys.hint(actOpenFile, "file"),
		})
	}
	return f
}

func (s *verifyScreen) links() linkList { return linkList{s.theme, s.result} }

func (s *verifyScreen) banner(width int) []string {
	overview := s.links().overview()
	if s.firstLink() == 0 {
		overview = s.result.Summary.String() + " " + overview
	}
	notes := words.Printable(strings.Join(s.result.Notes, "\n"))
	return indent(" ", slices.Concat(wrap(s.runNotice(), width-2, s.theme.accent), wrap(notes, width-2, s.theme.warn), wrap(overview, width-2, s.theme.plain)))
}

func (s *verifyScreen) header(width int) string {
	name := words.Count(len(s.result.Documents), "file")
	if len(s.result.Documents) == 1 {
		name = words.Clean(filepath.Base(s.result.Documents[0].Name))
	}
	if name == "-" {
		name = "piped text"
	}
	sum := s.result.Summary
	var parts []string
	add := func(n int, label string, style lipgloss.Style) {
		if n > 0 {
			parts = append(parts, style.Render(words.Number(n)+" "+label))
		}
	}
	add(sum.Mismatch+sum.NotFound+sum.Invalid, "wrong", s.theme.bad)
	if s.filling() && s.result.All {
		add(sum.Unchecked, "to go", s.theme.accent)
	} else {
		add(sum.Unchecked, "unchecked", s.theme.warn)
	}
	add(sum.Unlisted, "unlisted", s.theme.warn)
	add(sum.Warnings-sum.Unlisted, "warned", s.theme.warn)
	add(sum.Verified, "verified", s.theme.good)
	if sum.Exists == 1 {
		add(1, "exists", s.theme.dim)
	} else {
		add(sum.Exists, "exist", s.theme.dim)
	}
	if s.result.All {
		add(sum.NotChecked, "left alone", s.theme.dim)
	} else {
		add(sum.NotChecked, "without id, not checked", s.theme.dim)
	}
	return spread(" "+s.theme.strong.Render(name), strings.Join(parts, s.theme.dim.Render(" · "))+" ", width)
}

func (t *theme) severity(c verify.Citation) lipgloss.Style {
	if c.Severity() == verify.Sound && c.Status == finding.Exists {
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
	return report.Glyph(c), report.Status(c), s.theme.severity(c)
}

// briefName stands beside a title, so it is "" where the title is all there is.
func briefName(c verify.Citation) string { return cmp.Or(c.ID, c.Cited.Key, c.DOI) }

// decision shows a person's word apart from the machine's.
func (t *theme) decision(word string) string {
	switch word {
	case stored.Confirmed:
		return t.good.Bold(true).Render("you confirmed")
	case stored.Rejected:
		return t.bad.Bold(true).Render("you rejected")
	}
	return ""
}

func (s *verifyScreen) item(index, width int, selected, compact bool) []string {
	switch {
	case index >= s.firstLink():
		return s.links().item(index-s.firstLink(), width, selected, compact)
	case index >= s.citations():
		return s.theme.item(s.entryItem(s.result.NotChecked[index-s.citations()]), width, selected, compact)
	}
	c := s.result.Citations[index]
	glyph, status, style := s.standing(c)
	it := listItem{glyph: style.Render(glyph), title: words.Shorten(words.Clean(c.Label()), 300), faded: c.Decision.Decision != ""}
	it.brief = style.Render(status)
	it.detail = it.brief + s.theme.dim.Render(" · "+words.Clean(dotted(briefName(c), s.result.Within(c.Place))))
	if decided := s.theme.decision(c.Decision.Decision); decided != "" {
		it.brief = decided
		it.detail = decided + s.theme.dim.Render(" · ") + it.detail
	}
	return s.theme.item(it, width, selected, compact)
}

func (s *verifyScreen) document(index, width int) document {
	switch {
	case index >= s.firstLink():
		return s.links().document(index-s.firstLink(), width)
	case index >= s.citations():
		return s.entryDocument(s.result.NotChecked[index-s.citations()], width)
	}
	c, t := s.result.Citations[index], s.theme
	glyph, status, style := s.standing(c)
	heading := style.Bold(true).Render(glyph + " " + status)
	if name := briefName(c); name != "" {
		heading += "  " + words.Clean(name)
	}
	heading += "  " + t.dim.Render(words.Clean(s.result.Within(c.Place)))
	d := document{head: []string{spread(heading, t.decision(c.Decision.Decision), width)}}
	d.tail = wrap(words.Clean(c.Reason), width, style)
	if c.Status == finding.Exists && len(c.Findings) == 0 {
		d.tail = wrap("The paper exists; the text gives no title to compare.", width, t.dim)
	}
	for _, f := range c.Findings {
		level := map[finding.Level]lipgloss.Style{finding.Error: t.bad, finding.Warning: t.warn, finding.Note: t.dim}[f.Level]
		d.tail = append(d.tail, t.hanging(string(f.Level), wrap(words.Clean(f.Message), width-labelWidth, level))...)
	}
	if p := c.Suggested; p != nil {
		d.tail = append(d.tail, t.hanging("try", []string{t.good.Render(p.ID.Base) + " has the cited title"})...)
	}
	if len(d.tail) > 0 {
		d.tail = append(d.tail, "")
	}
	d.tail = append(d.tail, s.comparison(c, width)...)
	if p := c.Suggested; p != nil {
		d.tail = append(append(d.tail, "", t.title.Render("The cited title is this paper's")), t.paperHead(p, nil, width)...)
	}
	if c.Note != "" {
		d.tail = append(append(d.tail, ""), t.hanging("Note", t.markdown(c.Note, width-labelWidth))...)
	}
	if c.Record != nil {
		d.tail = append(append(d.tail, "", t.title.Render("Abstract of "+c.Record.ID.String())), wrap(tex.ToUnicode(c.Record.Abstract), width, t.plain)...)
	}
	return d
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
	for _, sentence := range c.Cited.Sentences {
		cited = slices.Concat(
			cited,
			[]string{t.dim.Render(fmt.Sprintf("for this, at line %d:", sentence.Line))},
			wrap(sentence.Text, column, t.plain),
		)
	}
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

func differences(findings []finding.Finding) (onlyCited, onlyActual map[string]bool) {
	onlyCited = map[string]bool{}
	onlyActual = map[string]bool{}
	for _, f := range findings {
		if f.Level == finding.Note && f.Code != "retitled" || f.Code == "unrelated" || f.Code == "withdrawn" || !f.AgainstRecord() {
			continue
		}
		cited := words.Split(f.Cited)
		actual := words.Split(f.Actual)
		for _, word := range cited {
			onlyCited[word] = onlyCited[word] || !slices.Contains(actual, word) && len(word) > 1 && word != "et" && word != "al"
		}
		for _, word := range actual {
			// A citation need not list every author, so only a title's extra words are a difference.
			omissionMatters := f.Code != "quote" && (f.Code != "authors" || f.Level == finding.Error)
			if omissionMatters && !slices.Contains(cited, word) {
				onlyActual[word] = true
			}
		}
	}
	return onlyCited, onlyActual
}
