// Package report writes verifications and claim checks for people and for other programs.
package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/export"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/internal/verify/judge"
)

// Finding words a finding on one line, with both of its sides.
func Finding(f judge.Finding) string {
	if !f.AgainstRecord() {
		return f.Message
	}
	if f.Code == verify.Opposed {
		return fmt.Sprintf("%s The text says: “%s” The paper says: “%s”", f.Message, f.Cited, f.Actual)
	}
	return fmt.Sprintf("%s Cited: “%s”. %s: “%s”.", f.Message, f.Cited, f.Side(), cmp.Or(f.Actual, "nothing"))
}

// difference is Finding, but of two lists of authors it gives only the names that differ.
func difference(f judge.Finding) string {
	cited, actual := f.Difference()
	if cited == f.Cited && actual == f.Actual {
		return Finding(f)
	}
	var sides []string
	if cited != "" {
		sides = append(sides, "cited, “"+cited+"”")
	}
	if actual != "" {
		sides = append(sides, f.Side()+", “"+actual+"”")
	}
	return f.Message + " The names that differ: " + strings.Join(sides, "; ") + "."
}

// Suggestion names the paper that has the cited title or method.
func Suggestion(c verify.Citation) string {
	p, lead := c.Suggested, "The cited title is that of"
	if c.SuggestedFor != "" {
		lead = c.SuggestedFor + " is from"
	}
	return fmt.Sprintf("%s %s, “%s” (%s).", lead, p.ID.Base, tex.ToUnicode(p.Title), tex.ToUnicode(paper.Byline(p.Authors, 2)))
}

// Confirmed says how much stands behind the status "exists"; it is "" for any other.
func Confirmed(g verify.Group) string {
	parts := g.Confirmed()
	switch {
	case g.Lead().Status != judge.Exists:
		return ""
	case len(parts) == 0:
		return "id only"
	}
	return strings.Join(parts, " and ") + " confirmed"
}

// Lapsed says that a paper's decision no longer holds; it is "" for any other paper.
func Lapsed(g verify.Group) string {
	if g.Lapsed() == "" {
		return ""
	}
	return "You " + g.Lapsed() + " this, but its words or its problems have changed since."
}

// Detached words a decision whose citation has gone.
func Detached(d verify.CitationDecision) string {
	return "“" + words.Shorten(d.Passage, 200) + "”: " + strings.Trim(d.Decision.Decision+"; "+d.Note, "; ")
}

// Places lists some briefly, each once.
func Places(v verify.Result, places []verify.Place) string {
	var names []string
	for _, place := range places {
		names = append(names, v.Within(place))
	}
	names = slices.Compact(names)
	if unit, _, _ := strings.Cut(strings.Join(names, ""), " "); len(names) > 1 && len(v.Documents) == 1 {
		return unit + "s " + strings.ReplaceAll(words.Some(names), unit+" ", "")
	}
	return words.Some(names)
}

// Whence says in brief where a work appeared, and which catalog says so.
func Whence(w paper.Work) string {
	return strings.TrimSpace(fmt.Sprintf("%s %d (%s)", words.Shorten(w.Venue, 60), w.Year, w.Source))
}

// Record is a work on one line, with its address.
func Record(w paper.Work) string {
	return fmt.Sprintf("%s. %s. %s %s", tex.ToUnicode(paper.Byline(w.Authors, 3)), tex.ToUnicode(w.Title), Whence(w), w.URL)
}

// Glyph stands beside a reference's status, so that colour is not needed.
func Glyph(c verify.Citation) string {
	c = c.ReferenceAlone()
	if c.Severity() == verify.Sound && c.Status == judge.Exists {
		return "○"
	}
	return map[verify.Severity]string{
		verify.Failed:    "✗",
		verify.Unsettled: "?",
		verify.Doubted:   "!",
		verify.Sound:     "✓",
	}[c.Severity()]
}

// Status words the verdict on a reference, and says if it has a warning. It is none on what the text claims.
func Status(c verify.Citation) string {
	status := "reference " + strings.ReplaceAll(string(c.Status), "_", " ")
	if c.ReferenceAlone().Severity() == verify.Doubted && c.Status != judge.Unlisted {
		return status + ", with a warning"
	}
	return status
}

// markdown builds a document whose arguments always stay text.
type markdown struct{ strings.Builder }

func (m *markdown) line(format string, args ...any) {
	for i, arg := range args {
		args[i] = export.MarkdownText(fmt.Sprint(arg))
	}
	fmt.Fprintf(m, format+"\n", args...)
}

// section writes a heading, unless there are no items to go under it.
func (m *markdown) section(title string, items int) {
	if items == 0 {
		return
	}
	if !strings.HasSuffix(m.String(), "\n\n") {
		m.line("")
	}
	m.line("## %s\n", title)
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
	for _, g := range v.Groups() {
		decided[g.Decided()]++
	}
	m.line("%s\n", strings.TrimSpace(v.Summary.String()+" "+Caution(v)))
	if diagnoses := Diagnoses(v); len(diagnoses) > 0 {
		for _, line := range diagnoses {
			m.line("- %s", line)
		}
		m.line("")
	}
	m.line("Your decisions: %s confirmed, %s rejected, %s undecided.\n", decided[verify.Confirmed], decided[verify.Rejected], decided[""])
	for _, note := range v.Notes {
		m.line("%s\n", note)
	}
	if len(v.Dangling) > 0 {
		m.line("## ! Cited with no entry\n")
		for _, key := range v.Dangling {
			m.line("- %s: %s", key.Places[0].Where(), key.Message)
		}
		m.line("")
	}
	for _, g := range v.Groups() {
		m.paper(v, g)
		m.claims(v, g.Claims())
	}
	m.section("Not checked", len(v.NotChecked))
	for _, entry := range v.NotChecked {
		m.line("- %s %s (%s)", entry.Where(), entry.Title, entry.Reason)
	}
	m.section("Your decisions on citations that have gone", len(v.Detached))
	for _, d := range v.Detached {
		m.line("- %s", Detached(d))
	}
	m.links(v)
	return []byte(strings.TrimRight(m.String(), "\n") + "\n")
}

func (m *markdown) paper(v verify.Result, g verify.Group) {
	c := g.Lead()
	verdicts := Status(g.ReferenceAlone())
	if claims := g.ClaimCounts().String(); claims != "" {
		verdicts += "; " + claims
	}
	m.line("## %s %s: %s\n", Glyph(g.ReferenceAlone()), c.Handle(), verdicts)
	if !g.IsAllClaims() {
		m.line("> %s\n", c.Cited.Text)
	}
	var places []string
	for _, place := range g.Places() {
		places = append(places, place.Where())
	}
	m.item("Where", strings.Join(places, ", "))
	if p := c.Record; p != nil {
		m.WriteString("- **On arXiv:** [" + export.MarkdownLabel(tex.ToUnicode(p.Title)) + "](" + p.ID.AbsURL() + "), ")
		m.line("%s", tex.ToUnicode(paper.Byline(p.Authors, 3)))
	}
	if c.Work != nil {
		m.item("Record", Record(*c.Work))
	}
	m.item("Compared", Confirmed(g))
	m.item("Why", c.Reason)
	diagnosis, _ := g.Diagnosed().Diagnose()
	m.item("The work", DiagnosisLabel(diagnosis))
	if g.RetractionUnknown() {
		m.item("Not checked", "whether it was retracted")
	}
	for _, problem := range g.Problems() {
		label := fmt.Sprintf("%s (%s)", problem.Code, problem.Level)
		if len(g) > 1 || problem.Line > 0 {
			label += ", at " + Places(v, problem.Places)
		}
		m.item(label, difference(problem.Finding))
	}
	for _, suggesting := range g.Suggesting() {
		m.item("Suggestion", Suggestion(*suggesting))
	}
	for _, one := range g {
		if g.Decided() == "" || one.Decision.Decision != g.Decided() {
			m.item("Your decision at "+v.Within(one.Place), one.Decision.Decision)
		}
	}
	m.item("Your decision", cmp.Or(g.Decided(), Lapsed(g)))
	for _, note := range g.Notes() {
		m.item("Your note", note)
	}
	m.line("")
}

// links lists what a text cites besides arXiv, and what to do about it.
func (m *markdown) links(v verify.Result) {
	m.section("Other sources", len(v.URLs)+len(v.Advice))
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
