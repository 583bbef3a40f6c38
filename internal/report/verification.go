// Package report writes verifications and claim checks for people and for other programs.
package report

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/export"
	"github.com/papersift/papersift/internal/finding"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/stored"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/internal/work"
)

// Finding words a finding on one line, with both of its sides.
func Finding(f finding.Finding) string {
	if !f.AgainstRecord() {
		return f.Message
	}
	return fmt.Sprintf("%s Cited: “%s”. %s: “%s”.", f.Message, f.Cited, f.Side(), cmp.Or(f.Actual, "nothing"))
}

// Suggestion names the paper that has the cited title.
func Suggestion(c verify.Citation) string {
	p := c.Suggested
	return fmt.Sprintf(
		"The cited title is that of %s, “%s” (%s).",
		p.ID.Base,
		tex.ToUnicode(p.Title),
		tex.ToUnicode(paper.Byline(p.Authors, 2)),
	)
}

// Whence says in brief where a work appeared, and which catalog says so.
func Whence(w work.Work) string {
	return strings.TrimSpace(fmt.Sprintf("%s %d (%s)", words.Shorten(w.Venue, 60), w.Year, w.Source))
}

// Record is a work on one line, with its address.
func Record(w work.Work) string {
	return fmt.Sprintf("%s. %s. %s %s", tex.ToUnicode(paper.Byline(w.Authors, 3)), tex.ToUnicode(w.Title), Whence(w), w.URL)
}

// Glyph stands beside a citation's status, so that colour is not needed.
func Glyph(c verify.Citation) string {
	if c.Severity() == verify.Sound && c.Status == finding.Exists {
		return "○"
	}
	return map[verify.Severity]string{
		verify.Failed:    "✗",
		verify.Unsettled: "?",
		verify.Doubted:   "!",
		verify.Sound:     "✓",
	}[c.Severity()]
}

// Status words a citation's status, and says if it has a warning.
func Status(c verify.Citation) string {
	if c.Severity() == verify.Doubted && c.Status != finding.Unlisted {
		return string(c.Status) + ", with a warning"
	}
	return strings.ReplaceAll(string(c.Status), "_", " ")
}

// markdown builds a document whose arguments always stay text.
type markdown struct{ strings.Builder }

func (m *markdown) line(format string, args ...any) {
	for i, arg := range args {
		args[i] = export.MarkdownText(fmt.Sprint(arg))
	}
	fmt.Fprintf(m, format+"\n", args...)
}

// item writes a list item, unless its value is empty.
func (m *markdown) item(label, value string) {
	if value != "" {
		m.line("- **%s:** %s", label, value)
	}
}

// Verification writes a Markdown report, problems first, with the person's decisions.
func Verification(v verify.Result, demo bool) []byte {
	var m markdown
	m.line("# Citation report\n")
	if demo {
		m.line("*%s*\n", config.DemoNotice)
	}
	decided := map[string]int{}
	for _, c := range v.Citations {
		decided[c.Decision.Decision]++
	}
	m.line("%s\n", v.Summary)
	m.line("Your decisions: %s confirmed, %s rejected, %s undecided.\n", decided[stored.Confirmed], decided[stored.Rejected], decided[""])
	for _, note := range v.Notes {
		m.line("%s\n", note)
	}
	for _, c := range v.ProblemsFirst() {
		m.line("## %s %s: %s\n", Glyph(c), c.Handle(), Status(c))
		m.line("> %s\n", c.Cited.Text)
		m.item("Where", c.Where())
		for _, sentence := range c.Cited.Sentences {
			m.item(fmt.Sprint("Cited at line ", sentence.Line), sentence.Text)
		}
		if p := c.Record; p != nil {
			m.WriteString("- **On arXiv:** [" + export.MarkdownLabel(tex.ToUnicode(p.Title)) + "](" + p.ID.AbsURL() + "), ")
			m.line("%s", tex.ToUnicode(paper.Byline(p.Authors, 3)))
		}
		if c.Work != nil {
			m.item("Record", Record(*c.Work))
		}
		m.item("Why", c.Reason)
		for _, f := range c.Findings {
			m.item(fmt.Sprintf("%s (%s)", f.Code, f.Level), Finding(f))
		}
		if c.Suggested != nil {
			m.item("Suggestion", Suggestion(c))
		}
		m.item("Your decision", c.Decision.Decision)
		m.item("Your note", c.Note)
		m.line("")
	}
	if len(v.NotChecked) > 0 {
		m.line("## Not checked: no arXiv id\n")
	}
	for _, entry := range v.NotChecked {
		m.line("- %s %s (%s)", entry.Where(), entry.Title, entry.Reason)
	}
	m.links(v)
	return []byte(strings.TrimRight(m.String(), "\n") + "\n")
}

// links lists what a text cites besides arXiv, and what to do about it.
func (m *markdown) links(v verify.Result) {
	if len(v.URLs)+len(v.Advice) == 0 {
		return
	}
	if !strings.HasSuffix(m.String(), "\n\n") {
		m.line("")
	}
	m.line("## Other sources\n")
	if len(v.URLs) > 0 {
		m.line("%s\n", v.LinkSummary())
		for _, u := range v.URLs {
			format := "- %s %s: %s"
			if u.Weak() {
				format = "- %s **%s**: %s"
			}
			m.line(format, u.Where(), u.Rating(), u.URL)
		}
		m.line("")
	}
	for _, advice := range v.Advice {
		m.line("%s\n", advice)
	}
}
